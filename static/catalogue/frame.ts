// One run of a game: its frame, and the messages that pass between the two.
import { make } from "../site/dom";
import { KeyGuard } from "./keys";

type Message = { type: "preference"; key: "sound"; value: boolean } | { type: "pause" | "resume" | "unload" };

export type Listener = {
  ready(): void;
  score(score: number): void;
  quit(): void;
  error(text: string): void;
  /** The game's page could not be loaded. */
  unloaded(): void;
  /** The keyboard is to go from the game to the page. */
  leave(): void;
};

/** In milliseconds: time for a game to hear "unload" and save. */
const unloadTime = 100;
/** How often to look for a game's new pages and frames, which announce themselves only once they have loaded. */
const watchInterval = 100;
/** The longest wait for a step back in history. */
const rewindTime = 1000;

const sleep = (time: number) => new Promise((resolve) => setTimeout(resolve, time));

const isPortal = (page: Document) => page.querySelector("body[data-root][data-home]") !== null;

function statusOf(page: Document): number {
  const [visit] = (page.defaultView?.performance.getEntriesByType("navigation") ?? []) as PerformanceNavigationTiming[];
  return visit?.responseStatus ?? 0;
}

/** A browser's page for errors is as closed to us as another site, to which a game's page may have sent its visitor. */
async function leadsElsewhere(address: string): Promise<boolean> {
  try {
    const response = await fetch(address, { redirect: "manual" });
    return response.type === "opaqueredirect" || (response.ok && /location|refresh/i.test(await response.text()));
  } catch {
    return false;
  }
}

export class Frame {
  readonly element: HTMLIFrameElement;
  private readonly running = new AbortController();
  private loaded = false;
  private stopped?: Promise<void>;

  /** Games are trusted and share our origin, so a sandbox would only take dialogs, downloads and pointer lock away. */
  constructor(address: string, title: string, listener: Listener) {
    const { signal } = this.running;
    this.element = make("iframe", { src: address, title, allow: "autoplay; fullscreen; gamepad" });
    this.element.addEventListener("load", () => this.adopt(this.element.contentDocument, listener), { signal });
    addEventListener("message", (event) => this.receive(event, listener), { signal });
    const keys = new KeyGuard(listener.leave);
    const watch = () => keys.watch(this.element.contentWindow);
    const watching = setInterval(watch, watchInterval);
    this.element.addEventListener("load", watch);
    signal.addEventListener("abort", () => clearInterval(watching));
  }

  private async adopt(page: Document | null, listener: Listener): Promise<void> {
    const isFirst = !this.loaded;
    this.loaded = true;
    if (!page) {
      if (isFirst && !(await leadsElsewhere(this.element.src))) listener.unloaded();
    } else if (page.URL === this.element.src && (statusOf(page) >= 400 || isPortal(page))) {
      listener.unloaded();
    } else if (isPortal(page)) {
      await this.follow(page.URL, listener);
    } else {
      // A game that cancels the press of a button would not get the keyboard back by itself.
      page.defaultView?.addEventListener("pointerdown", () => this.focus(), true);
    }
  }

  /** A game's link back to the portal would show the portal inside itself. */
  private async follow(address: string, listener: Listener): Promise<void> {
    const rewinds = this.element.contentWindow?.navigation !== undefined;
    this.element.hidden = true;
    listener.quit();
    await this.stop();
    if (rewinds) location.assign(address);
    else location.replace(address); // in place of the frame's step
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

  stop(): Promise<void> {
    this.stopped ??= this.unload();
    return this.stopped;
  }

  /** A score that the game sends as it unloads still counts. */
  private async unload(): Promise<void> {
    this.send({ type: "unload" });
    await sleep(unloadTime);
    this.running.abort();
    await this.rewind();
    this.element.remove();
  }

  /** Each link followed in the frame is a step of the tab's history, on which Back would do nothing once the frame is gone. */
  private async rewind(): Promise<void> {
    const view = this.element.contentDocument?.defaultView;
    const [first] = view?.navigation?.entries() ?? [];
    if (!view || !first || first.key === view.navigation.currentEntry?.key) return;
    this.element.hidden = true;
    const left = new Promise((resolve) => {
      view.addEventListener("pagehide", () => setTimeout(resolve)); // before the game has the time to start again
      view.navigation.traverseTo(first.key).finished?.then(resolve, resolve); // which settles only within one page
    });
    await Promise.race([left, sleep(rewindTime)]);
  }
}
