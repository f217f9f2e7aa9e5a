package e2e

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/playsite/playsite/site/sections/card/archive"
	"github.com/playsite/playsite/site/tools/sitetest"
)

// line stands between a visitor and a hosted site. It can be cut, or led to a newer site.
type line struct {
	address string
	site    atomic.Pointer[url.URL] // nil while it is cut
}

func lineTo(t *testing.T, site string) *line {
	l := &line{}
	l.leadTo(site)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			t.Errorf("the editor sent %s %s", r.Method, r.URL)
		}
		target := l.site.Load()
		if target == nil {
			panic(http.ErrAbortHandler)
		}
		r.Header.Del("If-Modified-Since") // two builds may be made in one second
		httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	l.address = server.URL + "/arcade/"
	return l
}

func (l *line) leadTo(site string) {
	target, _ := url.Parse(strings.TrimSuffix(site, "/arcade/"))
	l.site.Store(target)
}

func (l *line) cut() { l.site.Store(nil) }

// download takes a file from the menu, as the browser saves it.
func (e editor) download(button string) []byte {
	e.t.Helper()
	dir := e.t.TempDir()
	wait := e.Browser().WaitDownload(dir)
	e.choose(button)
	data, err := os.ReadFile(filepath.Join(dir, wait().GUID))
	sitetest.Must(e.t, err)
	return data
}

// give drops a file on the page, or pastes it.
func (e editor) give(event, name string, data []byte) {
	e.MustEval(`(type, name, data) => {
		const transfer = new DataTransfer();
		transfer.items.add(new File([Uint8Array.from(atob(data), letter => letter.charCodeAt(0))], name));
		const how = {bubbles: true, cancelable: true, dataTransfer: transfer, clipboardData: transfer};
		document.body.dispatchEvent(type === "drop" ? new DragEvent(type, how) : new ClipboardEvent(type, how));
	}`, event, name, base64.StdEncoding.EncodeToString(data))
}

func (e editor) wantKept() {
	e.t.Helper()
	e.want(`dispatchEvent(new Event("playsite:reload", {cancelable: true}))`, true) // nothing is waiting to be saved
	e.wantText("[data-status]", "Saved in this browser")
}

func (e editor) wantInstalled() {
	e.t.Helper()
	e.want(`navigator.serviceWorker.controller?.state`, "activated")
}

func (e editor) reload() {
	e.MustReload().MustWaitLoad()
}

// gap is the mean difference between two PNGs' channels, out of 255.
func gap(t *testing.T, a, b []byte) float64 {
	t.Helper()
	var both [2]image.Image
	for i, data := range [][]byte{a, b} {
		var err error
		both[i], err = png.Decode(bytes.NewReader(data))
		sitetest.Must(t, err)
	}
	size := both[0].Bounds().Size()
	if size != both[1].Bounds().Size() {
		t.Fatalf("the pictures are %v and %v", size, both[1].Bounds().Size())
	}
	total := 0
	for i := range size.X * size.Y {
		p := color.RGBAModel.Convert(both[0].At(i%size.X, i/size.X)).(color.RGBA)
		q := color.RGBAModel.Convert(both[1].At(i%size.X, i/size.X)).(color.RGBA)
		for _, pair := range [][2]uint8{{p.R, q.R}, {p.G, q.G}, {p.B, q.B}} {
			total += int(max(pair[0], pair[1]) - min(pair[0], pair[1]))
		}
	}
	return float64(total) / float64(3*size.X*size.Y)
}

// renderZip gives the PNG that the command makes of one card of a zip, far from any portal.
func renderZip(t *testing.T, zip []byte, card string) []byte {
	t.Helper()
	dir := t.TempDir()
	sitetest.Must(t, os.WriteFile(filepath.Join(dir, "set.zip"), zip, 0o644))
	cmd := exec.Command(binary, "card", "render", "set.zip", "--strict", "--cache", t.TempDir())
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	data, err := os.ReadFile(filepath.Join(dir, "renders", card+".png"))
	sitetest.Must(t, err)
	return data
}

