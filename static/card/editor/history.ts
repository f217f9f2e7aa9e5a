// Undo and redo, of edits to a card and of changes to a visitor's sets.
import { find } from "../../site/dom";

/** Takes one step, and gives the step that takes it back. */
export type Step = () => Promise<Step>;

const mostSteps = 200;
const pause = 1000; // in milliseconds; typing in one place is one step until it stops for this long

const past: Step[] = [];
const future: Step[] = [];
let latest = { place: "", time: 0 };

function showButtons(): void {
  find<HTMLButtonElement>("[data-undo]").disabled = past.length === 0;
  find<HTMLButtonElement>("[data-redo]").disabled = future.length === 0;
}

/** Notes the way back from a change. Quick changes in one place share the first one's. */
export function remember(back: Step, place = ""): void {
  const time = performance.now();
  const continues = place !== "" && place === latest.place && time - latest.time < pause;
  latest = { place, time };
  if (!continues) past.push(back);
  if (past.length > mostSteps) past.shift();
  future.length = 0;
  showButtons();
}

export function forget(): void {
  past.length = 0;
  future.length = 0;
  latest.place = "";
  showButtons();
}

async function move(from: Step[], to: Step[]): Promise<void> {
  const step = from.pop();
  latest.place = "";
  try {
    if (step) to.push(await step());
  } finally {
    showButtons();
  }
}

export const undo = () => move(past, future);
export const redo = () => move(future, past);
