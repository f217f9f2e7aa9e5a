// The whole catalogue, for filtering. Its labels and tiles are made by the build, in filters.go.
import { findAll, make, pageURL } from "../site/dom";
import { dataFile, fetchItem } from "../site/fetch";

export type Catalogue = {
  file: string;
  cards: string[]; // the hashes of the tiles' shards
  perFile: number;
  offeredTags: number;
  labels: string[];
  ids: string[];
  entries: number[][]; // each one's labels, by number
  newest: number[]; // the entries that have a date, by number
  tagLabels: Record<string, string>;
  aliases: Record<string, string>; // the id that each former id has become
};

export const withCatalogue = dataFile<Catalogue>("filters");

/** The numbers of the entries that a visitor keeps, perhaps under their former ids. */
export function numbersOf(catalogue: Catalogue, ids: string[]): number[] {
  const aliases = new Map(Object.entries(catalogue.aliases));
  const numbers = ids.map((id) => catalogue.ids.indexOf(aliases.get(id) ?? id));
  return [...new Set(numbers)].filter((entry) => entry >= 0);
}

/** The tiles of some entries, given their numbers. */
export async function drawTiles(catalogue: Catalogue, entries: number[]): Promise<DocumentFragment> {
  const tiles = await Promise.all(entries.map((entry) => fetchItem<string>(catalogue, catalogue.cards, entry)));
  const template = make("template");
  template.innerHTML = tiles.join("");
  resolveAddresses(template.content);
  return template.content;
}

/** The tiles were drawn for the home page, so their addresses start there. */
function resolveAddresses(tiles: DocumentFragment): void {
  const eachAddress = /(?<=^|, *)[^\s,]+/g; // a srcset may list several
  for (const name of ["href", "src", "srcset"]) {
    for (const element of findAll(`[${name}]`, tiles)) {
      const addresses = element.getAttribute(name) ?? "";
      element.setAttribute(name, addresses.replace(eachAddress, pageURL));
    }
  }
}
