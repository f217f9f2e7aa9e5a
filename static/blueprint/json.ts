// JSON that loses nothing on its way in and out: members keep their order, and numbers their digits.
import { t } from "../site/strings";

export class Numeral {
  constructor(readonly digits: string) {}

  /** JSON makes no difference between 2 and 2.0. */
  toString(): string {
    const value = Number(this.digits);
    const isDisguisedWhole = /[.e]/i.test(this.digits) && Number.isSafeInteger(value);
    return isDisguisedWhole ? String(value) : this.digits;
  }
}

/** What the visitor has typed in a box for JSON, while it is not JSON yet. */
export class Unfinished {
  constructor(readonly text: string) {}
}

/** On one line, as the address has it, unfinished text is the only member of an object, under this key. */
const unfinishedKey = "\0unfinished";

export type Members = Map<string, Json>;
export type Json = null | boolean | string | Numeral | Unfinished | Json[] | Members;

/** A string, a bracket or a bare value. Commas and colons say nothing more of valid JSON. */
const token = /"(?:[^"\\]|\\.)*"|[[\]{}]|[^\s"[\]{},:]+/g;

/** Throws an error that is worded for the visitor. */
export function parse(text: string, maxDepth: number): Json {
  try {
    JSON.parse(text);
  } catch (error) {
    throw new Error(t("blueprint.form.import.syntax", (error as Error).message));
  }
  const tokens = text.matchAll(token);
  const next = () => tokens.next().value?.[0] ?? "";

  function value(first: string, depth: number): Json {
    if (/^[-\d]/.test(first)) return new Numeral(first);
    if (first !== "[" && first !== "{") return JSON.parse(first);
    if (depth > maxDepth) throw new Error(t("blueprint.form.import.depth", maxDepth));
    return first === "[" ? list(depth) : object(depth);
  }

  function list(depth: number): Json[] {
    const items: Json[] = [];
    for (let first = next(); first !== "]"; first = next()) items.push(value(first, depth + 1));
    return items;
  }

  function object(depth: number): Members | Unfinished {
    const members: Members = new Map();
    for (let quoted = next(); quoted !== "}"; quoted = next()) {
      const key: string = JSON.parse(quoted);
      if (members.has(key)) throw new Error(t("blueprint.form.import.duplicate", key));
      members.set(key, value(next(), depth + 1));
    }
    return members.has(unfinishedKey) ? new Unfinished(textOf(members.get(unfinishedKey))) : members;
  }

  return value(next(), 1);
}

/** Writes one line, or with a margin, even an empty one, a line for each member. */
export function write(value: Json, margin?: string): string {
  if (value instanceof Numeral) return value.digits;
  if (value instanceof Unfinished)
    return margin === undefined ? JSON.stringify({ [unfinishedKey]: value.text }) : value.text;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = margin === undefined ? undefined : `${margin}  `;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const colon = inner ? ": " : ":";
  const parts = Array.isArray(value)
    ? value.map((item) => write(item, inner))
    : [...value].map(([key, member]) => JSON.stringify(key) + colon + write(member, inner));
  if (!inner || parts.length === 0) return `${open}${parts.join(",")}${close}`;
  const lines = parts.map((part) => inner + part);
  return `${open}\n${lines.join(",\n")}\n${margin}${close}`;
}

export function typeOf(value: Json): string {
  if (value instanceof Numeral) return "number";
  if (value instanceof Unfinished) return "unfinished";
  if (Array.isArray(value)) return "array";
  return value === null ? "null" : typeof value;
}

/** The members of an object, or the items of a list, each with its path. */
export function childrenOf(value: Json, path = ""): [path: string, child: Json][] {
  if (value instanceof Map) return [...value].map(([key, member]) => [memberPath(path, key), member]);
  return Array.isArray(value) ? value.map((item, i) => [`${path}[${i}]`, item]) : [];
}

export function memberPath(path: string, key: string): string {
  return path ? `${path}.${key}` : key;
}

export function textOf(value: Json | undefined): string {
  return typeof value === "string" ? value : "";
}

/** Splits written JSON into pieces, each with the class that colours it, if any. */
export function colour(text: string): [piece: string, name?: string][] {
  const pieces = text.split(new RegExp(`(${token.source})`));
  return pieces.map((piece, i) => {
    const isBetweenTokens = i % 2 === 0;
    if (isBetweenTokens || "[]{}".includes(piece)) return [piece];
    if (!piece.startsWith('"')) return [piece, "hl-number"];
    return [piece, pieces[i + 1]?.startsWith(":") ? "hl-name" : "hl-string"];
  });
}
