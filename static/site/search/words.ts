// What a word is, and what a typo is.

const respelt: Record<string, string> = { æ: "ae", œ: "oe", ß: "ss", ø: "o", đ: "d", ł: "l", ı: "i", ς: "σ" };
const maxWord = 40;

/** A text's distinct words without case or accents, as search.Words gives them to the index. */
export function wordsOf(text: string): string[] {
  const folded = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/./gu, (letter) => respelt[letter] ?? letter)
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, " $& ");
  return [...new Set(folded.match(/[\p{L}\p{N}]+/gu)?.map((word) => [...word].slice(0, maxWord).join("")))];
}

/** The keys under which the index lists a word's corrections. A short word has too many to be of use. */
export function typoKeys(word: string): string[] {
  const beginning = [...word].slice(0, 4);
  return beginning.length < 4 ? [] : beginning.map((_, i) => beginning.toSpliced(i, 1).join(""));
}

/** Whether one letter added, dropped, changed, or swapped with the next turns a into b. */
function oneTypoApart(a: string[], b: string[]): boolean {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  const agreeAfter = (inA: number, inB: number) => a.slice(i + inA).join() === b.slice(i + inB).join();
  const swapped = a[i] === b[i + 1] && a[i + 1] === b[i];
  return agreeAfter(1, 1) || agreeAfter(1, 0) || agreeAfter(0, 1) || (swapped && agreeAfter(2, 2));
}

/** The candidates that were perhaps meant: whole words first, then those still being typed. */
export function corrections(word: string, candidates: string[]): string[] {
  const typed = [...word];
  const lengths = typed.length > 4 ? [typed.length - 1, typed.length, typed.length + 1] : [];
  const whole: string[] = [];
  const begun: string[] = [];
  for (const candidate of new Set(candidates)) {
    const letters = [...candidate];
    if (oneTypoApart(typed, letters)) whole.push(candidate);
    else if (lengths.some((length) => oneTypoApart(typed, letters.slice(0, length)))) begun.push(candidate);
  }
  return [...whole, ...begun.sort((a, b) => a.length - b.length)];
}
