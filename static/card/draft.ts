import type { Json, JsonObject } from "./api";

const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A key as the file spells it, since letter case makes no difference to a card. */
const spelling = (object: JsonObject, key: string) =>
  Object.keys(object).find((own) => own.toLowerCase() === key.toLowerCase()) ?? key;

export function fileText(card: Json): string {
  return `${JSON.stringify(card, null, 2)}\n`;
}

/** A card's file as it is being edited. Its text is the truth, and the form works through it. */
export class Draft {
  #saved: string;

  constructor(
    readonly path: string,
    public text: string,
    public version: string,
  ) {
    this.#saved = text;
  }

  get changed(): boolean {
    return this.text !== this.#saved;
  }

  markSaved(text: string, version: string): void {
    this.#saved = text;
    this.version = version;
  }

  /** The document, or undefined while its text is not a JSON object. */
  get root(): JsonObject | undefined {
    try {
      const root: Json = JSON.parse(this.text);
      return isObject(root) ? root : undefined;
    } catch {
      return undefined;
    }
  }

  get(keys: string[]): Json | undefined {
    let value: Json | undefined = this.root;
    for (const key of keys) {
      if (!isObject(value)) return undefined;
      const name = spelling(value, key);
      value = Object.hasOwn(value, name) ? value[name] : undefined;
    }
    return value;
  }

  /** Setting undefined removes the value, and any object that this leaves empty. */
  set(keys: string[], value: Json | undefined): void {
    const { root } = this;
    if (!root) return;
    const edited = withValue(root, keys, value);
    this.text = fileText(edited ?? {});
  }
}

function withValue(old: Json | undefined, [key, ...rest]: string[], value: Json | undefined): Json | undefined {
  if (key === undefined) return value;
  const object = isObject(old) ? old : {};
  const name = spelling(object, key);
  const members = new Map(Object.entries(object));
  const inner = withValue(members.get(name), rest, value);
  if (inner === undefined) members.delete(name);
  else members.set(name, inner);
  return members.size > 0 ? Object.fromEntries(members) : undefined;
}
