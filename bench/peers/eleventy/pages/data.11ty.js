const files = {
  "search.json": ({ entries }) =>
    JSON.stringify(
      entries().map(({ id, name, description, tags, readme }) => ({ id, name, description, tags, text: readme })),
    ),
  "data/catalogue.json": ({ entries }) => JSON.stringify(entries().map((entry) => entry.manifest)),
  "sitemap.xml": ({ numbers, page }) =>
    `<urlset>${numbers.map((i) => `<url><loc>https://example.org${page(i).path}</loc></url>`).join("")}</urlset>`,
};

export const data = {
  names: Object.keys(files),
  pagination: { data: "names", size: 1, alias: "name" },
  permalink: ({ name }) => name,
};

export const render = ({ name, catalogue }) => files[name](catalogue);
