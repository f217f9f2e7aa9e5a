package e2e

import (
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestCompiledTypeScriptRuns(t *testing.T) {
	portal := sitetest.New(t, `
-- tools/a/tool.json --
{"id": "a", "name": "A", "description": "A tool", "tags": []}
-- tools/a/index.html --
<script type="importmap">{"imports": {"kit": "../../lib/kit.js"}}</script>
<script>window.seen = {}</script>
<script src="classic.ts"></script>
<script type="module" src="src/main.ts"></script>
<script type="module">
  import { state } from "./dist/state.js";
  import { shared } from "../../lib/dist/shared.js";
  import { kit } from "../../lib/kit.js";
  seen.instances = [state.count, shared.count, kit.count];
</script>
<button onclick="start()">Start</button>
-- tools/a/classic.ts --
function start(): void { seen.started = true; }
-- tools/a/src/main.ts --
import { kit } from "kit";
import { shared } from "../../../lib/shared";
import { Slime } from "./monsters/slime.js";
import { state } from "./state.ts";
state.count++; shared.count++; kit.count++;
seen.name = new Slime().constructor.name;
new Worker("./ai.ts").onmessage = (event) => (seen.plain = event.data);
new Worker(new URL("./ai.ts", import.meta.url), { name: "ai" }).onmessage = (event) => (seen.located = event.data);
seen.sound = await Slime.sound();
-- tools/a/src/state.ts --
export const state = { count: 0 };
-- tools/a/src/ai.ts --
import { state } from "./state";
postMessage(state.count + 42);
-- tools/a/src/monsters/slime.ts --
export class Slime {
  static self = Slime;
  static sound = async () => (await (await fetch(new URL("slime.txt", import.meta.url))).text()).trim();
}
-- tools/a/src/monsters/slime.txt --
splat
-- lib/shared.ts --
export const shared: { count: number } = { count: 0 };
-- lib/kit.js --
export const kit = { count: 0 };
`)
	p := open(t, publish(t, portal.Dir, "--strict")+"tools/a/")
	p.click("button")
	p.want("[seen.instances, seen.name, seen.plain, seen.located, seen.sound, seen.started].join(' ')", "1,1,1 Slime 42 42 splat true")
}
