const tool = "__ID__";
// Every tool of a portal shares one localStorage, so keys start with the tool's id.
const textKey = `${tool}:text`;

function count(text = "") {
  const words = [...new Intl.Segmenter([], { granularity: "word" }).segment(text)];
  const sentences = [...new Intl.Segmenter([], { granularity: "sentence" }).segment(text)];
  return {
    words: words.filter((part) => part.isWordLike).length,
    sentences: sentences.filter((part) => part.segment.trim()).length,
    characters: [...new Intl.Segmenter().segment(text)].length,
  };
}

function show(text = "") {
  for (const [id, value] of Object.entries(count(text))) {
    document.getElementById(id)?.replaceChildren(value.toLocaleString());
  }
}

const field = document.querySelector("textarea");
if (!field) throw new Error("The page has no textarea");
field.addEventListener("input", () => show(field.value));
try {
  field.value = localStorage.getItem(textKey) ?? "";
  field.addEventListener("input", () => localStorage.setItem(textKey, field.value));
} catch {
  // Storage is blocked: the text lasts as long as the page.
}
show(field.value);
parent.postMessage({ type: "ready", game: tool }, "*");