func TestAVisitorMakesACardAndGoesOffline(t *testing.T) {
	line := lineTo(t, demo(t))
	e := editor{open(t, line.address+"cards/")}
	e.resize(1280, 720)
	e.click("a.primary")
	e.want(`[...document.querySelectorAll("[data-templates] img")].filter(image => image.naturalWidth > 0).length`, 5)
	e.checkQuality("cards-online-new")
	e.resize(1280, 720)
	e.create("Night Stag", "mtg/creature")
	e.wantOpen("cards/my-cards/night-stag.json")

	art, err := os.ReadFile("../content/cards/lantern-tide/art/wanderer.webp")
	sitetest.Must(t, err)
	e.give("drop", "Mon Cerf.webp", art)
	e.wantValue("fields.art", "./art/mon-cerf.webp")
	e.enter("fields.rules", "Pay ")
	e.click("[data-symbols='fields.rules']")
	e.click("dialog[open] [value='{g}']")
	e.wantValue("fields.rules", "Pay {g}")
	e.wantKept()
	e.wantInView("[data-downloads] summary", "[data-status]", ".editor-card")
	e.wantInstalled()
	e.want(`navigator.serviceWorker.ready.then(({scope}) => new URL(scope).pathname)`, "/arcade/cards/_editor/")
	manifest, err := proto.PageGetAppManifest{}.Call(e)
	if err != nil || len(manifest.Errors) > 0 || !strings.Contains(manifest.Data, `"standalone"`) {
		t.Errorf("the editor cannot be installed: %v %v", manifest, err)
	}

	e.reload()
	e.wantValue("fields.rules", "Pay {g}")
	e.checkQuality("cards-online")
	line.cut()
	sitetest.Must(t, proto.NetworkClearBrowserCache{}.Call(e))
	e.reload()
	e.wantValue("fields.art", "./art/mon-cerf.webp")
	e.enter("fields.cost", "{2}{g}")
	e.wantPixel(34, 500, "g > r + 20")

	ours := e.download("[data-format=png]")
	theirs := renderZip(t, e.download("[data-command=export-set]"), "night-stag")
	if difference := gap(t, ours, theirs); difference > 0.5 { // the browser resamples the art in its own way
		t.Errorf("the browser's picture is %.2f from the command's", difference)
	} else {
		t.Logf("the browser's picture is %.2f from the command's", difference)
	}
	for format, start := range map[string]string{"jpg": "\xff\xd8\xff", "svg": "<", "psd": "8BPS", "pdf": "%PDF-"} {
		if data := e.download("[data-format=" + format + "]"); !bytes.HasPrefix(data, []byte(start)) {
			t.Errorf("the %s starts with %.8q", format, data)
		}
	}
}

// questPortal offers one template of its own, and has others that must stay private.
func questPortal(t *testing.T) *sitetest.Portal {
	portal := sitetest.New(t, `
-- site.json --
{"languages": ["en", "fr"], "cardEditor": ["quest"]}
-- cards/templates/quest/card.json --
{"width": 100, "height": 100, "expose": {"title": {}, "art": {"kind": "image"}, "side": {"options": ["good", "evil"], "default": "good"}},
 "components": {
	"art": {"type": "image", "src": "${art}"},
	"badge": {"type": "image", "src": "./${side}.png", "width": 10, "height": 10},
	"dot": {"type": "dot", "x": 90, "height": 10},
	"title": {"type": "text", "text": "${title}", "y": 80, "size": 8}}}
-- cards/plugins/dots/plugin.json --
{"components": {"dot": {"draw": {"type": "shape", "fill": "blue"}}}}
-- cards/plugins/secret/plugin.json --
{"snippets": {"boss": "The last boss"}}
-- cards/templates/secret.json --
{}
`)
	portal.Write("cards/templates/quest/good.png", sitetest.PNG(10, 10, color.RGBA{0, 255, 0, 255}))
	portal.Write("cards/templates/quest/evil.png", sitetest.PNG(10, 10, color.RGBA{255, 0, 0, 255}))
	portal.Write("cards/templates/quest/sketch.png", sitetest.PNG(10, 10, color.Black))
	return portal
}

