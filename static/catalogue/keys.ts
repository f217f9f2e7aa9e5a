// Keeps a game's keys from scrolling the page around it. No key is cancelled: the game hears
// each as it would alone, and its own fields and panes still use them.

const scrollKeys = new Set([
  " ",
  "ArrowUp",
  "ArrowDown",
  "ArrowLeft",
  "ArrowRight",
  "PageUp",
  "PageDown",
  "Home",
  "End",
]);

/** The browser looks for something to scroll as soon as a key's event ends, so the page need never be drawn locked. */
function lockScrolling(): void {
  const { style } = document.documentElement;
  style.overflow = "hidden";
  requestAnimationFrame(() => style.removeProperty("overflow"));
}

export class KeyGuard {
  constructor(private readonly leave: () => void) {}

  /** Listens in a window and in its frames. It may be called again, as it must after `document.open`. */
  watch(view: Window | null | undefined): void {
    if (!view) return;
    try {
      view.addEventListener("keydown", this, true);
      view.addEventListener("keypress", this, true); // on which Space scrolls
    } catch {
      // It is another site's.
    }
    const { length } = view;
    for (let i = 0; i < length; i++) this.watch(view[i]);
  }

  handleEvent(event: KeyboardEvent): void {
    if (scrollKeys.has(event.key)) lockScrolling();
    if (event.key === "Tab" && event.shiftKey) this.leaveIfHeld(event);
  }

  /** Many games cancel every key. An editor or a dialog that does so has a use for this one. */
  private leaveIfHeld(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const focused = target.ownerDocument?.activeElement;
    if (target.isContentEditable || target.localName === "textarea") return;
    setTimeout(() => {
      if (event.defaultPrevented && target.ownerDocument?.activeElement === focused) this.leave();
    });
  }
}
