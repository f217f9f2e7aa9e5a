// Plays a sprite sheet, from the frames that the page lists in their order.
import { find, make } from "../site/dom";
import { t } from "../site/strings";

type Size = { w: number; h: number };
type Box = Size & { x: number; y: number };
type Frame = { frame: Box; rotated: boolean; spriteSourceSize: Box; sourceSize: Size };

const canvasSize = 384;

function draw(context: CanvasRenderingContext2D, sheet: HTMLImageElement, entry: Frame): void {
  const { frame, rotated, spriteSourceSize: place, sourceSize: size } = entry;
  const scale = canvasSize / Math.max(size.w, size.h);
  context.reset();
  context.setTransform(scale, 0, 0, scale, canvasSize / 2, canvasSize / 2);
  context.translate(place.x - size.w / 2, place.y - size.h / 2);
  const [width, height] = rotated ? [frame.h, frame.w] : [frame.w, frame.h];
  if (rotated) context.transform(0, -1, 1, 0, 0, frame.h); // it is stored turned clockwise
  context.drawImage(sheet, frame.x, frame.y, width, height, 0, 0, width, height);
}

export async function playSheet(stage: HTMLElement): Promise<void> {
  const frames: Frame[] = JSON.parse(find("script", stage).textContent);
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
