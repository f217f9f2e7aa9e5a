// What every page does.
import { enableCopyButtons } from "./copy";
import { delegate, findAll } from "./dom";
import { showMissingInItsLanguage } from "./missing";
import { enableSearch } from "./search/box";
import { recall, remember } from "./storage";

function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  remember("theme", dataset.theme);
}

/** The theme may have been changed on another page, while this one waited behind Back or in another tab. */
function restoreTheme(): void {
  const theme = recall("theme");
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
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

/** The other language opens with the same filters, and at the same place unless that is a heading, whose id is its words. */
function carryPlace(link: HTMLAnchorElement): void {
  link.search = location.search;
  link.hash = document.querySelector(":is(.prose *, h1):target") ? "" : location.hash;
}

delegate("click", "[data-theme-toggle]", toggleTheme);
for (const type of ["pointerdown", "focusin", "click"]) delegate(type, "a.language", carryPlace);
for (const type of ["pageshow", "storage"]) addEventListener(type, restoreTheme);
showMissingInItsLanguage();
dropFailedThumbnails();
enableSearch();
enableCopyButtons();
