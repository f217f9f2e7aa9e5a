package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestSlotExport(t *testing.T) {
	const theme = "slots/stargazer/"
	p := sitetest.New(t, "")
	sitetest.Must(t, os.CopyFS(p.Path(theme), os.DirFS("../content/"+theme)))
	out := filepath.Join(t.TempDir(), "out")
	site := func(status int, want string, args ...string) {
		t.Helper()
		cmd := exec.Command(binary, append(args, "--cache", p.CacheDir)...)
		cmd.Dir = p.Dir
		if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != status || !strings.Contains(string(output), want) {
			t.Fatalf("site %v exits with %d, want %d and %q:\n%s", args, cmd.ProcessState.ExitCode(), status, want, output)
		}
	}
	export := []string{"slot", "export", "stargazer", "--out", out}
	read := func(name string) []byte {
		t.Helper()
		data, err := os.ReadFile(filepath.Join(out, name))
		sitetest.Must(t, err)
		return data
	}

	site(2, "did you mean 'stargazer'?", "slot", "export", "stargazr")
	site(1, "stargazer_ui_close_pressed.webp", export...)
	if _, err := os.Stat(out); err == nil {
		t.Fatal("a refused export made its folder")
	}
	site(0, "Not ready to submit:\n  Required files missing (3)", append(export, "--allow-placeholders")...)
	if report := read("VALIDATION.md"); !bytes.Contains(report, []byte("Not ready")) {
		t.Errorf("the report is:\n%s", report)
	}

	for name, from := range map[string]string{
		"ui_close_pressed.webp":  "ui_close_default.webp",
		"bg_bonus_portrait.webp": "bg_base_portrait.webp",
		"audio_error.mp3":        "audio_click.mp3",
	} {
		data, _ := os.ReadFile(p.Path(theme + "assets/stargazer_" + from))
		p.Write(theme+"assets/stargazer_"+name, data)
	}
	p.Add(`-- slots/stargazer/frontend/index.html --
<script src="game.js"></script>
<link rel=stylesheet href=/style.css><svg xmlns="http://www.w3.org/2000/svg"></svg>
-- slots/stargazer/frontend/game.js --
fetch(rgs + "/wallet/play"); load("https://fonts.example.com/a.woff2") // see https://example.org
-- slots/stargazer/frontend/game.js.map --
-- slots/stargazer/frontend/game.ts --
-- slots/stargazer/frontend/package.json --
-- slots/stargazer/frontend/.env --
-- slots/stargazer/frontend/art-src/a.png --
-- slots/stargazer/frontend/node_modules/a/a.js --
`)
	site(0, "game.js:1:36: warning: 'https://fonts.example.com/a.woff2' is on another host", export...)
	site(0, "index.html:2:27: warning: '/style.css' starts at the root", export...)
	site(0, "with 2 warnings", export...)
	p.Add("-- slots/stargazer/frontend/index.html --\n<script src=game.js></script>\n-- slots/stargazer/frontend/game.js --\n")
	sitetest.Must(t, os.WriteFile(filepath.Join(out, "notes.txt"), []byte("mine"), 0o644))
	pixi, err := os.ReadFile("../node_modules/pixi.js/dist/pixi.min.js")
	sitetest.Must(t, err)
	p.Write(theme+"frontend/game.js", pixi)
	site(0, "since no screenshot is delivered.\nReady to submit.", export...)
	report := read("VALIDATION.md")
	if !bytes.Contains(report, []byte("**Ready to submit**")) || string(read("notes.txt")) != "mine" {
		t.Errorf("the report is:\n%s", report)
	}
	events := string(read("REVIEW-EVENTS.md"))
	if !strings.Contains(events, "| Win cap | 1000 | 5000x |") || !strings.Contains(events, "| Loss | none in this mode | |") {
		t.Errorf("the events are:\n%s", events)
	}
	read("math/books_bonus.jsonl.zst")
	read("marketing/stargazer_mkt_tile.png")
	for name, want := range map[string]image.Point{"desktop": {1920, 1080}, "mobile": {1080, 1920}} {
		file := "marketing/stargazer_mkt_screenshot_" + name + ".png"
		info, err := imaging.Inspect(read(file))
		if err != nil || image.Pt(info.Width, info.Height) != want || !bytes.Contains(report, []byte(name+".png is composed")) {
			t.Errorf("%s is %v, %v, and the report is:\n%s", file, info, err, report)
		}
	}

	// The archive is the folder, and holds what assets.json names and little else.
	want := []string{
		"index.html", "game.js", "assets.json", "assets/licenses/Cinzel-OFL.txt",
		"locales/en.json", "locales/en.social.json", "locales/fr.json",
	}
	var entries map[string]slot.Entry
	sitetest.Must(t, json.Unmarshal(read("frontend/assets.json"), &entries))
	if tile, isListed := entries["mkt.tile"]; isListed {
		t.Errorf("the game is given a marketing picture: %+v", tile)
	}
	for _, entry := range entries {
		want = append(want, entry.Files()...)
	}
	want = slices.Compact(slices.Sorted(slices.Values(want)))
	archive, err := zip.NewReader(bytes.NewReader(read("frontend.zip")), int64(len(read("frontend.zip"))))
	sitetest.Must(t, err)
	for _, files := range []fs.FS{archive, os.DirFS(filepath.Join(out, "frontend"))} {
		var got []string
		sitetest.Must(t, fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
			if data, err := fs.ReadFile(files, name); err == nil && bytes.Equal(data, read("frontend/"+name)) {
				got = append(got, name)
			}
			return err
		}))
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("got  %v\nwant %v", got, want)
		}
	}

	// No command takes over a folder that is not its own.
	site(1, "which no build wrote", "build", "--out", out)
	site(0, "Built", "build", "--out", "public")
	site(1, "which no export of this theme wrote", "slot", "export", "stargazer", "--out", "public")
	site(1, "overlaps the portal's slots/ folder", "slot", "export", "stargazer", "--out", theme+"frontend")

	p.Write(theme+"math/lookUpTable_base_0.csv", []byte("id,weight,payout\n"))
	site(1, "lookUpTable_base_0.csv:1:1: error: A lookup table has no header", append(export, "--allow-placeholders")...)
}

func TestANewSlotThemeBuildsStrictly(t *testing.T) {
	p := sitetest.New(t, "-- pages/about.md --\n[Our theme](../slots/old-west/)")
	if output, err := exec.Command(binary, "new", "slot", "old-west", "--portal", p.Dir).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	tab := open(t, publish(t, p.Dir, "--strict")+"about/")
	tab.click("main a[href*=old-west]")
	tab.wantText("h1, .tally p:has(strong)", "Old West", "0% 0 of 59 files")
}
