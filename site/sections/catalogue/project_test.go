package catalogue_test

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

// project is the game "a", laid out as for Vite, up to the code of its main module.
func project(fields ...string) string {
	return game("a", fields...) + `
-- games/a/package.json --
{"dependencies": {"engine": "1"}, "devDependencies": {"vite": "8"}}
-- games/a/index.html --
<script type="module" src="/src/main.ts"></script>
-- games/a/src/main.ts --
`
}

var hashInName = regexp.MustCompile(`[.-]([0-9A-Z]{8}|[0-9a-f]{12})\.`)

// wantBundle compares the game's paths, with # for each hash.
func wantBundle(t *testing.T, s *sitetest.Site, want ...string) {
	t.Helper()
	var got []string
	for _, name := range s.Paths("games/a/") {
		got = append(got, hashInName.ReplaceAllString(strings.TrimPrefix(name, "games/a/"), "#."))
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("the bundle has %q, want %q", got, want)
	}
}

func allOf(s *sitetest.Site) string {
	var all strings.Builder
	for _, name := range s.Paths("games/a/") {
		all.WriteString(s.Text(name))
	}
	return all.String()
}

func wantInBundle(t *testing.T, s *sitetest.Site, present, absent string) {
	t.Helper()
	all := allOf(s)
	for part := range strings.FieldsSeq(present) {
		if !strings.Contains(all, part) {
			t.Errorf("the bundle lacks %s:\n%s", part, all)
		}
	}
	for part := range strings.FieldsSeq(absent) {
		if strings.Contains(all, part) {
			t.Errorf("the bundle has %s:\n%s", part, all)
		}
	}
}

func symlink(t *testing.T, p *sitetest.Portal, name, target string) {
	t.Helper()
	sitetest.Must(t, os.MkdirAll(p.Path(path.Dir(name)), 0o755))
	sitetest.Must(t, os.Symlink(target, p.Path(name)))
}

func TestAProjectPublishesWhatItsPageReaches(t *testing.T) {
	p := portal(t, project()+`
import "./style.css";
import hero from "./hero.png";
import unused from "./unused.png";
import { start } from "engine";
const descriptiveName = start(hero);
onclick = () => import("./late").then(() => descriptiveName);
if (import.meta.env.DEV) import("./debug").then(() => unused);
-- games/a/src/late.ts --
console.log("LATE");
-- games/a/src/debug.ts --
console.log("DEBUG");
-- games/a/src/style.css --
a { background: url(./sky.png), url(/icon.svg) }
-- games/a/src/hero.png --
hero
-- games/a/src/sky.png --
sky
-- games/a/src/unused.png --
-- games/a/public/icon.svg --
-- games/a/public/art.psd --
-- games/a/notes.txt --
-- games/a/README.md --
![](shot.png) ![](public/icon.svg) [play](index.html)
-- games/a/shot.png --
-- games/a/node_modules/engine/index.js --
/*! Engine, under the MIT licence */
// An ordinary REMARK
export const start = (x) => console.log("FIRST", x);
export const never = () => console.log("NEVER");
`)
	s := p.Build().WantProblems()
	wantBundle(t, s, "assets/hero#.png", "assets/index#.css", "assets/index#.js", "assets/late#.js", "assets/sky#.png", "icon.svg", "index.html")
	wantInBundle(t, s, "FIRST LATE MIT url(../icon.svg)", "NEVER DEBUG REMARK descriptiveName "+p.Dir)
	s.WantAttr("catalogue/a/rules/", ".prose img", "src", "../files/shot.png", "../../../games/a/icon.svg")
	s.WantAttr("catalogue/a/rules/", ".prose a", "href", "../../../games/a/index.html")

	p.Write("games/a/node_modules/engine/unread.js", nil)
	p.Write("games/a/node_modules/other/index.js", nil)
	s = p.BuildLikeCold()
	if len(s.Ran) > 0 {
		t.Errorf("%q ran for files that nothing reads", s.Ran)
	}
	if slices.ContainsFunc(s.Tree.Folders(), func(folder string) bool { return strings.HasSuffix(folder, "other") }) {
		t.Error("a package that nothing imports would be watched")
	}
	p.Write("games/a/node_modules/engine/package.json", []byte(`{"main": "next.js"}`))
	p.Write("games/a/node_modules/engine/next.js", []byte(`exports.start = () => console.log("SECOND")`))
	wantInBundle(t, p.BuildLikeCold().WantProblems(), "SECOND", "FIRST")
}

