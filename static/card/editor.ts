// The card editor: choosing, previewing and saving a card. It exists only under site serve.
import { delegate, find, findAll, make } from "../site/dom";
import { t } from "../site/strings";
import * as api from "./api";
import type { Editing } from "./control";
import { Draft, fileText } from "./draft";
import { makeForm } from "./form";

const preconditionFailed = 412;
const layerGap = 10; // between a new component's z and the highest so far

const cardPicker = find<HTMLSelectElement>("[data-cards]");
const source = find<HTMLTextAreaElement>("textarea[data-view]");
const picture = find<HTMLImageElement>("[data-preview]");
const componentForm = find<HTMLFormElement>("[data-add]");
const failure = find("[data-failure]");
const status = find("[data-status]");

let cards: api.ListedCard[] = [];
let draft = new Draft("", "", "");
let updateForm: (preview: api.Preview) => void;
let latestPreview: api.Preview | undefined;

/** Runs one of the user's actions, and shows why it failed if it does. */
async function attempt<T>(action: () => Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof api.Refusal)) throw error;
    showFailure(error.message);
    return undefined;
  }
}

function showFailure(message: string, canReopen = false): void {
  find("p", failure).textContent = message;
  find("[data-reopen]").hidden = !canReopen;
  failure.hidden = false;
}

function clearFailure(): void {
  failure.hidden = true;
}

function problemRow({ file, line, severity, message }: api.Problem): HTMLElement {
  const place = file === draft.path ? t("card.editor.line", line) : `${file}:${line}`;
  const tone = severity === "error" ? "bad" : "warn";
  return make("li", { class: `notice ${tone}`, tabindex: 0 }, make("b", {}, place), ` ${message}`);
}

function showPreview(preview: api.Preview): void {
  latestPreview = preview;
  if (preview.image) picture.src = `data:image/png;base64,${preview.image}`;
  picture.hidden = picture.src === "";
  picture.classList.toggle("stale", !preview.image);
  find("[data-problems]").replaceChildren(...preview.problems.map(problemRow));
  const typeMenu = find<HTMLSelectElement>("select", componentForm);
  if (typeMenu.length === 0) {
    for (const { name } of preview.types ?? []) typeMenu.append(new Option(name));
  }
  find("[data-view=form]").inert = draft.root === undefined;
  updateForm(preview);
}

let drawing = false;
let outdated = false;

/** One preview is under way at a time, and the next one takes in all that was typed meanwhile. */
async function redraw(): Promise<void> {
  outdated = true;
  if (drawing) return;
  drawing = true;
  while (outdated) {
    outdated = false;
    const { path, text } = draft;
    const preview = await attempt(() => api.preview(path, text));
    if (preview && path === draft.path) showPreview(preview);
  }
  drawing = false;
}

function edited(): void {
  if (source.value !== draft.text) source.value = draft.text;
  status.textContent = draft.changed ? t("card.editor.unsaved") : "";
  redraw();
}

const editing: Editing = {
  get: (keys) => draft.get(keys),
  set(keys, value) {
    draft.set(keys, value);
    edited();
  },
  async upload(file) {
    const added = await attempt(() => api.addAsset(draft.path, file));
    return added?.src;
  },
};

const mayLeave = () => !draft.changed || confirm(t("card.editor.discard"));

async function listCards(): Promise<void> {
  cards = await api.listCards();
  cardPicker.replaceChildren();
  for (const [set, members] of Map.groupBy(cards, (card) => card.set)) {
    const options = members.map(({ id, path }) => new Option(id, path));
    cardPicker.append(make("optgroup", { label: set || t("card.templates") }, ...options));
  }
  cardPicker.value = draft.path;
}

async function open(path: string): Promise<void> {
  const { text, version } = await api.openFile(path);
  draft = new Draft(path, text, version);
  updateForm = makeForm(find("[data-form]"), editing);
  cardPicker.value = path;
  history.replaceState(null, "", `?${new URLSearchParams({ path })}`);
  find(".editor").hidden = false;
  clearFailure();
  if (!draft.root) showView("json");
  edited();
}

