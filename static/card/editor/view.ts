// Showing a preview: the picture, the problems, and the form or the JSON beside them.
import { delegate, find, findAll, make } from "../../site/dom";
import { t } from "../../site/strings";
import type { Preview, Problem } from "./api";
import { showWindows } from "./art";
import { makeForm } from "./form";
import { reword } from "./glossary";
import { draft, latest, listeners } from "./session";

const canvas = find<HTMLCanvasElement>("[data-preview]");
const source = find<HTMLTextAreaElement>("textarea[data-view]");
let updateForm: (preview: Preview) => void;

function showView(name: string | undefined): void {
  for (const button of findAll("[data-show]")) button.ariaPressed = String(button.dataset.show === name);
  for (const pane of findAll("[data-view]")) pane.hidden = pane.dataset.view !== name;
}

export function goToLine(line: number): void {
  showView("json");
  const lines = source.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  source.focus();
  source.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  const lineHeight = Number.parseFloat(getComputedStyle(source).lineHeight);
  source.scrollTop = line * lineHeight - source.clientHeight / 2;
}

function problemRow({ file, line, severity, message }: Problem): HTMLElement {
  const place = file === draft?.path ? t("card.editor.line", line) : `${file}:${line}`;
  const link = make("button", { type: "button", "data-file": file, "data-line": line }, make("b", {}, place));
  link.append(` ${reword(message)}`);
  return make("li", { class: severity === "error" ? "notice bad" : "notice warn" }, link);
}

/** The list is left alone while it says the same, so that it is not read out again, nor the focus lost. */
function showProblems(problems: Problem[]): void {
  const list = find("[data-problems]");
  const rows = problems.map(problemRow);
  if (rows.map((row) => row.textContent).join("") !== list.textContent) list.replaceChildren(...rows);
}

function showPicture(picture: ImageBitmap | undefined): void {
  canvas.classList.toggle("stale", !picture);
  if (!picture) return;
  canvas.width = picture.width;
  canvas.height = picture.height;
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  find(".editor-card").style.setProperty("--shape", String(picture.width / picture.height));
  find(".editor-card").hidden = false;
  picture.close();
}

function showTypes({ types }: Preview): void {
  const menu = find<HTMLSelectElement>("[data-add] select");
  if (menu.length === 0) menu.append(...(types ?? []).map(({ name }) => new Option(name)));
}

let isFirst = true;

listeners.opened.push(() => {
  updateForm = makeForm(find("[data-form]"));
  find("[data-add] select").replaceChildren();
  find("[data-problems]").replaceChildren();
  find(".editor-card").hidden = true;
  isFirst = true;
});

listeners.previewed.push((preview, isCurrent) => {
  showPicture(preview.picture);
  showWindows(preview);
  showProblems(preview.problems);
  showTypes(preview);
  const isBroken = preview.own === null;
  find("[data-broken]").hidden = !isBroken;
  find("[data-editable]").hidden = isBroken;
  if (isBroken && isFirst) showView("json");
  isFirst = false;
  if (isCurrent) updateForm(preview);
});

delegate("click", "[data-show]", ({ dataset }) => showView(dataset.show));
delegate("click", "[data-broken] button", () => goToLine(latest?.problems[0]?.line ?? 1));
