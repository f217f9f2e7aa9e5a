// The benchmark copies this site beside a portal's games/, tools/ and lib/.
import minifier from "@minify-html/node";
import { loadCatalogue } from "./catalogue.js";

export default function (config) {
  config.setQuietMode(true);
  config.setUseGitIgnore(false);
  config.addGlobalData("catalogue", loadCatalogue);
  config.addPassthroughCopy("site.css");
  config.addPassthroughCopy("lib");
  for (const folder of ["games", "tools"]) {
    config.addPassthroughCopy(folder, { filter: (path) => !/(^|\/)(\.|thumb\.)|\.ts$/.test(path) });
  }
  config.addTransform("minify", function (content) {
    return this.page.outputPath.endsWith(".html") ? minifier.minify(Buffer.from(content), {}).toString() : content;
  });
  return { dir: { input: "pages", output: "public" } };
}
