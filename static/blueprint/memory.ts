// What an object has held under each of its shapes, so that no order of choices loses anything.
import { type Field, fieldOf, fits, type Shape, type Type, typeNamed } from "./game";
import { type Json, type Members, Numeral } from "./json";

/** A field's last value, which is undefined if it was left empty. */
interface Kept {
  value: Json | undefined;
  type: Type;
  /** What a field of another type was given in its place. */
  lent?: Json;
}

export class Memory {
  /** The members that some shape did not declare. They stay in every shape that does not. */
  readonly extras: Members = new Map();
  /** The extras found while a switch had no valid value. They belong to the first field of their name. */
  private readonly unclaimed = new Set<string>();
  private readonly kept = new Map<string, Kept>();
  private readonly orders = new Map<Shape, string[]>();
  private readonly chosen = new Set<Json>();

  /** Notes what an object holds as it leaves a shape, and some of its fields with it. */
  store(object: Members, shape: Shape, leaving: Field[]): void {
    this.orders.set(shape, [...object.keys()]);
    for (const field of shape.fields) if (field.switch) this.chosen.add(object.get(field.name) ?? null);
    for (const field of leaving) this.keep(field, object.get(field.name));
    for (const key of new Set([...this.extras.keys(), ...object.keys()])) {
      if (fieldOf(shape, key)) continue;
      const value = object.get(key);
      if (shape.switch && !this.extras.has(key)) this.unclaimed.add(key);
      if (value === undefined) this.extras.delete(key);
      else this.extras.set(key, value);
    }
  }

  /** The value that a field comes back with. */
  recall(field: Field): Json | undefined {
    const kept = this.kept.get(placeOf(field));
    const extra = this.extras.get(field.name);
    if (kept?.value === undefined && this.unclaimed.delete(field.name)) {
      this.extras.delete(field.name);
      return extra;
    }
    if (!kept) return extra;
    const type = typeNamed(field.type);
    kept.lent = type === kept.type || kept.value === undefined ? undefined : converted(kept.value, type);
    return kept.lent ?? kept.value;
  }

  /** The order that the members had in a shape, if the object has had it. */
  orderIn(shape: Shape): string[] | undefined {
    return this.orders.get(shape);
  }

  /** Whether one of the object's switches has had a value. */
  hasChosen(id: string): boolean {
    return this.chosen.has(id);
  }

  private keep(field: Field, value: Json | undefined): void {
    const untouchedLoan = value !== undefined && value === this.kept.get(placeOf(field))?.lent;
    if (!untouchedLoan) this.kept.set(placeOf(field), { value, type: typeNamed(field.type) });
  }
}

const memories = new WeakMap<Members, Memory>();

export function memoryOf(object: Members): Memory {
  const memory = memories.get(object) ?? new Memory();
  memories.set(object, memory);
  return memory;
}

/** Fields share a value if they have the same name and type. Numbers and dice count as one type. */
function placeOf(field: Field): string {
  const { input } = typeNamed(field.type);
  return `${field.name} ${input === "number" || input === "dice" ? "amount" : field.type}`;
}

/** An amount with or without its quotes, if that is all it takes to suit a type. */
function converted(value: Json, type: Type): Json {
  const digits = String(value);
  if (fits(type, value) || !/^(0|-?[1-9]\d*)$/.test(digits)) return value;
  return value instanceof Numeral ? digits : new Numeral(digits);
}
