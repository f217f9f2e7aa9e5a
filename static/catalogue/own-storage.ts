// The build puts this first in the pages of an entry whose storage is its own, in place of localStorage.
import { inherit, ownStore, prefixesOf, type Store } from "./own-keys";

// A game may take these names for its own.
const { Storage } = globalThis;
const { get: propertyOf } = Reflect;

/** Gives the methods of Storage another meaning for one object, since code may call them from the prototype. */
function reroute(stand: Storage, store: Store): void {
  const methods: Record<string, (first: string, second: string) => unknown> = {
    getItem: store.getItem,
    setItem: store.setItem,
    removeItem: store.removeItem,
    clear: store.clear,
    key: (index) => store.keys()[Math.trunc(Number(index)) || 0] ?? null,
  };
  for (const [name, method] of Object.entries(methods)) {
    const native = Storage.prototype[name];
    Storage.prototype[name] = function (this: Storage, ...values: unknown[]) {
      return this === stand ? method(String(values[0]), String(values[1])) : native.apply(this, values);
    };
  }
}

/** An object that has a store's keys as its properties, as a Storage does. */
function standIn(store: Store): Storage {
  const isItem = (key: string | symbol): key is string => typeof key === "string" && !(key in Storage.prototype);
  const itemAt = (key: string | symbol) => (isItem(key) ? store.getItem(key) : null);
  const write = (key: string | symbol, value: unknown) => {
    store.setItem(String(key), String(value));
    return true;
  };
  return new Proxy<Storage>(Object.create(Storage.prototype), {
    get: (empty, key) => (key === "length" ? store.keys().length : (itemAt(key) ?? propertyOf(empty, key))),
    set: (_, key, value) => write(key, value),
    defineProperty: (_, key, { value }) => write(key, value),
    has: (empty, key) => key in empty || itemAt(key) !== null,
    deleteProperty(_, key) {
      store.removeItem(String(key));
      return true;
    },
    ownKeys: store.keys,
    getOwnPropertyDescriptor(_, key) {
      const value = itemAt(key);
      return value === null ? undefined : { value, writable: true, enumerable: true, configurable: true };
    },
  });
}

/** The entry's other tabs and frames hear of its keys under the names that it gave them. */
function renameEvents(shared: Storage, stand: Storage, id: string): void {
  const { written, removed } = prefixesOf(id);
  const rename = (event: StorageEvent) => {
    const { storageArea, key } = event;
    if (storageArea !== shared) return;
    if (key?.startsWith(removed)) event.stopImmediatePropagation();
    if (key?.startsWith(written)) Object.defineProperty(event, "key", { value: key.slice(written.length) });
    Object.defineProperty(event, "storageArea", { value: stand });
  };
  addEventListener("storage", rename, true);
}

function install([id = "", ...formerIDs]: string[]): void {
  const installed = Symbol.for("playsite:own");
  if (installed in window) return; // a game may write one of its pages into another
  const shared = localStorage;
  const store = ownStore(shared, id);
  const stand = standIn(store);
  reroute(stand, store);
  renameEvents(shared, stand, id);
  Object.defineProperty(window, "localStorage", { get: () => stand, configurable: true, enumerable: true });
  Object.defineProperty(window, installed, { value: true });
  for (const former of formerIDs) inherit(shared, id, former);
}

const script = document.currentScript;
script?.remove(); // a small game may count on the order of its elements
try {
  install(script?.dataset.playsite?.split(" ") ?? []);
} catch {
  // Storage is blocked or full, as the game will find.
}
