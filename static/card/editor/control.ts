// One input of the form, chosen by the kind that the engine declares for its parameter.
import { make } from "../../site/dom";
import { t, translated } from "../../site/strings";
import type { Json, Param } from "./api";
import { describe } from "./glossary";
import { paletteButton } from "./palette";
import { edit, upload } from "./session";

export interface Control {
  element: HTMLElement;
  /** Shows the card's own value or, where it has none, the one that it inherits. */
  refresh(own: Json | undefined, inherited: Json | undefined): void;
}

type Input = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const pictures = "image/png,image/jpeg,image/webp,image/svg+xml";
const fileTypes: Record<string, string> = { image: pictures, mask: pictures, font: ".ttf,.otf,.woff,.woff2" };
const hexColour = /^#[0-9a-f]{6}$/i;
let controlsMade = 0;

/** For these kinds, text stays text, and empty text is a value like any other. */
const isText = (kind: string) => ["text", "lines", "image"].includes(kind);

function toText(value: Json | undefined): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** For the other kinds, what reads as JSON is a number, a flag, a list or an object. */
function fromText(text: string, kind: string): Json | undefined {
  if (isText(kind)) return text;
  if (text === "") return undefined;
  if (kind === "choice") return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function labelOf({ label, name }: Param): string {
  return translated(label ?? {}) ?? name;
}

function inputFor({ kind, options }: Param): Input {
  const flags = [new Option(t("card.editor.yes"), "true"), new Option(t("card.editor.no"), "false")];
  const choices = kind === "flag" ? flags : options?.map((option) => new Option(option));
  if (choices) return make("select", {}, new Option("", ""), ...choices);
  if (["lines", "component", "components"].includes(kind)) return make("textarea", { rows: 3 });
  return make("input", { autocomplete: "off", spellcheck: String(kind === "text") });
}

function uploadButton(accept: string, keys: string[]): HTMLElement[] {
  const chooser = make("input", { type: "file", accept, hidden: true });
  chooser.onchange = () => {
    const [file] = chooser.files ?? [];
    if (file) upload(file, keys);
    chooser.value = "";
  };
  const button = make("button", { type: "button", class: "button" }, t("card.editor.upload"));
  button.onclick = () => chooser.click();
  return [button, chooser];
}

/** A value that a menu lacks, such as a field or a condition, is added to it. */
function showInMenu(menu: HTMLSelectElement, own: string, inherited: string): void {
  const [first] = menu.options;
  const named = [...menu.options].find(({ value }) => value !== "" && value === inherited);
  if (first) first.text = t("card.editor.inherited", named?.text ?? (inherited || "…"));
  if (![...menu.options].some(({ value }) => value === own)) menu.append(new Option(own));
  menu.value = own;
}

export function makeControl(param: Param, keys: string[], suggestions?: string[]): Control {
  controlsMade++;
  const id = `control-${controlsMade}`;
  const { kind } = param;
  const label = labelOf(param);
  const input = inputFor(param);
  input.id = id;
  input.name = keys.join(".");
  const store = () => edit({ keys, value: fromText(input.value, kind) });
  input.oninput = store;

  const row = make("div", { class: "with-helper" }, input);
  const picker = make("input", { type: "color", "aria-label": t("card.editor.colour", label) });
  picker.oninput = () => {
    input.value = picker.value;
    store();
  };
  if (kind === "paint") row.append(picker);
  const accept = fileTypes[kind];
  if (accept) row.append(...uploadButton(accept, keys));
  const holdsWords = (kind === "text" || kind === "lines") && keys.length > 1;
  if (holdsWords && !(input instanceof HTMLSelectElement)) row.append(paletteButton(input, label));
  if (suggestions) {
    input.setAttribute("list", `${id}-list`);
    const options = suggestions.map((name) => new Option(name));
    row.append(make("datalist", { id: `${id}-list` }, ...options));
  }

  const hint = t("card.editor.inherit", label);
  const inherit = make("button", { type: "button", class: "button quiet", title: hint, "aria-label": hint }, "↺");
  inherit.onclick = () => {
    edit({ keys });
    input.focus();
  };
  row.append(inherit);

  const doc = param.doc && describe(param.doc);
  if (doc) input.setAttribute("aria-describedby", `${id}-doc`);
  const wide = accept || input instanceof HTMLTextAreaElement;
  return {
    element: make(
      "div",
      { class: wide ? "field wide" : "field" },
      make("label", { for: id }, param.label && label !== param.name ? label : make("code", {}, label)),
      row,
      doc && make("small", { id: `${id}-doc`, lang: doc.lang }, doc.text),
    ),
    refresh(own, inherited) {
      inherit.disabled = own === undefined;
      const fallback = own === undefined ? toText(inherited) : "";
      if (input instanceof HTMLSelectElement) return showInMenu(input, toText(own), fallback);
      // Inherited text is there to be changed or emptied. Any other inherited value is a hint.
      const wanted = isText(kind) ? toText(own) || fallback : toText(own);
      if (toText(fromText(input.value, kind)) !== wanted) input.value = wanted; // 1.50 is left as it is typed
      input.placeholder = isText(kind) ? "" : fallback;
      const colour = wanted || fallback;
      if (hexColour.test(colour) && document.activeElement !== picker) picker.value = colour;
    },
  };
}
