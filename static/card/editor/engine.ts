// Starts the Go engine, cmd/card-engine, in this worker.
import { fetchOK } from "../../site/request";
import { codecs } from "./codecs";
import type { Answer, Bytes, Change } from "./messages";

/** Go's own script, which the build puts in front of the worker's. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

export interface Engine {
  /** Changes the files that the engine reads. */
  apply(change: Change): void;
  /** Gives the changes that bring the site's templates up to date with their zip, or null if that is damaged. */
  adopt(zip: Bytes): Change[] | null;
  /** Takes a call in JSON. It makes none of the changes that it gives. */
  answer(call: string, body: Bytes, done: (answer: Answer & { changes: Change[] }) => void): void;
}

/** The file is gzipped by us, since few hosts compress WebAssembly. */
export async function startEngine(address: string): Promise<Engine> {
  const { body } = await fetchOK(address);
  const inflated = body?.pipeThrough(new DecompressionStream("gzip"));
  const code = new Response(inflated, { headers: { "Content-Type": "application/wasm" } });
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(code, go.importObject);
  return new Promise((started) => {
    Object.assign(globalThis, { cardHost: { ...codecs, started } });
    // It ends only if it fails, as when memory runs out. The page hears of that as the worker's error.
    go.run(instance).finally(() => reportError(new Error("The card engine has stopped")));
  });
}
