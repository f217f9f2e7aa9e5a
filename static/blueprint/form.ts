// Draws the form for a blueprint from the game's rules, and shows each finding beside its field.
import { findAll, make } from "../site/dom";
import { t } from "../site/strings";
import { type Finding, hasJsonType } from "./check";
import { blank, put, switchTo } from "./edit";
import { candidates, fieldOf, labelOf, memberPath, names, rules, shapeAt, shapeOf, type Type, typeNamed } from "./game";
import { booleanInput, checkboxes, choiceInput, type Input, jsonInput, radios, type Slot, textInput } from "./inputs";
import { type Json, type Members, textOf } from "./json";

// Past these, a menu is easier to use.
const maxRadios = 4;
const maxCheckboxes = 24;

const signs = { up: "↑", down: "↓", remove: "✕" };

export class Form {
  private blueprint: Members = new Map();
  private places = new Map<string, { notes: HTMLElement; control?: HTMLElement }>();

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
    for (const { notes, control } of this.places.values()) {
      notes.replaceChildren();
      control?.removeAttribute("aria-invalid");
    }
    for (const { path, severity, message, absent } of findings) {
      const place = this.places.get(path) ?? this.places.get(path.replace(/\[\d+\]$/, ""));
      const error = severity === "error";
      const text = absent ? t(error ? "blueprint.form.unfilled" : "blueprint.form.unset") : message;
      place?.notes.append(make("p", { class: !absent && (error ? "bad" : "warn") }, text));
      if (error && !absent) place?.control?.setAttribute("aria-invalid", "true");
    }
  }

  /** Draws everything again, and gives the focus to the first of the named controls that can take it. */
  private redraw(...focus: string[]): void {
    this.places.clear();
    this.element.replaceChildren(...this.members(this.blueprint, typeNamed(rules.root), ""));
    this.changed();
    const controls = findAll<HTMLInputElement>("[name]:enabled:not([type=radio]:not(:checked))", this.element);
    focus
      .map((name) => controls.find((control) => control.name === name))
      .find(Boolean)
      ?.focus();
  }

  private members(object: Members, type: Type, path: string): HTMLElement[] {
    const shape = shapeOf(type, object);
    const slot = (key: string): Slot => ({
      path: memberPath(path, key),
      type: typeNamed(fieldOf(shape, key)?.type),
      lenient: fieldOf(shape, key)?.lenient,
      value: object.get(key),
      set: (value) => {
        put(object, shape, key, value);
        this.changed();
      },
    });
    let level = shapeAt(type.shape);
    const fields = shape.fields.map(({ name, switch: switches }, i) => {
      const [own, label] = [slot(name), names[name] ?? name];
      if (!switches || (own.value !== undefined && !hasJsonType(own.type, own.value)))
        return this.field(own, label, name);
      const { cases = {} } = level;
      level = shapeAt(cases[textOf(own.value)]);
      own.set = (value) => {
        switchTo(object, type, name, value);
        this.redraw(own.path);
      };
      const unusable = candidates(own.type).filter((id) => shapeAt(cases[id]).unusable);
      return this.switchField(own, label, name, unusable, !path && i === 0);
    });
    const others = [...object.keys()].filter((key) => !fieldOf(shape, key));
    return [...fields, ...others.map((key) => this.other(slot(key), key))];
  }

  private switchField(slot: Slot, label: string, key: string, unusable: string[], first: boolean): HTMLElement {
    const field =
      first && candidates(slot.type).length <= maxRadios
        ? this.group(slot, label, key, radios(slot, unusable))
        : this.labelled(slot, label, key, choiceInput(slot, unusable));
    const reasons = unusable.map((id) => t("blueprint.form.unusable", labelOf(slot.type, id)));
    field.append(...reasons.map((reason) => make("p", { class: "reason" }, reason)));
    return field;
  }

  /** A member that the shape does not have is kept until the visitor removes it. */
  private other(slot: Slot, key: string): HTMLElement {
    const remove = this.button("remove", slot.path, key, () => {
      slot.set(undefined);
      this.redraw(this.element.querySelector("[name]")?.getAttribute("name") ?? "");
    });
    return make("div", { class: "other" }, this.labelled(slot, key, "", jsonInput(slot)), remove);
  }

  private field(slot: Slot, label: string, key = ""): HTMLElement {
    const { type, value } = slot;
    if (type.input === "unknown" || (value !== undefined && !hasJsonType(type, value))) {
      return this.labelled(slot, label, key, jsonInput(slot));
    }
    if (type.input === "list")
      return this.group(slot, label, key, ...this.list(slot, Array.isArray(value) ? value : []));
    if (type.input === "object") {
      const add = () => {
        slot.set(blank(type));
        this.redraw(memberPath(slot.path, shapeAt(type.shape).fields[0]?.name ?? ""));
      };
      const content = value instanceof Map ? this.members(value, type, slot.path) : [this.adder(slot.path, type, add)];
      return this.group(slot, label, key, make("div", { class: "members" }, ...content));
    }
    const input = type.input === "choice" ? choiceInput : type.input === "boolean" ? booleanInput : textInput;
    return this.labelled(slot, label, key, input(slot));
  }

  private list(slot: Slot, items: Json[]): HTMLElement[] {
    const type = typeNamed(slot.type.item);
    const few = type.input === "choice" && candidates(type, slot.lenient).length <= maxCheckboxes;
    if (few && items.every((item) => typeof item === "string")) return [checkboxes({ ...slot, type }, items)];

    const at = (i: number) => `${slot.path}[${i}]`;
    const rearrange = (next: Json[], ...focus: string[]) => {
      slot.set(next);
      this.redraw(...focus, `add ${slot.path}`);
    };
    const entries = items.map((value, i) => {
      const label = t(isProperty(type) ? "blueprint.form.property" : "blueprint.form.entry", i + 1);
      const set = (next: Json | undefined) => {
        items[i] = next ?? "";
        this.changed();
      };
      const mover = (action: "up" | "down", to: number) => {
        const move = () => items.toSpliced(i, 1).toSpliced(to, 0, ...items.slice(i, i + 1));
        const button = this.button(action, at(i), label, () =>
          rearrange(move(), `${action} ${at(to)}`, `remove ${at(to)}`),
        );
        button.disabled = to < 0 || to >= items.length;
        return button;
      };
      const remove = this.button("remove", at(i), label, () => rearrange(items.toSpliced(i, 1)));
      const field = this.field({ path: at(i), type, lenient: slot.lenient, value, set }, label);
      return make("li", {}, field, make("div", { class: "actions" }, mover("up", i - 1), mover("down", i + 1), remove));
    });
    const added = at(items.length);
    const add = () => rearrange([...items, blank(type)], added, memberPath(added, shapeAt(type.shape).switch ?? ""));
    return [make("ol", { class: "entries" }, ...entries), this.adder(slot.path, type, add)];
  }

  private adder(path: string, type: Type, add: () => void): HTMLElement {
    const text = t(isProperty(type) ? "blueprint.form.add.property" : "blueprint.form.add");
    const button = make("button", { type: "button", class: "button add", name: `add ${path}` }, text);
    button.addEventListener("click", add);
    return button;
  }

  private button(action: keyof typeof signs, path: string, subject: string, act: () => void): HTMLButtonElement {
    const label = t(`blueprint.form.${action}`, subject);
    const button = make(
      "button",
      { type: "button", class: "button quiet small", name: `${action} ${path}` },
      signs[action],
    );
    button.title = button.ariaLabel = label;
    button.addEventListener("click", act);
    return button;
  }

  private notes(path: string, control?: HTMLElement): HTMLElement {
    const notes = make("div", { class: "notes", id: `notes-${this.places.size}` });
    this.places.set(path, { notes, control });
    return notes;
  }

  private labelled(slot: Slot, label: string, key: string, [control, remark]: Input): HTMLElement {
    const notes = this.notes(slot.path, control);
    control.id = `field-${this.places.size}`;
    control.setAttribute("aria-describedby", notes.id);
    return make(
      "div",
      { class: "field" },
      make("label", { for: control.id }, ...title(label, key)),
      control,
      remark,
      notes,
    );
  }

  private group(slot: Slot, label: string, key: string, ...content: HTMLElement[]): HTMLElement {
    const notes = this.notes(slot.path);
    return make(
      "fieldset",
      { "aria-describedby": notes.id },
      make("legend", {}, ...title(label, key)),
      ...content,
      notes,
    );
  }
}

function isProperty(type: Type): boolean {
  return type.input === "object" && type.vocabulary !== undefined;
}

function title(label: string, key: string): (string | HTMLElement)[] {
  return key ? [label, " ", make("code", { "aria-hidden": "true" }, key)] : [label];
}
