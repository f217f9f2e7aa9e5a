// "Did you mean", the twin of site/sections/blueprint/rules/suggest.go. It decides no verdict.
// TestBuilderAgreesWithTheBuild holds the two together.

/** The shortest candidate that has all the words, or else the nearest in spelling. */
export function suggest(word: string, candidates: string[]): string | undefined {
  const wanted = wordsOf(word);
  const fuller = candidates.filter((id) => wanted.every((one) => wordsOf(id).includes(one)));
  if (wanted.length > 0 && fuller.length > 0) return fuller.sort((a, b) => [...a].length - [...b].length)[0];
  return nearest(word.toLowerCase(), candidates);
}

function wordsOf(id: string): string[] {
  return id.toLowerCase().match(/[^_ -]+/g) ?? [];
}

/** The shorter the word, the fewer slips it may hold. */
function nearest(word: string, candidates: string[]): string | undefined {
  let best: string | undefined;
  const letters = [...word];
  let reach = Math.min(Math.floor(letters.length / 3), 4);
  for (const id of candidates.toSorted()) {
    const other = [...id.toLowerCase()];
    if (Math.abs(other.length - letters.length) > reach) continue;
    const count = slips(letters, other);
    if (count > reach) continue;
    best = id;
    reach = count - 1;
  }
  return best;
}

/** Two letters that have changed places count once. */
function slips(from: string[], to: string[]): number {
  const edits = distance(from, to);
  return edits === 2 && from.toSorted().join() === to.toSorted().join() ? 1 : edits;
}

/** The fewest letters to add, drop or change. */
function distance(from: string[], to: string[]): number {
  // row[j] is the distance from the letters of `from` so far to the first j of `to`.
  let row = Array.from({ length: to.length + 1 }, (_, j) => j);
  for (const letter of from) {
    const next: number[] = [];
    for (const [j, above] of row.entries()) {
      const dropped = above + 1;
      const added = (next[j - 1] ?? Infinity) + 1;
      const changed = (row[j - 1] ?? Infinity) + (letter === to[j - 1] ? 0 : 1);
      next.push(Math.min(dropped, added, changed));
    }
    row = next;
  }
  return row.at(-1) ?? 0;
}
