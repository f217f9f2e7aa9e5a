// The inputs for single values. Each shows a value as it is, and changes it only when the visitor does.
import { make } from "../site/dom";
import { t } from "../site/strings";
import { roll } from "./dice";
import { candidates, labelOf, rules, type Type } from "./game";
import { type Json, Numeral, parse, textOf, write } from "./json";

/** A place in the blueprint. */
export interface Place {
  path: string;
  type: Type;
  lenient?: boolean;
  value: Json | undefined;
  set(value: Json | undefined): void;
}

/** A control, and perhaps a remark that goes under it. */
export type Input = [control: HTMLElement, remark?: HTMLElement];

const maxRows = 8;
const lang = document.documentElement.lang;
const collator = new Intl.Collator(lang);

/** Words a roll's range and mean, or gives "" for what is not dice. */
export function describeRoll(text: string, type: Type): string {
  const found = roll(text, type.pattern ?? "");
  if (!found || found.least === found.most) return "";
  const figures = [found.least, found.most, found.mean].map((n) => n.toLocaleString(lang));
  return t("blueprint.form.roll", ...figures);
}

/** Reads a number as people type it. JSON allows neither a plus nor leading zeros. */
function typedNumber(text: string): Numeral | undefined {
  const [, minus = "", digits] = /^(?:\+|(-))?0*(\d+(?:\.\d+)?)$/.exec(text) ?? [];
  return digits ? new Numeral(minus + digits) : undefined;
}

export function textInput({ path, type, value, set }: Place): Input {
  const placeholder = type.input === "dice" && "1d6+2";
  const input = make("input", { name: path, value: String(value ?? ""), placeholder, spellcheck: "false" });
  const range = type.input === "dice" ? make("output", {}, describeRoll(input.value, type)) : undefined;
  input.addEventListener("input", () => {
    const text = type.input === "string" ? input.value : input.value.trim();
    range?.replaceChildren(describeRoll(text, type));
    const number = type.input === "number" ? typedNumber(text) : undefined;
    set(number ?? (text || undefined));
  });
  return [input, range];
}

/** For any JSON: a value of that type, of no known type, or of the wrong one. */
export function jsonInput({ path, value, set }: Place): Input {
  const text = value === undefined ? "" : write(value, "");
  const rows = Math.min(text.split("\n").length, maxRows);
  const input = make("textarea", { name: path, rows, spellcheck: "false" }, text);
  const remark = make("output");
  input.addEventListener("input", () => {
    try {
      set(input.value.trim() ? parse(input.value, rules.limits.depth) : undefined);
      remark.textContent = "";
    } catch {
      remark.textContent = t("blueprint.form.json");
    }
  });
  return [input, remark];
}

export function booleanInput({ path, value, set }: Place): Input {
  const options = [true, false].map((one) => new Option(t(`blueprint.${one}`), String(one), false, one === value));
  const select = make("select", { name: path }, new Option(t("blueprint.form.choose"), ""), ...options);
  select.addEventListener("change", () => set(select.value ? select.value === "true" : undefined));
  return [select];
}

export function choiceInput({ path, type, lenient, value, set }: Place, unusable: string[] = []): Input {
  const current = textOf(value);
  const options = (ids: string[]) =>
    ids
      .map((id) => make("option", { value: id, disabled: unusable.includes(id) }, labelOf(type, id)))
      .sort((a, b) => collator.compare(a.text, b.text));
  const ids = candidates(type, lenient);
  const select = make("select", { name: path }, new Option(t("blueprint.form.choose"), ""));
  if (current && !ids.includes(current)) select.append(...options([current]));
  for (const [wider, group] of Map.groupBy(ids, (id) => type.wider?.[id])) {
    if (wider) select.append(make("optgroup", { label: t("blueprint.form.wider", wider) }, ...options(group)));
    else select.append(...options(group));
  }
  select.value = current;
  const remark = make("code", {}, current);
  select.addEventListener("change", () => {
    remark.textContent = select.value;
    set(select.value || undefined);
  });
  return [select, remark];
}

function toggles(place: Place, kind: string, chosen: string[], change: (box: HTMLInputElement) => void): HTMLElement[] {
  const ids = new Set([...candidates(place.type, place.lenient), ...chosen]);
  return [...ids].map((id) => {
    const box = make("input", { type: kind, name: place.path, value: id, checked: chosen.includes(id) });
    box.addEventListener("change", () => change(box));
    return make("label", { title: id }, box, labelOf(place.type, id));
  });
}

export function radios(place: Place, unusable: string[]): HTMLElement {
  const chosen = place.value === undefined ? [] : [textOf(place.value)];
  const buttons = toggles(place, "radio", chosen, (box) => place.set(box.value));
  const group = make("div", { class: "toggles" }, ...buttons);
  for (const box of group.querySelectorAll("input")) box.disabled = unusable.includes(box.value);
  return group;
}

/** For a list of ids, in a place whose type is that of its items. */
export function checkboxes(place: Place, ids: string[]): HTMLElement {
  let chosen = ids;
  const boxes = toggles(place, "checkbox", ids, (box) => {
    chosen = box.checked ? [...chosen, box.value] : chosen.filter((id) => id !== box.value);
    place.set(chosen);
  });
  return make("div", { class: "toggles" }, ...boxes);
}
