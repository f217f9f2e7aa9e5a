// Draws the form for a blueprint from the game's rules, and shows each finding beside its field.
import { findAll, make } from "../site/dom";
import { t } from "../site/strings";
import { type Finding, hasJsonType } from "./check";
import { blank, put, switchTo } from "./edit";
import {
  candidates,
  fieldOf,
  isProperty,
  labelOf,
  memberPath,
  names,
  rules,
  shapeAt,
  shapeOf,
  type Type,
  typeNamed,
} from "./game";
import { booleanInput, checkboxes, choiceInput, type Input, jsonInput, type Place, radios, textInput } from "./inputs";
import { type Json, type Members, textOf } from "./json";

// Past these, a menu is easier to use.
const maxRadios = 4;
const maxCheckboxes = 24;

const signs = { up: "↑", down: "↓", remove: "✕" };

export class Form {
  private blueprint: Members = new Map();
  /** Where findings are shown, by path. */
  private markers = new Map<string, { notes: HTMLElement; control?: HTMLElement }>();

  constructor(
    private readonly element: HTMLElement,
    private readonly changed: () => void,
  ) {}

  show(blueprint: Members): void {
    this.blueprint = blueprint;
    this.redraw();
  }

  /** A finding goes to its own field, or else to the nearest that holds it. */
  mark(findings: Finding[]): void {
    for (const { notes, control } of this.markers.values()) {
      notes.replaceChildren();
      control?.removeAttribute("aria-invalid");
    }
    for (const { path, severity, message, absent } of findings) {
      const listPath = path.replace(/\[\d+\]$/, "");
      const marker = this.markers.get(path) ?? this.markers.get(listPath);
      if (!marker) continue;
      const isError = severity === "error";
      if (absent) {
        marker.notes.append(make("p", {}, t(isError ? "blueprint.form.unfilled" : "blueprint.form.unset")));
        continue;
      }
      marker.notes.append(make("p", { class: isError ? "bad" : "warn" }, message));
      if (isError) marker.control?.setAttribute("aria-invalid", "true");
    }
  }

  /** Draws everything again, and gives the focus to the first of the named controls that can take it. */
  private redraw(...focus: string[]): void {
    this.markers.clear();
    this.element.replaceChildren(...this.members(this.blueprint, typeNamed(rules.root), ""));
    this.changed();
    const controls = findAll<HTMLInputElement>("[name]:enabled:not([type=radio]:not(:checked))", this.element);
    const wanted = focus.flatMap((name) => controls.filter((control) => control.name === name));
    wanted[0]?.focus();
  }

  private members(object: Members, type: Type, path: string): HTMLElement[] {
    const shape = shapeOf(type, object);
    const placeOf = (key: string): Place => ({
      path: memberPath(path, key),
      type: typeNamed(fieldOf(shape, key)?.type),
      lenient: fieldOf(shape, key)?.lenient,
      value: object.get(key),
      set: (value) => {
        put(object, shape, key, value);
        this.changed();
      },
    });
    // The shape whose cases the next switch chooses among.
    let switching = shapeAt(type.shape);
    const fields = shape.fields.map(({ name, switch: isSwitch }, i) => {
      const place = placeOf(name);
      const label = names[name] ?? name;
      if (!isSwitch || holdsWrongType(place)) return this.field(place, label, name);
      const { cases = {} } = switching;
      switching = shapeAt(cases[textOf(place.value)]);
      place.set = (value) => {
        switchTo(object, type, name, value);
        this.redraw(place.path);
      };
      const unusable = candidates(place.type).filter((id) => shapeAt(cases[id]).unusable);
      const isFirst = path === "" && i === 0;
      return this.switchField(place, label, name, unusable, isFirst);
    });
    const unknownKeys = [...object.keys()].filter((key) => !fieldOf(shape, key));
    return [...fields, ...unknownKeys.map((key) => this.unknownField(placeOf(key), key))];
  }

  private switchField(place: Place, label: string, key: string, unusable: string[], isFirst: boolean): HTMLElement {
    const field =
      isFirst && candidates(place.type).length <= maxRadios
        ? this.group(place, label, key, radios(place, unusable))
        : this.labelled(place, label, key, choiceInput(place, unusable));
    const reasons = unusable.map((id) => t("blueprint.form.unusable", labelOf(place.type, id)));
    field.append(...reasons.map((reason) => make("p", { class: "reason" }, reason)));
    return field;
  }

  /** A member that the shape does not have is kept until the visitor removes it. */
  private unknownField(place: Place, key: string): HTMLElement {
    const remove = this.button("remove", place.path, key, () => {
      place.set(undefined);
      this.redraw(this.element.querySelector("[name]")?.getAttribute("name") ?? "");
    });
    return make("div", { class: "other" }, this.labelled(place, key, "", jsonInput(place)), remove);
  }

