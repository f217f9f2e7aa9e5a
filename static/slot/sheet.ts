// Plays a sprite sheet, from the frames that the page lists in their order.
import { find, make } from "../site/dom";
import { t } from "../site/strings";
import { drawRegion, fullSize, type Region } from "./region";

const canvasSize = 384;

function draw(context: CanvasRenderingContext2D, sheet: HTMLImageElement, region: Region): void {
  const size = fullSize(region);
  const scale = canvasSize / Math.max(size.w, size.h);
  context.reset();
  context.setTransform(scale, 0, 0, scale, canvasSize / 2, canvasSize / 2);
  context.translate(-size.w / 2, -size.h / 2);
  drawRegion(context, sheet, region);
}

export async function playSheet(stage: HTMLElement): Promise<void> {
  const frames: Region[] = JSON.parse(find("script", stage).textContent);
  const sheet = make("img", { src: stage.dataset.sheet });
  await sheet.decode();
  const { alt } = find<HTMLImageElement>("img", stage);
  const canvas = make("canvas", { width: canvasSize, height: canvasSize, role: "img", "aria-label": alt });
  const button = make("button", { type: "button", class: "button small" });
  const context = canvas.getContext("2d");
  let shown = -1;
  let timer: number | undefined;

  const advance = () => {
    shown = (shown + 1) % frames.length;
    const frame = frames[shown];
    if (context && frame) draw(context, sheet, frame);
  };
  const setPlaying = (playing: boolean) => {
    clearInterval(timer);
    timer = playing ? setInterval(advance, 1000 / Number(stage.dataset.fps)) : undefined;
    button.textContent = t(playing ? "slot.js.pause" : "slot.js.play");
  };
  button.addEventListener("click", () => setPlaying(timer === undefined));
  stage.replaceChildren(canvas, button);
  advance();
  const prefersStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  setPlaying(!prefersStill);
}
