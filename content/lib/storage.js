// Every game on a portal shares one localStorage, so each keeps its keys under its own id.

/** @param {string} id */
export function saves(id) {
  return {
    /** @type {<T>(key: string, fallback: T) => T} */
    get(key, fallback) {
      const value = read(`${id}:${key}`);
      return value !== null && typeof value === typeof fallback ? value : fallback;
    },

    /** @type {(key: string, value: unknown) => void} */
    set(key, value) {
      try {
        localStorage.setItem(`${id}:${key}`, JSON.stringify(value));
      } catch {
        // Storage is blocked or full: the game goes on without saving.
      }
    },
  };
}

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}
