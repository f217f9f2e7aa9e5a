// A button with data-copy="text" or data-copy-from="selector" copies to the clipboard.
import { delegate, find, make } from "./dom";
import { t } from "./strings";

export function enableCopyButtons(): void {
  const toast = document.body.appendChild(make("div", { class: "toast", role: "status" }));
  let timer: number | undefined;
  delegate("click", "[data-copy], [data-copy-from]", async ({ dataset }) => {
    try {
      await navigator.clipboard.writeText(dataset.copyFrom ? find(dataset.copyFrom).textContent : (dataset.copy ?? ""));
      toast.textContent = t("copy.done");
    } catch {
      toast.textContent = t("copy.failed");
    }
    clearTimeout(timer);
    timer = setTimeout(() => toast.replaceChildren(), 1500);
  });
}
