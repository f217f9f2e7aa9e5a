// The entries that a visitor keeps, as ids, the latest first.
import { recall, remember } from "../site/storage";

export type Kept = "favourites" | "recent";

const maxRecent = 12;

export function kept(list: Kept): string[] {
  const ids = recall(list);
  return Array.isArray(ids) ? ids.filter((id) => typeof id === "string") : [];
}

export function keep(list: Kept, id: string, wanted: boolean): void {
  const ids = kept(list).filter((other) => other !== id);
  if (wanted) ids.unshift(id);
  remember(list, list === "recent" ? ids.slice(0, maxRecent) : ids);
}
