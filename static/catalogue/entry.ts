// An entry's page.
import { delegate, find, make, opensElsewhere } from "../site/dom";
import { recall, remember } from "../site/storage";
import { keep, kept } from "./kept";
import { enableViewer } from "./viewer";

const entryID = location.pathname.split("/").at(-2) ?? "";

/** What is stored may change on another page, while this one waits behind Back or in another tab. */
function showAndKeepFresh(show: () => void): void {
  show();
  for (const type of ["pageshow", "storage"]) addEventListener(type, show);
}

function enableFavourite(button: HTMLElement): void {
  const formerIDs = button.dataset.aliases?.trim().split(" ") ?? [];
  showAndKeepFresh(() => {
    const isKept = kept("favourites").some((id) => id === entryID || formerIDs.includes(id));
    button.ariaPressed = String(isKept);
  });
  button.addEventListener("click", () => {
    const wanted = button.ariaPressed !== "true";
    button.ariaPressed = String(wanted);
    for (const id of formerIDs) keep("favourites", id, false);
    keep("favourites", entryID, wanted);
  });
}

/** Games look for the name under a key without our prefix, and may keep more beside it. */
function enableName(input: HTMLInputElement): void {
  const noPrefix = "";
  const stored = (): { name?: unknown } => {
    const player = recall("player", noPrefix);
    return typeof player === "object" ? { ...player } : {};
  };
  showAndKeepFresh(() => {
    const name = String(stored().name ?? "");
    if (name !== input.value.trim()) input.value = name;
  });
  input.addEventListener("input", () => {
    const player = { ...stored(), name: input.value.trim() || undefined };
    const empty = Object.values(player).every((value) => value === undefined);
    remember("player", empty ? undefined : player, noPrefix);
  });
}

/** Nothing is asked of a video's site until this. */
function embedTrailer(link: HTMLElement, event: Event): void {
  if (opensElsewhere(event)) return;
  event.preventDefault();
  const { embed, title } = link.dataset;
  const allow = "autoplay; fullscreen; picture-in-picture; encrypted-media";
  const frame = make("iframe", { class: "trailer", src: embed, title, allow });
  link.replaceWith(frame);
  frame.focus();
}

// The player's module looks for its elements as it starts, and an entry that is only downloaded has none.
if (document.querySelector(".player")) import("./player").then(({ enablePlayer }) => enablePlayer());
enableFavourite(find("[data-favourite]"));
delegate("click", "[data-embed]", embedTrailer);
const name = document.querySelector<HTMLInputElement>("[data-name]");
if (name) enableName(name);
const viewer = document.querySelector<HTMLDialogElement>(".viewer");
if (viewer) enableViewer(viewer);
