/**
 * One item of a list that is not empty.
 * @template T
 * @param {readonly T[]} items
 * @returns {T}
 */
export function pick(items) {
  return items[Math.floor(Math.random() * items.length)];
}

/**
 * The item with the highest score, with ties left to chance.
 * @template T
 * @param {readonly T[]} items
 * @param {(item: T) => number} score
 * @returns {T}
 */
export function pickBest(items, score) {
  const scores = items.map((item) => score(item));
  const best = Math.max(...scores);
  return pick(items.filter((_, i) => scores[i] === best));
}
