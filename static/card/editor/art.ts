// Art: dropping or pasting it on the page, and dragging it into place in the preview.
import { find, make } from "../../site/dom";
import { t } from "../../site/strings";
import type { Axis, Edit, PictureWindow, Preview } from "./api";
import { Refusal } from "./home";
import { edit, latest, upload } from "./session";
import { showFailure } from "./turns";

const holder = find("[data-windows]");
let windows: PictureWindow[] = [];

/** Slides a picture by a fraction of its window, as far as its edges allow. */
function slide({ keys, focus, shown }: Axis, distance: number): Edit[] {
  if (shown >= 1) return [];
  const moved = Math.min(Math.max(focus - distance * shown, shown / 2), 1 - shown / 2);
  return [{ keys, value: Number(moved.toFixed(3)) }];
}

function move({ across, down }: PictureWindow, right: number, lower: number): void {
  edit(...slide(across, right), ...slide(down, lower));
}

const keyStep = 0.05;
const directions: Record<string, [number, number]> = {
  ArrowLeft: [-keyStep, 0],
  ArrowRight: [keyStep, 0],
  ArrowUp: [0, -keyStep],
  ArrowDown: [0, keyStep],
};

function makeHandle(index: number): HTMLElement {
  const handle = make("button", { type: "button", title: t("card.editor.drag") });
  handle.onpointerdown = (start) => {
    const grabbed = windows[index];
    if (!grabbed) return;
    handle.setPointerCapture(start.pointerId);
    handle.onpointermove = ({ clientX, clientY }) => {
      move(grabbed, (clientX - start.clientX) / handle.offsetWidth, (clientY - start.clientY) / handle.offsetHeight);
    };
  };
  handle.onlostpointercapture = () => {
    handle.onpointermove = null;
  };
  handle.onkeydown = (event) => {
    const direction = directions[event.key];
    const focused = windows[index];
    if (!direction || !focused) return;
    event.preventDefault();
    move(focused, ...direction);
  };
  return handle;
}

/** Handles stay from one preview to the next, so that a drag goes on. */
export function showWindows(preview: Preview): void {
  windows = preview.windows ?? [];
  while (holder.children.length > windows.length) holder.lastChild?.remove();
  while (holder.children.length < windows.length) holder.append(makeHandle(holder.children.length));
  for (const [i, { box, across, down }] of windows.entries()) {
    const { style } = holder.children[i] as HTMLElement;
    const [left = "", top = "", width = "", height = ""] = box.map((fraction) => `${100 * fraction}%`);
    Object.assign(style, { left, top, width, height });
    // A finger still scrolls the page in a direction that the picture cannot go.
    style.touchAction = down.shown >= 1 ? "pan-y" : across.shown >= 1 ? "pan-x" : "none";
  }
}

/** Where art goes: in the picture field that is in use, else in the first, else in the first image. */
function keysForArt(): string[] | undefined {
  const fields = (latest?.fields ?? []).filter(({ kind }) => kind === "image").map(({ name }) => ["fields", name]);
  const images = (latest?.parts ?? []).filter(({ type }) => type === "image").map(({ path }) => [...path, "src"]);
  const places = [...fields, ...images];
  const inUse = document.activeElement?.getAttribute("name");
  return places.find((keys) => keys.join(".") === inUse) ?? places[0];
}

export function addArt(file: File): void {
  const keys = keysForArt();
  if (keys) upload(file, keys);
  else showFailure(new Refusal(t("card.editor.drop.nowhere")));
}
