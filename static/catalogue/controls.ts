// Makes a list's controls show a query.
import { find, findAll, make } from "../site/dom";
import { t } from "../site/strings";
import type { Catalogue } from "./data";
import { countValues, filtersIn, select } from "./filter";

export const list = find(".list");
export const more = list.querySelector<HTMLElement>("[data-more]");

const { kind = "", tag: ownTag = "" } = list.dataset;

/** The filters that make this list what it is. */
export const scope = [...filtersIn(`kind=${kind}&tag=${ownTag}`)];

const isTag = (name: string) => name === "tag" || name === "not";
const menus = () => findAll<HTMLSelectElement>("select", list);
const toggles = () => findAll<HTMLButtonElement>(".filters button[name]");

export function showControls(query: URLSearchParams): void {
  for (const menu of menus()) showChoice(menu, query.get(menu.name) ?? "");
  showStrays(query);
  for (const button of toggles()) button.ariaPressed = String(query.has(button.name, button.value));
  find(".list-bar [data-clear]").hidden = query.size === 0;
  showCount(query.size);
  for (const link of findAll<HTMLAnchorElement>(".order a")) link.search = String(query);
  for (const link of findAll<HTMLAnchorElement>(".kinds a")) link.search = String(carriedBy(link, query));
}

function showChoice(menu: HTMLSelectElement, value: string): void {
  const offered = [...menu.options].some((option) => option.value === value);
  menu.value = offered ? value : "";
}

/** Folded, the filters' button says how many are on. */
function showCount(count: number): void {
  const unfold = list.querySelector("[data-unfold]");
  unfold?.querySelector(".count")?.remove();
  if (count > 0) unfold?.append(make("span", { class: "count" }, ` ${count}`));
}

/** An address may hold a filter for which this list has no control. It gets a button that turns it off. */
function showStrays(query: URLSearchParams): void {
  for (const button of findAll<HTMLButtonElement>(".stray", list)) {
    if (!query.has(button.name, button.value)) button.remove();
  }
  for (const [name, value] of query) {
    const shown = [...menus(), ...toggles()].some((control) => control.name === name && control.value === value);
    if (shown || isTag(name)) continue;
    const label = t(name === "bots" ? "filter.bots" : `${name}.${value}`);
    const button = make("button", { type: "button", class: "button stray", name, value, "data-icon": "close" }, label);
    list.querySelector(".filters .cluster")?.append(button);
  }
}

/** Another kind's list is given only the filters that it has controls for. */
function carriedBy(link: HTMLElement, query: URLSearchParams): URLSearchParams {
  const offered = new URLSearchParams(link.dataset.offers);
  const isCarried = ([name, value]: [string, string]) =>
    isTag(name) || name === "favourite" || offered.has(name, value);
  return new URLSearchParams([...scope, ...query].filter(isCarried));
}

/** An option's count is what choosing it would give. */
export function countOptions(catalogue: Catalogue, query: URLSearchParams): void {
  for (const { name, options } of menus()) {
    const others = [...query].filter(([other]) => other !== name);
    const chosen = select(catalogue, [...scope, ...others]);
    const counts = countValues(catalogue, chosen, name);
    for (const option of options) {
      const count = counts.get(option.value) ?? 0;
      option.text = option.text.replace(/\(\d+\)$/, `(${count})`);
    }
  }
}

/** The tags that narrow the whole list, the commonest first, as the build orders them. */
function tagsInOrder(catalogue: Catalogue): string[] {
  const all = select(catalogue, scope);
  const counts = countValues(catalogue, all, "tag");
  const narrowing = [...counts.keys()].filter((tag) => counts.get(tag) !== all.length);
  const commonestFirst = (a: string, b: string) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0);
  return narrowing.sort().sort(commonestFirst);
}

/** Tags keep the order that they have in the whole list, so that few move under the pointer. */
export function offerTags(catalogue: Catalogue, query: URLSearchParams, chosen: number[]): void {
  const counts = countValues(catalogue, chosen, "tag");
  const picked = [...query.getAll("tag"), ...query.getAll("not")];
  const all = [...new Set([...tagsInOrder(catalogue), ...picked])];
  const useful = all.filter((tag) => counts.has(tag) && !picked.includes(tag));
  const expanded = more?.ariaExpanded === "true";
  const offered = expanded ? useful : useful.slice(0, catalogue.offeredTags);
  if (more) more.hidden = !expanded && offered.length === useful.length;
  const shown = new Set([...picked, ...offered]);
  const labels = new Map(Object.entries(catalogue.tagLabels));
  const tags = all.filter((tag) => shown.has(tag));
  replaceTagChips(tags.map((tag) => tagChip(tag, labels.get(tag) ?? tag, counts.get(tag) ?? 0)));
}

/** The focus passes to the new button that does what the focused one did. */
function replaceTagChips(chips: HTMLElement[]): void {
  const focused = document.activeElement as HTMLButtonElement | null;
  for (const chip of findAll(".tag", list)) chip.remove();
  list.querySelector(".filters .chips")?.prepend(...chips);
  const successor = toggles().find(({ name, value }) => name === focused?.name && value === focused.value);
  successor?.focus();
}

function tagChip(value: string, label: string, entries: number): HTMLElement {
  return make(
    "li",
    { class: "tag" },
    make("button", { type: "button", name: "tag", value }, `${label} `, make("small", {}, String(entries))),
    make("button", { type: "button", name: "not", value, "data-icon": "without", title: t("list.without", label) }),
  );
}
