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
  const ends = [1, Number(sides)].map((face) => fixed + face * Number(sign + dice));
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  return { least, most, mean: (least + most) / 2 };
}
