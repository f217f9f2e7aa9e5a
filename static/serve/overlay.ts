import { make } from "../site/dom";

export interface ShownError {
  file: string;
  line: number;
  column: number;
  message: string;
  source: string;
  caret: number;
}

let overlay: HTMLElement | undefined;
let shownAsJSON = "[]";

function describe({ file, line, column, message, source, caret }: ShownError): HTMLElement {
  const characters = [...source];
  const quote = make(
    "pre",
    {},
    make("span", { class: "number" }, String(line)),
    characters.slice(0, caret).join(""),
    make("mark", {}, characters[caret] ?? " "),
    characters.slice(caret + 1).join(""),
  );
  const place = make("code", {}, `${file}:${line}:${column}`);
  return make("li", {}, file !== "" && place, make("p", {}, message), source !== "" && quote);
}

/** Shows a build's errors over the page. It takes no focus, so a game goes on underneath. */
export function showErrors(errors: ShownError[]): void {
  const asJSON = JSON.stringify(errors);
  if (asJSON === shownAsJSON) return;
  shownAsJSON = asJSON;
  overlay?.remove();
  if (errors.length === 0) return;

  const close = make("button", { type: "button" }, "Hide");
  close.addEventListener("click", () => overlay?.remove());
  const title = make("h2", {}, errors.length === 1 ? "The portal has an error" : "The portal has errors");
  const panel = make(
    "section",
    { popover: "manual", role: "alert", lang: "en" },
    make("div", { class: "bar" }, title, close),
    make("ul", { tabindex: 0 }, ...errors.map(describe)),
  );
  const style = make("link", { rel: "stylesheet", href: new URL("overlay.css", import.meta.url).href });
  const reveal = () => {
    if (panel.isConnected) panel.showPopover();
  };
  style.onload = reveal;
  style.onerror = reveal;
  // A shadow root keeps a game's styles and ours apart.
  overlay = document.createElement("playsite-errors");
  overlay.attachShadow({ mode: "open" }).append(style, panel);
  document.documentElement.append(overlay);
}
