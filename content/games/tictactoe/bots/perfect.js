// Follows every game to its end, so it never loses.
import { pickBest } from "../../../lib/random.js";
import { moves, play } from "../engine.js";

const known = new Map();

/** What a state is worth to the player who has just moved. An early win is worth more than a late one. */
function worth(state) {
  if (state.winner !== null) return 1 + state.cells.filter((cell) => cell === null).length;
  const key = `${state.turn}:${state.cells}`;
  if (!known.has(key)) {
    const replies = moves(state).map((move) => worth(play(state, move)));
    known.set(key, replies.length > 0 ? -Math.max(...replies) : 0);
  }
  return known.get(key);
}

export function choose(state) {
  return pickBest(moves(state), (move) => worth(play(state, move)));
}
