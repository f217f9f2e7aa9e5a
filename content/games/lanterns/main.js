import { buttonGrid, find } from "../../lib/dom.js";
import { connect } from "../../lib/portal.js";
import { chime, fanfare } from "../../lib/sound.js";
import { saves } from "../../lib/storage.js";
import { translate } from "../../lib/text.js";
import { press, puzzle, SIZE, solve, solved } from "./engine.js";

const text = translate({
  en: {
    title: "Lanterns",
    board: "Lanterns",
    help: "A lantern switches with its neighbours. Click it, or use the arrow keys and Enter.",
    level: "Level",
    moves: "Moves",
    par: "Par",
    hint: "Hint",
    reset: "Start again",
    next: "Next level",
    goal: "Light every lantern",
    done: "All lit!",
    perfect: "All lit, and on par!",
    place: (row, column) => `Row ${row}, column ${column}`,
  },
  fr: {
    title: "Lanternes",
    board: "Lanternes",
    help: "Une lanterne s’inverse avec ses voisines. Cliquez dessus, ou utilisez les flèches et Entrée.",
    level: "Niveau",
    moves: "Coups",
    par: "Idéal",
    hint: "Indice",
    reset: "Recommencer",
    next: "Niveau suivant",
    goal: "Allumez tout",
    done: "Tout est allumé !",
    perfect: "Un sans-faute !",
    place: (row, column) => `Ligne ${row}, colonne ${column}`,
  },
});

const saved = saves("lanterns");
const buttons = buttonGrid(find(".board"), SIZE, SIZE, play);
let level = Math.max(1, Math.floor(saved.get("level", 1)));
let start = puzzle(level);
let board = start;
let moves = 0;

function update(hint) {
  const [done, par] = [solved(board), solve(start).length];
  for (const [cell, button] of buttons.entries()) {
    button.ariaLabel = text.place(Math.floor(cell / SIZE) + 1, (cell % SIZE) + 1);
    button.ariaPressed = String(board[cell]);
    button.classList.toggle("hint", cell === hint);
  }
  const praise = moves === par ? text.perfect : text.done;
  find("#status").textContent = done ? praise : text.goal;
  find("#level").textContent = level;
  find("#moves").textContent = moves;
  find("#par").textContent = par;
  find("#hint").disabled = done;
  find("#next").textContent = done ? text.next : text.reset;
  find("#next").classList.toggle("primary", done);
  find(".board").classList.toggle("solved", done);
}

function play(cell) {
  if (solved(board)) return;
  board = press(board, cell);
  moves++;
  update();
  if (!solved(board)) return chime(board[cell] ? 523 : 392);
  fanfare();
  portal.score(level);
  saved.set("level", level + 1);
  find("#next").focus();
}

find("#hint").addEventListener("click", () => {
  const [cell] = solve(board);
  update(cell);
  buttons[cell].focus();
});
find("#next").addEventListener("click", () => {
  if (solved(board)) start = puzzle(++level);
  [board, moves] = [start, 0];
  update();
});

const portal = connect("lanterns");
update();
