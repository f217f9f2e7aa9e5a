// What the menus do.
import { find, offerFile } from "../../site/dom";
import { t } from "../../site/strings";
import * as api from "./api";
import type { Draft } from "./draft";
import { change, list, openCard, openSet, titleOf } from "./library";
import { latest, mayLeave } from "./session";

/** Gives "" if the user cancels. */
function ask(question: string, suggestion = ""): Promise<string> {
  const dialog = find<HTMLDialogElement>("dialog[data-question]");
  const answer = find<HTMLInputElement>("input", dialog);
  find("#question").textContent = question;
  answer.value = suggestion;
  dialog.returnValue = "";
  dialog.showModal();
  answer.select();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? answer.value.trim() : "");
  });
}

function tell(news: string): void {
  find("[data-status]").textContent = news;
}

async function download(name: string, making: Promise<Blob>): Promise<void> {
  const before = find("[data-status]").textContent;
  tell(t("card.editor.working"));
  try {
    offerFile(name, await making);
  } finally {
    tell(before);
  }
}

const lastName = (path: string) => path.split("/").at(-1) ?? path;
const paper = () => find<HTMLSelectElement>("[name=paper]").value;

async function saveAsTemplate({ path, text }: Draft): Promise<void> {
  const wanted = await ask(t("card.editor.template.question"));
  if (!wanted) return;
  type Saved = { name: string; overruled: string[] };
  const { name, overruled } = await api.json<Saved>("POST template", { path, name: wanted }, text);
  await list();
  tell(t("card.editor.template.done", name));
  const notice = find("[data-overruled]");
  notice.textContent = t("card.editor.template.overruled", overruled.join(", "));
  notice.hidden = overruled.length === 0;
}

async function retitleCard(route: string, { path, text }: Draft): Promise<void> {
  const title = await ask(t("card.editor.card.question"), latest?.title);
  if (title) await change(route, { path, title }, text);
}

async function retitleSet(route: string): Promise<void> {
  const set = openSet();
  const title = set && mayLeave() && (await ask(t("card.editor.set.question"), titleOf(set)));
  if (set && title) await change(route, { set: set.path, title });
}

async function remove(route: string, query: Record<string, string>): Promise<void> {
  await change(route, query);
  tell(t("card.editor.removed"));
}

/** A set is read from its files, so the open card must be in its own. */
async function downloadSet(route: string, extension: string, { changed }: Draft): Promise<void> {
  const set = openCard()?.set ?? "";
  if (changed && !confirm(t("card.editor.download.unsaved"))) return;
  await download(`${lastName(set)}.${extension}`, api.blob(route, { set, paper: paper() }));
}

export function downloadCard({ path, text }: Draft, format: string): Promise<void> {
  const name = openCard()?.id ?? "card";
  return download(`${lastName(name)}.${format}`, api.blob("POST render", { path, format, paper: paper() }, text));
}

export async function importZip(file: File): Promise<void> {
  if (mayLeave()) await change("POST archive", { name: file.name }, file);
}

/** By the name that a button has in data-command. */
export const commands: Record<string, (draft: Draft) => Promise<void>> = {
  template: saveAsTemplate,
  "copy-card": (draft) => retitleCard("POST copy", draft),
  "rename-card": (draft) => retitleCard("POST rename", draft),
  "remove-card": ({ path }) => remove("DELETE card", { path }),
  "copy-set": () => retitleSet("POST copy-set"),
  "rename-set": () => retitleSet("POST move-set"),
  "remove-set": () => remove("DELETE set", { set: openCard()?.set ?? "" }),
  "print-set": (draft) => downloadSet("GET print", "pdf", draft),
  "export-set": (draft) => downloadSet("GET archive", "zip", draft),
};
