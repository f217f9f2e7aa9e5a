package catalogue_test

import (
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func wantCode(t *testing.T, s *sitetest.Site, path string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(s.Text(path), part) {
			t.Errorf("%s lacks %s:\n%s", path, part, s.Text(path))
		}
	}
}

func TestDeclaredCodeIsCompiled(t *testing.T) {
	s := portal(t, game("a", `"language": "typescript"`, `"bots": {"available": [{"name": "B", "file": "bots/b.ts"}, {"name": "C", "file": "bots/c.js"}]}`)+`
-- games/a/engine.ts --
import { seed } from "../../lib/random";
import type { Unused } from "./types";
export const score: number = seed;
-- games/a/bots/b.ts --
import { score } from "../../dist/engine.js";
export default score;
-- games/a/bots/c.ts --
export { score } from "../engine.js";
-- games/a/dist/engine.js --
stale
-- games/a/dist/engine.js.map --
-- games/a/dist/vendor.js --
no source
-- lib/random.ts --
export const seed: number = 4;
-- lib/unreached.ts --
not even code
`).Build().WantProblems()
	wantPaths(t, s, "games/a/", "bots/dist/b.js", "bots/dist/c.js", "dist/engine.js", "dist/vendor.js", "game.json", "index.html")
	wantPaths(t, s, "lib/", "dist/random.js")
	wantCode(t, s, "games/a/dist/engine.js", `"../../../lib/dist/random.js"`, "const score=seed")
	wantCode(t, s, "games/a/bots/dist/b.js", `"../../dist/engine.js"`)
	wantCode(t, s, "games/a/bots/dist/c.js", `"../../dist/engine.js"`)
	wantCode(t, s, "games/a/dist/vendor.js", "no source")
}

func TestCodeThatIsAskedForIsCompiled(t *testing.T) {
	const page = `<script type="importmap">{"imports": {"three": "https://example.org/three.js", "addons/": "https://example.org/a/"}}</script>
<script type="module" src="./dist/main.js"></script>  <SCRIPT src='%s'></SCRIPT><script src=loader.js></script>`
	s := portal(t, folderTool("a")+fileTool("b", `"entry": "b.ts"`)+"-- tools/a/index.html --\n"+strings.Replace(page, "%s", "src/a/classic.ts?v=1", 1)+`
-- tools/a/src/main.ts --
import "three"; import "addons/x.js"; import "https://example.org/x.js";
import levels from "./levels.json";
const name = "one";
console.log(levels, await import(`+"`./levels/${name}.ts`"+`), new URL("./art.png", import.meta.url));
-- tools/a/src/levels.json --
[1]
-- tools/a/src/art.png --
-- tools/a/src/levels/one.ts --
-- tools/a/src/levels/one.test.ts --
-- tools/a/src/a/classic.ts --
function start(): void {}
-- tools/a/loader.js --
import("./dist/late.js"); import("../../lib/ui/dist/menu.js");
-- tools/a/late.ts --
-- tools/b.ts --
-- lib/ui/menu.ts --
`).Build().WantProblems()
	wantPaths(t, s, "tools/a/dist/", "a/classic.js", "late.js", "levels.json.js", "levels/one.js", "main.js")
	wantPaths(t, s, "tools/dist/", "b.js")
	wantPaths(t, s, "lib/", "ui/dist/menu.js")
	wantCode(t, s, "tools/a/index.html", strings.Replace(page, "%s", "dist/a/classic.js?v=1", 1))
	wantCode(t, s, "tools/a/dist/main.js", `"three"`, `"addons/x.js"`, `"https://example.org/x.js"`, "`./levels/${name}.js`", `"../src/art.png"`)
	wantCode(t, s, "tools/a/dist/a/classic.js", "function start(){}")
}

