// Draws the form for a blueprint from the game's rules.
import { findAll, make } from "../site/dom";
import { t } from "../site/strings";
import type { Finding } from "./check";
import { isLong, isOneLine, needsJsonBox, typeWords } from "./controls";
import { blank, put, switchTo } from "./edit";
import {
  alternative,
  alternativesOf,
  candidates,
  fieldOf,
  isProperty,
  labelOf,
  nameOf,
  rules,
  shapeAt,
  shapeOf,
  type Type,
  typeNamed,
} from "./game";
import { graft } from "./graft";
import {
  booleanInput,
  checkboxes,
  choiceInput,
  eitherInput,
  type Input,
  idOf,
  jsonInput,
  type Place,
  radios,
  textInput,
} from "./inputs";
import { type Json, type Members, memberPath, textOf } from "./json";
import { memoryOf } from "./memory";
import { markFindings } from "./notes";

// Past these, a menu is easier to use.
const maxRadios = 4;
const maxCheckboxes = 24;
// Past this, the choices that are not offered are only counted.
const maxReasons = 2;

const signs = { up: "↑", down: "↓", remove: "✕" };

export class Form {
  private blueprint: Members = new Map();
  /** It was started here, so an empty field is only one that is yet to be filled in. */
  private isNew = true;

  constructor(
    private readonly element: HTMLElement,
    private readonly changed: () => void,
  ) {}

  show(blueprint: Members, isNew: boolean): void {
    this.blueprint = blueprint;
    this.isNew = isNew;
    this.redraw();
  }

  mark(findings: Finding[]): void {
    markFindings(this.element, findings, this.isNew);
  }

  /** Draws everything again, and gives the focus to the first of the named controls that can take it. */
  private redraw(...focus: string[]): void {
    this.element.replaceChildren(...this.draw());
    this.changed();
    const controls = findAll<HTMLInputElement>("[name]:enabled:not([type=radio]:not(:checked))", this.element);
    const wanted = focus.flatMap((name) => controls.filter((control) => control.name === name));
    wanted[0]?.focus();
  }

  /** Draws everything but a menu, which would otherwise forget the letters that are being typed in it. */
  private redrawAround(path: string): void {
    const selector = `select#${idOf("field", path)}`;
    const drawn = make("div", {}, ...this.draw());
    const menu = this.element.querySelector(selector);
    const copy = drawn.querySelector(selector);
    if (menu && copy) {
      graft(menu, copy, this.element);
      this.changed();
    } else {
      this.redraw(path);
    }
  }

  private draw(): HTMLElement[] {
    return this.members(this.blueprint, typeNamed(rules.root), "");
  }

  private members(object: Members, type: Type, path: string): HTMLElement[] {
    const shape = shapeOf(type, object);
    const placeOf = (key: string): Place => ({
      path: memberPath(path, key),
      type: typeNamed(fieldOf(shape, key)?.type ?? shape.known?.[key]),
      lenient: fieldOf(shape, key)?.lenient,
      value: object.get(key),
      set: (value) => {
        put(object, shape, key, value);
        this.changed();
      },
    });
    // The shape whose cases the next switch chooses among.
    let switching = shapeAt(type.shape);
    const ordered = shape.fields.toSorted((a, b) => Number(isLong(a)) - Number(isLong(b)));
    const fields = ordered.map(({ name, switch: isSwitch }, i) => {
      const place = placeOf(name);
      if (!isSwitch) return this.field(place, nameOf(name), name);
      const { cases = {} } = switching;
      switching = shapeAt(cases[textOf(place.value)]);
      place.set = (value) => {
        switchTo(object, type, name, value);
        this.redrawAround(place.path);
      };
      // What an imported blueprint came with stays on offer.
      const isWithheld = (id: string) =>
        shapeAt(cases[id]).unusable && id !== place.value && !memoryOf(object).hasChosen(id);
      return this.switchField(place, name, candidates(place.type).filter(isWithheld), path === "" && i === 0);
    });
    const unknownKeys = [...object.keys()].filter((key) => !fieldOf(shape, key));
    return [...fields, ...unknownKeys.map((key) => this.removable(placeOf(key), key))];
  }

  private switchField(place: Place, key: string, withheld: string[], isFirst: boolean): HTMLElement {
    const field =
      isFirst && candidates(place.type).length <= maxRadios
        ? this.group(place, nameOf(key), key, radios(place, withheld))
        : this.labelled(place, nameOf(key), key, choiceInput(place, withheld));
    const isInner = shapeAt(typeNamed(rules.item).shape).switch === key && place.path !== key;
    if (!isInner) field.append(...reasonsFor(place.type, withheld));
    return field;
  }

