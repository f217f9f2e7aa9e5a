import { buttonGrid, find } from "../../../lib/dom.js";
import { duel } from "../../../lib/duel.js";
import * as minimax from "../bots/minimax.ts";
import * as random from "../bots/random.ts";
import * as engine from "../engine.ts";
import { text } from "./text.ts";

const columns = buttonGrid(find(".board"), engine.COLUMNS, 1, (column) => play(column)).map((button, column) => {
  const holes = Array.from({ length: engine.ROWS }, (_, row) => {
    const element = button.appendChild(document.createElement("span"));
    element.style.setProperty("--fall", String(engine.ROWS - row));
    return { element, cell: engine.cellAt(column, row) };
  });
  return { button, holes };
});

function draw(state: engine.State, playable: number[]): void {
  for (const [column, { button, holes }] of columns.entries()) {
    for (const { element, cell } of holes) {
      element.dataset.player = String(state.cells[cell] ?? "");
      element.classList.toggle("won", state.line.includes(cell));
    }
    const discs = holes.flatMap(({ cell }) => state.cells[cell] ?? []);
    button.ariaLabel = text.column(column + 1, discs.map((player) => text.colours[player]).join(", "));
    button.ariaDisabled = String(!playable.includes(column));
  }
}

const play = duel({
  id: "connect-four",
  engine,
  bots: {
    random: { name: text.random, choose: random.choose },
    minimax: { name: "Minimax", choose: minimax.choose },
  },
  defaultBot: "minimax",
  draw,
});

addEventListener("keydown", (event) => {
  // The key's place, not its character: on a French keyboard, digits need Shift.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  if (digit && !event.repeat && !event.ctrlKey && !event.metaKey && !event.altKey) play(Number(digit) - 1);
});
