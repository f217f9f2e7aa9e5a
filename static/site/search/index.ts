// Reads the index that package search writes, loading only the shards that a query needs.
import { fetchItem, fetchShard } from "../fetch";
import { corrections, typoKeys, wordsOf } from "./words";

type Table = { starts: string[]; shards: string[] };
type Layer = { words: Table; typos: Table };
type LayerName = "names" | "text";
export type Index = { file: string; names: Layer; text: Layer; results: string[]; perFile: number };
export type Result = [path: string, kind: string, title: string, summary: string];

/** Points by entry, for one word or for a whole query. */
type Scores = Map<number, number>;

// These bound what a search transfers, however large the portal.
const maxWords = 8;
const maxCorrections = 6;
const maxShards = { names: 8, text: 3 };
const smallIndexShards = 10;

// A whole word in a layer's first and second field: title and tags, summary and body.
const points = { names: [1000, 100], text: [10, 1] };
// The share of those points that the start of a word gets, and a correction. Each further correction gets a step less.
const prefixShare = 0.6;
const typoShare = 0.3;
const typoStep = 0.01;

/** Whether a full search at every key would add up to a noticeable transfer. */
export function isLarge(index: Index): boolean {
  return index.text.words.shards.length > smallIndexShards;
}

/** The best entries for a query, at most so many. Each has all of the query's words. */
export async function search(index: Index, query: string, limit: number, depth: "names" | "all"): Promise<Result[]> {
  const words = wordsOf(query)
    .slice(0, maxWords)
    .map((text) => ({ text, scores: new Map() as Scores }));
  const found = new Set<number>();

  // Each round looks further, and what it finds ranks below the rounds before.
  async function round(layer: LayerName, score: typeof scoreAsTyped, sought = words): Promise<void> {
    await Promise.all(sought.map(({ text, scores }) => score(index, layer, text, scores)));
    const ranked = rank(words.map(({ scores }) => scores));
    for (const entry of ranked) found.add(entry);
  }
  await round("names", scoreAsTyped);
  if (depth === "all" && found.size < limit) {
    const foundByName = found.size > 0;
    await round("text", scoreAsTyped);
    const unknown = words.filter(({ scores }) => scores.size === 0);
    const suspects = unknown.length > 0 ? unknown : words;
    if (found.size < limit && !foundByName) await round("names", scoreCorrections, suspects);
    if (found.size === 0) await round("text", scoreCorrections, suspects);
    if (found.size === 0 && words.length > 1)
      return search(index, words.map(({ text }) => text).join(""), limit, depth);
  }

  const best = [...found].slice(0, limit);
  return Promise.all(best.map((entry) => fetchItem<Result>(index, index.results, entry)));
}

async function scoreAsTyped(index: Index, layer: LayerName, word: string, scores: Scores): Promise<void> {
  const rows = await rowsFrom(index, index[layer].words, word, maxShards[layer]);
  for (const [key, entries] of rows) award(scores, entries, layer, key === word ? 1 : prefixShare);
}

async function scoreCorrections(index: Index, layer: LayerName, word: string, scores: Scores): Promise<void> {
  const { words, typos } = index[layer];
  const lists = await Promise.all(typoKeys(word).map((key) => lookUp(index, typos, key)));
  const candidates = lists.flatMap((list) => list.split(" "));
  const meant = corrections(word, candidates).slice(0, maxCorrections);
  const rows = await Promise.all(meant.map((key) => lookUp(index, words, key)));
  for (const [i, entries] of rows.entries()) award(scores, entries, layer, typoShare - i * typoStep);
}

/** Gives points to a word's entries. Each is a number: twice its distance from the one before, plus its field. */
function award(scores: Scores, entries: string, layer: LayerName, share: number): void {
  let entry = -1;
  for (const number of decodeNumbers(entries)) {
    entry += Math.floor(number / 2);
    const fieldPoints = points[layer][number % 2] ?? 0;
    const soFar = scores.get(entry) ?? 0;
    scores.set(entry, Math.max(soFar, fieldPoints * share));
  }
}

/** Reads numbers as search.WriteWords writes them: low digits first, and all but the last raised by the base. */
function decodeNumbers(text: string): number[] {
  const base = 32;
  const zero = "0".charCodeAt(0);
  const numbers: number[] = [];
  let number = 0;
  let unit = 1;
  for (const character of text) {
    const digit = character.charCodeAt(0) - zero;
    number += (digit % base) * unit;
    unit *= base;
    if (digit < base) {
      numbers.push(number);
      number = 0;
      unit = 1;
    }
  }
  return numbers;
}

/** The entries that have every word, the best first. */
function rank(scoresByWord: Scores[]): number[] {
  const candidates = [...(scoresByWord[0]?.keys() ?? [])];
  const total = (entry: number) => scoresByWord.reduce((sum, scores) => sum + (scores.get(entry) ?? 0), 0);
  return candidates
    .filter((entry) => scoresByWord.every((scores) => scores.has(entry)))
    .map((entry) => ({ entry, total: total(entry) }))
    .sort((a, b) => b.total - a.total || a.entry - b.entry)
    .map(({ entry }) => entry);
}

type Row = [key: string, value: string];

/** The rows whose key starts with a prefix, from at most so many shards. */
async function rowsFrom(index: Index, table: Table, prefix: string, shardLimit: number): Promise<Row[]> {
  const first = table.starts.findLastIndex((start, i) => i === 0 || start <= prefix);
  const last = table.starts.findLastIndex((start) => start <= prefix || start.startsWith(prefix));
  const hashes = table.shards.slice(first, last + 1).slice(0, shardLimit);
  const shards = await Promise.all(hashes.map((hash) => fetchShard(index, hash)));
  const lines = shards.join("").split("\n");
  return lines.filter((line) => line.startsWith(prefix)).map(parseRow);
}

function parseRow(line: string): Row {
  const space = line.indexOf(" ");
  return [line.slice(0, space), line.slice(space + 1)];
}

async function lookUp(index: Index, table: Table, key: string): Promise<string> {
  const rows = await rowsFrom(index, table, key, 1);
  return new Map(rows).get(key) ?? "";
}
