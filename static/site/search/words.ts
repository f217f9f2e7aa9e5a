// What a word is, and what a typo is.

const respelt: Record<string, string> = { æ: "ae", œ: "oe", ß: "ss", ø: "o", đ: "d", ł: "l", ı: "i", ς: "σ" };
const maxWord = 40;
const typoKeyLetters = 4;

/** A text without case or accents. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/./gu, (letter) => respelt[letter] ?? letter);
}

/** A text's distinct folded words, as search.Words gives them to the index. */
export function wordsOf(text: string): string[] {
  // In scripts written without spaces, each character is a word.
  const spaced = fold(text).replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, " $& ");
  const words = spaced.match(/[\p{L}\p{N}]+/gu) ?? [];
  const shortened = words.map((word) => [...word].slice(0, maxWord).join(""));
  return [...new Set(shortened)];
}

/** The keys under which search.WriteTypos lists a word's corrections. A short word has too many to be of use. */
export function typoKeys(word: string): string[] {
  const beginning = [...word].slice(0, typoKeyLetters);
  if (beginning.length < typoKeyLetters) return [];
  return beginning.map((_, i) => beginning.toSpliced(i, 1).join(""));
}

/** Whether one letter added, dropped, changed, or swapped with the next turns a into b. */
function oneTypoApart(a: string[], b: string[]): boolean {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  const agreeAfter = (inA: number, inB: number) => a.slice(i + inA).join() === b.slice(i + inB).join();
  const changed = agreeAfter(1, 1);
  const dropped = agreeAfter(1, 0);
  const added = agreeAfter(0, 1);
  const swapped = a[i] === b[i + 1] && a[i + 1] === b[i] && agreeAfter(2, 2);
  return changed || dropped || added || swapped;
}

/** Whether what was typed is the start of a word, but for one typo. */
function nearlyStarts(typed: string[], word: string[]): boolean {
  if (typed.length <= typoKeyLetters) return false;
  const lengths = [typed.length - 1, typed.length, typed.length + 1];
  return lengths.some((length) => oneTypoApart(typed, word.slice(0, length)));
}

/** The candidates that were perhaps meant: whole words first, then those still being typed. */
export function corrections(word: string, candidates: string[]): string[] {
  const typed = [...word];
  const whole: string[] = [];
  const begun: string[] = [];
  for (const candidate of new Set(candidates)) {
    const letters = [...candidate];
    if (oneTypoApart(typed, letters)) whole.push(candidate);
    else if (nearlyStarts(typed, letters)) begun.push(candidate);
  }
  begun.sort((a, b) => a.length - b.length);
  return [...whole, ...begun];
}