func TestPackagesAreFoundAsInABrowsersBundler(t *testing.T) {
	p := portal(t, project()+`
import "engine"; import "engine/addons/orbit"; import "@scope/old"; import "hoisted"; import "workspace";
import { used } from "pure"; import "@/aliased"; import "#own"; import "engine/look.css";
used();
-- games/a/package.json --
{"imports": {"#own": {"node": "./no.js", "default": "./src/own.js"}}}
-- games/a/tsconfig.json --
{"files": [], "references": [{"path": "./tsconfig.app.json"}]}
-- games/a/tsconfig.app.json --
{"extends": "./config/base", "include": ["src"]}
-- games/a/config/base.json --
{"compilerOptions": {"paths": {"@/*": ["../gone/*", "../src/deep/*"]}}}
-- games/a/src/deep/aliased/index.ts --
log("ALIASED");
-- games/a/src/own.js --
log("OWN");
-- games/a/node_modules/.pnpm/engine@1/node_modules/engine/package.json --
{"exports": {".": {"types": "./x.d.ts", "node": "./node.js", "require": "./node.js", "import": {"browser": "./web.js"}},
  "./addons/*": "./extra/*.js", "./*": "./*"}}
-- games/a/node_modules/.pnpm/engine@1/node_modules/engine/web.js --
import "maths"; log("WEB", process.env.NODE_ENV);
-- games/a/node_modules/.pnpm/engine@1/node_modules/engine/node.js --
log("SERVER");
-- games/a/node_modules/.pnpm/engine@1/node_modules/engine/look.css --
.LOOK { color: red }
-- games/a/node_modules/.pnpm/engine@1/node_modules/engine/extra/orbit.js --
log("ORBIT");
-- games/a/node_modules/.pnpm/maths@2/node_modules/maths/index.js --
log("MATHS");
-- games/a/node_modules/@scope/old/package.json --
{"main": "lib/main", "browser": {"./lib/disk.js": "./lib/memory.js", "./lib/net": false, "native": false}}
-- games/a/node_modules/@scope/old/lib/main.js --
require("./disk"); require("./net"); require("native"); require("fs"); log(require("./data"));
try { require("optional"); require("./locale/" + name); } catch {}
-- games/a/node_modules/@scope/old/lib/disk.js --
log("SERVER");
-- games/a/node_modules/@scope/old/lib/net.js --
log("SERVER");
-- games/a/node_modules/@scope/old/lib/memory.js --
log("MEMORY");
-- games/a/node_modules/@scope/old/lib/data.json --
"DATA"
-- games/a/node_modules/pure/package.json --
{"module": "all.js", "sideEffects": ["init.*"]}
-- games/a/node_modules/pure/all.js --
export * from "./idle.js"; import "./sub/init.js"; export const used = () => log("USED");
-- games/a/node_modules/pure/idle.js --
log("IDLE"); export const idle = 1;
-- games/a/node_modules/pure/sub/init.js --
log("INIT");
-- node_modules/hoisted/index.mjs --
log("HOISTED");
-- packages/workspace/index.ts --
log("WORKSPACE" as string);
`)
	symlink(t, p, "games/a/node_modules/engine", ".pnpm/engine@1/node_modules/engine")
	symlink(t, p, "games/a/node_modules/.pnpm/engine@1/node_modules/maths", "../../maths@2/node_modules/maths")
	symlink(t, p, "node_modules/workspace", "../packages/workspace")
	wantInBundle(t, p.Build().WantProblems(),
		`WEB "production" MATHS ORBIT .LOOK MEMORY DATA HOISTED WORKSPACE USED INIT ALIASED OWN`, "SERVER IDLE process.env")
}

