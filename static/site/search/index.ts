// Reads the index that package search writes, loading only the shards that a query needs.
import { fetchText } from "../fetch";
import { corrections, typoKeys, wordsOf } from "./words";

type Table = { starts: string[]; shards: string[] };
type Layer = { words: Table; typos: Table };
export type Index = { file: string; names: Layer; text: Layer; results: string[]; perFile: number };
export type Result = [path: string, kind: string, title: string, summary: string];

/** Points by entry, for one word or for a whole query. */
type Scores = Map<number, number>;

// These bound what a search transfers, however large the portal.
const maxWords = 8;
const maxCorrections = 6;
const maxShards = { names: 8, text: 3 };

// A whole word in a layer's first and second field: title and tags, summary and body.
const points = { names: [1000, 100], text: [10, 1] };
const [prefixShare, typoShare] = [0.6, 0.3];

/** Whether a full search at every key would add up to a noticeable transfer. */
export function isLarge(index: Index): boolean {
  return index.text.words.shards.length > 10;
}

/** The best entries for a query, at most so many. Each has all of the query's words. */
export async function search(index: Index, query: string, limit: number, depth: "names" | "all"): Promise<Result[]> {
  const words = wordsOf(query)
    .slice(0, maxWords)
    .map((text) => ({ text, scores: new Map() as Scores }));
  const found = new Set<number>();

  // Each round looks further, and what it finds ranks below the rounds before.
  async function round(layer: "names" | "text", look: typeof asTyped, sought = words): Promise<void> {
    await Promise.all(sought.map(({ text, scores }) => look(index, layer, text, scores)));
    for (const entry of rank(words.map(({ scores }) => scores))) found.add(entry);
  }
  await round("names", asTyped);
  if (depth === "all" && found.size < limit) {
    const named = found.size > 0;
    await round("text", asTyped);
    const unknown = words.filter(({ scores }) => scores.size === 0);
    const suspects = unknown.length > 0 ? unknown : words;
    if (found.size < limit && !named) await round("names", asMeant, suspects);
    if (found.size === 0) await round("text", asMeant, suspects);
  }

  return Promise.all(
    [...found].slice(0, limit).map(async (entry) => {
      const results: Result[] = JSON.parse(await load(index, index.results[Math.floor(entry / index.perFile)]));
      return results[entry % index.perFile] as Result;
    }),
  );
}

async function asTyped(index: Index, layer: "names" | "text", word: string, scores: Scores): Promise<void> {
  for (const [key, entries] of await rowsFrom(index, index[layer].words, word, maxShards[layer])) {
    award(scores, entries, points[layer], key === word ? 1 : prefixShare);
  }
}

async function asMeant(index: Index, layer: "names" | "text", word: string, scores: Scores): Promise<void> {
  const { words, typos } = index[layer];
  const listed = await Promise.all(typoKeys(word).map((key) => lookUp(index, typos, key)));
  const meant = corrections(word, listed.join(" ").split(" ")).slice(0, maxCorrections);
  for (const [i, entries] of (await Promise.all(meant.map((key) => lookUp(index, words, key)))).entries()) {
    award(scores, entries, points[layer], typoShare - i / 100);
  }
}

/** Decodes a word's entries, as search.WriteWords describes them. */
function award(scores: Scores, entries: string, fields: number[], share: number): void {
  let [entry, number, unit] = [-1, 0, 1];
  for (let i = 0; i < entries.length; i++) {
    const digit = entries.charCodeAt(i) - 48;
    number += (digit % 32) * unit;
    unit *= 32;
    if (digit >= 32) continue;
    entry += number >> 1;
    scores.set(entry, Math.max(scores.get(entry) ?? 0, (fields[number % 2] ?? 0) * share));
    [number, unit] = [0, 1];
  }
}

function rank(scores: Scores[]): number[] {
  const total = (entry: number) => scores.reduce((sum, word) => sum + (word.get(entry) ?? -Infinity), 0);
  return [...(scores[0]?.keys() ?? [])]
    .map((entry) => ({ entry, total: total(entry) }))
    .filter(({ total }) => total > 0)
    .sort((a, b) => b.total - a.total || a.entry - b.entry)
    .map(({ entry }) => entry);
}

/** The rows whose key starts with a prefix, from at most so many shards. */
async function rowsFrom(index: Index, table: Table, prefix: string, shards: number): Promise<[string, string][]> {
  const first = table.starts.findLastIndex((start, i) => i === 0 || start <= prefix);
  const last = table.starts.findLastIndex((start) => start <= prefix || start.startsWith(prefix));
  const wanted = table.shards.slice(first, Math.min(last + 1, first + shards));
  const lines = (await Promise.all(wanted.map((shard) => load(index, shard)))).join("").split("\n");
  return lines
    .filter((line) => line.startsWith(prefix))
    .map((line) => [line.slice(0, line.indexOf(" ")), line.slice(line.indexOf(" ") + 1)]);
}

async function lookUp(index: Index, table: Table, key: string): Promise<string> {
  return new Map(await rowsFrom(index, table, key, 1)).get(key) ?? "";
}

function load(index: Index, hash = ""): Promise<string> {
  return fetchText(index.file.replace("*", hash));
}
