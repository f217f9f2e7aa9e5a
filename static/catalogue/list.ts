// A list's filters. The address is their only state: controls change it, and the page follows it.
import { delegate, find, make, opensElsewhere } from "../site/dom";
import { counted } from "../site/strings";
import { countOptions, list, more, offerTags, scope, showControls } from "./controls";
import { type Catalogue, drawTiles, withCatalogue } from "./data";
import { filtersIn, newestFirst, select } from "./filter";
import { pager } from "./pager";

const results = find("[data-results]");
const total = find("[data-total]");
const unfiltered = [...results.children];
const pageSize = Number(list.dataset.pageSize);
const byDate = list.hasAttribute("data-newest");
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
    results.ariaBusy = "true";
    const show = await withCatalogue((catalogue) => prepare(catalogue, query)).catch(() => undefined);
    if (thisUpdate !== latestUpdate) return;
    results.ariaBusy = null;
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
  const ordered = byDate ? newestFirst(catalogue, chosen) : chosen;
  const onPage = ordered.slice((page - 1) * pageSize, page * pageSize);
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
