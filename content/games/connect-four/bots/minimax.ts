// Looks six moves ahead, three for each side, and expects the best reply to each.
import { pickBest } from "../../../lib/random.js";
import { LINES, moves, play, type State } from "../engine.ts";

const DEPTH = 6;
const WIN = 1_000_000;

/** A guess at a state's worth to the player to move, from the lines that only one side can still complete. */
function estimate({ cells, turn }: State): number {
  let total = 0;
  for (const line of LINES) {
    let mine = 0;
    let theirs = 0;
    for (const cell of line) {
      if (cells[cell] === turn) mine++;
      else if (cells[cell] !== null) theirs++;
    }
    if (mine === 0 || theirs === 0) total += mine ** 3 - theirs ** 3;
  }
  return total;
}

/** A state's worth to the player to move. The search stops at `ceiling`, which the other side would never allow. */
function search(state: State, depth: number, floor: number, ceiling: number): number {
  if (state.winner !== null) return -WIN - depth; // the sooner the loss, the worse
  if (depth === 0) return estimate(state);
  const columns = moves(state);
  if (columns.length === 0) return 0;
  let best = floor;
  for (const column of columns) {
    best = Math.max(best, -search(play(state, column), depth - 1, -ceiling, -best));
    if (best >= ceiling) break;
  }
  return best;
}

export function choose(state: State): number {
  return pickBest(moves(state), (column) => -search(play(state, column), DEPTH - 1, -Infinity, Infinity));
}
