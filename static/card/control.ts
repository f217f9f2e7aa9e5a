// One input of the form, chosen by the kind that the server declares for its parameter.
import { make } from "../site/dom";
import { t, translated } from "../site/strings";
import type { Json, Param } from "./api";

export interface Editing {
  get(keys: string[]): Json | undefined;
  set(keys: string[], value: Json | undefined): void;
  /** Stores a file beside the card, and gives its path if that worked. */
  upload(file: File): Promise<string | undefined>;
}

export interface Control {
  element: HTMLElement;
  /** Shows the card's own value or, where it has none, the one that it inherits. */
  refresh(inherited: Json | undefined): void;
}

const fileTypes: Record<string, string> = { image: "image/png,image/jpeg,image/webp", font: ".ttf,.otf,.woff" };
const hexColour = /^#[0-9a-f]{6}$/i;
let controlsMade = 0;

function toText(value: Json | undefined): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** Text stays text. For other kinds, what reads as JSON is a number, a flag, a list or an object. */
function fromText(text: string, kind: string): Json | undefined {
  if (text === "") return undefined;
  if (["text", "lines", "image", "choice"].includes(kind)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function labelOf({ label, name }: Param): string {
  return translated(label ?? {}) ?? name;
}

function inputFor({ kind, options }: Param): HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement {
  const flags = [new Option(t("card.editor.yes"), "true"), new Option(t("card.editor.no"), "false")];
  const choices = kind === "flag" ? flags : options?.map((option) => new Option(option));
  if (choices) return make("select", {}, new Option("", ""), ...choices);
  if (["lines", "component", "components"].includes(kind)) return make("textarea", { rows: 3 });
  return make("input", { autocomplete: "off", spellcheck: String(kind === "text") });
}

function uploadButton(accept: string, editing: Editing, enter: (text: string) => void): HTMLElement[] {
  const chooser = make("input", { type: "file", accept, hidden: true });
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    const src = file && (await editing.upload(file));
    chooser.value = "";
    if (src) enter(src);
  };
  const button = make("button", { type: "button", class: "button" }, t("card.editor.upload"));
  button.onclick = () => chooser.click();
  return [button, chooser];
}

export function makeControl(param: Param, keys: string[], editing: Editing, suggestions?: string[]): Control {
  controlsMade++;
  const id = `control-${controlsMade}`;
  const input = inputFor(param);
  input.id = id;
  input.name = keys.join(".");
  const store = () => editing.set(keys, fromText(input.value, param.kind));
  const enter = (text: string) => {
    input.value = text;
    store();
  };
  input.oninput = store;

  const row = make("div", { class: "with-helper" }, input);
  const accept = fileTypes[param.kind];
  const picker = make("input", { type: "color", "aria-label": t("card.editor.colour", labelOf(param)) });
  picker.oninput = () => enter(picker.value);
  if (param.kind === "paint") row.append(picker);
  if (accept) row.append(...uploadButton(accept, editing, enter));
  if (suggestions) {
    input.setAttribute("list", `${id}-list`);
    const options = suggestions.map((name) => new Option(name));
    row.append(make("datalist", { id: `${id}-list` }, ...options));
  }
  if (param.doc) input.setAttribute("aria-describedby", `${id}-doc`);

  const wide = accept || input instanceof HTMLTextAreaElement;
  return {
    element: make(
      "div",
      { class: wide ? "field wide" : "field" },
      make("label", { for: id }, labelOf(param)),
      row,
      param.doc && make("small", { id: `${id}-doc`, lang: "en" }, param.doc),
    ),
    refresh(inherited) {
      const own = toText(editing.get(keys));
      const hint = own ? "" : toText(inherited);
      if (document.activeElement !== input) input.value = own;
      if (!(input instanceof HTMLSelectElement)) input.placeholder = hint;
      else if (input.options[0]) input.options[0].text = t("card.editor.inherited", hint || "…");
      const shown = own || hint;
      if (hexColour.test(shown) && document.activeElement !== picker) picker.value = shown;
    },
  };
}
