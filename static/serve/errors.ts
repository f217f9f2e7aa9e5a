// site serve puts this script first in an author's page. It shows what goes wrong as the page runs.
import { Overlay, type ShownError } from "./overlay";

/** A place in a file as it was served, by line and column or by a text that is written there. */
type Place = { address: string; line?: string; column?: string; near?: string };

const maxErrors = 10;
const script = document.currentScript as HTMLScriptElement;
script.remove(); // a small game may count on the order of its elements

/** The page around a game, unless that is another site's. */
function outermost(view: Window): Document {
  return view.frameElement ? outermost(view.parent) : view.document;
}

const overlay = new Overlay(outermost(window), "This page", new URL("overlay.css", script.src));
const errors: ShownError[] = [];
const seen = new Set<string>();
const request = fetch.bind(window); // before a game takes the name

async function locate(place: Place): Promise<Omit<ShownError, "message">> {
  try {
    const response = await request(new URL(`locate?${new URLSearchParams(place)}`, script.src));
    return await response.json();
  } catch {
    return { file: "", line: 0, column: 0, source: "", caret: 0 };
  }
}

async function report(event: Event, message: string, place: Place): Promise<void> {
  const key = JSON.stringify([message, place]); // a game's loop throws the same at every frame
  if (seen.has(key) || seen.size >= maxErrors) return;
  seen.add(key);
  const located = await locate(place);
  if (event.defaultPrevented) return; // the game has dealt with it
  errors.push({ ...located, message });
  overlay.show(errors);
}

/** The first place in a stack, as any browser writes it. */
function placeIn(stack: unknown): Place {
  const [, address = "", line = "", column = ""] = /(https?:\/\/[^\s)]+?):(\d+):(\d+)/.exec(String(stack)) ?? [];
  return { address, line, column };
}

function onError(event: Event): void {
  if (event instanceof ErrorEvent) {
    if (event.message.startsWith("ResizeObserver loop")) return; // a notice, which the next frame settles
    report(event, event.message, { address: event.filename, line: String(event.lineno), column: String(event.colno) });
  } else if (event.target instanceof HTMLScriptElement) {
    const near = event.target.getAttribute("src") ?? "";
    const name = near ? `'${near}'` : "A script";
    const modules = event.target.type === "module" ? ", or a module that it imports," : "";
    report(event, `${name}${modules} could not be loaded`, { address: page, near });
  }
}

const page = location.href; // as it was loaded, since a game may change it
addEventListener("error", onError, true);
addEventListener("unhandledrejection", (event) => {
  report(event, `Uncaught (in promise) ${event.reason}`, placeIn(event.reason?.stack));
});
addEventListener("pagehide", () => overlay.show([]));
