// An entry's page.
import { find } from "../site/dom";
import { recall, remember } from "../site/storage";
import { keep, kept } from "./kept";
import { enablePlayer, entryID } from "./player";

function enableFavourite(button: HTMLElement): void {
  button.ariaPressed = String(kept("favourites").includes(entryID));
  button.addEventListener("click", () => {
    const wanted = button.ariaPressed !== "true";
    button.ariaPressed = String(wanted);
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
  input.value = String(stored().name ?? "");
  input.addEventListener("input", () => {
    const player = { ...stored(), name: input.value.trim() || undefined };
    const empty = Object.values(player).every((value) => value === undefined);
    remember("player", empty ? undefined : player, noPrefix);
  });
}

enablePlayer();
enableFavourite(find("[data-favourite]"));
const name = document.querySelector<HTMLInputElement>("[data-name]");
if (name) enableName(name);
