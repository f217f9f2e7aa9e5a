import { find } from "../../../lib/dom.js";
import { connect } from "../../../lib/portal.js";
import { COLOURS, rule } from "./rules.ts";
import { text } from "./text.ts";
import { type Point, World } from "./world.ts";

const STEP = 1000 / 60; // in milliseconds, whatever the screen's refresh rate

const canvas = find<HTMLCanvasElement>("canvas");
const count = find<HTMLInputElement>("#count");
const rules = find<HTMLSelectElement>("#rules");
const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
const world = new World();
let attraction = rule(rules.value);
let spoon: Point | undefined;
let running = false;
let heldByPortal = false;
let due = 0;

function draw(): void {
  const scale = canvas.width / world.width;
  pen.reset();
  pen.scale(scale, scale);
  for (const [index, colour] of COLOURS.entries()) {
    pen.fillStyle = colour;
    pen.beginPath();
    for (const { x, y } of world.particles.filter((particle) => particle.colour === index)) {
      pen.moveTo(x, y);
      pen.arc(x, y, 3, 0, 2 * Math.PI);
    }
    pen.fill();
  }
}

function frame(now: number): void {
  requestAnimationFrame(frame);
  if (!running || heldByPortal || now < due) return;
  due = Math.max(due + STEP, now - STEP);
  if (spoon) world.stir(spoon);
  world.step(attraction);
  draw();
}

function resize(): void {
  canvas.width = Math.max(1, canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.max(1, canvas.clientHeight * devicePixelRatio);
  world.reshape(canvas.width / canvas.height);
  populate();
}

function populate(): void {
  world.populate(count.valueAsNumber);
  draw();
}

function scatter(): void {
  attraction = rule(rules.value);
  world.populate(0);
  populate();
}

function run(on: boolean): void {
  running = on;
  find("#toggle").textContent = on ? text.pause : text.run;
}

for (const type of ["pointerdown", "pointermove", "pointerup", "pointerleave"] as const) {
  canvas.addEventListener(type, ({ buttons, offsetX, offsetY }) => {
    const scale = world.width / canvas.clientWidth;
    spoon = buttons && type !== "pointerleave" ? { x: offsetX * scale, y: offsetY * scale } : undefined;
  });
}
addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() === "s") spoon = { x: Math.random() * world.width, y: Math.random() * world.height };
});
for (const type of ["keyup", "blur"]) addEventListener(type, () => (spoon = undefined));
count.addEventListener("input", populate);
rules.addEventListener("change", scatter);
find("#scatter").addEventListener("click", scatter);
find("#toggle").addEventListener("click", () => run(!running));
new ResizeObserver(resize).observe(canvas);

connect("particles", { pause: () => (heldByPortal = true), resume: () => (heldByPortal = false) });
run(!matchMedia("(prefers-reduced-motion: reduce)").matches);
requestAnimationFrame(frame);
