// The builder's page: one blueprint, which the form edits and the address holds.
import { find, findAll, make, offerFile } from "../site/dom";
import { counted, t } from "../site/strings";
import { keepInAddress } from "./address";
import { check, type Finding, unfinished } from "./check";
import { newBlueprint } from "./edit";
import { Form } from "./form";
import { rules } from "./game";
import { colour, type Members, parse, write } from "./json";
import { type Origin, Saver } from "./save";
import { statBlock } from "./stats";

const tones = { error: "bad", warning: "warn" } as const;
const fileName = find<HTMLInputElement>("#name");
const failure = find("#import-failure");
const form = new Form(find("#form"), refresh);
let blueprint: Members = newBlueprint();
let origin: Origin | undefined;

const saveForm = document.querySelector<HTMLElement>("#save");
const saver = saveForm && new Saver(saveForm, { text: fileText, origin: () => origin, saved });

function fileText(): string {
  return `${write(blueprint, "")}\n`;
}

function fileStem(): string {
  return withoutExtension(fileName.value.trim() || fileName.placeholder);
}

/** A save may reload the page, so the history keeps what was saved, and the address is written at once. */
function saved(version: Origin, text: string): void {
  origin = version;
  history.replaceState({ saved: text }, "", fragment());
  refresh();
}

function fragment(): string {
  const params = new URLSearchParams({ json: write(blueprint) });
  if (fileName.value) params.set("name", fileName.value);
  if (origin) {
    params.set("path", origin.path);
    params.set("version", origin.version);
  }
  return `#${params}`;
}

function refresh(): void {
  const findings = check(blueprint);
  form.mark(findings);
  showVerdict(findings);
  find("#problems").replaceChildren(...findings.map(problemItem));
  find("#stats").replaceChildren(...statBlock(blueprint));
  showJson();
  updateAddresses();
  const isUnfinished = findings.some((finding) => finding.code === unfinished);
  for (const button of findAll<HTMLButtonElement>("[data-export]")) button.disabled = isUnfinished;
  saver?.refresh(fileStem(), history.state?.saved === fileText());
}

function showJson(): void {
  const code = document.createDocumentFragment();
  for (const [piece, tone] of colour(fileText())) code.append(tone ? make("span", { class: tone }, piece) : piece);
  find("#json").replaceChildren(code);
}

function updateAddresses(): void {
  const hash = fragment();
  find("#share").dataset.copy = new URL(hash, location.href).href;
  for (const translation of findAll<HTMLAnchorElement>("a[hreflang]")) translation.hash = hash;
  keepInAddress(hash);
}

function showVerdict(findings: Finding[]): void {
  const chips: HTMLElement[] = [];
  const faults = findings.filter((finding) => !rules.unchecked.includes(finding.code));
  for (const severity of ["error", "warning"] as const) {
    const count = faults.filter((finding) => finding.severity === severity).length;
    const text = counted(`blueprint.verdict.${severity}`, count);
    if (count > 0) chips.push(make("span", { class: `chip ${tones[severity]}` }, text));
  }
  if (faults.length < findings.length)
    chips.push(make("span", { class: "chip warn" }, t("blueprint.verdict.unchecked")));
  if (chips.length === 0) chips.push(make("span", { class: "chip good" }, t("blueprint.verdict.valid")));
  // A screen reader would repeat an unchanged verdict at every key.
  const verdict = find("#verdict");
  if (verdict.textContent !== chips.map((chip) => chip.textContent).join("")) verdict.replaceChildren(...chips);
}

function problemItem({ severity, code, message }: Finding): HTMLElement {
  const heading = make("strong", {}, t(`blueprint.severity.${severity}`));
  return make("li", { class: `notice ${tones[severity]}`, "data-code": code }, heading, " ", make("span", {}, message));
}

function refuse(reason: string): false {
  failure.textContent = t("blueprint.form.import.failed", reason);
  failure.hidden = false;
  return false;
}

function refuseAsTooLarge(): false {
  return refuse(t("blueprint.form.import.size", rules.limits.size / 1024));
}

/** Shows a blueprint's text, or else says why not and leaves the form as it is. */
function load(text: string, title: string, from?: Origin): boolean {
  if (new Blob([text]).size > rules.limits.size) return refuseAsTooLarge();
  try {
    const value = parse(text.trim(), rules.limits.depth);
    if (!(value instanceof Map)) return refuse(check(value)[0]?.message ?? "");
    blueprint = value;
  } catch (error) {
    return refuse((error as Error).message);
  }
  fileName.value = title;
  failure.hidden = true;
  origin = from;
  saver?.reset();
  form.show(blueprint, write(blueprint) === write(newBlueprint()));
  return true;
}

/** Loads as a new step of the history, so that Back undoes it. */
function replace(text: string, title = ""): void {
  const before = fragment();
  if (!load(text, title)) return;
  history.replaceState(history.state, "", before);
  history.pushState(null, "", fragment());
}

function loadAddress(): boolean {
  const shared = new URLSearchParams(location.hash.slice(1));
  const [path, version] = [shared.get("path"), shared.get("version")];
  const from = path && version ? { path, version } : undefined;
  return shared.has("json") && load(shared.get("json") ?? "", shared.get("name") ?? "", from);
}

/** A link within the page, such as "Skip to content", takes the blueprint's place in the address, and must give it back. */
function followAddress(): void {
  if (!loadAddress()) history.replaceState(history.state, "", fragment());
}

function withoutExtension(name: string): string {
  return name.replace(/\.json$/i, "");
}

function importFile(file: File): void {
  const reader = new FileReader(); // unlike file.text(), it follows a UTF-16 byte-order mark
  reader.addEventListener("error", () => refuse(reader.error?.message ?? ""));
  reader.addEventListener("load", () => {
    const text = String(reader.result);
    if (text.includes("\uFFFD")) refuse(t("blueprint.form.import.encoding"));
    else replace(text, withoutExtension(file.name));
  });
  if (file.size > rules.limits.size) refuseAsTooLarge();
  else reader.readAsText(file);
}

function download(): void {
  offerFile(`${fileStem()}.json`, new Blob([fileText()], { type: "application/json" }));
}

const picker = find<HTMLInputElement>("#import-file");
picker.addEventListener("change", () => {
  for (const file of picker.files ?? []) importFile(file);
  picker.value = "";
});
find("#import-action").addEventListener("click", () => replace(find<HTMLTextAreaElement>("#import-text").value));
find("#reset").addEventListener("click", () => replace(write(newBlueprint())));
find("#download").addEventListener("click", download);
find("#form").addEventListener("submit", (event) => event.preventDefault());
fileName.addEventListener("input", refresh);
addEventListener("hashchange", followAddress);
if (!loadAddress()) form.show(blueprint, true);
