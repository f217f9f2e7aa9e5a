// Sorts and filters a vocabulary's table.
import { find, findAll, make } from "../site/dom";
import { counted } from "../site/strings";
import { roll } from "./dice";

const table = find<HTMLTableElement>("table[data-dice]");
const headings = findAll("thead th", table);
const rows = findAll<HTMLTableRowElement>("tbody tr", table);
const filter = find<HTMLInputElement>("#_filter");
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

const plain = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Numbers and dice come first, by their mean, then words. An empty cell is last in both directions. */
function sort(column: number, direction: 1 | -1): void {
  const keyed = rows.map((row) => {
    const text = row.cells[column]?.textContent.trim() ?? "";
    return { row, text, figure: roll(text, table.dataset.dice ?? "")?.mean ?? Number(text) };
  });
  keyed.sort(
    (a, b) =>
      Number(!a.text) - Number(!b.text) ||
      Number(Number.isNaN(a.figure)) - Number(Number.isNaN(b.figure)) ||
      direction * (a.figure - b.figure || collator.compare(a.text, b.text)),
  );
  for (const { row } of keyed) row.parentElement?.append(row);
}

function applyFilter(): void {
  const words = plain(filter.value).split(/\s+/);
  for (const row of rows) {
    const text = plain([...row.cells].map((cell) => cell.textContent).join(" "));
    row.hidden = !words.every((word) => text.includes(word));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  find("#_shown").textContent = filter.value ? counted("blueprint.table.shown", shown, rows.length) : "";
}

for (const [column, heading] of headings.entries()) {
  const button = make("button", { type: "button" }, ...heading.childNodes);
  heading.append(button);
  button.addEventListener("click", () => {
    const descending = heading.ariaSort === "ascending";
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = descending ? "descending" : "ascending";
    sort(column, descending ? -1 : 1);
  });
}
filter.addEventListener("input", applyFilter);
applyFilter();
