// Changes to a blueprint that keep it in step with its shape.
import { type Field, rules, type Shape, shapeAt, shapeOf, type Type, typeNamed } from "./game";
import { type Json, type Members, Numeral } from "./json";

/** What a change of shape took out of each object, so that changing back restores it. */
const setAside = new WeakMap<Members, Members>();

/** The value that something starts with when it is added. */
export function blank(type: Type): Json {
  switch (type.input) {
    case "object":
      return addContainers(new Map(), shapeAt(type.shape));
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

/** A new blueprint, of the first sort that has a template. */
export function newBlueprint(): Members {
  const type = typeNamed(rules.root);
  const blueprint = blank(type) as Members;
  const first = shapeAt(type.shape);
  const { ids = [] } = typeNamed(first.fields[0]?.type);
  const id = ids.find((id) => !shapeAt(first.cases?.[id]).unusable);
  if (first.switch) switchTo(blueprint, type, first.switch, id);
  return blueprint;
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

/** Sets a switch. The old shape's fields give way to the new one's, and unknown keys stay. */
export function switchTo(object: Members, type: Type, key: string, value: Json | undefined): void {
  const before = shapeOf(type, object);
  put(object, before, key, value);
  setFieldsAside(object, fieldsAfter(before, key));
  let shape: Shape;
  do {
    shape = shapeOf(type, object);
    restoreFields(object, shape);
  } while (shape !== shapeOf(type, object)); // a restored value may itself be a switch
  addContainers(object, shape);
}

/** A value comes back only to a field of the same name and type. */
function asideKey(field: Field): string {
  return `${field.name} ${field.type}`;
}

function setFieldsAside(object: Members, fields: Field[]): void {
  const aside: Members = setAside.get(object) ?? new Map();
  setAside.set(object, aside);
  for (const field of fields) {
    const value = object.get(field.name);
    if (value !== undefined) aside.set(asideKey(field), value);
    object.delete(field.name);
  }
}

function restoreFields(object: Members, shape: Shape): void {
  const aside = setAside.get(object);
  for (const field of shape.fields) {
    if (!object.has(field.name)) put(object, shape, field.name, aside?.get(asideKey(field)));
    aside?.delete(asideKey(field));
  }
}

/** Adds the lists and objects that a shape requires, which an empty form would have no way to say. */
function addContainers(object: Members, shape: Shape): Members {
  for (const field of shape.fields) {
    const type = typeNamed(field.type);
    const required = rules.severities[field.missing ?? ""] === "error";
    const isContainer = type.input === "list" || type.input === "object";
    if (required && isContainer && !object.has(field.name)) put(object, shape, field.name, blank(type));
  }
  return object;
}
