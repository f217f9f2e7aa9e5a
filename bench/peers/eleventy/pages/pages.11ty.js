const text = (value) => value.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);

const card = ({ id, name, description, tags, icon, images }) => `
  <li class="card">
    ${images[0] ? `<img src="${images[0]}" ${images[1] ? `srcset="${images[1]} 2x"` : ""} alt="" width="380" height="180" loading="lazy">` : `<span>${icon}</span>`}
    <h3><a href="/catalogue/${id}/">${text(name)}</a></h3>
    <p>${text(description)}</p>
    <ul>${tags.map((tag) => `<li><a href="/tags/${tag}/">${tag}</a></li>`).join("")}</ul>
  </li>`;

const details = (entry) => `
  <h1>${text(entry.name)}</h1>
  <ul>${card(entry)}</ul>
  <a href="/${entry.folder}/">Play</a>
  ${entry.readme ? `<a href="rules/">Rules</a>` : ""}
  <dl>${entry.players ? `<dt>Players</dt><dd>${entry.players.min}–${entry.players.max}</dd>` : ""}<dt>Version</dt><dd>${entry.version}</dd></dl>`;

export const data = {
  pagination: { data: "catalogue.numbers", size: 1, alias: "number" },
  permalink: ({ catalogue, number }) => catalogue.page(number).path,
  eleventyExcludeFromCollections: true,
};

export function render({ catalogue, number }) {
  const { path, entry, rulesOf, entries = [], next } = catalogue.page(number);
  const { name, description } = entry ?? rulesOf ?? { name: path, description: path };
  return `<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${text(name)} · Benchmark portal</title>
  <meta name="description" content="${text(description)}">
  <link rel="canonical" href="https://example.org${path}">
  <meta property="og:title" content="${text(name)}">
  <link rel="stylesheet" href="/site.css">
</head>
<body>
  <header><a href="/">Benchmark portal</a><nav><a href="/games/">Games</a><a href="/tools/">Tools</a></nav></header>
  <main>
    ${entry ? details(entry) : ""}
    ${rulesOf ? `<article>${rulesOf.rules}</article>` : `<ul class="grid">${entries.map(card).join("")}</ul>`}
    ${next ? `<a href="${next}">Next</a>` : ""}
  </main>
</body>
</html>`;
}
