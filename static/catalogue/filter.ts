// Which entries a query selects. A query is labels such as players=2, and not=<tag> for a tag to leave out.
import type { Catalogue } from "./data";
import { kept } from "./kept";

const filters = ["kind", "tag", "not", "players", "type", "controls", "bots", "favourite"];

/** The parts of an address's query that are filters. */
export function filtersIn(search: string): URLSearchParams {
  return new URLSearchParams(
    [...new URLSearchParams(search)].filter(([name, value]) => value && filters.includes(name)),
  );
}

/** The numbers of the entries that meet every filter. */
export function select({ labels, ids, entries }: Catalogue, query: [string, string][]): number[] {
  let chosen = [...entries.keys()];
  for (const [name, value] of query) {
    if (name === "favourite") {
      const favourites = new Set(kept("favourites"));
      chosen = chosen.filter((entry) => favourites.has(ids[entry] ?? ""));
    } else {
      const label = labels.indexOf(`${name === "not" ? "tag" : name}=${value}`);
      chosen = chosen.filter((entry) => entries[entry]?.includes(label) === (name !== "not"));
    }
  }
  return chosen;
}

/** How many of some entries have each value of a filter. */
export function count({ labels, entries }: Catalogue, chosen: number[], name: string): Map<string, number> {
  const counts = labels.map(() => 0);
  for (const entry of chosen) {
    for (const label of entries[entry] ?? []) counts[label] = (counts[label] ?? 0) + 1;
  }
  const values = labels.map((label, i) => [label.slice(name.length + 1), counts[i] ?? 0] as const);
  return new Map(values.filter(([, total], i) => total > 0 && labels[i]?.startsWith(`${name}=`)));
}
