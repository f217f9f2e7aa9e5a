export const COLOURS = ["#ff5d8f", "#ffb03f", "#56e39f", "#4cc9f0", "#b18cff"];

/** How much one colour is drawn to another, from -1 (it flees) to 1. */
export type Rule = (colour: number, other: number) => number;

/** A rule that depends only on how far round the list of colours the other one is. */
function ring(...pulls: number[]): Rule {
  return (colour, other) => pulls[(other - colour + COLOURS.length) % COLOURS.length] ?? 0;
}

export function rule(name: string): Rule {
  if (name === "chains") return ring(0.55, 0.3, -0.35, -0.35, 0.25);
  if (name === "comets") return ring(0.9, 0.35, -0.6, -0.6, 0);
  if (name === "chase") return ring(0.5, 0.7, 0, -0.1, -0.5);
  const pulls = COLOURS.map(() => COLOURS.map(() => 2 * Math.random() - 1));
  return (colour, other) => pulls[colour]?.[other] ?? 0;
}
