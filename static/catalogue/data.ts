// The whole catalogue, for filtering. Its labels and cards are made by the build, in filters.go.
import { findAll, make, pageURL } from "../site/dom";
import { dataFile, fetchText } from "../site/fetch";

export type Catalogue = {
  file: string;
  cards: string[];
  perFile: number;
  offeredTags: number;
  labels: string[];
  ids: string[];
  entries: number[][];
};

export const withCatalogue = dataFile<Catalogue>("filters");

/** The cards of some entries, given their numbers. */
export async function drawCards({ file, cards, perFile }: Catalogue, entries: number[]): Promise<DocumentFragment> {
  const drawn = entries.map(async (entry) => {
    const shard: string[] = JSON.parse(await fetchText(file.replace("*", cards[Math.floor(entry / perFile)] ?? "")));
    return shard[entry % perFile];
  });
  const template = make("template");
  template.innerHTML = (await Promise.all(drawn)).join("");
  // The cards were drawn for the home page.
  for (const name of ["href", "src", "srcset"]) {
    for (const element of findAll(`[${name}]`, template.content)) {
      element.setAttribute(name, element.getAttribute(name)?.replace(/(?<=^|, *)[^\s,]+/g, pageURL) ?? "");
    }
  }
  return template.content;
}
