// The card editor. It is the same under site serve and on a published site: editor/home.ts knows which.
import { delegate, find, findAll } from "../site/dom";
import * as api from "./editor/api";
import { addArt } from "./editor/art";
import { choose } from "./editor/chooser";
import { commands, downloadCard, importZip } from "./editor/commands";
import type { Draft } from "./editor/draft";
import { redo, undo } from "./editor/history";
import { browser } from "./editor/home";
import { cards, list, show, showChoice } from "./editor/library";
import * as session from "./editor/session";
import { act, quietly } from "./editor/turns";
import { goToLine } from "./editor/view";

const watchEvery = 1500; // in milliseconds

/** Acts on the card that is open when its turn comes. */
function withCard(action: (draft: Draft) => unknown): void {
  act(() => {
    find("[data-overruled]").hidden = true;
    return session.draft && action(session.draft);
  });
}

/** Gives false if the user would rather stay. */
async function switchTo(path: string): Promise<boolean> {
  try {
    if (!session.mayLeave()) return false;
    await session.open(path);
    return true;
  } finally {
    showChoice();
  }
}

const picker = find<HTMLSelectElement>("[data-cards]");
picker.onchange = () => {
  const path = picker.value;
  act(() => switchTo(path));
};

const componentForm = find<HTMLFormElement>("[data-add]");
componentForm.onsubmit = (event) => {
  event.preventDefault();
  const answers = new FormData(componentForm);
  const component = { id: String(answers.get("name")), type: String(answers.get("type")) };
  withCard(async ({ path, text }) => {
    await session.setText(await api.text("POST component", { path, ...component }, text));
    componentForm.reset();
  });
};

delegate("click", "[data-new]", () => act(() => list().then(choose)));
delegate("click", "[data-save]", () => act(session.save));
delegate("click", "[data-undo]", () => act(undo));
delegate("click", "[data-redo]", () => act(redo));
delegate("click", "[data-keep-mine]", () => act(() => session.keepMine().then(list)));
delegate("click", "[data-take-theirs]", () => act(session.takeTheirs));
delegate("click", "[data-command]", ({ dataset }) => withCard((draft) => commands[dataset.command ?? ""]?.(draft)));
delegate("click", "[data-format]", ({ dataset }) => withCard((draft) => downloadCard(draft, dataset.format ?? "")));
delegate("click", "[data-line]", ({ dataset: { file = "", line } }) => {
  withCard(async ({ path }) => {
    const canOpen = cards.some((card) => card.path === file);
    if (file === path || (canOpen && (await switchTo(file)))) goToLine(Number(line));
  });
});

// A menu closes once it has been used, or left.
const openMenus = () => findAll<HTMLDetailsElement>(".editor-menu[open]");

function closeMenu(menu: HTMLDetailsElement): void {
  if (menu.contains(document.activeElement)) find("summary", menu).focus();
  menu.open = false;
}

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  for (const menu of openMenus()) {
    if (!menu.contains(target) || target.closest("button")) closeMenu(menu);
  }
});

function takeFile(file: File): void {
  if (browser && file.name.toLowerCase().endsWith(".zip")) act(() => importZip(file));
  else if (session.draft) addArt(file);
}

delegate("click", "[data-import]", () => find("[data-zip]").click());
delegate<HTMLInputElement>("change", "[data-zip]", (chooser) => {
  const [file] = chooser.files ?? [];
  if (file) act(() => importZip(file));
  chooser.value = "";
});
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  takeFile(file);
});
addEventListener("paste", (event) => {
  const [file] = event.clipboardData?.files ?? [];
  // Word processors and spreadsheets copy a picture of their text along with it.
  const isWords = event.clipboardData?.types.includes("text/plain") && event.clipboardData.types.includes("text/html");
  if (!file || isWords) return;
  event.preventDefault();
  takeFile(file);
});

function shortcut({ key, ctrlKey, metaKey, altKey, shiftKey, target }: KeyboardEvent): (() => unknown) | undefined {
  const isAside = target instanceof Element && target.closest("dialog, [data-chooser], [data-add]");
  if (!(ctrlKey || metaKey) || altKey || isAside) return undefined;
  const actions: Record<string, () => unknown> = { s: session.save, z: shiftKey ? redo : undo, y: redo };
  return actions[key.toLowerCase()];
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape") openMenus().forEach(closeMenu);
  const action = shortcut(event);
  if (!action) return;
  event.preventDefault();
  act(action);
});

// Another program or another tab may have changed the card, its template or its art.
addEventListener("focus", () => {
  quietly(list);
  session.watch().then(session.redraw);
});
setInterval(() => {
  if (!document.hidden && session.draft?.conflict !== "gone") session.watch();
}, watchEvery);

for (const type of ["beforeunload", "playsite:reload"]) {
  addEventListener(type, (event) => {
    if (session.hasUnsavedWork()) event.preventDefault();
  });
}

act(async () => {
  try {
    await browser?.ready;
    await show(new URLSearchParams(location.search).get("path") ?? undefined);
  } finally {
    find("[data-loading]").hidden = true;
  }
  // Only now, so that the engine is not fetched twice at once. Without it, all works but being offline.
  if (browser) navigator.serviceWorker?.register("offline.js").catch(() => {});
});
