/** Finds an element that the page's template is known to hold. */
export function find<T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T {
  const found = within.querySelector<T>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

export function findAll<T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T[] {
  return [...within.querySelectorAll<T>(selector)];
}

type Attributes = Record<string, string | number | boolean | undefined>;
type Child = Node | string | false | undefined;

/** Makes an element. Strings become text, never markup; false and undefined are left out. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child) => child !== undefined && child !== false));
  return element;
}

/** Listens for an event on any element that matches, now or later. */
export function delegate<T extends Element = HTMLElement>(
  type: string,
  selector: string,
  handle: (element: T, event: Event) => void,
): void {
  document.addEventListener(type, (event) => {
    if (!(event.target instanceof Element)) return;
    const element = event.target.closest<T>(selector);
    if (element) handle(element, event);
  });
}

/** Whether a click on a link asks for another tab or window, and so is the browser's to handle. */
export function opensElsewhere(click: Event): boolean {
  return click instanceof MouseEvent && (click.ctrlKey || click.metaKey || click.shiftKey);
}

/** The address of a file, given its path from the site's root. */
export function fileURL(path: string): string {
  const root = new URL(document.body.dataset.root ?? "", location.href);
  return new URL(path, root).href;
}

/** The address of a page, given its path from the root of the current language. */
export function pageURL(path: string): string {
  const home = new URL(document.body.dataset.home ?? "", location.href);
  return new URL(path, home).href;
}

/** Has the browser download something that the page has made. */
export function offerFile(name: string, file: Blob): void {
  const longEnough = 60_000; // in milliseconds, for the browser to have taken the file
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), longEnough);
}
