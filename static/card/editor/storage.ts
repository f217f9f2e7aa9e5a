// A visitor's files in IndexedDB, which all their tabs share. Browsers hold this format, so it cannot change.
import type { Change } from "./messages";

/** A removed file keeps a record with no data, so that other tabs learn of it. */
interface Stored extends Change {
  revision: number;
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Its methods fail if storage is blocked or full. */
export class Storage {
  #database: IDBDatabase | undefined;
  #seen = 0; // the latest revision that this tab has taken in
  #isBehind = false; // the last reading failed

  constructor(readonly name: string) {}

  async #files(mode: IDBTransactionMode): Promise<IDBObjectStore> {
    if (!this.#database) {
      const opening = indexedDB.open(this.name, 1);
      opening.onupgradeneeded = () => {
        const files = opening.result.createObjectStore("files", { keyPath: "name" });
        files.createIndex("revision", "revision");
      };
      this.#database = await resultOf(opening);
    }
    return this.#database.transaction("files", mode).objectStore("files");
  }

  get #unseen(): IDBKeyRange {
    return IDBKeyRange.lowerBound(this.#seen, true);
  }

  /** Gives what has been written since it was last asked. */
  async news(): Promise<Change[]> {
    this.#isBehind = true;
    const files = await this.#files("readonly");
    const records: Stored[] = await resultOf(files.index("revision").getAll(this.#unseen));
    this.#seen = records.at(-1)?.revision ?? this.#seen;
    this.#isBehind = false;
    return records;
  }

  /** Writes all of some changes or none. It gives false, and writes none, if there is news. */
  async write(changes: Change[]): Promise<boolean> {
    if (this.#isBehind) throw new Error("What cannot be read must not be overwritten");
    const files = await this.#files("readwrite");
    const unseen = await resultOf(files.index("revision").count(this.#unseen));
    if (unseen > 0) return false;
    const revision = this.#seen + 1;
    for (const { name, data } of changes) files.put({ name, data, revision } satisfies Stored);
    await new Promise((resolve, reject) => {
      files.transaction.oncomplete = resolve;
      files.transaction.onabort = () => reject(files.transaction.error);
    });
    this.#seen = revision;
    return true;
  }
}
