// The inputs for single values. Each shows a value as it is, and changes it only when the visitor does.
import { make } from "../site/dom";
import { t } from "../site/strings";
import { roll } from "./dice";
import { candidates, labelOf, rules, type Type } from "./game";
import { type Json, Numeral, parse, textOf, write } from "./json";

/** A place in the blueprint. */
export interface Slot {
  path: string;
  type: Type;
  lenient?: boolean;
  value: Json | undefined;
  set(value: Json | undefined): void;
}

/** A control, and perhaps a remark that goes under it. */
export type Input = [control: HTMLElement, remark?: HTMLElement];

const lang = document.documentElement.lang;
const collator = new Intl.Collator(lang);

/** Words a roll's range and mean, or gives "" for what is not dice. */
export function describeRoll(text: string, type: Type): string {
  const found = roll(text, type.pattern ?? "");
  if (!found || found.least === found.most) return "";
  return t("blueprint.form.roll", ...[found.least, found.most, found.mean].map((n) => n.toLocaleString(lang)));
}

export function textInput({ path, type, value, set }: Slot): Input {
  const placeholder = type.input === "dice" && "1d6+2";
  const input = make("input", { name: path, value: String(value ?? ""), placeholder, spellcheck: "false" });
  const range = type.input === "dice" ? make("output", {}, describeRoll(input.value, type)) : undefined;
  input.addEventListener("input", () => {
    const text = type.input === "string" ? input.value : input.value.trim();
    const digits = type.input === "number" && /^(?:\+|(-))?0*(\d+(?:\.\d+)?)$/.exec(text);
    range?.replaceChildren(describeRoll(text, type));
    set(digits ? new Numeral((digits[1] ?? "") + digits[2]) : text || undefined);
  });
  return [input, range];
}

/** For any JSON: a value of that type, of no known type, or of the wrong one. */
export function jsonInput({ path, value, set }: Slot): Input {
  const text = value === undefined ? "" : write(value, "");
  const input = make("textarea", { name: path, rows: Math.min(text.split("\n").length, 8), spellcheck: "false" }, text);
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

export function booleanInput({ path, value, set }: Slot): Input {
  const options = [true, false].map((one) => new Option(t(`blueprint.${one}`), String(one), false, one === value));
  const select = make("select", { name: path }, new Option(t("blueprint.form.choose"), ""), ...options);
  select.addEventListener("change", () => set(select.value ? select.value === "true" : undefined));
  return [select];
}

export function choiceInput({ path, type, lenient, value, set }: Slot, unusable: string[] = []): Input {
  const current = textOf(value);
  const options = (ids: string[]) =>
    ids
      .map((id) => make("option", { value: id, disabled: unusable.includes(id) }, labelOf(type, id)))
      .sort((a, b) => collator.compare(a.text, b.text));
  const ids = candidates(type, lenient);
  const groups = Map.groupBy(ids, (id) => type.wider?.[id]);
  const select = make(
    "select",
    { name: path },
    new Option(t("blueprint.form.choose"), ""),
    ...options(current && !ids.includes(current) ? [current] : []),
    ...[...groups].flatMap(([wider, own]): HTMLElement[] =>
      wider ? [make("optgroup", { label: t("blueprint.form.wider", wider) }, ...options(own))] : options(own),
    ),
  );
  select.value = current;
  const remark = make("code", {}, current);
  select.addEventListener("change", () => {
    remark.textContent = select.value;
    set(select.value || undefined);
  });
  return [select, remark];
}

function toggles(slot: Slot, kind: string, chosen: string[], change: (box: HTMLInputElement) => void): HTMLElement[] {
  return [...new Set([...candidates(slot.type, slot.lenient), ...chosen])].map((id) => {
    const box = make("input", { type: kind, name: slot.path, value: id, checked: chosen.includes(id) });
    box.addEventListener("change", () => change(box));
    return make("label", { title: id }, box, labelOf(slot.type, id));
  });
}

export function radios(slot: Slot, unusable: string[]): HTMLElement {
  const chosen = slot.value === undefined ? [] : [textOf(slot.value)];
  const group = make("div", { class: "toggles" }, ...toggles(slot, "radio", chosen, (box) => slot.set(box.value)));
  for (const box of group.querySelectorAll("input")) box.disabled = unusable.includes(box.value);
  return group;
}

/** For a list of ids, in a slot whose type is that of its items. */
export function checkboxes(slot: Slot, ids: string[]): HTMLElement {
  let chosen = ids;
  const boxes = toggles(slot, "checkbox", ids, (box) => {
    chosen = box.checked ? [...chosen, box.value] : chosen.filter((id) => id !== box.value);
    slot.set(chosen);
  });
  return make("div", { class: "toggles" }, ...boxes);
}
