// Data that pages load on demand. A file in data/ keeps its name and lists others, which are named by their content.
import { fileURL } from "./dom";

const loaded = new Map<string, Promise<string>>();

/** Loads a file once, given its path from the site's root. */
export function fetchText(path: string, cache: RequestCache = "default"): Promise<string> {
  const text =
    loaded.get(path) ??
    fetch(fileURL(path), { cache }).then((response) => {
      if (!response.ok) throw new Error(`${path}: ${response.status}`);
      return response.text();
    });
  loaded.set(path, text);
  return text;
}

/**
 * Gives a function that runs some work on data/<name>.<language>.json. If the work fails it is tried once more from
 * the start, since the site may have been published again while the page was open.
 */
export function dataFile<Data>(name: string): <T>(work: (data: Data) => T | Promise<T>) => Promise<T> {
  const path = `data/${name}.${document.documentElement.lang.toLowerCase()}.json`;
  let data: Promise<Data> | undefined;
  return async (work) => {
    for (let retried = false; ; retried = true) {
      try {
        data ??= fetchText(path, "no-cache").then(JSON.parse);
        return await work(await data);
      } catch (error) {
        data = undefined;
        loaded.clear();
        if (retried) throw error;
      }
    }
  };
}
