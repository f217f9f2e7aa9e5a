// Changes to a blueprint that keep it in step with its shape.
import { candidates, type Field, rules, type Shape, shapeAt, shapeOf, type Type, typeNamed } from "./game";
import { type Json, type Members, Numeral } from "./json";
import { type Memory, memoryOf } from "./memory";

/** The value that something starts with when it is added. */
export function blank(type: Type): Json {
  switch (type.input) {
    case "object":
      return blankObject(type);
    case "list":
      return [];
    case "number":
      return new Numeral("0");
    case "boolean":
      return false;
    default:
      return "";
  }
}

/** A whole blueprint starts as the first sort that has a template. */
function blankObject(type: Type): Members {
  const object: Members = new Map();
  const first = shapeAt(type.shape);
  if (first.known && first.switch) {
    const ids = candidates(typeNamed(first.fields[0]?.type));
    const id = ids.find((id) => !shapeAt(first.cases?.[id]).unusable);
    put(object, first, first.switch, id);
  }
  return addContainers(object, shapeOf(type, object));
}

export function newBlueprint(): Members {
  return blankObject(typeNamed(rules.root));
}

/** Sets or removes a member. A new one goes where the shape has it, and the others stay in their order. */
export function put(object: Members, shape: Shape, key: string, value: Json | undefined): void {
  if (value === undefined) {
    object.delete(key);
    return;
  }
  const moved = object.has(key) ? [] : membersAfter(object, shape, key);
  object.set(key, value);
  // A Map only grows at its end.
  for (const [name, member] of moved) {
    object.delete(name);
    object.set(name, member);
  }
}

/** The object's members, from the first that the shape has after a key. */
function membersAfter(object: Members, shape: Shape, key: string): [string, Json][] {
  const later = fieldsAfter(shape, key).map((field) => field.name);
  const members = [...object];
  const from = members.findIndex(([name]) => later.includes(name));
  return from < 0 ? [] : members.slice(from);
}

function fieldsAfter(shape: Shape, key: string): Field[] {
  const index = shape.fields.findIndex((field) => field.name === key);
  return shape.fields.slice(index + 1);
}

/** Sets a switch. The old shape's fields give way to the new one's, and going back brings all of them back. */
export function switchTo(object: Members, type: Type, key: string, value: Json | undefined): void {
  const memory = memoryOf(object);
  const before = shapeOf(type, object);
  const leaving = fieldsAfter(before, key);
  memory.store(object, before, leaving);

  const staying = before.fields.filter((field) => !leaving.includes(field));
  const values = new Map(staying.map(({ name }) => [name, name === key ? value : object.get(name)]));
  const shape = fillIn(values, type, memory);
  for (const [name, extra] of memory.extras) if (!values.has(name)) values.set(name, extra);
  replaceMembers(object, shape, present(values), memory.orderIn(shape) ?? [...object.keys()]);
  addContainers(object, shape);
}

/** Recalls a value, or none, for each field that some values lead to, and gives the shape that they come to. */
function fillIn(values: Map<string, Json | undefined>, type: Type, memory: Memory): Shape {
  const shape = shapeOf(type, present(values));
  const unfilled = shape.fields.filter((field) => !values.has(field.name));
  for (const field of unfilled) values.set(field.name, memory.recall(field));
  return unfilled.length > 0 ? fillIn(values, type, memory) : shape; // a recalled value may itself be a switch
}

function replaceMembers(object: Members, shape: Shape, members: Members, order: string[]): void {
  object.clear();
  for (const name of order) {
    const member = members.get(name);
    if (member !== undefined) object.set(name, member);
  }
  for (const [name, member] of members) put(object, shape, name, member);
}

function present(values: Map<string, Json | undefined>): Members {
  const members: Members = new Map();
  for (const [name, value] of values) if (value !== undefined) members.set(name, value);
  return members;
}

/** Adds the lists and objects that a shape requires, which an empty form would have no way to say. */
function addContainers(object: Members, shape: Shape): Members {
  for (const field of shape.fields) {
    const type = typeNamed(field.type);
    const required = rules.severities[field.missing ?? ""] === "error";
    // A whole item waits to be asked for, since it may require one in its turn.
    const isContainer = type.input === "list" || (type.input === "object" && !shapeAt(type.shape).known);
    if (required && isContainer && !object.has(field.name)) put(object, shape, field.name, blank(type));
  }
  return object;
}
