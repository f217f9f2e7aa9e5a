// JSON that loses nothing on its way in and out: members keep their order, and numbers their digits.
import { t } from "../site/strings";

export class Numeral {
  constructor(readonly digits: string) {}

  /** JSON makes no difference between 2 and 2.0. */
  toString(): string {
    return /[.e]/i.test(this.digits) && Number.isSafeInteger(+this.digits) ? String(+this.digits) : this.digits;
  }
}

export type Members = Map<string, Json>;
export type Json = null | boolean | string | Numeral | Json[] | Members;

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
  const value = (first: string, depth: number): Json => {
    if (first !== "[" && first !== "{") return /^[-\d]/.test(first) ? new Numeral(first) : JSON.parse(first);
    if (depth > maxDepth) throw new Error(t("blueprint.form.import.depth", maxDepth));
    const items: Json[] = [];
    const members: Members = new Map();
    for (let start = next(); start !== "]" && start !== "}"; start = next()) {
      if (first === "[") items.push(value(start, depth + 1));
      else if (members.has(JSON.parse(start))) throw new Error(t("blueprint.form.import.duplicate", JSON.parse(start)));
      else members.set(JSON.parse(start), value(next(), depth + 1));
    }
    return first === "[" ? items : members;
  };
  return value(next(), 1);
}

/** Writes one line, or with a margin, even an empty one, a line for each member. */
export function write(value: Json, margin?: string): string {
  if (value instanceof Numeral) return value.digits;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = margin === undefined ? undefined : `${margin}  `;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const parts = Array.isArray(value)
    ? value.map((item) => write(item, inner))
    : [...value].map(([key, member]) => `${JSON.stringify(key)}:${inner ? " " : ""}${write(member, inner)}`);
  return inner && parts.length > 0
    ? `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${margin}${close}`
    : `${open}${parts.join(",")}${close}`;
}

export function typeOf(value: Json): string {
  if (value instanceof Numeral) return "number";
  if (Array.isArray(value)) return "array";
  return value === null ? "null" : typeof value;
}

export function textOf(value: Json | undefined): string {
  return typeof value === "string" ? value : "";
}

/** Splits written JSON into pieces, each with the class that colours it, if any. */
export function colour(text: string): [piece: string, name?: string][] {
  return text.split(new RegExp(`(${token.source})`)).map((piece, i, pieces) => {
    if (i % 2 === 0 || "[]{}".includes(piece)) return [piece];
    if (!piece.startsWith('"')) return [piece, "hl-number"];
    return [piece, pieces[i + 1]?.startsWith(":") ? "hl-name" : "hl-string"];
  });
}
