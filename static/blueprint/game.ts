// The description of the game that the builder's page carries. site/sections/blueprint/rules documents its parts.
import { find } from "../site/dom";
import { type Json, type Members, textOf, typeOf } from "./json";

type Table<T> = Record<string, T | undefined>;
export type Severity = "error" | "warning";

export interface Type {
  input: "number" | "dice" | "string" | "boolean" | "unknown" | "choice" | "list" | "object" | "either" | "reference";
  json?: string[];
  pattern?: string;
  wrong?: string;
  always?: string;
  vocabulary?: string;
  ids?: string[];
  wider?: Table<string>;
  rowless?: string[];
  of?: string[];
  written?: string;
  item?: string;
  shape?: number;
}

export interface Field {
  name: string;
  type: string;
  missing?: string;
  lenient?: boolean;
  switch?: boolean;
}

export interface Shape {
  fields: Field[];
  switch?: string;
  cases?: Table<number>;
  by?: string;
  extra?: string;
  open?: string;
  known?: Table<string>;
  accepted?: Table<string>;
  strays?: Table<string>;
  unusable?: boolean;
}

export interface Value {
  text: string;
  /** Of a roll, in words. */
  range?: string;
}

export interface Fact {
  name: string;
  values: Value[];
}

interface Game {
  rules: {
    root: string;
    item: string;
    types: Table<Type>;
    shapes: Shape[];
    severities: Table<Severity>;
    unchecked: string[];
    limits: { size: number; depth: number; findings: number };
  };
  names: Table<string>;
  terms: Table<Table<{ label: string; figures?: Fact[] }>>;
  labels: Table<string>;
  references: Table<{ title: string; fault?: string }> | null;
}

// With no prototype, a key such as "constructor" in a blueprint finds nothing in these tables.
const withoutPrototype = (_: string, value: unknown) =>
  value instanceof Object && !Array.isArray(value) ? Object.setPrototypeOf(value, null) : value;

const game: Game = JSON.parse(find("#game").textContent, withoutPrototype);
export const { rules, terms } = game;
/** The blueprints that another may name. */
export const references = new Map(Object.entries(game.references ?? {}));

export function typeNamed(name = ""): Type {
  return rules.types[name] ?? { input: "unknown" };
}

/** The type itself, or for a list that of its innermost items. */
export function elementOf(type: Type): Type {
  return type.input === "list" ? elementOf(typeNamed(type.item)) : type;
}

/** Whether it is an object that names one of a vocabulary of properties. */
export function isProperty(type: Type): boolean {
  return type.input === "object" && type.vocabulary !== undefined;
}

export function shapeAt(index = 0): Shape {
  return rules.shapes[index] ?? { fields: [] };
}

/** Follows an object's switches to the shape that it has. */
export function shapeOf(type: Type, object: Members): Shape {
  let shape = shapeAt(type.shape);
  while (true) {
    const chosen = textOf(object.get(shape.switch ?? ""));
    const next = shape.cases?.[chosen];
    if (next === undefined) return shape;
    shape = shapeAt(next);
  }
}

export function fieldOf(shape: Shape, name: string): Field | undefined {
  return shape.fields.find((field) => field.name === name);
}

/** Recognises a whole blueprint among other values, by the field that every one has. */
export function isBlueprint(value: Json): value is Members {
  const marker = shapeAt(typeNamed(rules.root).shape).switch;
  return marker !== undefined && value instanceof Map && value.has(marker);
}

export function hasJsonType(type: Type, value: Json): boolean {
  return type.json?.includes(typeOf(value)) ?? true;
}

export function fits(type: Type, value: Json): boolean {
  if (!hasJsonType(type, value)) return false;
  return !type.pattern || new RegExp(type.pattern).test(String(value));
}

export function alternativesOf(type: Type): Type[] {
  return (type.of ?? []).map((name) => typeNamed(name));
}

/** The alternative that a value is meant as. With none such, and for any other type, it is the type itself. */
export function alternative(type: Type, value: Json): Type {
  const all = alternativesOf(type);
  const meant = all.find((one) => takes(one, value)) ?? all.find((one) => hasJsonType(one, value));
  return meant ? alternative(meant, value) : type;
}

/** Looks at a value just closely enough to tell alternatives apart. */
function takes(type: Type, value: Json): boolean {
  if (!fits(type, value)) return false;
  if (type.input === "choice") return candidates(type).includes(textOf(value));
  if (type.input === "list" && Array.isArray(value)) return value.every((item) => takes(typeNamed(type.item), item));
  if (type.input === "object" && value instanceof Map) return value.has(shapeAt(type.shape).switch ?? "");
  return type.input !== "either" || alternativesOf(type).some((one) => takes(one, value));
}

/** Every id that is no error. */
export function candidates(type: Type, lenient = false): string[] {
  if (type.input === "reference") return [...references.keys()].filter((name) => !references.get(name)?.fault);
  const ids = type.ids ?? [];
  return lenient ? [...ids, ...Object.keys(type.wider ?? {})] : ids;
}

/** An id's label, by preference in its type's vocabulary. */
export function labelOf(type: Type, id: string): string {
  if (type.input === "reference") return references.get(id)?.title ?? id;
  return terms[type.vocabulary ?? ""]?.[id]?.label ?? game.labels[id] ?? id;
}

/** A field's name. For a key that has no wording, reachInFeet gives "Reach in feet". */
export function nameOf(key: string): string {
  const spaced = key.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  const words = spaced.toLowerCase().match(/[^ _./-]+/g);
  return game.names[key] ?? words?.join(" ").replace(/^./u, (first) => first.toUpperCase()) ?? key;
}
