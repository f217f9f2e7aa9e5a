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
  let reach = Math.min(Math.max(2, Math.floor(word.length / 3)), word.length - 1, 4);
  for (const id of candidates.toSorted()) {
    const gap = Math.abs(id.length - word.length) > reach ? Infinity : distance(word, id.toLowerCase());
    if (gap <= reach) [best, reach] = [id, gap - 1];
  }
  return best;
}

/** The fewest letters to add, drop or change. */
function distance(from: string, to: string): number {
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
