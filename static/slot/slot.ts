// A theme's page: filters, zoom, and the previews that need a script.
import { delegate, find, findAll, make, opensElsewhere } from "../site/dom";
import { makeRowFilter, queryInAddress } from "../site/rows";
import { counted, t } from "../site/strings";
import { enableMockup } from "./mockup";
import { playSheet } from "./sheet";
import { enableUploads } from "./upload";

const checklist = find("[data-checklist]");

/** The rows that each filter keeps. Any other name keeps them all. */
const selectors = new Map([
  ["missing", '[data-required][data-status="missing"]'],
  ["warnings", '[data-status="warning"], [data-status="invalid"]'],
  ["required", "[data-required]"],
]);

function matcher(name: string): (row: HTMLElement) => boolean {
  const selector = selectors.get(name) ?? "*";
  return (row) => row.matches(selector);
}

function report(shown: number, name: string): void {
  const active = selectors.has(name) ? name : "";
  for (const part of findAll("[data-part]", checklist)) {
    part.hidden = !part.querySelector("[data-status]:not([hidden])");
  }
  for (const button of findAll("[data-filter]")) button.ariaPressed = String(button.dataset.filter === active);
  find('[role="status"]', checklist).textContent = active ? counted("slot.js.shown", shown) : "";
}

function enableFilters(): void {
  const parameter = "show";
  const filter = makeRowFilter({ rows: findAll("[data-status]", checklist), matcher, report, parameter });
  delegate("click", "[data-filter]", (button) => filter(button.dataset.filter ?? ""));
  delegate<HTMLAnchorElement>("click", 'a[href^="#"]', (link) => {
    const target = document.getElementById(link.hash.slice(1));
    if (target?.hidden) filter(""); // or the link would lead nowhere
  });
  filter(queryInAddress(parameter));
}

/** Under site serve every saved file reloads the page. */
function keepSectionsOpen(): void {
  for (const section of findAll<HTMLDetailsElement>("details[id]", checklist)) {
    const key = `playsite:open:${location.pathname}#${section.id}`;
    try {
      section.open = sessionStorage.getItem(key) === "true";
    } catch {
      return; // this browser keeps nothing
    }
    section.addEventListener("toggle", () => sessionStorage.setItem(key, String(section.open)));
  }
}

function enableZoom(): void {
  const dialog = find<HTMLDialogElement>("dialog.zoom");
  delegate("click", "[data-zoom]", (link, event) => {
    if (opensElsewhere(event)) return;
    event.preventDefault();
    const { alt } = find<HTMLImageElement>("img", link);
    find("strong", dialog).textContent = alt;
    const picture = make("img", { src: link.getAttribute("href") ?? "", alt });
    find(".stage", dialog).replaceChildren(picture);
    dialog.showModal();
  });
  delegate("click", "[data-actual-size]", (button) => {
    const actual = dialog.classList.toggle("actual");
    button.ariaPressed = String(actual);
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog) dialog.close();
  });
}

let fontsShown = 0;

async function showFont(sample: HTMLElement): Promise<void> {
  fontsShown++;
  const face = new FontFace(`sample-${fontsShown}`, `url("${sample.dataset.font}")`);
  try {
    await face.load();
    document.fonts.add(face);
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
  for (const player of findAll<HTMLMediaElement>("audio, video")) {
    if (player !== target) player.pause();
  }
}

delegate("click", "[data-print]", () => print());
document.addEventListener("play", playAlone, true);
for (const mockup of findAll("[data-mockup]")) enableMockup(mockup, mockup.dataset.mockup ?? "");
enableFilters();
keepSectionsOpen();
enableZoom();
if (checklist.dataset.uploads) enableUploads(checklist.dataset.uploads);
whenSeen("video", (video) => video.setAttribute("preload", "metadata"));
whenSeen("[data-font]", showFont);
whenSeen("[data-sheet]", playSheet);
