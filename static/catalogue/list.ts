// A list's filters. The address is their only state: controls change it, and the page follows it.
import { delegate, find, findAll, make, opensElsewhere } from "../site/dom";
import { counted, t } from "../site/strings";
import { type Catalogue, drawTiles, withCatalogue } from "./data";
import { countValues, filtersIn, select } from "./filter";

const list = find(".list");
const results = find("[data-results]");
const total = find("[data-total]");
const more = list.querySelector<HTMLElement>("[data-more]");
const unfiltered = [...results.children];
const pageSize = Number(list.dataset.pageSize);
const { kind = "", tag: ownTag = "" } = list.dataset;
const scope = [...filtersIn(`kind=${kind}&tag=${ownTag}`)];
let latestUpdate = 0;

function go(query: URLSearchParams | string): Promise<void> {
  const url = new URL(location.pathname, location.href);
  url.search = String(query);
  history.pushState(null, "", url);
  return update();
}

/** Loads nothing until the page has to differ from what was published. */
async function update(redraw = latestUpdate > 0): Promise<void> {
  const query = filtersIn(location.search);
  showControls(query);
  if (redraw || query.size > 0) {
    latestUpdate++;
    const thisUpdate = latestUpdate;
    const show = await withCatalogue((catalogue) => prepare(catalogue, query)).catch(() => undefined);
    if (thisUpdate !== latestUpdate) return;
    find("[role=alert]", list).hidden = show !== undefined;
    show?.();
  }
  document.documentElement.classList.remove("has-query");
}

/** Loads all that a query needs, and gives the function that shows it at one stroke. */
async function prepare(catalogue: Catalogue, query: URLSearchParams): Promise<() => void> {
  const chosen = select(catalogue, [...scope, ...query]);
  const shown = query.size > 0 ? await drawPage(catalogue, query, chosen) : unfiltered;
  return () => {
    results.replaceChildren(...shown);
    total.textContent = counted("list.total", chosen.length);
    find(".empty", list).hidden = chosen.length > 0;
    countOptions(catalogue, query);
    offerTags(catalogue, query, chosen);
    showControls(query);
  };
}

/** The tiles on the page that the address names, and the pager. */
async function drawPage(catalogue: Catalogue, query: URLSearchParams, chosen: number[]): Promise<Element[]> {
  const pages = Math.ceil(chosen.length / pageSize);
  const page = pageInAddress(pages);
  const onPage = chosen.slice((page - 1) * pageSize, page * pageSize);
  const tiles = await drawTiles(catalogue, onPage);
  const grid = make("ul", { class: "grid dense" }, tiles);
  return pages > 1 ? [grid, pager(query, page, pages)] : [grid];
}

/** A page that does not exist gives the nearest that does. */
function pageInAddress(pages: number): number {
  const asked = Number(new URLSearchParams(location.search).get("page")) || 1;
  const page = Math.min(Math.floor(asked), pages);
  return Math.max(page, 1);
}

function pager(query: URLSearchParams, page: number, pages: number): HTMLElement {
  const link = (rel: string, to: number, key: string) =>
    make("a", { class: "button", rel, href: `?${query}&page=${to}`, "data-turn": true }, t(key));
  return make(
    "nav",
    { class: "pager", "aria-label": t("pager.label") },
    page > 1 && link("prev", page - 1, "pager.previous"),
    make("span", {}, t("pager.page", page, pages)),
    page < pages && link("next", page + 1, "pager.next"),
  );
}

/** An option's count is what choosing it would give. */
function countOptions(catalogue: Catalogue, query: URLSearchParams): void {
  for (const { name, options } of findAll<HTMLSelectElement>("select", list)) {
    const others = [...query].filter(([other]) => other !== name);
    const chosen = select(catalogue, [...scope, ...others]);
    const counts = countValues(catalogue, chosen, name);
    for (const option of options) {
      const count = counts.get(option.value) ?? 0;
      option.text = option.text.replace(/\(\d+\)$/, `(${count})`);
    }
  }
}

/** The whole list's tags, the commonest first, as the build orders them. */
function tagsInOrder(catalogue: Catalogue): string[] {
  const counts = countValues(catalogue, select(catalogue, scope), "tag");
  const commonestFirst = (a: string, b: string) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0);
  return [...counts.keys()].sort().sort(commonestFirst);
}

/** Tags keep the order that they have in the whole list, so that few move under the pointer. */
function offerTags(catalogue: Catalogue, query: URLSearchParams, chosen: number[]): void {
  const counts = countValues(catalogue, chosen, "tag");
  const picked = [...query.getAll("tag"), ...query.getAll("not")];
  const all = [...new Set([...tagsInOrder(catalogue), ...picked])];
  const useful = all.filter((tag) => tag !== ownTag && counts.has(tag) && !picked.includes(tag));
  const expanded = more?.ariaExpanded === "true";
  const offered = expanded ? useful : useful.slice(0, catalogue.offeredTags);
  if (more) more.hidden = !expanded && offered.length === useful.length;
  const shown = new Set([...picked, ...offered]);
  const tags = all.filter((tag) => shown.has(tag));
  replaceTagChips(tags.map((tag) => tagChip(tag, counts.get(tag) ?? 0)));
}

/** The focus passes to the new button that does what the focused one did. */
function replaceTagChips(chips: HTMLElement[]): void {
  const focused = document.activeElement as HTMLButtonElement | null;
  for (const chip of findAll(".tag", list)) chip.remove();
  list.querySelector(".filters .chips")?.prepend(...chips);
  const successor = toggles().find(({ name, value }) => name === focused?.name && value === focused.value);
  successor?.focus();
}

function tagChip(value: string, entries: number): HTMLElement {
  return make(
    "li",
    { class: "tag" },
    make("button", { type: "button", name: "tag", value }, `${value} `, make("small", {}, String(entries))),
    make("button", { type: "button", name: "not", value, "data-icon": "without", title: t("list.without", value) }),
  );
}

function toggles(): HTMLButtonElement[] {
  return findAll(".filters button[name]");
}

function showControls(query: URLSearchParams): void {
  for (const menu of findAll<HTMLSelectElement>("select", list)) menu.value = query.get(menu.name) ?? "";
  for (const button of toggles()) button.ariaPressed = String(query.has(button.name, button.value));
  find(".list-bar [data-clear]").hidden = query.size === 0;
  const carried = new URLSearchParams([...scope, ...query].filter(([name]) => name !== "kind"));
  for (const link of findAll<HTMLAnchorElement>(".kinds a")) link.search = String(carried);
}

delegate<HTMLSelectElement>("change", ".filters select", ({ name, value }) => {
  const query = filtersIn(location.search);
  if (value) query.set(name, value);
  else query.delete(name);
  go(query);
});
delegate<HTMLButtonElement>("click", ".filters button[name]", (button) => {
  const { name, value } = button;
  const query = filtersIn(location.search);
  const wanted = !query.has(name, value);
  const rivals = button.closest(".tag") ? ["tag", "not"] : [name];
  for (const rival of rivals) query.delete(rival, value);
  if (wanted) query.append(name, value);
  go(query);
});
delegate<HTMLAnchorElement>("click", "[data-turn], [data-clear]", async (link, event) => {
  if (opensElsewhere(event)) return;
  event.preventDefault();
  await go(link.search);
  total.focus();
});
delegate("click", "[data-more], [data-unfold]", (button) => {
  button.ariaExpanded = String(button.ariaExpanded !== "true");
  if (button === more) update(true);
});
addEventListener("popstate", () => update());
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) update();
});
update();
