// "Did you mean", as the command line suggests it. It decides no verdict.

export function suggest(word: string, candidates: string[]): string | undefined {
  const words = wordsOf(word);
  const fuller = candidates.filter((id) => words.length > 0 && words.every((one) => wordsOf(id).includes(one)));
  return fuller.sort((a, b) => a.length - b.length)[0] ?? nearest(word.toLowerCase(), candidates);
}

function wordsOf(id: string): string[] {
  return id.toLowerCase().match(/[^_ -]+/g) ?? [];
}

function nearest(word: string, candidates: string[]): string | undefined {
  let best: string | undefined;
  const letters = [...word];
  let reach = Math.min(Math.floor(letters.length / 3), 4);
  for (const id of candidates.toSorted()) {
    const other = [...id.toLowerCase()];
    const gap = Math.abs(other.length - letters.length) > reach ? Infinity : slips(letters, other);
    if (gap <= reach) [best, reach] = [id, gap - 1];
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
  let row = Array.from({ length: to.length + 1 }, (_, i) => i);
  for (let i = 0; i < from.length; i++) {
    const above = row;
    let left = i;
    row = above.map((cost, j) => {
      left = Math.min(left + 1, cost + 1, (above[j - 1] ?? Infinity) + Number(from[i] !== to[j - 1]));
      return left;
    });
  }
  return row.at(-1) ?? 0;
}
