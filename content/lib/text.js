// Text in the visitor's language: that of the portal page around the game, else the browser's.

function wantedLanguages() {
  const around = frameElement?.ownerDocument.documentElement.lang;
  return (around ? [around] : navigator.languages).map((tag) => tag.split("-")[0] ?? tag);
}

/**
 * Picks a language, and fills in each element's `data-text` (its content) and `data-label` (its spoken name).
 * @template T
 * @param {{ en: T, [language: string]: T }} languages
 * @returns {T} that language's strings
 */
export function translate(languages) {
  const language = wantedLanguages().find((tag) => tag in languages) ?? "en";
  const strings = languages[language];
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-text], [data-label]")) {
    const { text, label } = element.dataset;
    if (text in strings) element.textContent = strings[text];
    if (label in strings) element.ariaLabel = strings[label];
  }
  return strings;
}
