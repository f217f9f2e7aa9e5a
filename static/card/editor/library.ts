// The cards and the sets: listing them, and the actions that make, move or remove their files.
import { find, findAll, make } from "../../site/dom";
import { t, translated } from "../../site/strings";
import * as api from "./api";
import { remember, type Step } from "./history";
import { browser } from "./home";
import type { Change } from "./messages";
import { close, draft, listeners, open, showState } from "./session";

export let cards: api.ListedCard[] = [];
export let sets: api.ListedSet[] = [];

const picker = find<HTMLSelectElement>("[data-cards]");

export const titleOf = ({ title, path }: api.ListedSet) => translated(title) ?? path;
export const openCard = () => cards.find(({ path }) => path === draft?.path);
export const openSet = () => sets.find(({ path }) => path === openCard()?.set);

export function showChoice(): void {
  picker.value = draft?.path ?? "";
  picker.hidden = cards.length === 0;
  for (const element of findAll("[data-needs=card]")) element.hidden = !draft;
  for (const element of findAll("[data-needs=set]")) element.hidden = !openSet();
}

let listed = "";

export async function list(): Promise<void> {
  [cards, sets] = await Promise.all([api.json<api.ListedCard[]>("GET cards"), api.json<api.ListedSet[]>("GET sets")]);
  const latest = JSON.stringify([cards, sets]);
  if (latest !== listed) {
    picker.replaceChildren();
    for (const [path, members] of Map.groupBy(cards, (card) => card.set)) {
      const set = sets.find((set) => set.path === path);
      const options = members.map(({ id, path }) => new Option(id, path));
      picker.append(make("optgroup", { label: set ? titleOf(set) : t("card.templates") }, ...options));
    }
  }
  listed = latest;
  showChoice();
}

/** Lists the cards again, and opens the first one that is at, or under, the first of some paths to have any. */
export async function show(...paths: (string | undefined)[]): Promise<void> {
  await list();
  const within = (wanted?: string) => cards.find(({ path }) => path === wanted || path.startsWith(`${wanted}/`));
  const card = paths.map(within).find(Boolean) ?? cards[0];
  if (card) await open(card.path);
  else close();
}

function stepTo(changes: Change[], path: string | undefined): Step {
  return async () => {
    const from = draft?.path;
    const undo = (await browser?.restore(changes)) ?? [];
    await show(path);
    return stepTo(undo, from);
  };
}

/** Makes a call that changes files, which in a browser can be undone, and opens what it has made. */
export async function change(route: string, query: Record<string, string>, body?: Blob | string): Promise<void> {
  const set = openSet();
  const { path, undo } = await api.change(route, query, body);
  if (undo) remember(stepTo(undo, draft?.path));
  const sameCard = path && query.set && draft?.path.replace(query.set, path); // in a set that has been copied or moved
  await show(sameCard, path, set?.path);
  showState();
}

listeners.opened.push(showChoice);
