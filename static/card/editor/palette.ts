// The palette of symbols, which writes a snippet where the caret was.
import { find, make } from "../../site/dom";
import { t } from "../../site/strings";
import * as api from "./api";
import { draft } from "./session";
import { act } from "./turns";

type TextInput = HTMLInputElement | HTMLTextAreaElement;

const dialog = find<HTMLDialogElement>("dialog[data-palette]");

function signButton({ text, words, image }: api.Sign): HTMLElement {
  const picture = image && make("img", { src: `data:image/svg+xml;base64,${image}`, alt: "", width: 32, height: 32 });
  return make("button", { class: "button", value: text, title: words }, picture, make("code", {}, text));
}

async function offer(input: TextInput): Promise<void> {
  if (!draft) return;
  const signs = await api.json<api.Sign[]>("POST palette", { path: draft.path }, draft.text);
  find("[data-signs]", dialog).replaceChildren(...signs.map(signButton));
  dialog.returnValue = "";
  dialog.onclose = () => {
    input.focus();
    if (dialog.returnValue === "") return;
    const end = input.value.length;
    input.setRangeText(dialog.returnValue, input.selectionStart ?? end, input.selectionEnd ?? end, "end");
    input.dispatchEvent(new Event("input"));
  };
  dialog.showModal();
}

export function paletteButton(input: TextInput, label: string): HTMLElement {
  const hint = t("card.editor.symbol", label);
  const button = make("button", { type: "button", class: "button", title: hint, "aria-label": hint }, "✦");
  button.dataset.symbols = input.name;
  button.onclick = () => act(() => offer(input));
  return button;
}
