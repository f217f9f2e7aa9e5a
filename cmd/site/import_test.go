package main

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/color"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

// tree is some files' content, by name.
type tree map[string]string

// workIn moves the test to a new folder that has some files.
func workIn(t *testing.T, files tree) {
	t.Helper()
	t.Chdir(t.TempDir())
	files.write(t)
}

func (files tree) write(t *testing.T) {
	t.Helper()
	for name, content := range files {
		sitetest.Must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		sitetest.Must(t, os.WriteFile(name, []byte(content), 0o644))
	}
}

func treeOf(t *testing.T, dir string) tree {
	t.Helper()
	files := tree{}
	sitetest.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			files[name] = string(data)
		}
		return err
	}))
	return files
}

func wantFiles(t *testing.T, dir, names string) {
	t.Helper()
	if got := strings.Join(slices.Sorted(maps.Keys(treeOf(t, dir))), " "); got != names {
		t.Errorf("%s holds %s, want %s", dir, got, names)
	}
}

func zipOf(fill func(*zip.Writer)) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	fill(archive)
	_ = archive.Close()
	return packed.String()
}

func (files tree) zip() string {
	var namesAndContents []string
	for name, content := range files {
		namesAndContents = append(namesAndContents, name, content)
	}
	return string(sitetest.Zip(namesAndContents...))
}

func pngOf(width int) string { return string(sitetest.PNG(width, 200, color.White)) }

// command runs a command line, and checks its exit code and some of what it prints.
func command(t *testing.T, line string, code int, printed ...string) {
	t.Helper()
	var out strings.Builder
	if got := run(strings.Fields(line), &out, &out); got != code {
		t.Errorf("site %s exits with %d, want %d:\n%s", line, got, code, &out)
	}
	for _, text := range printed {
		if !strings.Contains(out.String(), text) {
			t.Errorf("site %s does not say %q:\n%s", line, text, &out)
		}
	}
}

// wantManifest checks some fields of an entry's manifest. Null stands for one that is absent.
func wantManifest(t *testing.T, name, fields string) {
	t.Helper()
	var got, want map[string]any
	data, err := os.ReadFile(name)
	sitetest.Must(t, err)
	sitetest.Must(t, json.Unmarshal(data, &got))
	sitetest.Must(t, json.Unmarshal([]byte("{"+fields+"}"), &want))
	for field, value := range want {
		if fmt.Sprint(got[field]) != fmt.Sprint(value) {
			t.Errorf("%s has %s %v, want %v", name, field, got[field], value)
		}
	}
}

const buildPortal = "build p --strict --out out --cache cache"

