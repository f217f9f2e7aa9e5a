// A theme's page: filters, zoom, and the previews that need a script.
import { delegate, find, findAll, make } from "../site/dom";
import { counted, t } from "../site/strings";
import { playSheet } from "./sheet";

const filters = new Map([
  ["missing", '[data-required]:is([data-status="missing"], [data-status="invalid"])'],
  ["warnings", '[data-status="warning"], [data-status="invalid"]'],
  ["required", "[data-required]"],
]);

function applyFilter(name: string): void {
  const list = find("[data-checklist]");
  const selector = filters.get(name);
  const rows = findAll("[data-status]", list);
  for (const row of rows) row.hidden = selector !== undefined && !row.matches(selector);
  for (const part of findAll("[data-part]", list)) part.hidden = !part.querySelector("[data-status]:not([hidden])");
  for (const button of findAll("[data-filter]")) {
    button.ariaPressed = String(button.dataset.filter === (selector ? name : ""));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  find('[role="status"]', list).textContent = selector ? counted("slot.js.shown", shown) : "";
}

function chooseFilter({ dataset: { filter = "" } }: HTMLElement): void {
  const address = new URL(location.href);
  if (filter) address.searchParams.set("show", filter);
  else address.searchParams.delete("show");
  history.replaceState(null, "", address);
  applyFilter(filter);
}

function enableZoom(): void {
  const dialog = find<HTMLDialogElement>("dialog.zoom");
  delegate("click", "[data-zoom]", (link, event) => {
    if (event instanceof MouseEvent && (event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    const { alt } = find<HTMLImageElement>("img", link);
    find("strong", dialog).textContent = alt;
    find(".stage", dialog).replaceChildren(make("img", { src: link.getAttribute("href") ?? "", alt }));
    dialog.showModal();
  });
  delegate("click", "[data-actual-size]", (button) => {
    button.ariaPressed = String(dialog.classList.toggle("actual"));
  });
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
}

let fonts = 0;

async function showFont(sample: HTMLElement): Promise<void> {
  const face = new FontFace(`sample-${fonts++}`, `url("${sample.dataset.font}")`);
  try {
    document.fonts.add(await face.load());
    sample.style.fontFamily = face.family;
  } catch {
    sample.replaceWith(make("p", { class: "notice bad" }, t("slot.js.font.failed")));
  }
}

/** Fonts, sheets and videos are heavy, so each is fetched when it comes into view. */
function whenSeen(selector: string, show: (element: HTMLElement) => void): void {
  const observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      show(target as HTMLElement);
    }
  });
  for (const element of findAll(selector)) observer.observe(element);
}

function playAlone({ target }: Event): void {
  for (const player of findAll<HTMLMediaElement>("audio, video")) if (player !== target) player.pause();
}

delegate("click", "[data-filter]", chooseFilter);
delegate("click", "[data-print]", () => print());
document.addEventListener("play", playAlone, true);
applyFilter(new URLSearchParams(location.search).get("show") ?? "");
enableZoom();
whenSeen("video", (video) => video.setAttribute("preload", "metadata"));
whenSeen("[data-font]", showFont);
whenSeen("[data-sheet]", playSheet);
