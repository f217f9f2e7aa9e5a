// One run of a game: its frame, and the messages that pass between the two.
import { make } from "../site/dom";

type Message = { type: "preference"; key: "sound"; value: boolean } | { type: "pause" | "resume" | "unload" };

export type Listener = {
  ready(): void;
  score(score: number): void;
  quit(): void;
  error(text: string): void;
};

/** In milliseconds: time for a game to hear "unload" and save. */
const unloadTime = 100;

export class Frame {
  readonly element: HTMLIFrameElement;
  private readonly running = new AbortController();

  /** Games are trusted and share our origin, so a sandbox would only take dialogs, downloads and pointer lock away. */
  constructor(address: string, title: string, listener: Listener) {
    this.element = make("iframe", { src: address, title, allow: "autoplay; fullscreen; gamepad" });
    this.element.addEventListener("load", () => this.adopt(this.element.contentDocument, listener));
    addEventListener("message", (event) => this.receive(event, listener), { signal: this.running.signal });
  }

  private adopt(page: Document | null, listener: Listener): void {
    // A game's link back to the portal would show the portal inside itself.
    if (page?.querySelector("body[data-root][data-home]")) {
      listener.quit();
      location.assign(page.URL);
    }
    // A game that cancels the press of a button would not get the keyboard back by itself.
    page?.defaultView?.addEventListener("pointerdown", () => this.focus(), true);
  }

  private receive({ source, origin, data }: MessageEvent, listener: Listener): void {
    if (source !== this.element.contentWindow || origin !== location.origin) return;
    if (data?.type === "ready") listener.ready();
    if (data?.type === "score" && Number.isFinite(data.score)) listener.score(data.score);
    if (data?.type === "quit") listener.quit();
    if (data?.type === "error") listener.error(String(data.error?.message ?? data.error ?? ""));
  }

  send(message: Message): void {
    this.element.contentWindow?.postMessage(message, location.origin);
  }

  focus(): void {
    if (document.activeElement !== this.element) this.element.focus({ preventScroll: true });
  }

  /** Fills a box. If that is smaller than the game needs, the game gets its size and is scaled down. */
  fit(width: number, height: number, minWidth: number, minHeight: number): void {
    const room = Math.min(width / (minWidth || 1), height / (minHeight || 1));
    const scale = room > 0 && room < 1 ? room : 1; // a hidden box has no room at all
    const { style } = this.element;
    style.width = `${Math.round(width / scale)}px`;
    style.height = `${Math.round(height / scale)}px`;
    style.scale = scale < 1 ? String(scale) : "";
  }

  /** A score that the game sends as it unloads still counts. */
  async stop(): Promise<void> {
    this.send({ type: "unload" });
    await new Promise((resolve) => setTimeout(resolve, unloadTime));
    this.running.abort();
    this.element.remove();
  }
}