func TestAJamIsImportedAsItIs(t *testing.T) {
	const (
		page    = `<title>Papillon d'été - js13kGames 2019</title><script src="node_modules/tiny/tiny.js"></script>`
		opening = "---\n# note\ndate: 2019-09-13\n---\n[Play](https://example.org)\n\nBy Ada and Bo Li\n\n"
		story   = "A moth looks for the moon, and finds only lamps. "
	)
	workIn(t, tree{
		"jam/Papillon d'été.zip": tree{
			`moth-1.2\index.html`:                page,
			`moth-1.2\node_modules\tiny\tiny.js`: "",
			"moth-1.2/caf\x82.txt":               "",
			"moth-1.2/cover.jpg":                 pngOf(400),
			"moth-1.2/README.md":                 opening + strings.Repeat(story, 9),
			"__MACOSX/moth-1.2/._index.html":     "",
		}.zip(),
		"jam/ants/index.html":       `<title>Document</title><script>fetch("game.json")</script>`,
		"jam/ants/game.json":        `{"name": "level 1"}`,
		"jam/ants/README.md":        "# Controls\n\nBy pressing keys, lead the *ants*.\n\n![](art/nest.png)",
		"jam/ants/art/nest.png":     pngOf(401),
		"jam/ants/.git/HEAD":        "",
		"jam/comet/package.json":    `{"name": "@me/comet-tail", "description": "Chase it.", "author": "Cy <cy@example.org>"}`,
		"jam/comet/index.html":      `<script type="module" src="/src/main.js"></script>`,
		"jam/comet/src/main.js":     "",
		"jam/comet/dist/index.html": "<title>Vite App</title>",
		"jam/Тетрис.html":           `<title>Тетрис</title><meta name="description" content="Lines &amp; &lt;b>blocks">`,
		"jam/Тетрис.png":            pngOf(402),
		"jam/notes.txt":             "",
	})
	inputs := treeOf(t, "jam")
	command(t, "import jam --portal p --dry-run", 0, "Would import 4 games")
	if _, err := os.Stat("p"); err == nil {
		t.Error("a dry run wrote something")
	}
	command(t, "import jam --portal p --tag jam --tag jam", 0,
		"p/games/ants: Ants; guessed name: Ants, players: 1, type: real-time, cover: art/nest.png",
		"Imported 4 games, 1 with no cover.", "Guessed: players (4), type (4)")

	wantManifest(t, "p/games/papillon-dete/game.json", `"name": "Papillon d'été", "authors": ["Ada", "Bo Li"], "date": "2019-09-13",
		"description": "`+strings.TrimSpace(strings.Repeat(story, 4))+`", "tags": ["jam"], "storage": "own", "publish": null`)
	wantFiles(t, "p/games/papillon-dete", ".gitignore README.md café.txt cover.jpg game.json index.html node_modules/tiny/tiny.js thumb.png")
	wantManifest(t, "p/games/ants/game.json", `"description": "By pressing keys, lead the ants.", "author": null, "publish": "game"`)
	wantManifest(t, "p/games/comet/game.json", `"name": "Comet Tail", "description": "Chase it.", "author": "Cy", "publish": "dist"`)
	russian, _ := filepath.Glob("p/games/game-*/game.json")
	wantManifest(t, russian[0], `"name": "Тетрис", "description": "Lines & <b>blocks"`)

	command(t, buildPortal, 0)
	site := treeOf(t, "out")
	if site["games/ants/game.json"] != inputs["ants/game.json"] || site["games/comet/index.html"] != inputs["comet/dist/index.html"] {
		t.Error("a game is published without its own files")
	}

	tree{"p/games/ants/game.json": "edited", "p/games/papillon-dete/README.md": "edited"}.write(t)
	before := treeOf(t, "p")
	command(t, "import jam --portal p", 0, "Imported 0 games, 4 already there.")
	if !maps.Equal(before, treeOf(t, "p")) || !maps.Equal(inputs, treeOf(t, "jam")) {
		t.Error("a second run, or the first, changed a file")
	}
}

func TestAFolderOfPagesIsOneGameOnlyIfTheyGoTogether(t *testing.T) {
	workIn(t, tree{
		"tales/fox.html": "", "tales/fox.png": pngOf(400), "tales/hare.html": "",
		"quest/game.html": `<a href="cave.html">`, "quest/cave.html": "",
		"repository/package.json": "{}", "repository/games/a/index.html": "", "repository/games/b/index.html": "",
	})
	command(t, "import tales quest repository --portal p", 0, "page: game.html")
	wantFiles(t, "p/games", "a/game.json a/index.html b/game.json b/index.html fox/fox.png fox/game.json fox/index.html fox/thumb.png "+
		"hare/game.json hare/index.html quest/cave.html quest/game.html quest/game.json")
}

func TestAnImportNeverTakesAnotherEntrysPlace(t *testing.T) {
	workIn(t, tree{
		"a/snake.html": "<p>A", "b/snake.html": "<p>B", "c/snake.html": "<p>C", "ruler.html": "",
		"moth/dist/index.html": "<title>Lamp Light</title>", "owl/build/index.html": "", "aux.html": "",
		"p/tools/ruler.json": "{}",
	})
	command(t, "import a/snake.html b/snake.html --portal p", 0, "snake-2: Snake", "id: snake-2")
	command(t, "import b/snake.html a/snake.html --portal p", 0, "2 already there")
	command(t, "import c/snake.html ruler.html moth/dist owl/build aux.html --portal p", 1,
		"c/snake.html:1:1: error: p/games/snake already exists, with other files", "p/tools/ruler.json already exists", "2 failed")
	wantFiles(t, "p/games", "aux-game/game.json aux-game/index.html lamp-light/game.json lamp-light/index.html "+
		"owl/game.json owl/index.html snake-2/game.json snake-2/index.html snake/game.json snake/index.html")
	if page := treeOf(t, "p/games/snake")["index.html"]; page != "<p>A" {
		t.Errorf("the first game's page is now %q", page)
	}
}

