// Changes to a blueprint that keep it in step with its shape.
import { rules, type Shape, shapeAt, shapeOf, type Type, typeNamed } from "./game";
import { type Json, type Members, Numeral } from "./json";

/** What a change of shape took out of each object, so that changing back restores it. */
const setAside = new WeakMap<Members, Members>();

/** The value that something starts with when it is added. */
export function blank(type: Type): Json {
  if (type.input === "object") return furnish(new Map(), shapeAt(type.shape));
  return { list: [], number: new Numeral("0"), dice: "", string: "", choice: "", boolean: false, unknown: "" }[
    type.input
  ];
}

/** A new blueprint, of the first sort that has a template. */
export function start(): Members {
  const type = typeNamed(rules.root);
  const blueprint = blank(type) as Members;
  const first = shapeAt(type.shape);
  const id = typeNamed(first.fields[0]?.type).ids?.find((id) => !shapeAt(first.cases?.[id]).unusable);
  if (first.switch) switchTo(blueprint, type, first.switch, id);
  return blueprint;
}

/** Sets or removes a member. A new one goes where the shape has it, and the others stay in their order. */
export function put(object: Members, shape: Shape, key: string, value: Json | undefined): void {
  if (value === undefined) {
    object.delete(key);
    return;
  }
  const names = shape.fields.map((field) => field.name);
  const later = object.has(key) ? [] : names.slice(names.indexOf(key) + 1);
  const from = [...object.keys()].findIndex((name) => later.includes(name));
  const moved = from < 0 ? [] : [...object].slice(from);
  object.set(key, value);
  for (const [name, member] of moved) {
    object.delete(name);
    object.set(name, member);
  }
}

/** Sets a switch. The old shape's fields give way to the new one's, and unknown keys stay. */
export function switchTo(object: Members, type: Type, key: string, value: Json | undefined): void {
  const before = shapeOf(type, object);
  const aside = setAside.get(object) ?? new Map();
  setAside.set(object, aside);
  put(object, before, key, value);
  for (const field of before.fields.slice(before.fields.findIndex(({ name }) => name === key) + 1)) {
    if (object.has(field.name)) aside.set(`${field.name} ${field.type}`, object.get(field.name));
    object.delete(field.name);
  }
  let shape: Shape;
  do {
    shape = shapeOf(type, object);
    for (const field of shape.fields) {
      const id = `${field.name} ${field.type}`;
      if (!object.has(field.name)) put(object, shape, field.name, aside.get(id));
      aside.delete(id);
    }
  } while (shape !== shapeOf(type, object)); // a restored value may itself be a switch
  furnish(object, shape);
}

/** Adds the lists and objects that a shape requires, which an empty form would have no way to say. */
function furnish(object: Members, shape: Shape): Members {
  for (const field of shape.fields) {
    const type = typeNamed(field.type);
    const required = rules.severities[field.missing ?? ""] === "error";
    if (required && !object.has(field.name) && (type.input === "list" || type.input === "object")) {
      put(object, shape, field.name, blank(type));
    }
  }
  return object;
}
