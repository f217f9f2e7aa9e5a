// Talks to the portal's player. A game opened on its own works the same, with no one listening.
import { setSound } from "./sound.js";

/** @param {object} message */
function send(message) {
  if (parent !== window) parent.postMessage(message, "*");
}

/**
 * Tells the portal that a game or tool is ready, and follows its requests from then on.
 * @param {string} game the id in the manifest
 * @param {{ pause?: () => void, resume?: () => void, unload?: () => void }} [on]
 */
export function connect(game, on = {}) {
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    if (data?.type === "preference" && data.key === "sound") setSound(Boolean(data.value));
    if (data?.type === "pause") on.pause?.();
    if (data?.type === "resume") on.resume?.();
    if (data?.type === "unload") on.unload?.();
  });
  addEventListener("error", (event) => send({ type: "error", error: event.message }));
  // A game that cancels pointer events would otherwise not get the keyboard back.
  addEventListener("pointerdown", () => focus(), { capture: true });
  send({ type: "ready", game });

  return {
    /** @param {number} score higher is better, and the portal keeps the best */
    score: (score) => send({ type: "score", game, score }),
    quit: () => send({ type: "quit" }),
  };
}
