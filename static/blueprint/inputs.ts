// The inputs for single values. Each shows a value as it is, and changes it only when the visitor does.
import { make } from "../site/dom";
import { formatNumber, language, t } from "../site/strings";
import { roll } from "./dice";
import { alternativesOf, candidates, labelOf, rules, type Type } from "./game";
import { type Json, Numeral, parse, textOf, Unfinished, write } from "./json";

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
const collator = new Intl.Collator(language);

/** Words a roll's range and mean, or gives "" for what is not dice. */
export function describeRoll(text: string, type: Type): string {
  const found = roll(text, type.pattern ?? "");
  if (!found || found.least === found.most) return "";
  const figures = [found.least, found.most, found.mean].map(formatNumber);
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

/** For a value of one of several types that are all typed on one line. */
export function eitherInput({ path, type, value, set }: Place): Input {
  const alternatives = alternativesOf(type);
  const allows = (input: Type["input"]) => alternatives.some((one) => one.input === input);
  const options = alternatives.flatMap((one) => candidates(one).map((id) => new Option(labelOf(one, id), id)));
  if (allows("boolean"))
    options.push(new Option(t("blueprint.true"), "true"), new Option(t("blueprint.false"), "false"));
  const list = make("datalist", { id: idOf("options", path) }, ...options);
  const input = make("input", { name: path, value: String(value ?? ""), list: list.id, spellcheck: "false" });
  input.addEventListener("input", () => {
    const text = input.value;
    const number = allows("number") ? typedNumber(text.trim()) : undefined;
    if (allows("boolean") && ["true", "false"].includes(text)) set(text === "true");
    else set(number ?? (text || undefined));
  });
  return [input, list];
}

/** For any JSON: a value of that type, of no known type, or a list or an object where none should be. */
export function jsonInput({ path, value, set }: Place): Input {
  const text = value === undefined ? "" : write(value, "");
  const rows = Math.min(text.split("\n").length, maxRows);
  const input = make("textarea", { name: path, rows, spellcheck: "false" }, text);
  input.addEventListener("input", () => {
    try {
      set(input.value.trim() ? parse(input.value, rules.limits.depth) : undefined);
    } catch {
      set(new Unfinished(input.value));
    }
  });
  return [input];
}

/** A menu of values. It also offers the one that it starts with, however wrong, so that it can be chosen again. */
function menu({ path, value, set }: Place, offered: Json[], options: HTMLElement[]): HTMLSelectElement {
  const select = make("select", { name: path }, new Option(t("blueprint.form.choose"), ""), ...options);
  const isOdd = value !== undefined && value !== "" && !offered.includes(value);
  const odd = isOdd ? new Option(textOf(value) || write(value), textOf(value) || write(value)) : undefined;
  select.value = String(value ?? "");
  if (odd) {
    select.add(odd, 1);
    odd.selected = true;
  }
  select.addEventListener("change", () => {
    set(odd?.selected ? value : offered.find((one) => String(one) === select.value));
  });
  return select;
}

export function booleanInput(place: Place): Input {
  const options = [true, false].map((one) => new Option(t(`blueprint.${one}`), String(one)));
  return [menu(place, [true, false], options)];
}

export function choiceInput(place: Place, withheld: string[] = []): Input {
  const { type, lenient, value } = place;
  const ids = candidates(type, lenient).filter((id) => !withheld.includes(id));
  const options = [...Map.groupBy(ids, (id) => type.wider?.[id])].flatMap(([wider, group]): HTMLElement[] => {
    const sorted = group
      .map((id) => new Option(labelOf(type, id), id))
      .sort((a, b) => collator.compare(a.text, b.text));
    return wider ? [make("optgroup", { label: t("blueprint.form.wider", wider) }, ...sorted)] : sorted;
  });
  const select = menu(place, ids, options);
  const remark = make("code", {}, textOf(value));
  select.addEventListener("change", () => {
    remark.textContent = select.value;
  });
  return [select, remark];
}

/** An id for one of the elements that go with a place. It stays the same when the form is drawn again. */
export function idOf(role: string, path: string): string {
  return `${role}-${path.replace(/\W/g, (sign) => `-${sign.charCodeAt(0)}-`)}`;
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
  const chosen = textOf(place.value) ? [textOf(place.value)] : [];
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
