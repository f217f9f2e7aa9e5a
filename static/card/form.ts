// The editor's form. It knows no component: it follows the declarations that come with each preview.
import { make } from "../site/dom";
import { t } from "../site/strings";
import type { Json, Param, Part, Preview } from "./api";
import { type Editing, makeControl } from "./control";

/** A panel of controls, for the values under some keys of the card's file. */
interface Group {
  keys: string[];
  title: string;
  params: Param[];
  part?: Part;
}

interface Panel {
  element: HTMLDetailsElement;
  shape: string; // changes when the panel needs other controls
  refresh(group: Group): void;
}

function groupsOf({ fields = [], settings = [], parts = [], types = [], attributes }: Preview): Group[] {
  // A card that cannot be resolved must still let its parent be mended.
  const known = settings.length > 0 ? settings : [{ name: "parent", kind: "text" }];
  const groups: Group[] = [
    { keys: ["fields"], title: t("card.editor.fields"), params: fields },
    { keys: [], title: t("card.editor.settings"), params: known },
  ];
  for (const part of parts) {
    const own = types.find(({ name }) => name === part.type)?.params ?? [];
    const params = [...own.filter(({ kind }) => kind !== "components"), ...attributes];
    groups.push({ keys: part.path, title: part.path.filter((key) => key !== "components").join(" › "), params, part });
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
function makePanel(first: Group, editing: Editing, parents: string[]): Panel {
  const { keys, title, part } = first;
  let group = first;
  let controls: { name: string; refresh(inherited: Json | undefined): void }[] | undefined;
  const body = make("div", { class: "controls" });
  const summary = make("summary", {}, `${title} `, part && make("span", { class: "chip" }, part.type || "?"));
  const element = make("details", { class: keys.length > 2 ? "panel nested" : "panel" }, summary, body);
  element.dataset.keys = keys.join(".");
  const reset = make("button", { type: "button", class: "button small wide" }, t("card.editor.reset"));
  reset.onclick = () => editing.set(keys, undefined);

  const refresh = () => {
    if (!element.open) return;
    controls ??= group.params.map((param) => {
      const suggestions = keys.length === 0 && ["parent", "back"].includes(param.name) ? parents : undefined;
      const control = makeControl(param, [...keys, param.name], editing, suggestions);
      body.append(control.element);
      return { name: param.name, ...control };
    });
    if (part && !reset.isConnected) body.append(reset);
    reset.hidden = editing.get(keys) === undefined;
    for (const control of controls) control.refresh(inherited(group, control.name));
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

/** Gives a function that brings the form up to date with a preview, disturbing it as little as it can. */
export function makeForm(holder: HTMLElement, editing: Editing): (preview: Preview) => void {
  const heading = make("h2", {}, t("card.components"));
  let panels = new Map<string, Panel>();
  return (preview) => {
    if (!preview.settings && panels.size > 0) return; // such as while a parent's name is half typed
    const next = new Map<string, Panel>();
    const wanted: HTMLElement[] = [];
    for (const group of groupsOf(preview)) {
      const key = group.keys.join(".");
      const old = panels.get(key);
      const panel = old?.shape === shapeOf(group) ? old : makePanel(group, editing, preview.parents);
      if (panel !== old) panel.element.open = old?.element.open ?? (!group.part && wanted.length === 0);
      if (group.part && !wanted.includes(heading)) wanted.push(heading);
      wanted.push(panel.element);
      next.set(key, panel);
      panel.refresh(group);
    }
    panels = next;
    // Moving an element would take the focus from it.
    for (const child of [...holder.children]) if (!wanted.includes(child as HTMLElement)) child.remove();
    for (const [i, element] of wanted.entries()) {
      if (holder.children[i] !== element) holder.insertBefore(element, holder.children[i] ?? null);
    }
  };
}