func TestWhatIsInThePortalGetsOnlyAManifest(t *testing.T) {
	workIn(t, tree{
		"p/games/maze/web/Maze.html": "<title>Maze</title>", "p/games/maze/title.png": pngOf(400),
		"p/games/Bad Name/index.html": "", "p/games/ants/index.html": "", "p/games/ants/game.json": "[1]",
		"p/tools/ruler.html": "<title>Ruler</title>",
	})
	command(t, "import p/games --portal p --players 2-4 --type turn-based", 1,
		"rename it 'bad-name'", "Its own game.json is where the manifest goes", "Imported 1 game")
	wantFiles(t, "p/games/maze", "game.json title.png web/Maze.html")
	wantManifest(t, "p/games/maze/game.json", `"publish": "web", "page": "Maze.html",
		"players": {"min": 2, "max": 4}, "type": "turn-based"`)
	command(t, "import p/games/maze --portal p", 0, "1 already there")

	command(t, "import p/tools/ruler.html --portal p --kind tool", 0, "Imported 1 tool")
	command(t, "import p/tools/ruler.html --portal p --kind tool", 0, "1 already there")
	wantFiles(t, "p/tools", "ruler.html ruler.json")
	sitetest.Must(t, os.RemoveAll("p/games/ants"))
	sitetest.Must(t, os.RemoveAll("p/games/Bad Name"))
	command(t, buildPortal, 0)

	// An entry that has its manifest keeps it.
	command(t, "import p/games/maze --portal other", 0)
	if !maps.Equal(treeOf(t, "p/games"), treeOf(t, "other/games")) {
		t.Error("an entry changed on its way to another portal")
	}
}

func TestThumbChoosesTheCoverAndSparesAGamesOwnFile(t *testing.T) {
	workIn(t, tree{"a/index.html": `<img src="thumb.png">`, "a/thumb.png": pngOf(30), "a/art/Title.PNG": pngOf(400), "b/index.html": ""})
	command(t, "import a b --portal p --thumb title.*", 0, "b:1:1: warning: No PNG, JPEG or WebP picture matches --thumb")
	command(t, buildPortal, 0)
	if treeOf(t, "p")["games/a/thumb.png"] != pngOf(400) || treeOf(t, "out")["games/a/thumb.png"] != pngOf(30) {
		t.Error("the cover and the sprite are mixed up")
	}
}

func TestABadInputStopsNoOther(t *testing.T) {
	declaring := func(count int, header zip.FileHeader) string {
		return zipOf(func(archive *zip.Writer) {
			for i := range count {
				header.Name = fmt.Sprint(i, ".html")
				file, _ := archive.CreateRaw(new(header))
				_, _ = file.Write(make([]byte, header.CompressedSize64))
			}
		})
	}
	good := tree{"index.html": "<title>Good</title>"}.zip()
	for name, test := range map[string]struct{ content, message string }{
		"up.zip":       {tree{"index.html": "", "a/../../../up.txt": ""}.zip(), "would be written outside the game's folder"},
		"windows.zip":  {tree{"index.html": "", `..\..\up.txt`: ""}.zip(), "would be written outside"},
		"root.zip":     {tree{"index.html": "", "/up.txt": ""}.zip(), "would be written outside"},
		"drive.zip":    {tree{"index.html": "", "C:/up.txt": ""}.zip(), "would be written outside"},
		"twice.zip":    {tree{"index.html": "", "./index.html": ""}.zip(), "two files called 'index.html'"},
		"clash.zip":    {tree{"index.html": "", "a": "", "a/b": ""}.zip(), "This is not imported"},
		"deep.zip":     {tree{strings.Repeat("a/", 600) + "index.html": ""}.zip(), "a path of more than 1024 bytes"},
		"many.zip":     {declaring(20_001, zip.FileHeader{}), "has 20001 files, and the limit is 20000"},
		"large.zip":    {declaring(2, zip.FileHeader{UncompressedSize64: 600 << 20}), "more than the limit of 1 GB"},
		"lying.zip":    {declaring(1, zip.FileHeader{UncompressedSize64: 5, CompressedSize64: 5000}), "This zip is damaged"},
		"locked.zip":   {declaring(1, zip.FileHeader{Flags: 1}), "has a password"},
		"cut.zip":      {good[:len(good)-30], "not a zip, or it is cut short"},
		"flipped.zip":  {strings.Replace(good, "Good", "Food", 1), "This zip is damaged"},
		"desktop.zip":  {tree{"game.exe": ""}.zip(), "There is no HTML page in this"},
		"bundle.zip":   {tree{"a/index.html": "", "b/index.html": ""}.zip(), "holds several games, such as 'a' and 'b'"},
		"unusual.love": {"", "Only a zip can be opened"},
	} {
		t.Run(name, func(t *testing.T) {
			workIn(t, tree{name: test.content, "good.zip": good})
			command(t, "import "+name+" good.zip --portal p", 1, name+":1:1: error: ", test.message, "Imported 1 game", "1 failed")
			files := []string{name, "good.zip", "p/games/good/game.json", "p/games/good/index.html"}
			wantFiles(t, ".", strings.Join(slices.Sorted(slices.Values(files)), " "))
		})
	}
}

