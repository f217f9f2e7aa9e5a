import { find } from "../../lib/dom.js";
import { connect } from "../../lib/portal.js";
import { chime, fanfare, lament } from "../../lib/sound.js";
import { saves } from "../../lib/storage.js";
import { COURT, movePaddle, serve, start, step } from "./engine.js";
import { text } from "./text.js";
import { createView } from "./view.js";

const STEP = 1 / 240; // in seconds: so short that the ball cannot jump over a brick
const KEY_SPEED = 560;

const canvas = find("canvas");
const view = createView(canvas);
const saved = saves("bricks");
const held = new Set();
let game = start();
let best = saved.get("best", 0);
let paused = false;
let lastFrame = 0;

function phase() {
  if (game.balls === 0) return "over";
  if (!game.ball) return "ready";
  return paused ? "paused" : "playing";
}

function update() {
  find("#score").textContent = game.score;
  find("#best").textContent = best;
  find("#balls").textContent = game.balls;
  find("#toggle").textContent = text.button[phase()];
  find("#banner").textContent = text.banner(game.level)[phase()];
}

/** Does whatever comes next: serve, pause, resume or play again. */
function advance() {
  const was = phase();
  if (was === "over") game = start();
  if (was === "ready") serve(game);
  paused = was === "playing";
  update();
}

function pause() {
  paused = true;
  held.clear();
  update();
}

function react(event, brick) {
  if (event === "paddle") chime(262);
  if (event === "lost") lament();
  if (event === "cleared") fanfare();
  if (event === "brick") {
    chime(330 + 66 * brick.value);
    view.shatter(brick);
    // Sent as it grows, so that leaving in mid-game loses no record.
    portal.score(game.score);
    best = Math.max(best, game.score);
    saved.set("best", best);
  }
  update();
}

function frame(now) {
  const seconds = Math.min((now - lastFrame) / 1000, 0.05);
  lastFrame = now;
  if (phase() !== "paused") {
    movePaddle(game, game.paddle + (held.has("ArrowRight") - held.has("ArrowLeft")) * KEY_SPEED * seconds);
    for (let left = seconds; left > 0; left -= STEP) step(game, Math.min(left, STEP), react);
  }
  view.draw(game, seconds);
  requestAnimationFrame(frame);
}

function follow(event) {
  const { left, width } = canvas.getBoundingClientRect();
  if (phase() !== "paused") movePaddle(game, ((event.clientX - left) / width) * COURT.width);
}

find(".stage").addEventListener("pointermove", follow);
find(".stage").addEventListener("pointerdown", (event) => {
  follow(event);
  if (phase() !== "playing") advance();
});
addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey) return;
  if (event.key.startsWith("Arrow")) {
    event.preventDefault();
    held.add(event.key);
  } else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) {
    event.preventDefault();
    if (!event.repeat) advance();
  }
});
addEventListener("keyup", (event) => held.delete(event.key));
addEventListener("blur", pause);
find("#toggle").addEventListener("click", advance);
find("#quit").addEventListener("click", () => portal.quit());
find("#quit").hidden = parent === window;

// The portal's "resume" is left to the player, who may not have a hand on the paddle yet.
const portal = connect("bricks", { pause });
update();
requestAnimationFrame(frame);