const firstQuest = "cards/my-cards/first.json"

func startQuest(t *testing.T, address string) editor {
	e := editor{open(t, address+"cards/_editor/")}
	e.create("First", "quest")
	e.wantOpen(firstQuest)
	return e
}

func TestOnlyTheOfferedTemplatesArePublished(t *testing.T) {
	portal := questPortal(t)
	out, err := build(portal.Dir, "--strict")
	sitetest.Must(t, err)
	zips, _ := filepath.Glob(filepath.Join(out, "_site/card-templates.*.zip"))
	data, err := os.ReadFile(zips[0])
	sitetest.Must(t, err)
	files, err := archive.Unpack("", data)
	sitetest.Must(t, err)
	names := slices.Sorted(maps.Keys(files))
	const want = "[cards/plugins/dots/plugin.json cards/templates/quest/card.json " +
		"cards/templates/quest/evil.png cards/templates/quest/good.png]"
	if fmt.Sprint(names) != want {
		t.Errorf("the site has %v", names)
	}
	if headers := readText(t, filepath.Join(out, "_headers")); strings.Contains(headers, "unsafe") {
		t.Errorf("a policy is looser:\n%s", headers)
	}

	portal.Write("site.json", []byte(`{"cardEditor": ["qest"]}`))
	if _, err := build(portal.Dir); err == nil || !strings.Contains(err.Error(), "did you mean 'quest'") {
		t.Errorf("a template that does not exist gives %v", err)
	}
	portal.Add("-- site.json --\n{}\n-- cards/s/a.json --\n{}")
	out, err = build(portal.Dir)
	sitetest.Must(t, err)
	sitetest.Must(t, fs.WalkDir(os.DirFS(out), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.Contains(name, "editor") || strings.Contains(name, "engine") || strings.Contains(name, "templates") {
			t.Errorf("%s is published unasked", name)
		}
		return err
	}))
}

func TestAVisitorKeepsSets(t *testing.T) {
	e := startQuest(t, publish(t, questPortal(t).Dir))
	wantCards := func(paths ...string) {
		t.Helper()
		const listed = `[...document.querySelector("[data-cards]").options].map(option => option.value.slice(6, -5)).join(" ")`
		e.want(listed, strings.Join(paths, " "))
	}
	wide := image.NewRGBA(image.Rect(0, 0, 200, 100))
	for i := range 200 * 100 {
		wide.SetRGBA(i%200, i/200, color.RGBA{uint8(i % 200), 0, 0, 255})
	}
	e.give("paste", "image.png", encodePNG(t, wide))
	e.wantPixel(50, 50, "r === 100")
	middle := e.MustElement("[data-windows] button").MustShape().OnePointInside()
	e.Mouse.MustMoveTo(middle.X, middle.Y).MustDown(proto.InputMouseButtonLeft)
	e.Mouse.MustMoveTo(middle.X+400, middle.Y).MustUp(proto.InputMouseButtonLeft)
	e.wantPixel(50, 50, "r === 50")
	e.MustElement("[data-windows] button").MustType(input.ArrowLeft)
	e.wantPixel(50, 50, "r === 55")
	e.give("drop", "notes.png", []byte("GIF89a"))
	e.want(`document.querySelector("[data-failure]").innerText.startsWith("'notes.png' is not a PNG")`, true)

	e.choose("[data-command=copy-card]")
	e.answer("Second")
	wantCards("my-cards/first", "my-cards/second")
	e.choose("[data-command=rename-card]")
	e.answer("Third")
	e.wantOpen("cards/my-cards/third.json")
	e.wantValue("fields.title", "Third")
	e.choose("[data-command=rename-set]")
	e.answer("Quêtes")
	wantCards("quetes/first", "quetes/third")
	e.wantOpen("cards/quetes/third.json")
	e.wantPixel(50, 50, "r === 55")
	if pdf := e.download("[data-command=print-set]"); !bytes.HasPrefix(pdf, []byte("%PDF-")) {
		t.Errorf("the set's PDF starts with %.8q", pdf)
	}
	zip := e.download("[data-command=export-set]")
	if difference := gap(t, e.download("[data-format=png]"), renderZip(t, zip, "third")); difference > 0.01 {
		t.Errorf("with no picture to resample, the browser's card is still %.2f from the command's", difference)
	}

	e.choose("[data-command=remove-card]")
	wantCards("quetes/first")
	e.choose("[data-command=remove-set]")
	wantCards()
	e.click("[data-undo]")
	wantCards("quetes/first")
	e.click("[data-undo]")
	e.wantOpen("cards/quetes/third.json")
	e.wantPixel(50, 50, "r === 55")
	e.give("drop", "quetes.zip", zip)
	wantCards("quetes/first", "quetes/third", "quetes-2/first", "quetes-2/third")
	e.wantPixel(50, 50, "r === 55")
}

