// What every page does.
import { enableCopyButtons } from "./copy";
import { delegate, findAll } from "./dom";
import { enableSearch } from "./search/box";
import { remember } from "./storage";

function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  remember("theme", dataset.theme);
}

/** A thumbnail that fails is removed, which uncovers its emoji. */
function dropFailedThumbnails(): void {
  for (const image of findAll<HTMLImageElement>(".thumb img")) {
    if (image.complete && image.currentSrc && !image.naturalWidth) image.remove();
  }
  const drop = ({ target }: Event) => {
    if (target instanceof Element && target.matches(".thumb img")) target.remove();
  };
  document.addEventListener("error", drop, true);
}

/** The other language opens with the same filters, at the same place. */
function carryPlace(link: HTMLAnchorElement): void {
  link.search = location.search;
  link.hash = location.hash;
}

delegate("click", "[data-theme-toggle]", toggleTheme);
for (const type of ["pointerdown", "focusin", "click"]) delegate(type, "a.language", carryPlace);
dropFailedThumbnails();
enableSearch();
enableCopyButtons();
