// Data that pages load on demand. A file in data/ keeps its name and lists shards, which are named by their content.
import { fileURL } from "./dom";
import { fetchOK } from "./request";
import { language } from "./strings";

/** A data file that has shards. Its `file` is their path, with * for a shard's hash. */
type Sharded = { file: string };

const shards = new Map<string, Promise<string>>();

async function fetchText(path: string, cache: RequestCache): Promise<string> {
  const response = await fetchOK(fileURL(path), { cache });
  return response.text();
}

/** Loads a shard, once. */
export function fetchShard({ file }: Sharded, hash: string): Promise<string> {
  const path = file.replace("*", hash);
  const text = shards.get(path) ?? fetchText(path, "default");
  shards.set(path, text);
  return text;
}

/** Loads one item of a list that is cut into JSON shards of `perFile` items. */
export async function fetchItem<T>(data: Sharded & { perFile: number }, hashes: string[], item: number): Promise<T> {
  const hash = hashes[Math.floor(item / data.perFile)] ?? "";
  const items = JSON.parse(await fetchShard(data, hash));
  return items[item % data.perFile];
}

/**
 * Gives a function that runs some work on data/<name>.<language>.json. If the work fails it is tried once more from
 * the start, since the site may have been published again while the page was open.
 */
export function dataFile<Data>(name: string): <T>(work: (data: Data) => T | Promise<T>) => Promise<T> {
  const path = `data/${name}.${language.toLowerCase()}.json`;
  let data: Promise<Data> | undefined;

  async function attempt<T>(work: (data: Data) => T | Promise<T>): Promise<T> {
    try {
      data ??= fetchText(path, "no-cache").then(JSON.parse);
      return await work(await data);
    } catch (error) {
      data = undefined;
      shards.clear();
      throw error;
    }
  }
  return (work) => attempt(work).catch(() => attempt(work));
}
