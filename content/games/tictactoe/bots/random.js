// Plays any free cell.
import { pick } from "../../../lib/random.js";
import { moves } from "../engine.js";

export function choose(state) {
  return pick(moves(state));
}
