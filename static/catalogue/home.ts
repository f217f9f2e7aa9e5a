// The home page's rows of what the visitor keeps, and the addresses that open an entry.
import { delegate, find, findAll, pageURL } from "../site/dom";
import { remember } from "../site/storage";
import { drawTiles, numbersOf, withCatalogue } from "./data";
import { type Kept, kept } from "./kept";

const rowLength = 12;

function followHash(): void {
  const id = location.hash.match(/^#\/(?:games|tools)\/([a-z0-9-]+)\/?$/)?.[1];
  if (id) location.replace(pageURL(`catalogue/${id}/`));
}

async function fill(row: HTMLElement): Promise<void> {
  const list = row.dataset.kept as Kept;
  const ids = kept(list);
  document.documentElement.classList.toggle(`has-${list}`, ids.length > 0);
  if (ids.length === 0) return;
  const tiles = await withCatalogue((catalogue) => {
    const entries = numbersOf(catalogue, ids);
    return drawTiles(catalogue, entries.slice(0, rowLength));
  }).catch(() => undefined);
  if (!tiles) showNotice(row, "failed");
  else showNotice(row, tiles.childElementCount > 0 ? "" : "none");
  find("ul", row).replaceChildren(tiles ?? "");
}

function showNotice(row: HTMLElement, name: string): void {
  for (const notice of findAll("[data-notice]", row)) notice.hidden = notice.dataset.notice !== name;
}

const fillRows = () => findAll("[data-kept]").forEach(fill);

delegate("click", "[data-forget]", () => {
  remember("recent", []);
  fillRows();
});
addEventListener("hashchange", followHash);
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) fillRows();
});
followHash();
fillRows();