  private field(place: Place, label: string, key = ""): HTMLElement {
    const { type, value } = place;
    if (type.input === "unknown" || holdsWrongType(place)) return this.labelled(place, label, key, jsonInput(place));
    switch (type.input) {
      case "list":
        return this.group(place, label, key, ...this.list(place, Array.isArray(value) ? value : []));
      case "object":
        return this.group(place, label, key, make("div", { class: "members" }, ...this.object(place)));
      case "choice":
        return this.labelled(place, label, key, choiceInput(place));
      case "boolean":
        return this.labelled(place, label, key, booleanInput(place));
      default:
        return this.labelled(place, label, key, textInput(place));
    }
  }

  /** An object's fields, or a button that adds it. */
  private object({ path, type, value, set }: Place): HTMLElement[] {
    if (value instanceof Map) return this.members(value, type, path);
    const add = () => {
      set(blank(type));
      const [firstField] = shapeAt(type.shape).fields;
      this.redraw(memberPath(path, firstField?.name ?? ""));
    };
    return [this.addButton(path, type, add)];
  }

  private list(place: Place, items: Json[]): HTMLElement[] {
    const type = typeNamed(place.type.item);
    const hasFewIds = type.input === "choice" && candidates(type, place.lenient).length <= maxCheckboxes;
    if (hasFewIds && items.every((item) => typeof item === "string")) return [checkboxes({ ...place, type }, items)];

    const add = () => {
      const added = itemPath(place, items.length);
      const itsSwitch = memberPath(added, shapeAt(type.shape).switch ?? "");
      this.rearrange(place, [...items, blank(type)], added, itsSwitch);
    };
    const entries = items.map((_, i) => this.entry(place, items, i));
    return [make("ol", { class: "entries" }, ...entries), this.addButton(place.path, type, add)];
  }

  /** One item of a list, with the buttons that move and remove it. */
  private entry(list: Place, items: Json[], i: number): HTMLElement {
    const type = typeNamed(list.type.item);
    const path = itemPath(list, i);
    const label = t(isProperty(type) ? "blueprint.form.property" : "blueprint.form.entry", i + 1);
    const set = (value: Json | undefined) => {
      items[i] = value ?? "";
      this.changed();
    };
    const moveButton = (action: "up" | "down", to: number) => {
      const destination = itemPath(list, to);
      const move = () => this.rearrange(list, moved(items, i, to), `${action} ${destination}`, `remove ${destination}`);
      const button = this.button(action, path, label, move);
      button.disabled = to < 0 || to >= items.length;
      return button;
    };
    const remove = this.button("remove", path, label, () => this.rearrange(list, items.toSpliced(i, 1)));
    const field = this.field({ path, type, lenient: list.lenient, value: items[i], set }, label);
    const actions = make("div", { class: "actions" }, moveButton("up", i - 1), moveButton("down", i + 1), remove);
    return make("li", {}, field, actions);
  }

  private rearrange(list: Place, items: Json[], ...focus: string[]): void {
    list.set(items);
    this.redraw(...focus, `add ${list.path}`);
  }

  private addButton(path: string, type: Type, add: () => void): HTMLElement {
    const text = t(isProperty(type) ? "blueprint.form.add.property" : "blueprint.form.add");
    const button = make("button", { type: "button", class: "button add", name: `add ${path}` }, text);
    button.addEventListener("click", add);
    return button;
  }

  private button(action: keyof typeof signs, path: string, subject: string, act: () => void): HTMLButtonElement {
    const label = t(`blueprint.form.${action}`, subject);
    const attributes = { type: "button", class: "button quiet small", name: `${action} ${path}` };
    const button = make("button", attributes, signs[action]);
    button.title = label;
    button.ariaLabel = label;
    button.addEventListener("click", act);
    return button;
  }

  private notes(path: string, control?: HTMLElement): HTMLElement {
    const notes = make("div", { class: "notes", id: `notes-${this.markers.size}` });
    this.markers.set(path, { notes, control });
    return notes;
  }

  private labelled(place: Place, label: string, key: string, [control, remark]: Input): HTMLElement {
    const notes = this.notes(place.path, control);
    control.id = `field-${this.markers.size}`;
    control.setAttribute("aria-describedby", notes.id);
    const caption = make("label", { for: control.id }, ...title(label, key));
    return make("div", { class: "field" }, caption, control, remark, notes);
  }

  private group(place: Place, label: string, key: string, ...content: HTMLElement[]): HTMLElement {
    const notes = this.notes(place.path);
    const legend = make("legend", {}, ...title(label, key));
    return make("fieldset", { "aria-describedby": notes.id }, legend, ...content, notes);
  }
}

function holdsWrongType({ type, value }: Place): boolean {
  return value !== undefined && !hasJsonType(type, value);
}

function itemPath(list: Place, index: number): string {
  return `${list.path}[${index}]`;
}

function moved<T>(items: T[], from: number, to: number): T[] {
  const rest = [...items];
  const taken = rest.splice(from, 1);
  return rest.toSpliced(to, 0, ...taken);
}

function title(label: string, key: string): (string | HTMLElement)[] {
  return key ? [label, " ", make("code", { "aria-hidden": "true" }, key)] : [label];
}
