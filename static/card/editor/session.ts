// The open card: its text, its preview, and keeping it and its file in step.
import { find } from "../../site/dom";
import { t } from "../../site/strings";
import * as api from "./api";
import { Draft } from "./draft";
import { forget, remember, type Step } from "./history";
import { browser, Refusal } from "./home";
import { act, isBusy, quietly, settled, showFailure } from "./turns";

export let draft: Draft | undefined;
export let latest: api.Preview | undefined;

/** What the rest of the page hears of. */
export const listeners = {
  opened: [] as (() => void)[],
  /** `isCurrent` is false if more has been typed since, which the form must not overwrite. */
  previewed: [] as ((preview: api.Preview, isCurrent: boolean) => void)[],
};

const source = find<HTMLTextAreaElement>("textarea[data-view]");
let savedOnce = false;

function statusOf({ changed }: Draft): string {
  if (changed || browser?.kept === false) return t("card.editor.unsaved");
  if (browser) return t("card.editor.kept");
  return savedOnce ? t("card.editor.saved") : "";
}

export function showState(): void {
  find("[data-unkept]").hidden = browser?.kept !== false;
  find("[data-conflict]").hidden = !draft?.conflict;
  if (!draft) return;
  find("[data-status]").textContent = statusOf(draft);
  find("[data-conflict] p").textContent = draft.conflict ? t(`card.editor.conflict.${draft.conflict}`) : "";
  find("[data-take-theirs]").hidden = draft.conflict === "gone";
}

let drawing = false;
let outdated = false;

/** One preview is under way at a time, and the next one takes in all that was typed meanwhile. */
export async function redraw(): Promise<void> {
  outdated = true;
  if (drawing) return;
  drawing = true;
  while (outdated && draft) {
    outdated = false;
    const drawn = draft;
    const preview = await api.preview(drawn.path, drawn.text).catch(showFailure);
    if (!preview || drawn !== draft) continue;
    latest = preview;
    const isCurrent = !outdated && pending.length === 0;
    for (const listener of listeners.previewed) listener(preview, isCurrent);
    if (outdated || pending.length > 0) await settled();
  }
  drawing = false;
}

/** Shows the draft's new text and, in a browser, saves it. */
async function follow(edited: Draft): Promise<void> {
  if (typed === undefined && source.value !== edited.text) source.value = edited.text;
  redraw();
  if (browser && !edited.conflict) await save();
  showState();
}

function stepTo(path: string, text: string): Step {
  return async () => {
    const opened = draft?.path === path ? draft : await open(path);
    const back = stepTo(path, opened.text);
    opened.text = text;
    await follow(opened);
    return back;
  };
}

/** Changes the open card's text in a way that can be undone. It is for an action that has its turn. */
export async function setText(text: string, place?: string): Promise<void> {
  if (!draft) return;
  if (text !== draft.text) remember(stepTo(draft.path, draft.text), place);
  draft.text = text;
  await follow(draft);
}

export async function applyEdits(edits: api.Edit[]): Promise<void> {
  if (!draft || edits.length === 0) return;
  const text = await api.text("POST edit", { path: draft.path }, JSON.stringify({ text: draft.text, edits }));
  const removes = edits.some(({ value }) => value === undefined);
  await setText(text, removes ? "" : edits.at(-1)?.keys.join("."));
}

const pending: api.Edit[] = [];

/** Edits that come faster than the engine can make them are made together. */
export function edit(...edits: api.Edit[]): void {
  pending.push(...edits);
  act(() => applyEdits(pending.splice(0)));
}

let typed: string | undefined; // in the JSON view, and not yet in the draft

source.oninput = () => {
  typed = source.value;
  act(async () => {
    const text = typed;
    typed = undefined;
    if (text !== undefined) await setText(text, "source");
  });
};

/** Stores a file beside the open card, and has the card name it under some keys. */
export function upload(file: File, keys: string[]): void {
  act(async () => {
    if (!draft) return;
    const { src } = await api.json<{ src: string }>("POST asset", { path: draft.path, name: file.name }, file);
    await applyEdits([{ keys, value: src }]);
  });
}

export const hasUnsavedWork = () => draft?.changed === true || browser?.kept === false || isBusy();

export const mayLeave = () => !draft?.changed || confirm(t("card.editor.discard"));

function announce(opened: Draft | undefined): void {
  draft = opened;
  latest = undefined;
  savedOnce = false;
  const query = opened ? `?${new URLSearchParams({ path: opened.path })}` : location.pathname;
  history.replaceState(null, "", query);
  if (!browser) forget(); // what was not saved has been given up
  for (const listener of listeners.opened) listener();
  showState();
}

export async function open(path: string): Promise<Draft> {
  const file = await api.openFile(path);
  if (!file) throw new Refusal(t("card.editor.missing", path));
  const opened = new Draft(path, file.text, file.version);
  announce(opened);
  await follow(opened);
  return opened;
}

export const close = () => announce(undefined);

export async function save(): Promise<void> {
  if (!draft) return;
  const needless = !draft.changed && !draft.conflict;
  if (needless || (await draft.save())) savedOnce = true;
  else await compare();
  showState();
}

/** Looks at the file. A card that has not been touched follows it. */
async function compare(): Promise<void> {
  if (!draft) return;
  const { conflict, version } = draft;
  const file = await api.openFile(draft.path);
  if (!file) {
    draft.conflict = "gone";
  } else if (file.version === draft.version || file.text === draft.text) {
    draft.agree(file.text, file.version);
  } else if (draft.changed || pending.length > 0 || typed !== undefined) {
    draft.conflict = "changed";
  } else {
    draft.text = file.text;
    draft.agree(file.text, file.version);
    forget(); // or undoing would take back the other's work
    await follow(draft);
  }
  if (draft.conflict !== conflict || draft.version !== version) showState(); // or other news in the status would be cut short
}

let watching = false;

export async function watch(): Promise<void> {
  if (watching) return;
  watching = true;
  await quietly(compare);
  watching = false;
}

/** Ends a conflict by saving the draft over whatever is there. */
export async function keepMine(): Promise<void> {
  if (!draft) return;
  const file = await api.openFile(draft.path);
  draft.version = file?.version ?? "*";
  await save();
}

/** Ends a conflict by taking the file's text. Undo brings the draft's back. */
export async function takeTheirs(): Promise<void> {
  const file = draft && (await api.openFile(draft.path));
  if (!file) return compare();
  draft?.agree(file.text, file.version);
  await setText(file.text);
}
