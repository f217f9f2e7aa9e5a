// What a visitor keeps in this browser. Games share the origin, so our keys have a prefix.
export const ours = "playsite:";

/** The event, on the window, that follows each of this page's own changes. Its detail is the key. */
export const remembered = "playsite:remembered";

/** Whether an item is the portal's. A game may have put its own save under the key of the visitor's name. */
export function isOurs(key: string, value: string | null): boolean {
  return key.startsWith(ours) || (key === "player" && /^\{"name":"([^"\\]|\\.)*"\}$/.test(value ?? ""));
}

/** Gives undefined when nothing is stored, or storage is blocked. */
export function recall(key: string, prefix = ours): unknown {
  try {
    return JSON.parse(localStorage[prefix + key]);
  } catch {
    return undefined;
  }
}

/** Remembering undefined forgets the key. */
export function remember(key: string, value: unknown, prefix = ours): void {
  try {
    if (value === undefined) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, JSON.stringify(value));
    dispatchEvent(new CustomEvent(remembered, { detail: prefix + key }));
  } catch {
    // Storage is blocked or full: the choice lasts as long as the page.
  }
}
