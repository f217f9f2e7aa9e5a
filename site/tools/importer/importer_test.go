package importer_test

import (
	"os"
	"path"
	"strings"
	"testing"

	"github.com/playsite/playsite/schemas"
	"github.com/playsite/playsite/site/tools/importer"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestAGamesOwnLargeDataIsNotTakenForItsManifest(t *testing.T) {
	p := sitetest.New(t, "-- games/moth/index.html --\n-- games/moth/game.json --\n["+strings.Repeat("0,", 600_000)+"0]")
	result := importer.Run([]string{p.Path("games/moth")}, importer.Options{Portal: p.Dir, Kind: "game"}, nil)[0]
	if result.Outcome != importer.Failed || result.Problems[0].Code != "in-the-way" {
		t.Errorf("the import gives %+v", result)
	}
}

func FuzzAnImportGivesAValidManifestOrNothing(f *testing.F) {
	const page = `<title>Moth - js13k</title><meta name="author" content="ada"><script src="node_modules/a/a.js"></script>`
	f.Add("index.html", page, "README.md", "# Moth\n\nby ada & bo\n\n![](cover.png) Fly to the light.")
	f.Add(`Moth\dist\play.htm`, "<meta charset=latin1><title>\xe9t\xe9", "Moth/readme.md", "---\nauthors: [ada]\ndate: 2026-09-13\nvideo: https://example.com/a\n---\n")
	f.Add("index.html", `<canvas id="unity-canvas" width=960 height=600>`, "package.json", `{"name": "@a/moth", "author": {"name": "ada"}}`)
	f.Add("web/index.html", "", "game.json", `{"level": 1}`)
	f.Add("index.html", "", "../out.txt", "")
	schema := schemas.Load("game")
	f.Fuzz(func(t *testing.T, pageName, page, otherName, other string) {
		p := sitetest.New(t, "")
		p.Write("moth.zip", sitetest.Zip(pageName, page, otherName, other))
		options := importer.Options{Portal: p.Path("portal"), Kind: "game", Tags: []string{"jam"}}
		result := importer.Run([]string{p.Path("moth.zip")}, options, nil)[0]
		if beside, _ := os.ReadDir(p.Dir); len(beside) > 2 {
			t.Fatalf("beside the portal are %v", beside)
		}
		if result.Outcome != importer.Imported {
			if left, _ := os.ReadDir(p.Path("portal/games")); len(left) > 0 || result.Problems == nil {
				t.Errorf("a failure leaves %v, and says %v", left, result.Problems)
			}
			return
		}
		text, err := os.ReadFile(p.Path(path.Join("portal", result.Folder, "game.json")))
		sitetest.Must(t, err)
		manifest, err := jsondoc.Parse("game.json", string(text))
		sitetest.Must(t, err)
		if problems := schema.Check(manifest); problems != nil && string(text) != other {
			t.Errorf("%s has %v", text, problems)
		}
	})
}

func TestAPageOfTooManyTagsIsRefused(t *testing.T) {
	p := sitetest.New(t, "-- moth/index.html --\n"+strings.Repeat("<i>", 1_000_001))
	for _, input := range []string{"moth", "moth/index.html"} {
		result := importer.Run([]string{p.Path(input)}, importer.Options{Portal: p.Path("portal"), Kind: "game"}, nil)[0]
		if result.Outcome != importer.Failed || result.Problems[0].Code != "limit" {
			t.Errorf("%s gives %+v", input, result)
		}
	}
}
