// Searching a set's gallery, and turning a double-faced card.
import { delegate, find, findAll } from "../site/dom";
import { wordsOf } from "../site/search/words";
import { counted } from "../site/strings";

function enableFilter(input: HTMLInputElement): void {
  const cards = findAll(".gallery li").map((item) => ({ item, words: ` ${item.dataset.words}` }));
  const filter = () => {
    const wanted = wordsOf(input.value);
    for (const { item, words } of cards) item.hidden = !wanted.every((word) => words.includes(` ${word}`));
    const shown = cards.filter(({ item }) => !item.hidden).length;
    find("[data-gallery-count]").textContent = counted("card.count", shown);
    find("[data-gallery-empty]").hidden = shown > 0;
  };
  input.addEventListener("input", () => {
    filter();
    history.replaceState(null, "", input.value ? `?${new URLSearchParams({ q: input.value })}` : location.pathname);
  });
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  if (input.value) filter();
}

findAll<HTMLInputElement>("[data-gallery-filter]").forEach(enableFilter);
delegate("click", "[data-flip]", (button) => {
  button.ariaPressed = String(button.ariaPressed !== "true");
});
