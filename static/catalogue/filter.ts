// Which entries a query selects. A query is labels such as players=2, and not=<tag> for a tag to leave out.
import { type Catalogue, numbersOf } from "./data";
import { kept } from "./kept";

const filters = ["kind", "tag", "not", "players", "type", "controls", "bots", "favourite"];

/** The parts of an address's query that are filters. */
export function filtersIn(search: string): URLSearchParams {
  const parameters = [...new URLSearchParams(search)];
  return new URLSearchParams(parameters.filter(([name, value]) => value && filters.includes(name)));
}

/** Gives the test that an entry must pass for one filter. */
function matcher(catalogue: Catalogue, name: string, value: string): (entry: number) => boolean {
  if (name === "favourite") {
    const favourites = new Set(numbersOf(catalogue, kept("favourites")));
    return (entry) => favourites.has(entry);
  }
  const wanted = name !== "not";
  const label = catalogue.labels.indexOf(wanted ? `${name}=${value}` : `tag=${value}`);
  return (entry) => catalogue.entries[entry]?.includes(label) === wanted;
}

/** The numbers of the entries that meet every filter. */
export function select(catalogue: Catalogue, query: [string, string][]): number[] {
  let chosen = [...catalogue.entries.keys()];
  for (const [name, value] of query) chosen = chosen.filter(matcher(catalogue, name, value));
  return chosen;
}

/** Puts the dated ones first. The rest stay in order of name. */
export function newestFirst(catalogue: Catalogue, chosen: number[]): number[] {
  const isChosen = new Set(chosen);
  const dated = catalogue.newest.filter((entry) => isChosen.has(entry));
  return [...new Set([...dated, ...chosen])];
}

/** How many of some entries have each value of a filter. */
export function countValues({ labels, entries }: Catalogue, chosen: number[], name: string): Map<string, number> {
  const prefix = `${name}=`;
  const counts = new Map<string, number>();
  for (const number of chosen.flatMap((entry) => entries[entry] ?? [])) {
    const label = labels[number];
    if (!label?.startsWith(prefix)) continue;
    const value = label.slice(prefix.length);
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return counts;
}
