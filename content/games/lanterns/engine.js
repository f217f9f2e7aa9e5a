// The rules, with no page in sight. A board is a list of lanterns from the top left, true when lit.
import { pick, pickBest } from "../../lib/random.js";

export const SIZE = 5;
const CELLS = [...Array(SIZE * SIZE).keys()];

const distance = (a, b) => Math.abs((a % SIZE) - (b % SIZE)) + Math.abs(Math.floor(a / SIZE) - Math.floor(b / SIZE));

export const solved = (board) => board.every(Boolean);

/** The board after a lantern and its neighbours are switched. */
export function press(board, cell) {
  return board.map((lit, other) => (distance(cell, other) <= 1 ? !lit : lit));
}

/**
 * Every set of presses that lights a board. Once the top row's presses are chosen the rest follow,
 * since a dark lantern can then be lit only from below.
 */
function* solutions(start) {
  for (let topRow = 0; topRow < 2 ** SIZE; topRow++) {
    let board = start;
    const presses = [];
    for (const cell of CELLS) {
      if (cell < SIZE ? topRow & (1 << cell) : !board[cell - SIZE]) {
        board = press(board, cell);
        presses.push(cell);
      }
    }
    if (solved(board)) yield presses;
  }
}

/** The fewest presses that light a board. */
export function solve(board) {
  return pickBest([...solutions(board)], (presses) => -presses.length);
}

/** A puzzle of one press more than its level, up to twelve. It is made backwards from a lit board, so it can be solved. */
export function puzzle(level) {
  let board = CELLS.map(() => true);
  while (solve(board).length !== Math.min(level + 1, 12)) board = press(board, pick(CELLS));
  return board;
}
