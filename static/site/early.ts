// Runs inline before the first paint, so that the page never flashes in the wrong theme or shifts when scripts start.
import { recall } from "./storage";

const root = document.documentElement;
root.classList.add("js");
const theme = recall("theme");
if (theme === "light" || theme === "dark") root.dataset.theme = theme;
if (location.search) root.classList.add("has-query");
for (const key of ["recent", "favourites"]) {
  if ((recall(key) as unknown[] | undefined)?.length) root.classList.add(`has-${key}`);
}
