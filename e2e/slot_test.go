package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestSlotPagesMeetTheBars(t *testing.T) {
	base := demo(t)
	p := newTab(t)
	for name, path := range map[string]string{
		"slots": "slots/", "slot-stargazer": "slots/stargazer/", "slot-tidepool": "fr/slots/tidepool/",
	} {
		p.visit(base + path)
		p.MustEval(`() => Promise.all([...document.images].map(img => { img.loading = "eager"; return img.decode() }))`)
		p.checkQuality(name)
	}
}

func TestTheComparisonFitsAPhone(t *testing.T) {
	p := newTab(t)
	p.resize(360, 800)
	for _, path := range []string{"slots/", "fr/slots/"} {
		p.visit(demo(t) + path)
		p.want(`(table => table.scrollWidth - table.clientWidth)(document.querySelector(".comparison"))`, 0)
	}
}

func TestAnArtistUsesTheChecklist(t *testing.T) {
	p := open(t, demo(t)+"slots/stargazer/")
	p.want(`performance.getEntriesByType("resource").filter(r => /\.(mp3|mp4|woff2)$|symbols-|_win_sheet/.test(r.name)).length`, 0)

	p.click(`[data-filter="missing"]`)
	p.wantText("[data-key] .name code",
		"stargazer_ui_close_pressed.webp", "stargazer_bonus_freespins_bg_portrait.webp", "stargazer_audio_error.mp3")
	p.MustReload().MustWaitLoad()
	p.wantText(`.filters [role="status"]`, "3 files")
	p.MustEval(`() => { navigator.clipboard.writeText = async text => { window.copied = text } }`)
	p.click(`[data-key="audio.error"] [data-copy]`)
	p.want("window.copied", "stargazer_audio_error.mp3")
	p.click("#todo [data-copy-from]")
	p.want(`window.copied.includes("[ ] stargazer_audio_error.mp3\n    MP3, 128 to 192 kbps")`, true)
	p.click(`[data-filter="required"]`)
	p.wantText(`.filters [role="status"]`, "61 files")
	p.click(`[data-filter="missing"]`)
	p.click(`.by-category [href="#c-symbols"]`)
	p.want(`Math.abs(document.querySelector("#c-symbols").getBoundingClientRect().top - 80) < 40`, true)
	p.click("#optional-ui summary")
	p.want(`Object.values(sessionStorage).includes("true")`, true)
	p.MustReload().MustWaitLoad()
	p.want(`[...document.querySelectorAll(".checklist details[open]")].map(section => section.id)`, "optional-ui")

	p.click(`[data-key="symbol.high.01.idle"] [data-zoom]`)
	p.want(`document.querySelector("dialog[open] img").naturalWidth`, 512)
	p.click(`.zoom [type="submit"]`)

	p.MustElement(`[data-key="symbol.wild.win.sheet"]`).MustScrollIntoView()
	p.want(`(window.seen ??= new Set()).add(document.querySelector('[data-key="symbol.wild.win.sheet"] canvas').toDataURL()).size`, 8)
	p.MustElement("[data-font]").MustScrollIntoView()
	p.want(`[...document.fonts].map(font => font.status)`, "loaded")
	p.want(`fetch(document.querySelector('[data-key="audio.error"] audio').src).then(r => r.arrayBuffer())
		.then(data => new OfflineAudioContext(1, 1, 44100).decodeAudioData(data)).then(sound => sound.duration.toFixed(1))`, "0.3")

	if err := (proto.EmulationSetEmulatedMedia{Media: "print"}).Call(p); err != nil {
		t.Fatal(err)
	}
	p.wantText("main h2", "To-do list")
}

// compareFrames loads the atlas as a game would, rebuilds each symbol from its texture, and
// gives the worst mean difference from the artist's file, out of 255.
const compareFrames = `async () => {
	const assets = await PIXI.Assets.load("assets.json");
	const report = await (await fetch("report.json")).json();
	const atlases = new Set(Object.values(assets).filter(entry => entry.type === "frame").map(entry => entry.atlas));
	await PIXI.Assets.load([...atlases]); // all at once
	const pixels = draw => {
		const context = new OffscreenCanvas(512, 512).getContext("2d");
		context.fillStyle = "#0f0";
		context.fillRect(0, 0, 512, 512);
		draw(context);
		return context.getImageData(0, 0, 512, 512).data;
	};
	let frames = 0, worst = 0;
	for (const { key, file, status } of report.assets.filter(row => assets[row.key].frame === row.key)) {
		const { frame, trim, orig, source } = PIXI.Texture.from(key);
		if (orig.width !== 512 || orig.height !== 512 || !source.label.endsWith(assets[key].page)) throw new Error(key + " is misplaced");
		const original = await createImageBitmap(await (await fetch(file)).blob());
		const got = pixels(c => c.drawImage(source.resource, frame.x, frame.y, frame.width, frame.height, trim.x, trim.y, frame.width, frame.height));
		const want = pixels(c => c.drawImage(original, 0, 0));
		worst = Math.max(worst, got.reduce((sum, value, i) => sum + Math.abs(value - want[i]), 0) / (512 * 512 * 3));
		frames++;
	}
	const win = assets["symbol.wild.win"];
	const sheet = await PIXI.Assets.load(win.atlas);
	return { frames, worst, pages: atlases.size, animation: win.frames.filter(name => sheet.textures[name]).length };
}`

func TestPixiLoadsTheAtlas(t *testing.T) {
	out, err := buildDemo()
	if err != nil {
		t.Fatal(err)
	}
	game := t.TempDir()
	sitetest.Must(t, os.CopyFS(game, os.DirFS(filepath.Join(out, "slots", "stargazer"))))
	pixi, err := os.ReadFile("../node_modules/pixi.js/dist/pixi.min.js")
	if err != nil {
		t.Fatalf("%v; run `make setup`", err)
	}
	sitetest.Must(t, os.WriteFile(filepath.Join(game, "pixi.js"), pixi, 0o644))
	sitetest.Must(t, os.WriteFile(filepath.Join(game, "index.html"), []byte(`<!doctype html><script src="pixi.js"></script>`), 0o644))
	p := open(t, host(t, game))
	got := p.MustEval(compareFrames)
	t.Log(got)
	if got.Get("frames").Int() != 21 || got.Get("pages").Int() != 2 || got.Get("animation").Int() != 8 || got.Get("worst").Num() > 3 {
		t.Errorf("got %v", got)
	}
}
