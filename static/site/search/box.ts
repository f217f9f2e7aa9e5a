// The search box: a dialog, made when it is first opened.
import { delegate, findAll, make, pageURL } from "../dom";
import { dataFile } from "../fetch";
import { counted, t } from "../strings";
import { type Index, isLarge, type Result, search } from "./index";
import { wordsOf } from "./words";

const batch = 8; // the results that are shown at first, and added by each "more"
const typingPause = 300; // in milliseconds
const withIndex = dataFile<Index>("search");

/** Ctrl-K anywhere, or a slash that is not being typed into something. */
function isShortcut({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey) return key === "k";
  const typing = target instanceof Element && target.closest("input, textarea, select, [contenteditable]");
  return key === "/" && !typing;
}

export function enableSearch(): void {
  let show: (() => void) | undefined;
  const open = () => {
    show ??= makeBox();
    show();
  };
  delegate("click", "[data-search]", open);
  document.addEventListener("keydown", (event) => {
    if (!isShortcut(event)) return;
    event.preventDefault();
    open();
  });
}

/** Gives the function that opens the box. */
function makeBox(): () => void {
  const label = t("search.label");
  const input = make("input", {
    type: "text",
    role: "combobox",
    placeholder: t("search.placeholder"),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "aria-label": label,
    "aria-autocomplete": "list",
    "aria-controls": "_results",
    "aria-expanded": "false",
  });
  const close = make("button", { type: "button", class: "button small" }, t("search.close"));
  const list = make("div", { id: "_results", role: "listbox", "aria-label": label, hidden: true });
  const status = make("p", { role: "status" }, t("search.hint"));
  const head = make("div", { class: "search-head", "data-icon": "search" }, input, close);
  const dialog = make("dialog", { class: "search", "aria-label": label }, head, list, status);
  document.body.append(dialog);
  const options = () => findAll("[role=option]", list);
  let selected = 0;
  let latestSearch: AbortController | undefined;
  let queue = Promise.resolve();

  function select(position: number): void {
    const all = options();
    selected = all.length > 0 ? (position + all.length) % all.length : 0;
    for (const [i, option] of all.entries()) option.ariaSelected = String(i === selected);
    input.setAttribute("aria-activedescendant", all[selected]?.id ?? "");
    all[selected]?.scrollIntoView({ block: "nearest" });
  }

  function show(rows: HTMLElement[], message: string, position = 0): void {
    for (const [i, row] of rows.entries()) Object.assign(row, { id: `_result-${i}`, role: "option", tabIndex: -1 });
    list.replaceChildren(...rows);
    list.hidden = rows.length === 0;
    input.ariaExpanded = String(!list.hidden);
    status.textContent = message;
    select(position);
  }

  function showResults(results: Result[], query: string, limit: number): void {
    const words = wordsOf(query);
    const rows = results.slice(0, limit).map((result) => resultRow(result, words));
    let message = counted("search.count", rows.length);
    if (rows.length === 0) message = query ? t("search.none", query) : t("search.hint");
    if (results.length > limit) {
      const more = make("div", { class: "search-more" }, t("search.more"));
      more.addEventListener("click", () => update(limit + batch));
      rows.push(more);
      message = t("search.first", limit);
    }
    show(rows, message, limit - batch);
  }

  /** On a large site, names follow every key, and the rest waits for a pause in the typing. */
  async function run(index: Index, limit: number, signal: AbortSignal): Promise<void> {
    const query = input.value.trim();
    const typing = query !== "" && limit === batch;
    if (typing && isLarge(index) && !signal.aborted) {
      const paused = pauseInTyping(signal);
      const named = await search(index, query, limit + 1, "names");
      if (named.length > 0 && !signal.aborted) showResults(named, query, limit);
      if (named.length > limit) return;
      await paused;
    }
    if (signal.aborted) return;
    const results = await search(index, query, limit + 1, "all");
    if (!signal.aborted) showResults(results, query, limit);
  }

  /** Searches run one at a time, so keys typed during a slow one cost no transfer of their own. */
  function update(limit: number): void {
    latestSearch?.abort();
    latestSearch = new AbortController();
    const { signal } = latestSearch;
    const searchIndex = () => withIndex((index) => run(index, limit, signal));
    queue = queue.then(searchIndex).catch(() => show([], t("search.failed")));
  }

  const keyActions: Record<string, () => void> = {
    ArrowDown: () => select(selected + 1),
    ArrowUp: () => select(selected - 1),
    Enter: () => options()[selected]?.click(),
  };

  input.addEventListener("input", () => update(batch));
  input.addEventListener("keydown", (event) => {
    const action = keyActions[event.key];
    if (!action || event.isComposing) return;
    event.preventDefault();
    queue = queue.then(action); // it is meant for the results that are on their way
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the keyboard stays in the box
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target === close || (target as Element).closest("a")) dialog.close();
  });

  return () => {
    dialog.showModal();
    input.select();
    update(batch);
  };
}

/** Ends early if the search is given up. */
function pauseInTyping(signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => {
    setTimeout(resolve, typingPause);
    signal.addEventListener("abort", resolve);
  });
}

/** A text, with a mark on each word that starts with one of the query's. */
function marked(text: string, words: string[]): (HTMLElement | string)[] {
  // Splitting on a group keeps the words, at the odd places.
  return text.split(/([\p{L}\p{N}\p{M}]+)/u).map((part, i) => {
    const [folded = ""] = wordsOf(part);
    const matches = i % 2 === 1 && words.some((word) => folded.startsWith(word));
    return matches ? make("mark", {}, part) : part;
  });
}

function resultRow([path, kind, title, summary]: Result, words: string[]): HTMLElement {
  return make(
    "a",
    { href: pageURL(path) },
    make("strong", {}, ...marked(title, words)),
    make("span", { class: "chip" }, kind),
    summary !== "" && make("small", {}, ...marked(summary, words)),
  );
}
