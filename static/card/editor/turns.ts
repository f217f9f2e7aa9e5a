// The user's actions are done one at a time, in order. So a second click on Save finds
// nothing left to save, and an upload ends on the card that it began on.
import { find } from "../../site/dom";
import { Refusal } from "./home";

const failure = find("[data-failure]");
let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;

export function showFailure(error: unknown): void {
  if (error instanceof Refusal) {
    failure.textContent = error.message;
    failure.hidden = false;
  } else {
    reportError(error);
  }
}

/** Runs an action in its turn, and shows why it failed if it does. That stays only until the next one. */
export function act(action: () => unknown): Promise<unknown> {
  waiting++;
  return quietly(async () => {
    failure.hidden = true;
    try {
      await action();
    } catch (error) {
      showFailure(error);
    } finally {
      waiting--;
    }
  });
}

/** Runs some work of the editor's own in its turn. If that is refused, the user's next action will be too, and will say why. */
export function quietly(work: () => unknown): Promise<unknown> {
  queue = queue.then(work).catch((error) => {
    if (!(error instanceof Refusal)) reportError(error);
  });
  return queue;
}

export const isBusy = () => waiting > 0;

/** Waits for the actions that have been asked for so far. */
export const settled = () => queue;