async function save(): Promise<void> {
  const saving = draft;
  const { path, text, version } = saving;
  try {
    const savedVersion = await api.saveFile(path, text, version);
    saving.markSaved(text, savedVersion);
    clearFailure();
    status.textContent = t(draft.changed ? "card.editor.unsaved" : "card.editor.saved");
  } catch (error) {
    if (!(error instanceof api.Refusal) || error.status !== preconditionFailed) throw error;
    showFailure(t("card.editor.conflict"), true);
  }
}

/** Gives "" if the user cancels. */
function ask(question: string): Promise<string> {
  const dialog = find<HTMLDialogElement>("dialog.panel");
  const answer = find<HTMLInputElement>("input", dialog);
  find("#question").textContent = question;
  answer.value = "";
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? answer.value.trim() : "");
  });
}

/** A set keeps the names set.json and card.json for other things. */
function fileNameFor(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const stem = words.join("-");
  return ["", "set", "card"].includes(stem) ? "new-card.json" : `${stem}.json`;
}

/** The open card's parent, unless that is named from the card's own place. */
function parentForNewCard(): string {
  const parent = latestPreview?.settings?.find(({ name }) => name === "parent")?.value;
  return typeof parent === "string" && !parent.startsWith(".") ? parent : "board/card";
}

async function addCard(): Promise<void> {
  if (!mayLeave()) return;
  const title = await ask(t("card.editor.new.question"));
  if (!title) return;
  const current = cards.find(({ path }) => path === draft.path);
  const set = current?.set || cards[0]?.set || "cards/my-set";
  const path = `${set}/${fileNameFor(title)}`;
  const card = { parent: parentForNewCard(), fields: { title } };
  await api.saveFile(path, fileText(card));
  await listCards();
  await open(path);
}

async function saveAsTemplate(): Promise<void> {
  const wanted = await ask(t("card.editor.template.question"));
  if (!wanted) return;
  const { name } = await api.saveTemplate(draft.path, draft.text, wanted);
  await listCards();
  clearFailure();
  status.textContent = t("card.editor.template.done", name);
}

function addComponent(event: SubmitEvent): void {
  event.preventDefault();
  const form = new FormData(componentForm);
  const id = String(form.get("name")).trim();
  const outermost = (latestPreview?.parts ?? []).filter(({ path }) => path.length === 2);
  if (outermost.some(({ path }) => path[1]?.toLowerCase() === id.toLowerCase())) {
    showFailure(t("card.editor.add.taken", id));
    return;
  }
  const layers = outermost.map(({ values }) => Number(values.z) || 0);
  const z = Math.max(0, ...layers) + layerGap;
  clearFailure();
  editing.set(["components", id], { type: String(form.get("type")), x: 100, y: 100, width: 300, height: 100, z });
  componentForm.reset();
}

function showView(name: string | undefined): void {
  for (const button of findAll("[data-show]")) button.ariaPressed = String(button.dataset.show === name);
  for (const pane of findAll("[data-view]")) pane.hidden = pane.dataset.view !== name;
}

source.oninput = () => {
  draft.text = source.value;
  edited();
};
cardPicker.onchange = () => {
  if (mayLeave()) attempt(() => open(cardPicker.value));
  else cardPicker.value = draft.path;
};
componentForm.onsubmit = addComponent;
delegate("click", "[data-show]", ({ dataset }) => showView(dataset.show));
delegate("click", "[data-save]", () => attempt(save));
delegate("click", "[data-new]", () => attempt(addCard));
delegate("click", "[data-template]", () => attempt(saveAsTemplate));
delegate("click", "[data-reopen]", () => {
  if (mayLeave()) attempt(() => open(draft.path));
});
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  attempt(save);
});
// A template or a picture may have been changed in another program.
addEventListener("focus", () => {
  if (draft.path) redraw();
});
for (const type of ["beforeunload", "playsite:reload"]) {
  addEventListener(type, (event) => {
    if (draft.changed) event.preventDefault();
  });
}

attempt(async () => {
  await listCards();
  const path = new URLSearchParams(location.search).get("path") ?? cards[0]?.path;
  if (path) await open(path);
});
