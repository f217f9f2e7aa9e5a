// The engine describes its parameters and words its problems in English. The page has their translations.
import { find } from "../../site/dom";

interface Glossary {
  /** The language of what has no translation, such as an author's own descriptions. */
  otherwise: string;
  docs: Record<string, string> | null;
  /** A pattern, and a translation that has its groups as {1}, {2}... The most precise come first. */
  messages: [string, string][] | null;
}

const glossary: Glossary = JSON.parse(find("script[data-glossary]").textContent);
const docs = new Map(Object.entries(glossary.docs ?? {}));
const messages = (glossary.messages ?? []).map(([pattern, text]) => ({ pattern: new RegExp(pattern, "s"), text }));

export function describe(doc: string): { text: string; lang?: string } {
  const text = docs.get(doc);
  return text ? { text } : { text: doc, lang: glossary.otherwise };
}

/** A message's parts may be messages too. */
export function reword(message: string): string {
  for (const { pattern, text } of messages) {
    const parts = pattern.exec(message);
    if (parts) return text.replace(/\{(\d)\}/g, (_, place: string) => reword(parts[Number(place)] ?? ""));
  }
  return message;
}
