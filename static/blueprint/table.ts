// Sorts and filters a vocabulary's table.
import { find, findAll, make } from "../site/dom";
import { makeRowFilter, queryInAddress } from "../site/rows";
import { fold } from "../site/search/words";
import { counted, language } from "../site/strings";
import { decimalMark, roll } from "./dice";

const table = find<HTMLTableElement>("table[data-dice]");
const headings = findAll("thead th", table);
const rows = findAll<HTMLTableRowElement>("tbody tr", table);
const collator = new Intl.Collator(language, { numeric: true });

/** What a row is sorted by. The figure is NaN for words. */
interface SortKey {
  text: string;
  figure: number;
}

function sortKey(cell: HTMLElement | undefined): SortKey {
  const text = cell?.textContent.trim() ?? "";
  const dice = roll(text, table.dataset.dice ?? "");
  return { text, figure: dice?.mean ?? Number(text.replace(decimalMark, ".")) };
}

/** In both directions numbers and dice come first, then words, then empty cells. */
function tier({ text, figure }: SortKey): number {
  if (text === "") return 2;
  return Number.isNaN(figure) ? 1 : 0;
}

function compare(a: SortKey, b: SortKey): number {
  return a.figure - b.figure || collator.compare(a.text, b.text);
}

function sort(column: number, direction: 1 | -1): void {
  const keyed = rows.map((row) => ({ row, ...sortKey(row.cells[column]) }));
  keyed.sort((a, b) => tier(a) - tier(b) || direction * compare(a, b));
  for (const { row } of keyed) row.parentElement?.append(row);
}

function enableSort(heading: HTMLElement, column: number): void {
  const button = make("button", { type: "button" }, ...heading.childNodes);
  heading.append(button);
  button.addEventListener("click", () => {
    const descending = heading.ariaSort === "ascending";
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = descending ? "descending" : "ascending";
    sort(column, descending ? -1 : 1);
  });
}

/** Keyboards have the straight apostrophe, and labels have either. */
function plain(text: string): string {
  return fold(text).replace(/[’‘ʼ]/g, "'");
}

/** Each piece of the query may be anywhere in the row, so that "d6" finds 2d6+1. */
function matcher(query: string): (row: HTMLElement) => boolean {
  const pieces = plain(query).split(/\s+/);
  return (row) => {
    const cells = [...row.children].map((cell) => cell.textContent);
    const text = plain(cells.join(" "));
    return pieces.every((piece) => text.includes(piece));
  };
}

function report(shown: number, query: string): void {
  find("#_shown").textContent = query ? counted("blueprint.table.shown", shown, rows.length) : "";
}

function enableFilter(input: HTMLInputElement): void {
  // The address keeps the query, so that the box and the rows come back together.
  const parameter = "q";
  const filter = makeRowFilter({ rows, matcher, report, parameter });
  input.value = queryInAddress(parameter);
  input.addEventListener("input", () => filter(input.value));
  filter(input.value);
}

headings.forEach(enableSort);
enableFilter(find("#_filter"));
