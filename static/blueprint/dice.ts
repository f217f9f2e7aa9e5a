// Figures as pages show them: dice, and numbers in the page's language.
import { formatNumber } from "../site/strings";

export const decimalMark = formatNumber(0.5).charAt(1);

export interface Roll {
  least: number;
  most: number;
  mean: number;
}

/** Reads dice by the pattern of the game's rules. A leading minus applies to the dice, not to their bonus. */
export function roll(text: string, pattern: string): Roll | undefined {
  const parts = new RegExp(pattern).exec(text);
  if (!parts) return undefined;
  const [, sign = "", dice = "0", sides = "0", bonus = "0", plain] = parts;
  const fixed = Number((plain ?? bonus).replaceAll(" ", ""));
  const count = Number(sign + dice);
  const allOnes = fixed + count;
  const allHighest = fixed + count * Number(sides);
  const least = Math.min(allOnes, allHighest);
  const most = Math.max(allOnes, allHighest);
  return { least, most, mean: (least + most) / 2 };
}
