// The rules, with no page in sight. A move is a column; cells count up each column, from the left.

export const COLUMNS = 7;
export const ROWS = 6;

export type Player = 0 | 1;

export interface State {
  readonly cells: readonly (Player | null)[];
  readonly turn: Player;
  readonly winner: Player | null;
  /** The four cells that won, or none. */
  readonly line: readonly number[];
}

export const cellAt = (column: number, row: number): number => column * ROWS + row;

/** Every run of four cells on the board. */
export const LINES: number[][] = [];
for (let column = 0; column < COLUMNS; column++) {
  for (let row = 0; row < ROWS; row++) {
    const run = (across: number, up: number) => [0, 1, 2, 3].map((i) => cellAt(column + i * across, row + i * up));
    const [fitsRight, fitsUp, fitsDown] = [column + 3 < COLUMNS, row + 3 < ROWS, row >= 3];
    if (fitsRight) LINES.push(run(1, 0));
    if (fitsUp) LINES.push(run(0, 1));
    if (fitsRight && fitsUp) LINES.push(run(1, 1));
    if (fitsRight && fitsDown) LINES.push(run(1, -1));
  }
}

const linesThrough = Array.from({ length: COLUMNS * ROWS }, (_, cell) => LINES.filter((line) => line.includes(cell)));

export function start(first: Player = 0): State {
  return { cells: Array(COLUMNS * ROWS).fill(null), turn: first, winner: null, line: [] };
}

/** The columns with room, or none once the game is over. The middle comes first, which speeds up a search. */
export function moves({ cells, winner }: State): number[] {
  return winner === null ? [3, 2, 4, 1, 5, 0, 6].filter((column) => cells[cellAt(column, ROWS - 1)] === null) : [];
}

/** The state after a move. The old state is unchanged, so bots can try moves freely. */
export function play({ cells: before, turn }: State, column: number): State {
  const landing = before.indexOf(null, cellAt(column, 0));
  const cells = before.with(landing, turn);
  const line = linesThrough[landing]?.find((four) => four.every((cell) => cells[cell] === turn));
  return { cells, turn: turn === 0 ? 1 : 0, winner: line ? turn : null, line: line ?? [] };
}
