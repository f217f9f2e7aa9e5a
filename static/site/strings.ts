// The page's language: its strings, which it carries in <script type="application/json" data-strings>, and its numbers.
import { findAll } from "./dom";

export const language = document.documentElement.lang;

const plurals = new Intl.PluralRules(language);
const strings: Record<string, string> = {};
for (const script of findAll("script[data-strings]")) Object.assign(strings, JSON.parse(script.textContent));

/** A string with its values in the place of {1}, {2}..., as words.Say gives it to a template. */
export function t(key: string, ...values: (string | number)[]): string {
  const text = strings[key] ?? key;
  return text.replace(/\{([1-9]\d*)\}/g, (placeholder, place: string) => {
    const value = values[Number(place) - 1];
    return String(value ?? placeholder);
  });
}

/** The string in the plural form for a count, which is its {1}, as words.Count gives it. */
export function counted(key: string, count: number, ...values: (string | number)[]): string {
  const form = `${key}.${plurals.select(count)}`;
  return t(form in strings ? form : `${key}.other`, count, ...values);
}

export function formatNumber(number: number): string {
  return number.toLocaleString(language);
}

/** The best of some translations for this page, as i18n.Text chooses it. The code "" stands for any language. */
export function translated(translations: Record<string, string>): string | undefined {
  const codes = Object.keys(translations).sort();
  const [withoutRegion = ""] = language.split("-");
  for (const wanted of [language, withoutRegion, "", "en"]) {
    const code = codes.find((code) => code.toLowerCase() === wanted.toLowerCase());
    if (code !== undefined) return translations[code];
  }
  return translations[codes[0] ?? ""];
}
