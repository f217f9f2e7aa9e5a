import { make } from "../site/dom";

export interface ShownError {
  file: string;
  line: number;
  column: number;
  message: string;
  source: string;
  caret: number;
}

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

/** These show nothing that is put in them. */
const childless = "iframe, canvas, video, img";

/** Errors over a page. It takes no focus, so a game goes on underneath. */
export class Overlay {
  private element?: HTMLElement;
  private panel?: HTMLElement;
  private shownAsJSON = "[]";

  constructor(
    private readonly page: Document,
    private readonly subject: string,
    private readonly styleAddress: URL,
  ) {}

  show(errors: ShownError[]): void {
    const asJSON = JSON.stringify(errors);
    if (asJSON === this.shownAsJSON) return;
    this.shownAsJSON = asJSON;
    this.hide();
    if (errors.length === 0) return;

    const close = make("button", { type: "button" }, "Hide");
    close.addEventListener("click", this.hide);
    const title = make("h2", {}, `${this.subject} has ${errors.length === 1 ? "an error" : "errors"}`);
    this.panel = make(
      "section",
      { popover: "manual", role: "alert", lang: "en" },
      make("div", { class: "bar" }, title, close),
      make("ul", { tabindex: 0 }, ...errors.map(describe)),
    );
    const style = make("link", { rel: "stylesheet", href: this.styleAddress.href });
    style.onload = this.reveal;
    style.onerror = this.reveal;
    // A shadow root keeps a game's styles and ours apart.
    this.element = this.page.createElement("playsite-errors");
    this.element.attachShadow({ mode: "open" }).append(style, this.panel);
    if (this.page.fullscreenElement?.matches(childless)) this.page.exitFullscreen();
    this.page.addEventListener("fullscreenchange", this.place);
    this.place();
  }

  private readonly hide = (): void => {
    this.page.removeEventListener("fullscreenchange", this.place);
    this.element?.remove();
  };

  /** In full screen, all that is outside the full element is inert. */
  private readonly place = (): void => {
    const full = this.page.fullscreenElement;
    const holder = full && !full.matches(childless) ? full : this.page.documentElement;
    if (this.element) holder.append(this.element); // which loads its style again
  };

  private readonly reveal = (): void => {
    if (this.panel?.isConnected) this.panel.showPopover();
  };
}
