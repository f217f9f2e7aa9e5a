// The editor's form. It knows no component: it follows the declarations that come with each preview.
import { make } from "../../site/dom";
import { t } from "../../site/strings";
import type { Json, JsonObject, Param, Part, Preview } from "./api";
import { type Control, makeControl } from "./control";
import { edit } from "./session";

/** A panel of controls, for the values under some keys of the card's file. */
interface Group {
  keys: string[];
  title: string;
  params: Param[];
  own: JsonObject; // the whole file's
  part?: Part;
}

interface Panel {
  element: HTMLDetailsElement;
  shape: string; // changes when the panel needs other controls
  refresh(group: Group): void;
}

function groupsOf(
  { fields = [], settings = [], parts = [], types = [], attributes }: Preview,
  own: JsonObject,
): Group[] {
  // A card that cannot be resolved must still let its parent be mended.
  const known = settings.length > 0 ? settings : [{ name: "parent", kind: "text" }];
  const groups: Group[] = [
    { keys: ["fields"], title: t("card.editor.fields"), params: fields, own },
    { keys: [], title: t("card.editor.settings"), params: known, own },
  ];
  for (const part of parts) {
    const ofType = types.find(({ name }) => name === part.type)?.params ?? [];
    const params = [...ofType.filter(({ kind }) => kind !== "components"), ...attributes];
    const ids = part.path.filter((key) => key !== "components");
    groups.push({ keys: part.path, title: ids.join(" › "), params, own, part });
  }
  return groups.filter(({ params }) => params.length > 0);
}

function inherited({ part, params }: Group, name: string): Json | undefined {
  const param = params.find((param) => param.name === name);
  return part?.values[name] ?? param?.value ?? param?.default;
}

function shapeOf({ params }: Group): string {
  return JSON.stringify(params.map(({ name, kind, options }) => [name, kind, options]));
}

/** A panel's controls are made when it is first opened, since a card has hundreds. */
function makePanel(first: Group, parents: string[]): Panel {
  const { keys, title, part } = first;
  let group = first;
  const controls: { name: string; control: Control }[] = [];
  const body = make("div", { class: "controls" });
  const summary = make("summary", {}, `${title} `, part && make("span", { class: "chip" }, part.type || "?"));
  const element = make("details", { class: keys.length > 2 ? "panel nested" : "panel" }, summary, body);
  element.dataset.keys = keys.join(".");
  const reset = make("button", { type: "button", class: "button small wide" }, t("card.editor.reset"));
  reset.onclick = () => edit({ keys });

  const addControls = () => {
    for (const param of group.params) {
      const namesTemplate = keys.length === 0 && ["parent", "back"].includes(param.name);
      const control = makeControl(param, [...keys, param.name], namesTemplate ? parents : undefined);
      controls.push({ name: param.name, control });
      body.append(control.element);
    }
    if (part) body.append(reset);
  };
  const refresh = () => {
    if (!element.open) return;
    if (controls.length === 0) addControls();
    reset.hidden = group.own[keys.join(".")] === undefined;
    for (const { name, control } of controls) {
      control.refresh(group.own[[...keys, name].join(".")], inherited(group, name));
    }
  };
  element.ontoggle = refresh;
  return {
    element,
    shape: shapeOf(first),
    refresh(latest) {
      group = latest;
      refresh();
    },
  };
}

/** Leaves alone the children that are in place, since moving an element takes the focus from it. */
function setChildren(holder: Element, wanted: Element[]): void {
  for (const child of [...holder.children]) {
    if (!wanted.includes(child)) child.remove();
  }
  for (const [i, element] of wanted.entries()) {
    const present = holder.children[i] ?? null;
    if (present !== element) holder.insertBefore(element, present);
  }
}

/** Gives a function that brings the form up to date with a preview, disturbing it as little as it can. */
export function makeForm(holder: HTMLElement): (preview: Preview) => void {
  const heading = make("h2", {}, t("card.components"));
  let panels = new Map<string, Panel>();
  holder.replaceChildren();
  return (preview) => {
    const isUnresolved = !preview.settings && panels.size > 0; // such as while a parent's name is half typed
    if (!preview.own || isUnresolved) return;
    const next = new Map<string, Panel>();
    const wanted: HTMLElement[] = [];
    for (const group of groupsOf(preview, preview.own)) {
      const key = group.keys.join(".");
      const old = panels.get(key);
      const panel = old?.shape === shapeOf(group) ? old : makePanel(group, preview.parents);
      const startsOpen = !group.part && wanted.length === 0;
      if (panel !== old) panel.element.open = old?.element.open ?? startsOpen;
      if (group.part && !wanted.includes(heading)) wanted.push(heading);
      wanted.push(panel.element);
      next.set(key, panel);
      panel.refresh(group);
    }
    panels = next;
    setChildren(holder, wanted);
  };
}
