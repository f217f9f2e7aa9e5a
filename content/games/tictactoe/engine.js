// The rules, with no page in sight. Player 0 is X and player 1 is O; cells count from the top left.

const LINES = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];

export function start(first = 0) {
  return { cells: Array(9).fill(null), turn: first, winner: null, line: [] };
}

/** The free cells, or none once the game is over. */
export function moves({ cells, winner }) {
  return winner === null ? [...cells.keys()].filter((cell) => cells[cell] === null) : [];
}

/** The state after a move. The old state is unchanged, so bots can try moves freely. */
export function play(state, move) {
  const cells = state.cells.with(move, state.turn);
  const line = LINES.find((three) => three.every((cell) => cells[cell] === state.turn));
  return { cells, turn: 1 - state.turn, winner: line ? state.turn : null, line: line ?? [] };
}