func TestTypeScriptProblems(t *testing.T) {
	for want, code := range map[string]string{
		`games/a/engine.ts:2:22: error: Unexpected ";"`:                                "\nconst é = 'é', bad = ;",
		`engine.ts:1:8: error: Cannot find './rule.ts'; did you mean './rules.ts'?`:    `import "./rule.ts"`,
		`error: Cannot find './Rules.ts'; did you mean './rules.ts'?`:                  `import "./Rules.ts"`,
		`error: 'lodash' is not in the page's import map`:                              `import "lodash"`,
		`error: './rules' exports no value 'scor'; did you mean 'score'?`:              `import { scor } from "./rules"; scor()`,
		`error: './rules' exports no value 'Board'; if it is a type, say 'type Board'`: `export { Board } from "./rules"`,
		`error: 'private/key.ts' is not published`:                                     `import "../../private/key.ts"`,
		`error: Cannot find '../../../outside.ts'`:                                     `import "../../../outside.ts"`,
		`error: A browser cannot import './look.css'; name it in the page`:             `import "./look.css"`,
		`would both be compiled to 'games/a/dist/engine.js'`:                           `import "./src/engine.ts"`,
	} {
		portal(t, game("a", `"language": "typescript"`)+"-- games/a/engine.ts --\n"+code+`
-- games/a/rules.ts --
export const score = 1;
export interface Board {}
-- games/a/src/engine.ts --
-- games/a/look.css --
-- private/key.ts --
`).Build().WantProblems(want)
	}
}

func TestComputedAddressesLeadToTheSourcesFolder(t *testing.T) {
	s := portal(t, game("a", `"entry": "src/main.ts"`)+"-- games/a/src/main.ts --\n"+
		"import '.'; new URL(`art/${n}.png`, import.meta.url); new URL(`./art/${n}`, import.meta.url); new URL(`${n}.png`, import.meta.url);\n"+
		"import(`./art/${n}.json`, {with: {type: 'json'}})"+`
-- games/a/src/index.ts --
-- games/a/src/art/1.png --
-- games/a/src/art/unreached.ts --
`).Build().WantProblems()
	wantPaths(t, s, "games/a/dist/", "index.js", "main.js")
	wantCode(t, s, "games/a/dist/main.js", `"./index.js"`, "`../src/art/${n}.png`", "`../src/art/${n}`", "`${n}.png`", "`../src/art/${n}.json`")
}

func TestASourceKeepsItsSettingsWhoeverImportsIt(t *testing.T) {
	p := portal(t, game("a", `"language": "typescript"`)+game("b", `"language": "typescript"`)+`
-- games/a/engine.ts --
import "../b/engine.ts";
-- games/b/engine.ts --
export class Board { size = 3 }
-- games/b/tsconfig.json --
{"compilerOptions": {"useDefineForClassFields": false}}
`)
	wantCode(t, p.Build().WantProblems(), "games/b/dist/engine.js", "this.size=3")
	p.Write("games/b/tsconfig.json", []byte("{\n  oops"))
	p.BuildLikeCold().WantProblems("games/b/tsconfig.json:2:3: error")
}

func TestTsconfigIsFollowed(t *testing.T) {
	const class = "export class E { a = this.o.v; constructor(private o: any) {} }"
	s := portal(t, game("a", `"entry": "main.ts"`)+game("b", `"entry": "src/main.ts"`)+`
-- base.json --
{"compilerOptions": {"useDefineForClassFields": false}} // a comment
-- games/a/tsconfig.json --
{"extends": ["../../base", "@missing/config"],}
-- games/a/main.ts --
`+class+`
-- games/b/tsconfig.json --
{"files": [], "references": [{"path": "./tsconfig.app.json"}]}
-- games/b/tsconfig.app.json --
{"compilerOptions": {"target": "ES2020"}, "include": ["src"]}
-- games/b/src/main.ts --
`+class).Build().WantProblems("games/a/tsconfig.json:1:29: warning: '@missing/config' is not in the portal")
	for _, name := range []string{"games/a/dist/main.js", "games/b/dist/main.js"} {
		wantCode(t, s, name, "this.o=o;this.a=this.o.v")
	}
}
