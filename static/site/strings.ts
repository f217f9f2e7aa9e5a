// The interface strings that the page carries in <script type="application/json" data-strings>.
import { findAll } from "./dom";

const strings: Record<string, string> = Object.assign(
  {},
  ...findAll("script[data-strings]").map((script) => JSON.parse(script.textContent)),
);
const plurals = new Intl.PluralRules(document.documentElement.lang);

export function t(key: string, ...args: (string | number)[]): string {
  return (strings[key] ?? key).replace(/\{(\d)\}/g, (_, n: string) => String(args[Number(n) - 1]));
}

/** The string in the plural form for a count, which is its {1}. */
export function counted(key: string, count: number, ...args: (string | number)[]): string {
  const form = `${key}.${plurals.select(count)}`;
  return t(form in strings ? form : `${key}.other`, count, ...args);
}