func TestAnImportTakesNothingFromOutsideItsInput(t *testing.T) {
	workIn(t, tree{
		"secret.txt": "", "a/index.html": "", "a/art/ship.png": "", "notes.txt": "",
		"b/page.html": `<script src="../secret.txt"></script><script src="js/main.js"></script>`, "b/js/main.js": "", "b/other.js": "",
		"c.zip": zipOf(func(archive *zip.Writer) {
			link := &zip.FileHeader{Name: "link"}
			link.SetMode(fs.ModeSymlink)
			file, _ := archive.CreateHeader(link)
			_, _ = file.Write([]byte("../../../secret.txt"))
			_, _ = archive.Create("index.html")
		}),
	})
	for link, target := range map[string]string{"a/out.txt": "../secret.txt", "a/art/up": "..", "a/sprites": "art"} {
		sitetest.Must(t, os.Symlink(target, link))
	}
	command(t, "import a b/page.html c.zip notes.txt --portal p", 0, "'out.txt' is a link", "'link' is a link", "1 skipped")
	wantFiles(t, "p/games", "a/art/ship.png a/game.json a/index.html a/sprites/ship.png c/game.json c/index.html "+
		"page/game.json page/index.html page/js/main.js")
	command(t, "import notes.txt --portal p", 1, "is skipped")
	command(t, "import gone --portal p", 1, "no such file or folder")
	command(t, "import a --portal a/portal", 1, "The portal is inside this folder")
	for _, flag := range []string{"--kind toy", "--players 4-2", "--players many", "--type slow", "--tag Jam", "--thumb ["} {
		command(t, "import a --portal p "+flag, exitUsage, strings.Fields(flag)[0]+" must")
	}
	command(t, "import a --portal p --kind tool --players 1", exitUsage, "are for games")
}

func TestPnpmsPackagesStillFindOneAnother(t *testing.T) {
	const store = "a/node_modules/.pnpm/"
	workIn(t, tree{
		"a/index.html": "", "a/package.json": "{}",
		store + "engine@1/node_modules/@x/engine/index.js": "engine",
		store + "maths@1/node_modules/maths/index.js":      "maths 1",
		store + "maths@2/node_modules/maths/index.js":      "maths 2",
		store + "events@1/node_modules/events/index.js":    "events",
	})
	for link, target := range map[string]string{
		"a/node_modules/@x/engine":                "../.pnpm/engine@1/node_modules/@x/engine",
		"a/node_modules/maths":                    ".pnpm/maths@2/node_modules/maths",
		store + "engine@1/node_modules/maths":     "../../maths@1/node_modules/maths",
		store + "engine@1/node_modules/events":    "../../events@1/node_modules/events",
		store + "events@1/node_modules/@x/engine": "../../../engine@1/node_modules/@x/engine",
	} {
		sitetest.Must(t, os.MkdirAll(filepath.Dir(link), 0o755))
		sitetest.Must(t, os.Symlink(target, link))
	}
	command(t, "import a --portal p", 0)
	want := tree{
		"@x/engine/index.js": "engine", "@x/engine/node_modules/maths/index.js": "maths 1",
		"maths/index.js": "maths 2", "events/index.js": "events",
	}
	if got := treeOf(t, "p/games/a/node_modules"); !maps.Equal(got, want) {
		t.Errorf("the packages are %v", got)
	}
}

