// What a visitor keeps in this browser. Games share the origin, so our keys have a prefix.
const prefix = "playsite:";

/** Gives undefined when nothing is stored, or storage is blocked. */
export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage[prefix + key]);
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(prefix + key, JSON.stringify(value));
  } catch {
    // Storage is blocked or full: the choice lasts as long as the page.
  }
}
