// The builder's page: one blueprint, which the form edits and the address holds.
import { find, findAll, make } from "../site/dom";
import { counted, t } from "../site/strings";
import { check, type Finding } from "./check";
import { newBlueprint } from "./edit";
import { Form } from "./form";
import { rules } from "./game";
import { colour, type Members, parse, write } from "./json";
import { statBlock } from "./stats";

const tones = { error: "bad", warning: "warn" } as const;
const fileName = find<HTMLInputElement>("#name");
const failure = find("#import-failure");
const form = new Form(find("#form"), refresh);
let blueprint: Members = newBlueprint();
let addressTimer: number | undefined;

function fragment(): string {
  const params = new URLSearchParams({ json: write(blueprint) });
  if (fileName.value) params.set("name", fileName.value);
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
}

function showJson(): void {
  const text = `${write(blueprint, "")}\n`;
  const code = document.createDocumentFragment();
  for (const [piece, tone] of colour(text)) code.append(tone ? make("span", { class: tone }, piece) : piece);
  find("#json").replaceChildren(code);
}

function updateAddresses(): void {
  const hash = fragment();
  find("#share").dataset.copy = new URL(hash, location.href).href;
  for (const translation of findAll<HTMLAnchorElement>("a[hreflang]")) translation.hash = hash;
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", hash), 300);
}

function showVerdict(findings: Finding[]): void {
  const chips: HTMLElement[] = [];
  for (const severity of ["error", "warning"] as const) {
    const count = findings.filter((finding) => finding.severity === severity).length;
    const text = counted(`blueprint.verdict.${severity}`, count);
    if (count > 0) chips.push(make("span", { class: `chip ${tones[severity]}` }, text));
  }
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
function load(text: string, title: string): boolean {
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
  form.show(blueprint);
  return true;
}

/** Loads as a new step of the history, so that Back undoes it. */
function replace(text: string, title = ""): void {
  const before = fragment();
  if (!load(text, title)) return;
  history.replaceState(null, "", before);
  history.pushState(null, "", fragment());
}

function loadAddress(): boolean {
  const shared = new URLSearchParams(location.hash.slice(1));
  return shared.has("json") && load(shared.get("json") ?? "", shared.get("name") ?? "");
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
  const href = URL.createObjectURL(new Blob([find("#json").textContent], { type: "application/json" }));
  const stem = withoutExtension(fileName.value.trim() || fileName.placeholder);
  make("a", { href, download: `${stem}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
addEventListener("hashchange", loadAddress);
if (!loadAddress()) form.show(blueprint);