func TestNothingPrivateGetsIntoABundle(t *testing.T) {
	t.Setenv("VITE_TOKEN", "SECRET")
	outside := t.TempDir()
	sitetest.Must(t, os.WriteFile(outside+"/index.js", []byte(`log("SECRET")`), 0o644))
	for code, want := range map[string]string{
		`log(import.meta.env.VITE_TOKEN)`:                                        "main.ts:1:21: warning: import.meta.env.VITE_TOKEN is undefined",
		`log(import.meta.env, import.meta.env.VITE_TOKEN ?? 1, process.env)`:     "",
		`import x from "../.env?raw"; log(x)`:                                    "main.ts:1:15: error: 'games/a/.env' is not published: it may hold a key",
		`import x from "./key.pem?url"; log(x)`:                                  "'games/a/src/key.pem' is not published",
		`import x from "engine/.npmrc?raw"; log(x)`:                              "'games/a/node_modules/engine/.npmrc' is not published",
		`import "engine/reach.js"`:                                               "reach.js:1:15: error: 'games/a/.env' is not published",
		`import "./excluded.js"`:                                                 "'exclude' matches it",
		`import "./url.css"`:                                                     "url.css:1:21: error: 'games/a/src/key.pem' is not published",
		`log(new URL("./key.pem", import.meta.url))`:                             "'games/a/src/key.pem' is not published",
		`fetch("/src/key.pem")`:                                                  "warning: Link to 'games/a/src/key.pem', which is held back",
		`import "../../../private/notes.js"`:                                     "'private/notes.js' is not published",
		`import "../../b/draft.js"`:                                              "it is a draft",
		`import "` + outside + `/index.js"`:                                      "Cannot find",
		`import "` + strings.Repeat("../", 20) + outside[1:] + `"`:               "Cannot find",
		`import "outside"`:                                                       "'games/a/node_modules/outside' is a link that leaves the portal folder",
		`log(import.meta.glob("./*.pem", {query: "?raw", eager: true}))`:         "",
		`log(import.meta.glob("../../../private/*", {eager: true}))`:             "",
		`log(import.meta.glob("./*.json", {eager: true}))`:                       "warning: This pattern matches 'games/a/src/ignored.json', which is left out",
		"import(x ? `" + strings.Repeat("../", 20) + outside[1:] + "/${x}` : y)": "warning: No file matches",
	} {
		p := portal(t, project(`"exclude": ["excluded.js"]`)+code+"\n"+game("b", `"draft": true`)+`
-- games/a/.env --
VITE_TOKEN=SECRET
-- games/a/.gitignore --
ignored.json
-- games/a/src/ignored.json --
"SECRET"
-- games/a/src/key.pem --
SECRET
-- games/a/src/excluded.js --
log("SECRET")
-- games/a/src/url.css --
a { background: url(key.pem) }
-- games/a/node_modules/engine/.npmrc --
SECRET
-- games/a/node_modules/engine/reach.js --
import x from "../../.env?raw"; log(x)
-- games/b/draft.js --
log("SECRET")
-- private/notes.js --
log("SECRET")
`)
		symlink(t, p, "games/a/node_modules/outside", outside)
		t.Run(code, func(t *testing.T) {
			s := p.Build()
			if want == "" {
				s.WantProblems()
			} else {
				s.WantProblems(want)
			}
			wantInBundle(t, s, "", "SECRET")
		})
	}
}