func TestAVisitorsWorkOutlivesTabsAndVersions(t *testing.T) {
	portal := questPortal(t)
	line := lineTo(t, publish(t, portal.Dir))
	e := startQuest(t, line.address)
	e.wantInstalled()

	other := editor{&tab{t: t, Page: e.Browser().MustPage(line.address + "fr/cards/_editor/").Timeout(patience)}}
	other.wantValue("fields.title", "First")
	other.enter("fields.title", "Autre {zut}")
	other.want(`document.querySelector(".problems").innerText.includes("Il n’y a pas de raccourci {zut}")`, true)
	other.wantText("[data-status]", "Enregistré dans ce navigateur")
	other.MustClose()
	e.MustActivate()
	e.wantValue("fields.title", "Autre {zut}")

	portal.Write("cards/templates/quest/good.png", sitetest.PNG(10, 10, color.RGBA{255, 255, 0, 255}))
	line.leadTo(publish(t, portal.Dir))
	e.reload()
	e.wantPixel(5, 5, "r === 255 && g === 255")

	portal.Write("site.json", []byte(`{"title": "Later", "cardEditor": ["board/card"]}`))
	line.leadTo(publish(t, portal.Dir))
	e.reload()
	e.wantPixel(5, 5, "r === 255 && g === 255") // the template is withdrawn, and the card still opens
	e.wantPixel(95, 5, "b === 255")
	e.click("[data-new]")
	e.wantText("[data-templates] label", "board/card", "Blank card")

	e.MustEval(`() => navigator.serviceWorker.ready.then(registration => registration.update()).then(() => {})`)
	e.want(`caches.match("./").then(kept => kept.text()).then(page => page.includes("Later"))`, true)
	line.cut()
	e.reload()
	e.wantValue("fields.title", "Autre {zut}")
	e.want(`document.title`, "Card editor · Later")
}

func TestAVisitorIsToldWhenStorageIsFull(t *testing.T) {
	address := publish(t, questPortal(t).Dir)
	e := editor{open(t, address)}
	origin := strings.TrimSuffix(address, "/arcade/")
	sitetest.Must(t, proto.StorageOverrideQuotaForOrigin{Origin: origin, QuotaSize: new(1.0)}.Call(e))
	e.visit(address + "cards/_editor/")
	e.create("First", "quest")
	e.wantOpen(firstQuest)
	e.enter("fields.title", "Unkept")
	e.wantText("[data-status]", "Not saved yet")
	e.wantInView("[data-unkept]", "[data-downloads] summary")
	files, err := archive.Unpack("", e.download("[data-command=export-set]"))
	if err != nil || !bytes.Contains(files[firstQuest], []byte("Unkept")) {
		t.Errorf("the zip has %s: %v", files[firstQuest], err)
	}
}
