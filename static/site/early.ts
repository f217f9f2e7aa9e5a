// Runs inline before the first paint, so that the page never flashes in the wrong theme or shifts when scripts start.
import { recall } from "./storage";

const root = document.documentElement;
root.classList.add("js");
const theme = recall("theme");
if (theme === "light" || theme === "dark") root.dataset.theme = theme;
if (location.search) root.classList.add("has-query");
for (const list of ["recent", "favourites"]) {
  const ids = recall(list);
  if (Array.isArray(ids) && ids.length > 0) root.classList.add(`has-${list}`);
}
