package e2e

import (
	"image/color"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

// listen notes each sound that starts, by whether it loops, and each text of the mock-up's status.
const listen = `() => {
	Object.assign(window, { heard: [], said: [], looping: new Set() });
	const { start, stop } = AudioBufferSourceNode.prototype;
	AudioBufferSourceNode.prototype.start = function () { heard.push(this.loop); if (this.loop) looping.add(this); start.call(this) };
	AudioBufferSourceNode.prototype.stop = function () { looping.delete(this); stop.call(this) };
	const status = document.querySelector('.mockup [role="status"]');
	new MutationObserver(() => said.push(status.textContent)).observe(status, { childList: true });
}`

// differenceFromStill is how far the canvases are from the stills that the build composed, out of 255.
// It compares the means of large blocks, which neither resampling nor compression changes.
const differenceFromStill = `() => Math.max(...[...document.querySelectorAll(".game")].map(game => {
	const side = 480, block = 20, across = side / block;
	const [still, live] = [...game.children].map(picture => {
		const context = new OffscreenCanvas(side, side).getContext("2d");
		context.drawImage(picture, 0, 0, side, side);
		const means = new Float64Array(across * across * 4);
		context.getImageData(0, 0, side, side).data.forEach((value, i) => {
			const x = (i >> 2) % side, y = Math.floor((i >> 2) / side);
			means[(Math.floor(y / block) * across + Math.floor(x / block)) * 4 + i % 4] += value / block ** 2;
		});
		return means;
	});
	return still.reduce((sum, mean, i) => sum + Math.abs(mean - live[i]), 0) / (across * across * 3);
}))`

func (p *tab) keepMockup(name string) {
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		p.MustElement(".mockup").MustScreenshot(filepath.Join(dir, "slot-mockup-"+name+".png"))
	}
}

func TestTheMockupPlays(t *testing.T) {
	p := open(t, demo(t)+"slots/stargazer/")
	p.MustEval(listen)
	p.want(`document.querySelectorAll(".game canvas").length + heard.length`, 0)

	// Stopped at once, it shows what the build composed from the same layout.
	p.MustEval(`() => { document.querySelector('[data-round="spin"]').click(); document.querySelector("[data-stop]").click() }`)
	p.want(`document.querySelectorAll(".game canvas").length`, 2)
	atRest := p.MustEval(differenceFromStill).Num()
	p.want("heard.length", 0)

	p.click(`[data-round="win"]`)
	p.want(`said.at(-1)`, "Win")
	p.keepMockup("win")
	onAnotherBoard := p.MustEval(differenceFromStill).Num()
	t.Logf("the canvases are %.1f from their stills at rest, and %.1f on another board", atRest, onAnotherBoard)
	if atRest > onAnotherBoard/2 {
		t.Error("at rest, the canvases do not show their stills")
	}
	p.want(`heard.filter(loops => !loops).length >= 8 && looping.size`, 1) // a click, a spin, five stops and a win, over the music

	p.click(`[data-round="freespins"]`)
	p.want(`said.at(-1)`, "Free spins")
	p.want(`said.includes("Free spin 1 of 3")`, true)
	p.keepMockup("freespins")
	p.click("[data-stop]")
	p.want("looping.size", 0)
}

func TestTheMockupHonoursReducedMotionOnItsOwnGrid(t *testing.T) {
	portal := sitetest.New(t, `-- slots/west/slot.json --
{"features": ["tumble", "cluster"], "grid": {"reels": 7, "rows": 7}, "symbols": {"low": 3, "high": 1}, "inProgress": true}`)
	for _, piece := range []string{"top", "bottom"} {
		portal.Write("slots/west/assets/west_frame_reels_"+piece+".png", sitetest.PNG(600, 30, color.NRGBA{200, 60, 40, 250}))
	}
	portal.Write("slots/west/assets/west_frame_reels_sides.png", sitetest.PNG(30, 600, color.NRGBA{40, 160, 90, 250}))
	p := newTab(t)
	p.preferScheme("light")
	p.visit(publish(t, portal.Dir) + "slots/west/")
	p.MustEval(listen)
	p.MustEval(`() => {
		const { reset } = CanvasRenderingContext2D.prototype;
		window.paints = 0;
		CanvasRenderingContext2D.prototype.reset = function () { paints++; reset.call(this) };
	}`)
	p.click(`[data-round="bigwin"]`)
	p.want(`said.at(-1)`, "Big win")
	p.keepMockup("cluster")
	p.want(`heard.length >= 12`, true) // the last is the tumble's
	if paints := p.MustEval(`() => paints`).Int(); paints == 0 || paints > 2*8 {
		t.Errorf("the two screens were painted %d times, want once for each step", paints)
	}
}

func TestAFileDroppedOnARowIsAdded(t *testing.T) {
	portal := sitetest.New(t, "-- slots/west/slot.json --\n"+`{"symbols": {"low": 1, "high": 0}, "inProgress": true}`)
	address := serve(t, portal.Dir)
	const row = `[data-key="ui.info.default"]`
	const drop = `async colour => {
		const canvas = new OffscreenCanvas(64, 64), context = canvas.getContext("2d");
		context.fillStyle = colour;
		context.fillRect(8, 8, 48, 48);
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([await canvas.convertToBlob()], "Info button.png"));
		document.querySelector('` + row + `').dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
	}`
	p := open(t, address+"slots/west/")
	p.expectFault("409")
	p.MustEval(drop, "red")
	p.want("document.querySelector('"+row+"').dataset.status", "ok")
	p.wantText(row+" .upload-notice p", "Saved as assets/west_ui_info_default.webp.",
		"It is enlarged from 64x64 to 128x128, so it may look soft; a larger original would be better")
	p.MustEval(drop, "blue")
	p.click(row + " .upload-notice button")
	p.want("document.querySelector('"+row+" .upload-notice').textContent.startsWith('Saved')", true)
	if _, err := os.Stat(portal.Path("slots/west/art-src/replaced/west_ui_info_default.webp")); err != nil {
		t.Error(err)
	}

	for _, header := range [][]string{{"Origin", "https://example.org"}, {"X-Forwarded-For", "203.0.113.1"}, {"Sec-Fetch-Site", "cross-site"}} {
		got := ask(t, "POST", address+"_api/slots/asset?theme=west&key=brand.logo", "", header...)
		if got.StatusCode != http.StatusForbidden {
			t.Errorf("with %v, the answer is %v", header, got)
		}
	}
}
