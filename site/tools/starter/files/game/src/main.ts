const game = "__ID__";
// Every game of a portal shares one localStorage, so keys start with the game's id.
const bestKey = `${game}:best`;
const roundSeconds = 20;

const state = { score: 0, best: 0, time: 0, star: -1, paused: false, sound: true };
try {
  state.best = Number(localStorage.getItem(bestKey)) || 0;
} catch {
  // Storage is blocked: the best score lasts as long as the page.
}

const tiles = Array.from({ length: 9 }, (_, index) => {
  const tile = document.createElement("button");
  tile.textContent = String(index + 1);
  tile.addEventListener("click", () => pick(index));
  return tile;
});

function draw() {
  for (const [id, value] of Object.entries({ score: state.score, time: state.time, best: state.best })) {
    document.getElementById(id)?.replaceChildren(String(value));
  }
  for (const [index, tile] of tiles.entries()) {
    tile.classList.toggle("star", index === state.star);
    tile.ariaLabel = index === state.star ? `${index + 1}, star` : null;
  }
}

function start() {
  Object.assign(state, { score: 0, time: roundSeconds });
  moveStar();
  draw();
}

function moveStar() {
  state.star = (state.star + 1 + Math.floor(Math.random() * (tiles.length - 1))) % tiles.length;
}

function pick(index = 0) {
  if (state.time === 0 || state.paused) return;
  const caught = index === state.star;
  state.score = Math.max(state.score + (caught ? 1 : -1), 0);
  if (caught) moveStar();
  beep(caught ? 880 : 160);
  draw();
}

function tick() {
  if (state.time === 0 || state.paused) return;
  state.time--;
  if (state.time === 0) finish();
  draw();
}

function finish() {
  state.star = -1;
  state.best = Math.max(state.best, state.score);
  tellPortal({ type: "score", score: state.score });
  try {
    localStorage.setItem(bestKey, String(state.best));
  } catch {
    // As above.
  }
}

function beep(frequency = 440) {
  if (!state.sound) return;
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
  tone.connect(new GainNode(audio, { gain: 0.1 })).connect(audio.destination);
  tone.addEventListener("ended", () => audio.close());
  tone.start();
  tone.stop(audio.currentTime + 0.08);
}

// The portal's player hears "ready", "score", "quit" and "error".
function tellPortal(message = {}) {
  parent.postMessage({ ...message, game }, "*");
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (data?.type === "pause" || data?.type === "unload") state.paused = true;
  if (data?.type === "resume") state.paused = false;
  if (data?.type === "preference" && data.key === "sound") state.sound = data.value;
});

addEventListener("keydown", (event) => {
  if (/^[1-9]$/.test(event.key)) pick(Number(event.key) - 1);
  if (event.key === "Escape") tellPortal({ type: "quit" });
});

document.getElementById("sky")?.append(...tiles);
document.getElementById("start")?.addEventListener("click", start);
setInterval(tick, 1000);
draw();
tellPortal({ type: "ready" });
