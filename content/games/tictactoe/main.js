import { buttonGrid, find } from "../../lib/dom.js";
import { duel } from "../../lib/duel.js";
import { translate } from "../../lib/text.js";
import * as blocker from "./bots/blocker.js";
import * as perfect from "./bots/perfect.js";
import * as random from "./bots/random.js";
import * as engine from "./engine.js";

const text = translate({
  en: {
    title: "Tic-Tac-Toe",
    board: "Board",
    help: "Click a square, or use the arrow keys and Enter.",
    random: "Random",
    blocker: "Blocker",
    perfect: "Perfect",
    cell: (row, column, mark = "empty") => `Row ${row}, column ${column}: ${mark}`,
  },
  fr: {
    title: "Morpion",
    board: "Grille",
    help: "Cliquez sur une case, ou utilisez les flèches et Entrée.",
    random: "Hasard",
    blocker: "Bloqueur",
    perfect: "Parfait",
    cell: (row, column, mark = "vide") => `Ligne ${row}, colonne ${column} : ${mark}`,
  },
});

const buttons = buttonGrid(find(".board"), 3, 3, (cell) => play(cell));

function draw(state, playable) {
  for (const [cell, button] of buttons.entries()) {
    const mark = ["X", "O"][state.cells[cell]];
    button.dataset.mark = mark ?? "";
    button.classList.toggle("won", state.line.includes(cell));
    button.ariaDisabled = String(!playable.includes(cell));
    button.ariaLabel = text.cell(Math.floor(cell / 3) + 1, (cell % 3) + 1, mark);
  }
}

const play = duel({
  id: "tictactoe",
  engine,
  bots: {
    random: { name: text.random, choose: random.choose },
    blocker: { name: text.blocker, choose: blocker.choose },
    perfect: { name: text.perfect, choose: perfect.choose },
  },
  defaultBot: "blocker",
  draw,
});
