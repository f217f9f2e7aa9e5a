// What a visitor keeps in this browser. Games share the origin, so our keys have a prefix.
const ours = "playsite:";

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
  } catch {
    // Storage is blocked or full: the choice lasts as long as the page.
  }
}
