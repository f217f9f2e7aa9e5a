// Puts back what a game erases of the portal's storage. The build keeps most games from
// doing so, but it cannot read packed code.
import { isOurs, remembered } from "../site/storage";
import { prefixesOf } from "./own-keys";

const copy = new Map<string, string>();

function note(key: string, value: string | null): void {
  if (value !== null && isOurs(key, value)) copy.set(key, value);
  else copy.delete(key);
}

function noteAll(): void {
  copy.clear();
  try {
    for (const key of Object.keys(localStorage)) note(key, localStorage.getItem(key));
  } catch {
    // Storage is blocked, so there is nothing to lose.
  }
}

function putBack(keys: Iterable<string>): void {
  for (const key of keys) {
    const value = copy.get(key);
    if (value !== undefined && localStorage.getItem(key) === null) localStorage.setItem(key, value);
  }
}

/** Watches an entry, in this tab and in others. */
export function safeguardStorage(id: string): void {
  const entryPage = new RegExp(`/(games|tools)/${id}([/.?#]|$)`);
  const own = Object.values(prefixesOf(id));
  const mayRemove = (key: string) => key === "player" || own.some((prefix) => key.startsWith(prefix));

  addEventListener("storage", ({ storageArea, url, key, newValue }) => {
    if (storageArea !== localStorage) return;
    const byEntry = entryPage.test(url);
    if (key === null && byEntry) putBack(copy.keys());
    else if (key === null) noteAll();
    else if (newValue === null && byEntry && !mayRemove(key)) putBack([key]);
    else note(key, newValue);
  });
  addEventListener(remembered, (event) => {
    const key: string = (event as CustomEvent).detail;
    note(key, localStorage.getItem(key));
  });
  addEventListener("pageshow", noteAll);
  noteAll();
}
