// A button with data-copy="text" or data-copy-from="selector" copies to the clipboard.
import { delegate, find, make } from "./dom";
import { t } from "./strings";

const toastTime = 1500; // in milliseconds

export function enableCopyButtons(): void {
  const toast = make("div", { class: "toast", role: "status" });
  document.body.append(toast);
  let timer: number | undefined;
  delegate("click", "[data-copy], [data-copy-from]", async ({ dataset }) => {
    try {
      const text = dataset.copyFrom ? find(dataset.copyFrom).textContent : dataset.copy;
      await navigator.clipboard.writeText(text ?? "");
      toast.textContent = t("copy.done");
    } catch {
      toast.textContent = t("copy.failed");
    }
    clearTimeout(timer);
    timer = setTimeout(() => toast.replaceChildren(), toastTime);
  });
}