func TestEnginesExportsKeepTheirNames(t *testing.T) {
	const side = "display/window/size/viewport_%s\x08\x00\x00\x00\x02\x00\x00\x00%s\x00\x00"
	godot := func(script string) tree {
		return tree{
			"Owl.html": "<title>Owl</title><script src=Owl.js></script><script>" + script + "</script>", "Owl.offline.html": "",
			"Owl.js": "", "Owl.wasm": "", "Owl.service.worker.js": "",
			"Owl.pck": fmt.Sprintf(side, "width", "\x80\x02") + fmt.Sprintf(side, "height", "\x68\x01"),
		}
	}
	const godot4 = `GODOT_CONFIG={"canvasResizePolicy":2,"executable":"Owl"};Engine.getMissingFeatures();`
	label := base64.StdEncoding.EncodeToString([]byte(pngOf(128)))
	exports := map[string]struct {
		files  tree
		fields string
	}{
		"godot-threads": {
			godot(godot4 + "GODOT_THREADS_ENABLED = true"),
			`"page": "Owl.html", "crossOriginIsolated": true, "minWidth": null`,
		},
		"godot-single": {godot(godot4 + "GODOT_THREADS_ENABLED=!1"), `"name": "Owl", "crossOriginIsolated": null`},
		"godot-4-0":    {godot(godot4), `"crossOriginIsolated": true`},
		"godot-fixed": {
			godot(`GODOT_CONFIG={"canvasResizePolicy":1,"executable":"Owl"}`),
			`"crossOriginIsolated": null, "minWidth": 640, "minHeight": 360`,
		},
		"unity": {
			tree{"WebGL/index.html": `<title>Unity WebGL Player | Owl</title><canvas width=960 height=600></canvas><div id="unity-footer"></div>
				<script>createUnityInstance(c, {companyName: "Barn", workerUrl: "a"})</script>`, "WebGL/Build/a.wasm": ""},
			`"name": "Owl", "author": "Barn", "minWidth": 960, "minHeight": 644, "crossOriginIsolated": true, "publish": null`,
		},
		"old-unity": {
			tree{"index.html": `<div id="gameContainer" style="width: 800px; height: 450px"></div><script>UnityLoader.instantiate()</script>`},
			`"minWidth": 800, "minHeight": 450, "crossOriginIsolated": null`,
		},
		"pico": {
			tree{"cart.html": `<title>PICO-8 Cartridge</title><script>var pico8_buttons</script>
				<style>.p8_start_button{background:url("data:image/png;base64,` + label + `")}</style>`, "cart.js": ""},
			`"name": "Pico", "page": "cart.html", "minWidth": null`,
		},
		"twine": {
			tree{"Tale.html": `<tw-storydata name="A Tale"></tw-storydata>`},
			`"name": "A Tale", "type": "turn-based", "page": "Tale.html"`,
		},
		"love": {
			tree{
				"index.html": `<canvas width="800" height="600"></canvas><script src="love.js"></script>`,
				"love.js":    "", "love.wasm": "", "love.worker.js": "",
			},
			`"crossOriginIsolated": true, "minWidth": 800`,
		},
		"construct": {
			tree{"index.html": `<meta name="author" content="Di"><canvas id="c2canvas" width="854" height="480"></canvas>`},
			`"author": "Di", "minWidth": 854, "minHeight": 480`,
		},
		"gamemaker": {
			tree{"index.html": `<title>Created with GameMaker</title><div id="gm4html5_div_id"><canvas width="540" height="960"></canvas></div>`},
			`"name": "Gamemaker", "minWidth": 540, "minHeight": 960`,
		},
	}
	workIn(t, nil)
	for id, export := range exports {
		tree{"jam/" + id + ".zip": export.files.zip()}.write(t)
	}
	command(t, "import jam --portal p", 0, "Owl (Unity)", "Imported 11 games, 10 with no cover")
	for id, export := range exports {
		wantManifest(t, "p/games/"+id+"/game.json", export.fields)
	}
	wantFiles(t, "p/games/pico", "cart.html cart.js game.json thumb.png")
	command(t, buildPortal, 0)
}
