// The pages of a filtered list, as partials/pager.html draws those of a published one.
import { make } from "../site/dom";
import { t } from "../site/strings";

const gap = 0;

/** The first page, the last, and those beside this one, as view.Pager.Links gives them. */
function numbersAround(page: number, pages: number): number[] {
  const numbers: number[] = [];
  let previous = 0;
  for (const number of new Set([1, Math.max(page - 1, 1), page, Math.min(page + 1, pages), pages])) {
    const skipped = number - previous - 1;
    if (skipped > 0) numbers.push(skipped === 1 ? number - 1 : gap);
    numbers.push(number);
    previous = number;
  }
  return numbers;
}

export function pager(query: URLSearchParams, page: number, pages: number): HTMLElement {
  const turnTo = (number: number) => ({ href: `?${query}&page=${number}`, "data-turn": true });
  const step = (rel: string, to: number, key: string) => make("a", { class: "button", rel, ...turnTo(to) }, t(key));
  function numbered(number: number): HTMLElement {
    if (number === gap) return make("li", { "aria-hidden": "true" }, "…");
    const state = { "aria-label": t("pager.page", number, pages), "aria-current": number === page && "page" };
    return make("li", {}, make("a", { class: "button quiet", ...turnTo(number), ...state }, String(number)));
  }
  return make(
    "nav",
    { class: "pager", "aria-label": t("pager.label") },
    page > 1 && step("prev", page - 1, "pager.previous"),
    make("ol", {}, ...numbersAround(page, pages).map(numbered)),
    page < pages && step("next", page + 1, "pager.next"),
  );
}
