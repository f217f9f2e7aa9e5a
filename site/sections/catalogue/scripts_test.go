package catalogue_test

import (
	"strings"
	"testing"
)

func TestSyntaxErrorsInPlainJavaScript(t *testing.T) {
	const classic, module = `<script src="main.js"></script>`, `<script type="module" src="main.js"></script>`
	for _, c := range []struct{ page, code, want string }{
		{classic, "\nconst é = ;", `games/a/main.js:2:11: warning: Browsers will not run this script: Unexpected ";"`},
		{classic, strings.Repeat("a();", 100) + "b(;", "main.js:1:403: warning: Browsers will not run"},
		{classic, "if (a) {\n  break\n}", `main.js:2:3: warning: Browsers will not run this script: Cannot use "break" here`},
		{classic, `import "./fine.js"`, `main.js:1:8: warning: Browsers will not run this script: Only a module can import; add type="module"`},
		{classic, `export const a = 1`, "Only a module can export"},
		{classic, `await a()`, "Only a module can await outside a function"},
		{module, `import "./broken.js"`, "games/a/broken.js:1:5: warning"},
		{module, `import "../../lib/broken.js"`, "lib/broken.js:1:5: warning"},
		{classic, `new Worker("broken.js")`, "games/a/broken.js:1:5: warning"},
		{`<script type="module" src="typed.ts"></script>`, "", "games/a/broken.js:1:5: warning"},
		{"<p>é\n<p>é<script>let a; let a</script>", "", `index.html:2:24: warning: Browsers will not run this script: The symbol "a"`},
	} {
		portal(t, game("a")+"-- games/a/index.html --\n"+c.page+"\n-- games/a/main.js --\n"+c.code+`
-- games/a/fine.js --
-- games/a/typed.ts --
import "./broken.js";
-- games/a/broken.js --
a = );
-- lib/broken.js --
a = );
`).Build().WantProblems(c.want)
	}
}

func TestCodeThatRunsOrIsNeverRunHasNoSyntaxError(t *testing.T) {
	portal(t, game("a")+`
-- games/a/index.html --
<script type="x-shader/x-vertex">void main() {}</script><script type="application/json">{"a": 1, "b": 2}</script>
<script><!--
with (Math) x = 010; if (x) function f() {}
import("./main.js");
--></script>
<script type="module" src="main.js">not run (</script>
<!-- <script>(</script> -->
-- games/a/main.js --
export class A { static #a = /[/]/v; static { } }
await 1;
-- games/a/src/template.html --
<script>{{ code }} (</script><script src="part.js"></script>
-- games/a/src/part.js --
})();
`).Build().WantProblems()
}

func TestTypeScriptAtAnAddressThatCannotBeChanged(t *testing.T) {
	portal(t, game("a")+`
-- games/a/index.html --
<script src="js/plain.js"></script><script type="module" src="src/main.ts"></script>
-- games/a/js/plain.js --
audio.audioWorklet.addModule("src/hum.ts"); audio.audioWorklet.addModule("js/hum.js");
-- games/a/src/main.ts --
const address = "./hum.ts";
audio.audioWorklet.addModule(address); audio.audioWorklet.addModule("js/hum.js"); console.log("hum.ts");
-- games/a/src/hum.ts --
-- games/a/js/hum.js --
`).Build().WantProblems(
		"js/plain.js:1:31: warning: 'src/hum.ts' is TypeScript, which is not published; write './dist/hum.js'",
		`src/main.ts:1:17: warning: './hum.ts' is TypeScript, which is not published; to have it compiled, write new URL("./hum.ts", import.meta.url)`)
}

func TestDeclaredConstEnumsHaveTheirValues(t *testing.T) {
	p := portal(t, game("a", `"entry": "src/main.ts"`)+`
-- games/a/src/main.ts --
/// <reference path="../../../lib/keys.d.ts" />
import { Suit } from "./cards";
declare const enum Own { First = 7 }
log(Way.Up, Way.Left, Way["Both"], Game.Mode.Easy, Late.Next, Key.Jump, Global.One, Own.First, Suit.Hearts);
export function shadowed(Way: any) { return Way.Up; }
-- games/a/types/ways.d.ts --
// const enum Way { Up = 99 }
declare const enum Way { Up, /* } */ Down = 1 << 2, Left, Both = Down | 8 }
declare const enum Late { Next = Way.Left - 6 }
interface Thing { a: { b: 1 } }
declare namespace Game { const enum Mode { Easy = "easy}" } }
-- games/a/src/global.d.ts --
export {};
declare global { const enum Global { One = 1 } }
-- games/a/src/cards.d.ts --
export declare const enum Suit { Hearts = 3 }
-- lib/keys.d.ts --
declare const enum Key { Jump = 32 }
`)
	s := p.Build().WantProblems()
	wantCode(t, s, "games/a/dist/main.js", `log(0,5,12,"easy}",-1,32,1,7,Suit.Hearts)`, "return Way", `"./cards.d.js"`)
	wantCode(t, s, "games/a/dist/cards.d.js", `["Hearts"]=3`)
	p.Write("lib/keys.d.ts", []byte("declare const enum Key { Jump = 38 }"))
	wantCode(t, p.BuildLikeCold(), "games/a/dist/main.js", ",38,")
}
