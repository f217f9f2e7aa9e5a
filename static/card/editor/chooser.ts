// The page that starts a card: its template, from pictures, its title and its set.
import { find, make } from "../../site/dom";
import { t } from "../../site/strings";
import * as api from "./api";
import { browser } from "./home";
import { change, openCard, openSet, sets, titleOf } from "./library";
import { draft, latest, listeners, mayLeave } from "./session";
import { act, quietly } from "./turns";

const form = find<HTMLFormElement>("[data-chooser]");
const setMenu = find<HTMLSelectElement>("[name=set]", form);
const tiles = find("[data-templates]", form);
let pictures: string[] = []; // their addresses, to be given back

function makeTile(name: string): HTMLElement {
  const radio = make("input", { type: "radio", name: "parent", value: name, required: true });
  const breakable = name.split(/(?<=\/)/).flatMap((part) => [make("wbr"), part]);
  const label = name ? make("code", {}, ...breakable) : t("card.editor.new.blank");
  return make("label", { class: "panel" }, make("img", { alt: "", hidden: true }), make("span", {}, radio, label));
}

/** They come one by one, so that starting a card never waits for all of them. */
async function drawTiles(set: string, drawn: HTMLElement[]): Promise<void> {
  for (const address of pictures) URL.revokeObjectURL(address);
  pictures = [];
  for (const tile of drawn) {
    await quietly(async () => {
      if (!tile.checkVisibility()) return;
      const parent = find<HTMLInputElement>("input", tile).value;
      const sample = await api.blob("GET sample", { set, parent, title: t("card.editor.new.sample") });
      const image = find<HTMLImageElement>("img", tile);
      image.src = URL.createObjectURL(sample);
      image.hidden = false;
      pictures.push(image.src);
    });
  }
}

/** A set may have templates of its own. */
async function offerTemplates(wanted: unknown): Promise<void> {
  const set = setMenu.value;
  find("[data-new-set]", form).hidden = set !== "";
  const names = await api.json<string[]>("GET templates", { set });
  const offered = [...new Set([...names, ""])].map(makeTile);
  tiles.replaceChildren(...offered);
  const radios = offered.map((tile) => find<HTMLInputElement>("input", tile));
  const chosen = radios.find(({ value }) => value === wanted) ?? radios[0];
  if (chosen) chosen.checked = true;
  drawTiles(set, offered);
}

/** The open template, or else the open card's. */
function openTemplate(): unknown {
  const card = openCard();
  if (card?.set === "") return card.id;
  return latest?.settings?.find(({ name }) => name === "parent")?.value;
}

function showChooser(shown: boolean): void {
  form.hidden = !shown;
  find(".editor").hidden = shown;
  find("[data-loading]").hidden = true;
}

export async function choose(): Promise<void> {
  const roomy = sets.filter(({ full }) => !full);
  setMenu.replaceChildren(...roomy.map((set) => new Option(titleOf(set), set.path)));
  setMenu.append(new Option(t("card.editor.new.set.new"), ""));
  form.reset();
  setMenu.selectedIndex = Math.max(roomy.indexOf(openSet() as api.ListedSet), 0);
  find("[data-cancel]", form).hidden = !draft;
  showChooser(true);
  await offerTemplates(openTemplate());
}

function answers(): Record<string, string> {
  const entries = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  return Object.fromEntries(entries);
}

setMenu.onchange = () => act(() => offerTemplates(answers().parent));
find("[data-cancel]", form).onclick = () => {
  showChooser(false);
  find("[data-new]").focus();
};
form.onsubmit = (event) => {
  event.preventDefault();
  const { title, newSet, ...place } = answers();
  act(async () => {
    if (form.hidden || !mayLeave()) return; // a second click finds the card made
    const names = {
      title: title?.trim() || t("card.editor.new.sample"),
      newSet: newSet || t("card.editor.new.set.name"),
    };
    await change("POST card", { ...place, ...names });
    find("[data-show=form]").focus();
    if (browser) navigator.storage?.persist?.(); // so that the browser does not clear the cards when it is short of room
  });
};

listeners.opened.push(() => {
  if (draft) showChooser(false);
  else act(choose);
});
