/**
 * Gives a container the content of a newly drawn one, but keeps one element, and its ancestors, in the page.
 * The copy stands where that element does, and as deep.
 */
export function graft(kept: Element, copy: Element, container: Element): void {
  const [parent, copyParent] = [kept.parentElement, copy.parentElement];
  if (kept === container || !parent || !copyParent) return;
  const drawn = [...copyParent.childNodes];
  const place = drawn.indexOf(copy);
  for (const sibling of [...parent.childNodes]) if (sibling !== kept) sibling.remove();
  kept.before(...drawn.slice(0, place));
  kept.after(...drawn.slice(place + 1));
  graft(parent, copyParent, container);
}
