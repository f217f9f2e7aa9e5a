// Under site serve, a file that is dropped on a row is added to the theme, as "site slot add" would.
import { fileURL, findAll, make } from "../site/dom";
import { language, t } from "../site/strings";

interface Answer {
  state: "added" | "unchanged" | "exists" | "unplaced" | "failed";
  file?: string;
  messages: string[];
}

/** The page is reloaded once a file is in, and what was said of it must outlast that. */
const lastAnswer = `playsite:added:${location.pathname}`;

function say(row: HTMLElement, tone: string, messages: string[], action?: HTMLElement): void {
  row.querySelector(".upload-notice")?.remove();
  const lines = messages.map((message) => make("p", {}, message));
  row.append(make("div", { class: `notice upload-notice ${tone}`, role: "status" }, ...lines, action));
}

async function send(theme: string, key: string, files: File[], replace: boolean): Promise<Answer> {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  const query = new URLSearchParams({ theme, key, replace: String(replace), lang: language });
  try {
    const response = await fetch(fileURL(`_api/slots/asset?${query}`), { method: "POST", body });
    if (response.status === 403) return { state: "failed", messages: [t("slot.js.add.refused")] };
    return await response.json();
  } catch {
    return { state: "failed", messages: [t("slot.js.add.failed")] };
  }
}

async function add(
  theme: string,
  row: HTMLElement,
  files: File[],
  replace: boolean,
  insist: () => void,
): Promise<void> {
  const key = row.dataset.key ?? "";
  say(row, "", [t("slot.js.adding")]);
  const { state, file = "", messages } = await send(theme, key, files, replace);
  if (state === "exists") {
    const button = make("button", { type: "button", class: "button small" }, t("slot.js.replace"));
    button.addEventListener("click", insist);
    say(row, "warn", messages, button);
    button.focus();
  } else if (state === "added" || state === "unchanged") {
    const said = { key, tone: messages.length ? "warn" : "good", messages: [t("slot.js.added", file), ...messages] };
    say(row, said.tone, said.messages);
    if (state === "added") sessionStorage.setItem(lastAnswer, JSON.stringify(said));
  } else {
    say(row, "bad", messages);
  }
}

function enableRow(row: HTMLElement, take: (files: FileList | null | undefined) => void): void {
  const chooser = make("input", { type: "file", multiple: true, hidden: true });
  const label = t("slot.js.add.label", row.dataset.key ?? "");
  const button = make("button", { type: "button", class: "button small", "aria-label": label }, t("slot.js.add"));
  button.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    take(chooser.files);
    chooser.value = "";
  });
  row.append(make("p", {}, button, chooser));

  row.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    row.classList.add("drop-target");
  });
  row.addEventListener("dragleave", () => row.classList.remove("drop-target"));
  row.addEventListener("drop", (event) => {
    event.preventDefault();
    row.classList.remove("drop-target");
    take(event.dataTransfer?.files);
  });
}

export function enableUploads(theme: string): void {
  const said = JSON.parse(sessionStorage.getItem(lastAnswer) ?? "null");
  sessionStorage.removeItem(lastAnswer);
  let sending = 0;
  let reloadWaits = false;
  addEventListener("playsite:reload", (event) => {
    reloadWaits = sending > 0;
    if (reloadWaits) event.preventDefault();
  });

  for (const row of findAll("[data-key][data-takes-files]")) {
    const take = async (files: File[], replace = false) => {
      if (files.length === 0) return;
      sending++;
      await add(theme, row, files, replace, () => take(files, true));
      sending--;
      if (reloadWaits && sending === 0) location.reload();
    };
    enableRow(row, (files) => take([...(files ?? [])]));
    if (row.dataset.key === said?.key) say(row, said.tone, said.messages);
  }
}
