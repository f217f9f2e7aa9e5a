package e2e

import (
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestAnNpmProjectRuns(t *testing.T) {
	portal := sitetest.New(t, `
-- tools/a/tool.json --
{"id": "a", "name": "A", "description": "A tool", "tags": []}
-- tools/a/package.json --
{"dependencies": {"engine": "1"}}
-- tools/a/tsconfig.json --
{"compilerOptions": {"useDefineForClassFields": false, "paths": {"@/*": ["./src/*"]}}}
-- tools/a/index.html --
<!doctype html>
<head>
<link rel="icon" href="/dot.svg"><link rel="stylesheet" href="/src/linked.css">
<style>i { background: url("/dot.svg") }</style>
<script>window.seen = {}</script>
<script src="/src/classic.ts"></script>
</head>
<script type="module">import { state } from "/src/state.ts"; state.order.push("inline")</script>
<script type="module" src="/src/main.ts"></script>
<img src="./src/art/b.svg"><i>i</i><b>b</b><u>u</u><s>s</s>
<button onclick="start()">Start</button><a href="help/index.html">Help</a>
-- tools/a/help/index.html --
<script type="module" src="./help.js"></script>
-- tools/a/help/help.js --
document.title = await (await fetch("/data/1.txt")).text();
-- tools/a/src/classic.ts --
function start(): void { seen.started = true; }
-- tools/a/src/state.ts --
export const state = { order: [] as string[] };
-- tools/a/src/main.ts --
import "./style.css";
import { decoder } from "engine";
import { state } from "@/state";
import dot from "/dot.svg";
import sound from "./sound.ogg";
import shader from "./shader.glsl?raw";
import map from "./map.json?url";
import inlined from "./inlined.css?inline";
import Thinker from "./ai?worker";
import processor from "./processor.ts?url";

const text = async (address: string | URL) => (await (await fetch(address)).text()).trim();
const answer = (worker: Worker) => new Promise((done) => (worker.onmessage = (event) => done(event.data)));
class Early { value = this.given.value; constructor(private given: { value: Kind }) {} }
const one = String(1), a = "a".repeat(1);

state.order.push("main");
document.head.insertAdjacentHTML("beforeend", "<style>" + inlined + "</style>");
document.body.insertAdjacentHTML("beforeend", '<img src="/dot.svg#x">');
seen.code = [state.order, new Early({ value: Kind.Rare }).value, import.meta.env.MODE, shader.trim()];
seen.files = await Promise.all([
  sound, map, decoder, "/data/1.txt", `+"`/data/${one}.txt`"+`, import.meta.env.BASE_URL + "data/1.txt", "src/loose.txt",
  new URL("./sound.ogg", import.meta.url), new URL(`+"`./art/${a}.txt`"+`, import.meta.url),
].map(text));
import(`+"`./levels/${one}.ts`"+`).then((level) => (seen.statement = level.default));
seen.dot = (await fetch(dot)).ok;
seen.modules = [
  (await import("./levels/1")).default, (await import(`+"`./levels/${one}.js`"+`)).default,
  (await import.meta.glob("./levels/*.ts")["./levels/1.ts"]()).default,
  JSON.stringify(import.meta.glob(["./art/*.{txt,md}", "!**/b.txt"], { eager: true, query: "?raw", import: "default" })),
];
seen.workers = await Promise.all([
  new Thinker(), new Worker(new URL("./ai.ts", import.meta.url), { type: "module" }), new Worker("/src/ai.ts"),
].map(answer));
for (const address of [processor, new URL("./processor.ts", import.meta.url)]) {
  const audio = new OfflineAudioContext(1, 128, 44100);
  await audio.audioWorklet.addModule(address);
  await audio.startRendering();
}
seen.scope = (await navigator.serviceWorker.register("/src/offline.ts")).scope === new URL(".", location.href).href;
-- tools/a/src/kinds.d.ts --
declare const enum Kind { Common, Rare }
-- tools/a/src/ai.ts --
import { state } from "./state";
fetch("/data/1.txt").then(async (response) => postMessage((await response.text()).trim() + state.order.length));
-- tools/a/src/processor.ts --
import { state } from "./state";
registerProcessor("hum", class extends AudioWorkletProcessor { process(): boolean { return !state.order; } });
-- tools/a/src/offline.ts --
import { state } from "./state";
addEventListener("install", (): unknown => state);
-- tools/a/src/levels/1.ts --
import "./level.css";
export default "level";
-- tools/a/src/levels/level.css --
s { color: rgb(4, 4, 4) }
-- tools/a/src/style.css --
@import "engine/look.css";
b { background: url(./art/b.svg) }
-- tools/a/src/linked.css --
i { color: rgb(1, 1, 1) }
-- tools/a/src/inlined.css --
u { color: rgb(3, 3, 3); background: url(art/b.svg) }
-- tools/a/src/art/b.svg --
<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>
-- tools/a/src/art/a.txt --
art
-- tools/a/src/art/b.txt --
-- tools/a/src/loose.txt --
loose
-- tools/a/src/sound.ogg --
sound
-- tools/a/src/shader.glsl --
shader
-- tools/a/src/map.json --
{}
-- tools/a/public/dot.svg --
<svg xmlns="http://www.w3.org/2000/svg" width="5" height="5"/>
-- tools/a/public/data/1.txt --
one
-- tools/a/node_modules/engine/index.js --
export const decoder = new URL("./decoder.bin", import.meta.url);
-- tools/a/node_modules/engine/decoder.bin --
decoder
-- tools/a/node_modules/engine/look.css --
b { color: rgb(2, 2, 2) }
`)
	p := open(t, publish(t, portal.Dir, "--strict")+"tools/a/")
	p.click("button")
	p.want("seen.scope && seen.dot && seen.started", true)
	p.want("seen.code.join(' ')", "inline,main 1 production shader")
	p.want("seen.files.join(' ')", "sound {} decoder one one one loose sound art")
	p.want("seen.modules.join(' ')", `level level level {"./art/a.txt":"art\n"}`)
	p.want("seen.statement", "level")
	p.want("seen.workers.join(' ')", "one0 one0 one0")
	p.want("[...document.images].map((image) => image.naturalWidth).join(' ')", "7 5")
	p.want("[...document.querySelectorAll('i, b, u, s')].map((e) => getComputedStyle(e).color[4]).join('')", "1234")
	p.click("a")
	p.want("document.title", "one")
}

func TestTypeScriptThatABrowserLoadsByAddressRuns(t *testing.T) {
	portal := sitetest.New(t, `
-- tools/a/tool.json --
{"id": "a", "name": "A", "description": "A tool", "tags": []}
-- tools/a/index.html --
<script>window.seen = {}</script>
<script type="module" src="/src/main.ts"></script>
-- tools/a/src/main.ts --
await new OfflineAudioContext(1, 128, 44100).audioWorklet.addModule("./processor.ts");
new window.Worker("./classic.ts").onmessage = (event) => (seen.worker = event.data);
const script = document.createElement("script");
script.src = "src/late.ts";
document.head.append(script);
seen.scope = (await navigator.serviceWorker.register("src/offline.ts")).scope === location.href;
-- tools/a/src/processor.ts --
registerProcessor("hum", class extends AudioWorkletProcessor { process(): boolean { return false; } });
-- tools/a/src/classic.ts --
importScripts("./part.ts");
postMessage(part());
-- tools/a/src/part.ts --
function part(): string { return "part"; }
-- tools/a/src/late.ts --
seen.late = "late" as string;
-- tools/a/src/offline.ts --
import "./part.ts";
`)
	p := open(t, publish(t, portal.Dir, "--strict")+"tools/a/")
	p.want("[seen.worker, seen.late, seen.scope].join(' ')", "part late true")
}

func TestAnNpmProjectIsLive(t *testing.T) {
	portal := sitetest.New(t, `
-- tools/a/tool.json --
{"id": "a", "name": "A", "description": "A tool", "tags": []}
-- tools/a/package.json --
{"dependencies": {"engine": "1"}}
-- tools/a/index.html --
<p></p><script type="module" src="/src/main.ts"></script>
-- tools/a/src/main.ts --
import { version } from "engine";
type Unused = number;

document.querySelector("p")!.textContent = "first " + version;
`)
	p := open(t, serve(t, portal.Dir)+"tools/a/")
	p.want(overlay+`?.textContent.includes("run 'npm install' in tools/a/")`, true)
	portal.Write("tools/a/node_modules/engine/index.js", []byte("export const version = 1"))
	p.wantText("p", "first 1")
	edit(t, portal, "tools/a/node_modules/engine/index.js", "1", "2")
	p.wantText("p", "first 2")
	edit(t, portal, "tools/a/src/main.ts", "first", "second")
	p.wantText("p", "second 2")

	p.expectFault("null")
	edit(t, portal, "tools/a/src/main.ts", `"p"`, `"q"`)
	p.want(overlay+`?.querySelector("code").textContent.startsWith("tools/a/src/main.ts:4:")`, true)
}
