// The description of the game that the builder's page carries. site/sections/blueprint/rules documents its parts.
import { find } from "../site/dom";
import { type Members, textOf } from "./json";

type Table<T> = Record<string, T | undefined>;
export type Severity = "error" | "warning";

export interface Type {
  input: "number" | "dice" | "string" | "boolean" | "unknown" | "choice" | "list" | "object";
  json?: string[];
  pattern?: string;
  wrong?: string;
  vocabulary?: string;
  ids?: string[];
  wider?: Table<string>;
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
    types: Table<Type>;
    shapes: Shape[];
    severities: Table<Severity>;
    limits: { size: number; depth: number; findings: number };
  };
  names: Table<string>;
  terms: Table<Table<{ label: string; figures?: Fact[] }>>;
}

// With no prototype, a key such as "constructor" in a blueprint finds nothing in these tables.
const withoutPrototype = (_: string, value: unknown) =>
  value instanceof Object && !Array.isArray(value) ? Object.setPrototypeOf(value, null) : value;

export const { rules, names, terms }: Game = JSON.parse(find("#game").textContent, withoutPrototype);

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

/** Every id that is no error. */
export function candidates(type: Type, lenient = false): string[] {
  const ids = type.ids ?? [];
  return lenient ? [...ids, ...Object.keys(type.wider ?? {})] : ids;
}

export function labelOf(type: Type, id: string): string {
  return terms[type.vocabulary ?? ""]?.[id]?.label ?? id;
}

export function memberPath(path: string, key: string): string {
  return path ? `${path}.${key}` : key;
}
