// A list's filters. The address is their only state: controls change it, and the page follows it.
import { delegate, find, findAll, make } from "../site/dom";
import { counted, t } from "../site/strings";
import { type Catalogue, drawCards, withCatalogue } from "./data";
import { count, filtersIn, select } from "./filter";

const list = find(".list");
const results = find("[data-results]");
const total = find("[data-total]");
const more = list.querySelector<HTMLElement>("[data-more]");
const unfiltered = [...results.children];
const pageSize = Number(list.dataset.pageSize);
const { kind = "", tag: ownTag = "" } = list.dataset;
const scope = [...filtersIn(`kind=${kind}&tag=${ownTag}`)];
let turns = 0;

function go(query: URLSearchParams | string): Promise<void> {
  const url = new URL(location.pathname, location.href);
  url.search = String(query);
  history.pushState(null, "", url);
  return update();
}

/** Loads nothing until the page has to differ from what was published. */
async function update(needed = turns > 0): Promise<void> {
  const query = filtersIn(location.search);
  showControls(query);
  if (needed || query.size > 0) {
    const turn = ++turns;
    const show = await withCatalogue((catalogue) => prepare(catalogue, query)).catch(() => undefined);
    if (turn !== turns) return;
    find("[role=alert]", list).hidden = show !== undefined;
    show?.();
  }
  document.documentElement.classList.remove("has-query");
}

/** Loads all that a query needs, and gives the function that shows it at one stroke. */
async function prepare(catalogue: Catalogue, query: URLSearchParams): Promise<() => void> {
  const chosen = select(catalogue, [...scope, ...query]);
  let shown = unfiltered;
  if (query.size > 0) {
    const pages = Math.ceil(chosen.length / pageSize);
    const page = Math.max(
      Math.min(Math.floor(Number(new URLSearchParams(location.search).get("page"))) || 1, pages),
      1,
    );
    const cards = await drawCards(catalogue, chosen.slice((page - 1) * pageSize, page * pageSize));
    shown = [make("ul", { class: "grid dense" }, cards), ...(pages > 1 ? [pager(query, page, pages)] : [])];
  }
  return () => {
    results.replaceChildren(...shown);
    total.textContent = counted("list.total", chosen.length);
    find(".empty", list).hidden = chosen.length > 0;
    countOptions(catalogue, query);
    offerTags(catalogue, query, chosen);
    showControls(query);
  };
}

function pager(query: URLSearchParams, page: number, pages: number): HTMLElement {
  const link = (rel: string, to: number, key: string) =>
    to >= 1 &&
    to <= pages &&
    make("a", { class: "button", rel, href: `?${query}&page=${to}`, "data-turn": true }, t(key));
  return make(
    "nav",
    { class: "pager", "aria-label": t("pager.label") },
    link("prev", page - 1, "pager.previous"),
    make("span", {}, t("pager.page", page, pages)),
    link("next", page + 1, "pager.next"),
  );
}

/** An option's count is what choosing it would give. */
function countOptions(catalogue: Catalogue, query: URLSearchParams): void {
  for (const { name, options } of findAll<HTMLSelectElement>("select", list)) {
    const others = [...query].filter(([other]) => other !== name);
    const counts = count(catalogue, select(catalogue, [...scope, ...others]), name);
    for (const option of options) option.text = option.text.replace(/\(\d+\)$/, `(${counts.get(option.value) ?? 0})`);
  }
}

/** Tags keep the order that they have in the whole list, so that few move under the pointer. */
function offerTags(catalogue: Catalogue, query: URLSearchParams, chosen: number[]): void {
  const chips = list.querySelector(".filters .chips");
  const counts = count(catalogue, chosen, "tag");
  const inList = [...count(catalogue, select(catalogue, scope), "tag")].sort(
    ([a, m], [b, n]) => n - m || (a < b ? -1 : 1),
  );
  const picked = [...query.getAll("tag"), ...query.getAll("not")];
  let room = more?.ariaExpanded === "true" ? Infinity : catalogue.offeredTags;
  const tags = [...new Set([...inList.map(([tag]) => tag), ...picked])].filter(
    (tag) => picked.includes(tag) || (tag !== ownTag && counts.has(tag) && room-- > 0),
  );
  if (more) more.hidden = room >= 0 && room < Infinity;
  const focused = document.activeElement as HTMLButtonElement | null;
  for (const chip of findAll(".tag", list)) chip.remove();
  chips?.prepend(...tags.map((tag) => tagChip(tag, counts.get(tag) ?? 0)));
  toggles()
    .find(({ name, value }) => name === focused?.name && value === focused.value)
    ?.focus();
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

delegate("change", ".filters select", (element) => {
  const { name, value } = element as HTMLSelectElement;
  const query = filtersIn(location.search);
  query.set(name, value);
  go(filtersIn(String(query)));
});
delegate("click", ".filters button[name]", (element) => {
  const { name, value } = element as HTMLButtonElement;
  const query = filtersIn(location.search);
  const wanted = !query.has(name, value);
  for (const rival of element.closest(".tag") ? ["tag", "not"] : [name]) query.delete(rival, value);
  if (wanted) query.append(name, value);
  go(query);
});
delegate("click", "[data-turn], [data-clear]", async (link, event) => {
  const { ctrlKey, metaKey, shiftKey } = event as MouseEvent;
  if (ctrlKey || metaKey || shiftKey) return;
  event.preventDefault();
  await go((link as HTMLAnchorElement).search);
  total.focus();
});
delegate("click", "[data-more], [data-unfold]", (button) => {
  button.ariaExpanded = String(button.ariaExpanded !== "true");
  if (button === more) update(true);
});
addEventListener("popstate", () => update());
addEventListener("pageshow", ({ persisted }) => persisted && update());
update();
