import { existsSync, readdirSync, readFileSync } from "node:fs";
import Image from "@11ty/eleventy-img";
import { build } from "esbuild";
import { imageSize } from "image-size";
import markdownIt from "markdown-it";
import anchor from "markdown-it-anchor";
import Prism from "prismjs";

const markdown = markdownIt({
  html: true,
  linkify: true,
  highlight: (code, name) => (Prism.languages[name] ? Prism.highlight(code, Prism.languages[name], name) : ""),
}).use(anchor);

// eleventy-img crops only through a transform, which then sets the size, so each size is a call.
const crops = {
  380: (sharp) => void sharp.resize(380, 180, { fit: "cover" }),
  760: (sharp) => void sharp.resize(760, 360, { fit: "cover" }),
};

function thumbnails(file) {
  const { width, height } = imageSize(readFileSync(file));
  const make = async (size) => {
    const { webp } = await Image(file, {
      widths: [size],
      formats: ["webp"],
      outputDir: "public/img",
      sharpWebpOptions: { quality: 80 },
      transform: width === size && height * 19 === size * 9 ? undefined : crops[size],
    });
    return webp[0].url;
  };
  const made = (width >= 760 && height >= 360 ? [380, 760] : [380]).map(make);
  if (process.env.PREVIEWS)
    made.push(preview(file, width >= 760 && height >= 399 ? previewCrops.dense : previewCrops.small));
  return Promise.all(made);
}

const previewCrops = {
  small: (sharp) => void sharp.resize(600, 315, { fit: "cover" }),
  dense: (sharp) => void sharp.resize(760, 399, { fit: "cover" }),
};

async function preview(file, transform) {
  await Image(file, { formats: ["jpeg"], outputDir: "public/img", sharpJpegOptions: { quality: 80 }, transform });
}

async function loadEntry(kind, id) {
  const folder = `${kind}s/${id}`;
  const files = readdirSync(folder);
  const manifest = JSON.parse(readFileSync(`${folder}/${kind}.json`, "utf8"));
  const thumb = files.find((name) => name.startsWith("thumb."));
  const images = thumb ? thumbnails(`${folder}/${thumb}`) : [];
  await new Promise(setImmediate); // lets the image workers be fed between entries
  const readme = files.includes("README.md") ? readFileSync(`${folder}/README.md`, "utf8") : "";
  return { ...manifest, manifest, kind, folder, readme, rules: markdown.render(readme), images: await images };
}

function paginate(path, entries) {
  return Array.from({ length: Math.ceil(entries.length / 48) }, (_, i) => ({
    path: i ? `${path}${i + 1}/` : path,
    next: (i + 1) * 48 < entries.length && `${path}${i + 2}/`,
    entries: entries.slice(i * 48, (i + 1) * 48),
  }));
}

export async function loadCatalogue() {
  const kinds = ["game", "tool"].filter((kind) => existsSync(`${kind}s`));
  const entries = await Promise.all(kinds.flatMap((kind) => readdirSync(`${kind}s`).map((id) => loadEntry(kind, id))));
  entries.sort((a, b) => (a.name < b.name ? -1 : 1));
  await build({
    entryPoints: entries
      .filter((e) => e.entry)
      .map((e) => ({ in: `${e.folder}/${e.entry}`, out: `${e.folder}/dist/main` })),
    outdir: "public",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
  });

  const lists = new Map([["/", entries.slice(0, 16)]]);
  for (const entry of entries) {
    for (const path of [`/${entry.kind}s/`, ...entry.tags.map((tag) => `/tags/${tag}/`)]) {
      if (!lists.has(path)) lists.set(path, []);
      lists.get(path).push(entry);
    }
  }
  const pages = [
    ...[...lists].flatMap(([path, listed]) => paginate(path, listed)),
    ...entries.map((entry) => ({
      path: `/catalogue/${entry.id}/`,
      entry,
      entries: (lists.get(`/tags/${entry.tags[0]}/`) ?? []).slice(0, 4),
    })),
    ...entries
      .filter((entry) => entry.readme)
      .map((entry) => ({ path: `/catalogue/${entry.id}/rules/`, rulesOf: entry })),
  ];
  // Functions keep Eleventy from copying the whole catalogue into every page's data.
  return { entries: () => entries, page: (i) => pages[i], numbers: pages.map((_, i) => i) };
}