func TestProblemsInAProject(t *testing.T) {
	for code, want := range map[string]string{
		`import "engine"`:    "main.ts:1:8: error: 'engine' is not installed; run 'npm install' in games/a/",
		`import "other/x"`:   "'other' is not installed; run 'npm install other' in games/a/",
		`import "node:fs"`:   "'node:fs' is a part of Node",
		`import "@/rules"`:   "an alias must be in the 'paths'",
		`import "./rule.ts"`: "Cannot find './rule.ts'; did you mean './rules.ts'?",
		"type T = 1;\n\nimport { scor } from './rules'; scor()": `main.ts:3:10: error: No matching export in "games/a/src/rules.ts" for import "scor"`,
		"\nconst é = ;":                           `main.ts:2:11: error: Unexpected ";"`,
		`import "./look.scss"`:                    `if it needs a plugin, run 'vite build --base ./' yourself and write "publish": "dist"`,
		`import "closed/inner.js"`:                "'closed' does not export './inner.js' to browsers",
		`import "broken"`:                         "node_modules/broken/package.json:1:2: error",
		"import(`./levels/${n}.js`)":              "warning: No file matches './levels/*.js'",
		`import.meta.glob(pattern)`:               "import.meta.glob needs its patterns",
		`new URL("./gone.png", import.meta.url)`:  "main.ts:1:9: warning: Cannot find './gone.png'",
		`import W from "./again?worker"; new W()`: "'games/a/src/again.ts' starts itself",
		"-- games/a/index.html --\n<script type=module src=/src/main.ts></script>\n<script type=module>\n import './gone.js'</script>": "index.html:3:9: error: Cannot find './gone.js'",
		"-- games/a/vite.config.ts --\nimport { defineConfig } from 'vite';\nimport glsl from 'vite-plugin-glsl';\n" +
			"export default defineConfig({ plugins: [glsl()] })": "vite.config.ts:2:18: warning: 'vite-plugin-glsl' is not run",
		"-- games/a/vite.config.js --\nexport default {\n  define: { VERSION: 1 } }": "vite.config.js:2:3: warning: 'define' is not followed",
	} {
		portal(t, project()+code+`
-- games/a/src/rules.ts --
export const score = 1;
-- games/a/src/again.ts --
new Worker(new URL("./again.ts", import.meta.url));
-- games/a/src/look.scss --
-- games/a/node_modules/closed/package.json --
{"exports": "./index.js"}
-- games/a/node_modules/broken/package.json --
{
`).Build().WantProblems(want)
	}
}

func TestAFolderThatRunsAsItIsKeepsItsAddresses(t *testing.T) {
	s := portal(t, project()+`
import "three"; import levels from "./levels.json"; import "./plain.js";
console.log(levels, import.meta.env?.DEV, fetch("public/a.txt"));
-- games/a/index.html --
<script type="importmap">{"imports": {"three": "https://example.org/three.js"}}</script>
<script type="module" src="./src/main.ts"></script>
-- games/a/src/plain.js --
if (!globalThis.window) await import("fs");
-- games/a/src/levels.json --
[]
-- games/a/public/a.txt --
`).Build().WantProblems()
	wantPaths(t, s, "games/a/", "dist/levels.json.js", "dist/main.js", "game.json", "index.html", "package.json", "public/a.txt", "src/levels.json", "src/plain.js")
}

func TestCodeThatNoBrowserRunsIsBundled(t *testing.T) {
	for _, code := range []string{`import "engine"`, `import "./other"`, `import "./typed.ts"`, `import "./a.json"`, `import "./a.json?raw"`, `import.meta.env.DEV`} {
		s := portal(t, game("a")+`
-- games/a/package.json --
{}
-- games/a/index.html --
<script type="module" src="main.js"></script>
-- games/a/main.js --
`+code+`
-- games/a/other.js --
-- games/a/typed.ts --
-- games/a/a.json --
1
-- games/a/node_modules/engine/index.js --
`).Build().WantProblems()
		t.Run(code, func(t *testing.T) { wantBundle(t, s, "assets/index#.js", "index.html") })
	}
}

func TestWhatOnlyLooksLikeDocumentationIsKept(t *testing.T) {
	for kept, code := range map[string]string{
		"in-a-template": "export const text = `\n/**\n * in-a-template\n */`;",
		"4321":          "export const text = Math.random() // /**\n * 4321;",
		"the-licence":   "/**\n * @license the-licence\n */\nexport const text = Math.random();",
	} {
		s := portal(t, project()+`import { text } from "engine"; console.log(text);
-- games/a/node_modules/engine/package.json --
{"main": "index.js"}
-- games/a/node_modules/engine/index.js --
/**
 * plain-documentation
 */
`+code).Build().WantProblems()
		wantInBundle(t, s, kept, "plain-documentation emptied")
	}
}
