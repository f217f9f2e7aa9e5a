// Searching a set's gallery, and turning a double-faced card.
import { delegate, find, findAll } from "../site/dom";
import { makeRowFilter, queryInAddress } from "../site/rows";
import { wordsOf } from "../site/search/words";
import { counted } from "../site/strings";

/** Each word of the query must start one of the card's. */
function matcher(query: string): (card: HTMLElement) => boolean {
  const wanted = wordsOf(query);
  return (card) => wanted.every((word) => ` ${card.dataset.words}`.includes(` ${word}`));
}

function report(shown: number): void {
  find("[data-gallery-count]").textContent = counted("card.count", shown);
  find("[data-gallery-empty]").hidden = shown > 0;
}

function enableFilter(input: HTMLInputElement): void {
  const parameter = "q";
  const filter = makeRowFilter({ rows: findAll(".gallery li"), matcher, report, parameter });
  input.addEventListener("input", () => filter(input.value));
  input.value = queryInAddress(parameter);
  if (input.value) filter(input.value);
}

findAll<HTMLInputElement>("[data-gallery-filter]").forEach(enableFilter);
delegate("click", "[data-flip]", (button) => {
  button.ariaPressed = String(button.ariaPressed !== "true");
});
