// Plays any column with room.
import { pick } from "../../../lib/random.js";
import { moves, type State } from "../engine.ts";

export function choose(state: State): number {
  return pick(moves(state));
}
