// The player on an entry's page: its stage and its buttons.
import { delegate, find, findAll, opensElsewhere } from "../site/dom";
import { recall, remember } from "../site/storage";
import { formatNumber } from "../site/strings";
import { Frame } from "./frame";
import { keep } from "./kept";
import { safeguardStorage } from "./safeguard";

/** TypeScript leaves `lock` out, since few browsers have it. */
type LockableOrientation = ScreenOrientation & { lock(to?: string): Promise<void> };

const player = find(".player");
const stage = find(".stage", player);
const poster = find<HTMLAnchorElement>("[data-play]", player);
const failure = find("[role=alert]", player);
const loadFailure = find("[data-unloaded]", player);
const rotatePrompt = player.querySelector<HTMLElement>(".rotate");
const button = (action: string) => find<HTMLButtonElement>(`[data-action=${action}]`, player);
const { id = "", minWidth, minHeight, orientation } = player.dataset;
const formerIDs = document.querySelector<HTMLElement>("[data-aliases]")?.dataset.aliases?.trim().split(" ") ?? [];

const noScore = -Infinity;
const maxErrorLength = 300;
const heldWrongly = matchMedia(
  orientation === "landscape"
    ? "(orientation: portrait) and (width < 48rem)"
    : "(orientation: landscape) and (height < 30rem)",
);

let frame: Frame | undefined;
let sound = true;
let best = noScore;
let inView = true;
let paused = false;
let playAnyway = false; // however the device is held

function start(): void {
  if (frame) return;
  const started: Frame = new Frame(poster.href, player.ariaLabel ?? "", {
    ready() {
      sendSound();
      if (paused) started.send({ type: "pause" });
    },
    score: recordScore,
    quit() {
      if (frame === started) exit();
    },
    error(text) {
      find("[data-error]", failure).textContent = text.slice(0, maxErrorLength);
      failure.hidden = false;
    },
    async unloaded() {
      if (frame !== started) return;
      await exit();
      loadFailure.hidden = false;
    },
    leave: () => button("sound").focus(),
  });
  frame = started;
  paused = false;
  failure.hidden = true;
  loadFailure.hidden = true;
  keep("recent", id, true);
  showPlaying(true);
  stage.prepend(started.element);
  player.scrollIntoView({ block: "nearest" });
  arrange();
  giveKeyboard();
}

async function stop(): Promise<void> {
  const stopping = frame;
  frame = undefined;
  await stopping?.stop();
}

async function exit(): Promise<void> {
  await Promise.all([stop(), setFullscreen(false)]);
  if (frame) return;
  showPlaying(false);
  arrange();
  poster.focus();
}

function showPlaying(playing: boolean): void {
  player.classList.toggle("playing", playing);
  poster.hidden = playing;
  for (const action of ["restart", "exit"]) button(action).disabled = !playing;
}

/** Fits the game to the stage, and pauses it while it cannot be seen. */
function arrange(): void {
  if (rotatePrompt) rotatePrompt.hidden = !frame || playAnyway || !heldWrongly.matches;
  frame?.fit(stage.clientWidth, stage.clientHeight, Number(minWidth), Number(minHeight));
  const unseen = document.hidden || !inView || rotatePrompt?.hidden === false;
  if (unseen !== paused) frame?.send({ type: unseen ? "pause" : "resume" });
  paused = unseen;
}

function giveKeyboard(): void {
  if (rotatePrompt?.hidden === false) button("anyway").focus();
  else frame?.focus();
}

/** The player fills the window by its class, which is all that an iPhone allows, and the screen too where it may. */
async function setFullscreen(wanted: boolean): Promise<void> {
  showFullscreen(wanted);
  try {
    if (!wanted) return await document.exitFullscreen();
    await player.requestFullscreen();
    if (rotatePrompt) await (screen.orientation as LockableOrientation).lock(orientation);
  } catch {
    // The browser does not offer it.
  }
}

function showFullscreen(full: boolean): void {
  player.classList.toggle("full", full);
  button("fullscreen").ariaPressed = String(full);
  giveKeyboard();
}

function sendSound(): void {
  button("sound").ariaPressed = String(sound);
  frame?.send({ type: "preference", key: "sound", value: sound });
}

function recordScore(score: number): void {
  const stored = recall(`best:${id}`); // another tab may have done better
  const scores = [stored, ...formerIDs.map((former) => recall(`best:${former}`))];
  best = Math.max(best, score, ...scores.filter((value) => typeof value === "number"));
  if (best === noScore) return;
  if (best !== stored) remember(`best:${id}`, best);
  const shown = find("[data-best]", player);
  shown.textContent = formatNumber(best);
  shown.parentElement?.removeAttribute("hidden");
}

/** The sound and the best score may have changed while this page waited behind Back. */
function showStored(): void {
  sound = recall("sound") !== false;
  sendSound();
  recordScore(noScore);
}

const actions: Record<string, (event: MouseEvent) => void> = {
  exit,
  tab() {
    if (frame) exit();
  },
  restart() {
    if (frame) stop().then(start);
  },
  fullscreen() {
    start();
    setFullscreen(!player.classList.contains("full"));
  },
  sound({ detail: clicks }) {
    sound = !sound;
    remember("sound", sound);
    sendSound();
    if (clicks > 0) giveKeyboard(); // a keyboard user keeps their place in the bar
  },
  anyway() {
    playAnyway = true;
    arrange();
    giveKeyboard();
  },
};

export function enablePlayer(): void {
  poster.addEventListener("click", (event) => {
    if (opensElsewhere(event)) return;
    event.preventDefault();
    start();
  });
  delegate("click", ".player [data-action]", ({ dataset }, event) => {
    const action = actions[dataset.action ?? ""];
    action?.(event as MouseEvent);
  });
  for (const control of findAll("[data-action]", player)) control.title = control.textContent;
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) showFullscreen(false);
    giveKeyboard();
  });
  // No selector matches a frame that has the keyboard.
  addEventListener("blur", () => player.classList.toggle("focused", document.activeElement === frame?.element));
  addEventListener("focus", () => player.classList.remove("focused"));
  document.addEventListener("visibilitychange", arrange);
  heldWrongly.addEventListener("change", () => {
    arrange();
    giveKeyboard();
  });
  new ResizeObserver(arrange).observe(stage);
  new IntersectionObserver((changes) => {
    inView = changes.at(-1)?.isIntersecting ?? true;
    arrange();
  }).observe(stage);
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) showStored();
  });
  safeguardStorage(id);
  showStored();
  if (location.hash === "#play") {
    history.replaceState(null, "", location.pathname + location.search);
    start();
  }
}
