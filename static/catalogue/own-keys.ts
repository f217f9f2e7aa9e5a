// An entry's own part of localStorage. These prefixes hold visitors' saves, and must never change.
import { isOurs, ours } from "../site/storage";

export const prefixesOf = (id: string) => ({ written: `${ours}own:${id}:`, removed: `${ours}removed:${id}:` });

export type Store = Pick<Storage, "getItem" | "setItem" | "removeItem" | "clear"> & { keys(): string[] };

/** A key that the entry has never written or removed reads through, so that it finds its older saves and the visitor's name. */
export function ownStore(shared: Storage, id: string): Store {
  const { written, removed } = prefixesOf(id);
  // A game may wrap the prototype's methods, and must not then see our calls.
  const get = shared.getItem.bind(shared);
  const set = shared.setItem.bind(shared);
  const remove = shared.removeItem.bind(shared);
  const isRemoved = (key: string) => get(removed + key) !== null;

  const store: Store = {
    getItem: (key) => get(written + key) ?? (isRemoved(key) ? null : get(key)),
    setItem(key, value) {
      set(written + key, value);
      remove(removed + key);
    },
    removeItem(key) {
      remove(written + key);
      try {
        set(removed + key, "");
      } catch {
        // Storage is full, and removing never fails.
      }
    },
    clear() {
      for (const key of store.keys()) store.removeItem(key);
    },
    keys() {
      const all = Object.keys(shared);
      const own = all.filter((key) => key.startsWith(written)).map((key) => key.slice(written.length));
      const inherited = all.filter((key) => !isOurs(key, get(key)) && !isRemoved(key) && !own.includes(key));
      return [...own, ...inherited].sort();
    },
  };
  return store;
}

/** Copies what an entry saved under a former id, but for the keys that it has written or removed since. */
export function inherit(shared: Storage, id: string, former: string): void {
  const now = prefixesOf(id);
  const then = prefixesOf(former);
  for (const kind of ["written", "removed"] as const) {
    for (const old of Object.keys(shared).filter((key) => key.startsWith(then[kind]))) {
      const key = old.slice(then[kind].length);
      const isSettled = now.written + key in shared || now.removed + key in shared;
      if (!isSettled) shared[now[kind] + key] = shared[old];
    }
  }
}
