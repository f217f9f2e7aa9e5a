// site serve adds this script to every page. It brings the page up to date when,
// and only when, a file that the page uses has changed.
import { Overlay, type ShownError } from "./overlay";

interface News {
  version: number;
  reload: boolean;
  changed?: string[];
  errors?: ShownError[];
}

const reconnectDelay = 1000; // in milliseconds
const settings = new URL(import.meta.url).searchParams;
const overlay = new Overlay(document, "The portal", new URL("overlay.css", import.meta.url));
let version = Number(settings.get("version"));

/** The file behind an address, as the server names it; "" for another site's. */
function fileAt(address: string): string {
  const url = new URL(address, location.href);
  if (url.origin !== location.origin) return "";
  const path = url.pathname.replace(/\/$/, "/index.html");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

// The page's own address is noted as it was loaded, since a game may change it.
const [navigation] = performance.getEntriesByType("navigation");
const page = fileAt(navigation?.name ?? location.href);
const used = new Set([page, `${page}/index.html`]);
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) used.add(fileAt(entry.name));
}).observe({ type: "resource", buffered: true });

function stylesheets(file: string): HTMLLinkElement[] {
  const links = document.querySelectorAll<HTMLLinkElement>("link[rel~=stylesheet][href]");
  return [...links].filter((link) => fileAt(link.href) === file);
}

/** The old sheets stay until the new one is in, so that the page never shows unstyled. */
function swap(old: HTMLLinkElement[]): void {
  const last = old.at(-1);
  if (!last) return;
  const fresh = last.cloneNode() as HTMLLinkElement;
  const url = new URL(last.href);
  url.searchParams.set("playsite", String(version));
  fresh.href = url.href;
  const removeOld = () => {
    for (const link of old) link.remove();
  };
  fresh.onload = removeOld;
  fresh.onerror = removeOld;
  last.after(fresh);
}

// A game in the player looks after itself; the page around it waits until it is closed.
const playing = () => settings.get("generated") === "true" && document.querySelector("iframe[src]") !== null;
const afterPlay = new MutationObserver(() => setTimeout(reload)); // a restart puts a frame back at once

function reload(): void {
  if (playing()) {
    afterPlay.observe(document.body, { childList: true, subtree: true, attributeFilter: ["src"] });
    return;
  }
  afterPlay.disconnect();
  // A page with unsaved work, such as an editor, cancels this event.
  const allowed = dispatchEvent(new Event("playsite:reload", { cancelable: true }));
  if (allowed) location.reload();
}

function follow(news: News): void {
  version = news.version;
  const changed = (news.changed ?? []).filter((file) => used.has(file));
  const sheets = changed.map(stylesheets);
  for (const links of sheets) swap(links);
  const onlyStyles = sheets.every((links) => links.length > 0);
  if (news.reload || !onlyStyles) reload();
  if (!frameElement) overlay.show(news.errors ?? []);
}

function connect(): void {
  const server = import.meta.url.replace(/^http/, "ws");
  const socket = new WebSocket(new URL(`news?version=${version}`, server));
  socket.onmessage = (event) => follow(JSON.parse(event.data));
  socket.onclose = () => setTimeout(connect, reconnectDelay);
}

connect();
