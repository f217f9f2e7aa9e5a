// Wins if it can and blocks if it must, but never sees a fork coming.
import { pick } from "../../../lib/random.js";
import { moves, play } from "../engine.js";

const winningMove = (state) => moves(state).find((move) => play(state, move).winner !== null);

export function choose(state) {
  return winningMove(state) ?? winningMove({ ...state, turn: 1 - state.turn }) ?? pick(moves(state));
}
