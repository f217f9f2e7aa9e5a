// Shows each finding beside its field.
import { findAll, make } from "../site/dom";
import { t } from "../site/strings";
import type { Finding } from "./check";
import { idOf } from "./inputs";

/** A finding goes to its own field, or else to the nearest that holds it. */
export function markFindings(form: HTMLElement, findings: Finding[], isNew: boolean): void {
  for (const notes of findAll(".notes", form)) notes.replaceChildren();
  for (const control of findAll("[aria-invalid]", form)) control.removeAttribute("aria-invalid");
  for (const { path, severity, message, absent } of findings) {
    const notes = nearestNotes(path);
    const isError = severity === "error";
    if (absent && isNew) {
      notes?.append(make("p", {}, t(isError ? "blueprint.form.unfilled" : "blueprint.form.unset")));
      continue;
    }
    notes?.append(make("p", { class: isError ? "bad" : "warn" }, message));
    if (isError) document.getElementById(idOf("field", path))?.setAttribute("aria-invalid", "true");
  }
}

function nearestNotes(path: string): HTMLElement | null {
  const holder = path.replace(/(\[\d+\]|\.[^.[]*)$/, "");
  return document.getElementById(idOf("notes", path)) ?? (holder === path ? null : nearestNotes(holder));
}