  /** A member that stays until the visitor removes it, such as one that its shape does not have. */
  private removable(place: Place, label: string, key = ""): HTMLElement {
    const remove = this.button("remove", place.path, label, () => {
      place.set(undefined);
      this.redraw(`add ${place.path}`, this.element.querySelector("[name]")?.getAttribute("name") ?? "");
    });
    return make("div", { class: "other" }, this.value(place, label, key), remove);
  }

  /** A declared member. If it can be added with a button, it can be removed with one. */
  private field(place: Place, label: string, key: string): HTMLElement {
    const { type, value } = place;
    const isAdded = type.input === "object" || (type.input === "either" && !isOneLine(type));
    if (!isAdded) return this.value(place, label, key);
    if (value !== undefined) return this.removable(place, label, key);
    const add = (chosen: Type) => {
      place.set(blank(chosen));
      this.redraw(...firstControls(place.path, chosen));
    };
    return this.group(place, label, key, this.addButtons(place.path, type, add));
  }

  private value(declared: Place, label: string, key = ""): HTMLElement {
    const { value } = declared;
    const keepsType = value === undefined || isOneLine(declared.type);
    const type = keepsType ? declared.type : alternative(declared.type, value);
    const place = { ...declared, type };
    if (type.input === "choice" || type.input === "reference")
      return this.labelled(place, label, key, choiceInput(place));
    if (type.input === "boolean") return this.labelled(place, label, key, booleanInput(place));
    if (needsJsonBox(place)) return this.labelled(place, label, key, jsonInput(place));
    if (type.input === "list")
      return this.group(place, label, key, ...this.list(place, Array.isArray(value) ? value : []));
    if (value instanceof Map) {
      return this.group(place, label, key, make("div", { class: "members" }, ...this.members(value, type, place.path)));
    }
    return this.labelled(place, label, key, type.input === "either" ? eitherInput(place) : textInput(place));
  }

  private list(place: Place, items: Json[]): HTMLElement[] {
    const type = typeNamed(place.type.item);
    const hasFewIds = type.input === "choice" && candidates(type, place.lenient).length <= maxCheckboxes;
    if (hasFewIds && items.every((item) => typeof item === "string")) return [checkboxes({ ...place, type }, items)];

    const add = (chosen: Type) => {
      this.rearrange(place, [...items, blank(chosen)], ...firstControls(itemPath(place, items.length), chosen));
    };
    const entries = items.map((_, i) => this.entry(place, items, i));
    return [make("ol", { class: "entries" }, ...entries), this.addButtons(place.path, type, add)];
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
    const field = this.value({ path, type, lenient: list.lenient, value: items[i], set }, label);
    const actions = make("div", { class: "actions" }, moveButton("up", i - 1), moveButton("down", i + 1), remove);
    return make("li", {}, field, actions);
  }

  private rearrange(list: Place, items: Json[], ...focus: string[]): void {
    list.set(items);
    this.redraw(...focus, `add ${list.path}`);
  }

  /** A button for a type, or one for each of its alternatives. */
  private addButtons(path: string, type: Type, add: (chosen: Type) => void): HTMLElement {
    const choices = type.input === "either" && !isOneLine(type) ? alternativesOf(type) : [type];
    const buttons = choices.map((chosen) => {
      const plain = t(isProperty(chosen) ? "blueprint.form.add.property" : "blueprint.form.add");
      const text = chosen === type || isProperty(chosen) ? plain : t("blueprint.form.add.as", typeWords(chosen));
      const button = make("button", { type: "button", class: "button add", name: `add ${path}` }, text);
      button.addEventListener("click", () => add(chosen));
      return button;
    });
    return make("div", { class: "cluster" }, ...buttons);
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

  private labelled(place: Place, label: string, key: string, [control, remark]: Input): HTMLElement {
    const notes = make("div", { class: "notes", id: idOf("notes", place.path) });
    control.id = idOf("field", place.path);
    control.setAttribute("aria-describedby", notes.id);
    const caption = make("label", { for: control.id }, ...title(label, key));
    return make("div", { class: "field" }, caption, control, remark, notes);
  }

  private group(place: Place, label: string, key: string, ...content: HTMLElement[]): HTMLElement {
    const notes = make("div", { class: "notes", id: idOf("notes", place.path) });
    const legend = make("legend", {}, ...title(label, key));
    return make("fieldset", { "aria-describedby": notes.id }, legend, ...content, notes);
  }
}

function reasonsFor(type: Type, withheld: string[]): HTMLElement[] {
  const reasons =
    withheld.length > maxReasons
      ? [t("blueprint.form.unusable.many", withheld.length)]
      : withheld.map((id) => t("blueprint.form.unusable", labelOf(type, id)));
  return reasons.map((reason) => make("p", { class: "reason" }, reason));
}

/** The names that the first control of a new value may have. */
function firstControls(path: string, type: Type): string[] {
  const [firstField] = shapeAt(type.shape).fields;
  return [path, memberPath(path, firstField?.name ?? "")];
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
