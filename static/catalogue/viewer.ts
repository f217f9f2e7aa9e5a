// Shows an entry's screenshots large, one at a time. Without it, each is a link to its file.
import { delegate, find, findAll, make, opensElsewhere } from "../site/dom";

const leastSwipe = 40; // pixels

export function enableViewer(viewer: HTMLDialogElement): void {
  const links = findAll<HTMLAnchorElement>(".screenshots a");
  const frame = find("[data-picture]", viewer);
  let current = 0;

  function show(number: number): void {
    current = (number + links.length) % links.length;
    const link = links[current];
    if (!link) return;
    const { width, height, caption = "" } = link.dataset;
    const { alt } = find<HTMLImageElement>("img", link);
    frame.replaceChildren(make("img", { src: link.href, width, height, alt, draggable: "false" }));
    find("[data-caption]", viewer).textContent = caption;
    find("[data-place]", viewer).textContent = `${current + 1} / ${links.length}`;
  }

  delegate<HTMLAnchorElement>("click", ".screenshots a", (link, event) => {
    if (opensElsewhere(event)) return;
    event.preventDefault();
    show(links.indexOf(link));
    viewer.showModal();
  });
  delegate("click", ".viewer [data-step]", (button) => show(current + Number(button.dataset.step)));
  delegate("click", ".viewer [data-close]", () => viewer.close());
  viewer.addEventListener("close", () => links[current]?.focus());
  viewer.addEventListener("keydown", (event) => {
    const targets: Record<string, number> = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 };
    const target = targets[event.key];
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    show(target);
  });
  followPointer(
    frame,
    (step) => show(current + step),
    () => viewer.close(),
  );
}

/** A swipe turns to another picture, and a press beside the picture leaves. */
function followPointer(frame: HTMLElement, turn: (step: number) => void, leave: () => void): void {
  let start = 0;
  let swiped = false;
  frame.addEventListener("pointerdown", ({ clientX }) => {
    start = clientX;
  });
  frame.addEventListener("pointerup", ({ clientX, isPrimary }) => {
    swiped = isPrimary && Math.abs(clientX - start) >= leastSwipe;
    if (swiped) turn(Math.sign(start - clientX));
  });
  frame.addEventListener("click", ({ target }) => {
    if (target === frame && !swiped) leave();
  });
}
