// A match for two who take turns: the opponent, the bot's moves, the status line and the tally.
// The page needs #status, #opponent, #again, and #name-0, #wins-0, #name-1 and #wins-1.
import { find } from "./dom.js";
import { playerName } from "./player.js";
import { connect } from "./portal.js";
import { chime, fanfare, lament } from "./sound.js";
import { saves } from "./storage.js";
import { translate } from "./text.js";

const BOT_DELAY = 450; // in milliseconds: long enough to see one's own move land

const text = translate({
  en: {
    opponent: "Opponent",
    friend: "A friend",
    again: "New game",
    you: "You",
    yourTurn: "Your turn",
    youWin: "You win!",
    draw: "It’s a draw",
    player: (n) => `Player ${n}`,
    turn: (name) => `${name} to play`,
    wins: (name) => `${name} wins!`,
  },
  fr: {
    opponent: "Adversaire",
    friend: "Un ami",
    again: "Rejouer",
    you: "Vous",
    yourTurn: "À vous de jouer",
    youWin: "Vous gagnez !",
    draw: "Match nul",
    player: (n) => `Joueur ${n}`,
    turn: (name) => `${name} joue`,
    wins: (name) => `${name} gagne !`,
  },
});

/**
 * Starts the match, and gives the function that plays a person's move.
 * @template {{ turn: number, winner: number | null }} State
 * @param {object} game
 * @param {string} game.id
 * @param {{ start(first: 0 | 1): State, moves(state: State): number[], play(state: State, move: number): State }} game.engine
 * @param {Record<string, { name: string, choose(state: State): number }>} game.bots
 * @param {string} game.defaultBot a key of `bots`
 * @param {(state: State, playable: number[]) => void} game.draw
 * @returns {(move: number) => void}
 */
export function duel({ id, engine, bots, defaultBot, draw }) {
  const saved = saves(id);
  const opponent = find("#opponent");
  let state, first, wins, streak, timer;
  let paused = false;

  const bot = () => bots[opponent.value];
  const over = () => engine.moves(state).length === 0;
  const playable = () => (bot() && state.turn === 1 ? [] : engine.moves(state));
  const names = () => [playerName() || (bot() ? text.you : text.player(1)), bot()?.name ?? text.player(2)];

  function status() {
    if (state.winner !== null) return bot() && state.winner === 0 ? text.youWin : text.wins(names()[state.winner]);
    if (over()) return text.draw;
    return bot() && state.turn === 0 ? text.yourTurn : text.turn(names()[state.turn]);
  }

  function update() {
    draw(state, playable());
    document.body.dataset.turn = over() ? "none" : state.turn;
    find("#status").textContent = status();
    for (const [player, name] of names().entries()) {
      find(`#name-${player}`).textContent = name;
      find(`#wins-${player}`).textContent = wins[player];
    }
    clearTimeout(timer);
    if (bot() && state.turn === 1 && !over() && !paused) timer = setTimeout(() => play(bot().choose(state)), BOT_DELAY);
  }

  function play(move) {
    state = engine.play(state, move);
    if (state.winner === null) chime(state.turn === 0 ? 330 : 440);
    else recordWin(state.winner);
    update();
  }

  function recordWin(winner) {
    wins[winner]++;
    if (bot() && winner === 1) {
      streak = 0;
      lament();
    } else {
      if (bot()) portal.score(++streak);
      fanfare();
    }
  }

  function newMatch() {
    [first, wins, streak] = [0, [0, 0], 0];
    state = engine.start(first);
    update();
  }

  function setPaused(value) {
    paused = value;
    update();
  }

  opponent.append(...Object.entries(bots).map(([key, { name }]) => new Option(name, key)));
  opponent.append(new Option(text.friend, "friend"));
  opponent.value = saved.get("opponent", defaultBot);
  opponent.value ||= defaultBot; // the saved bot may since have left the game
  opponent.addEventListener("change", () => {
    saved.set("opponent", opponent.value);
    newMatch();
  });
  find("#again").addEventListener("click", () => {
    if (over()) first = 1 - first;
    state = engine.start(first);
    update();
  });

  newMatch();
  const portal = connect(id, { pause: () => setPaused(true), resume: () => setPaused(false) });
  return (move) => {
    if (playable().includes(move)) play(move);
  };
}
