package starter_test

import (
	"encoding/json"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/catalogue"
	"github.com/playsite/playsite/site/sections/pages"
	"github.com/playsite/playsite/site/tools/sitetest"
	"github.com/playsite/playsite/site/tools/starter"
)

func TestStartersBuildCleanlyAndNameTheirSchemas(t *testing.T) {
	p := sitetest.New(t, "", catalogue.Section, pages.Section)
	schemas := 0
	for _, files := range []starter.Files{
		starter.Portal(`l'été "<b>"`), starter.Game("typed", true), starter.Tool("tool", false), starter.Tool("typed-tool", true),
	} {
		sitetest.Must(t, files.Write(p.Dir))
		for name, data := range files {
			if path.Ext(name) != ".json" || path.Base(name) == "tsconfig.json" {
				continue
			}
			var doc map[string]any
			sitetest.Must(t, json.Unmarshal(data, &doc))
			_, err := os.Stat(p.Path(path.Join(path.Dir(name), doc["$schema"].(string))))
			sitetest.Must(t, err)
			schemas++
		}
	}
	built := p.Build().WantProblems()
	built.WantText("", "title", "L Été B")
	if schemas != 5 || !built.Has("games/typed/dist/main.js") || !built.Has("games/first-game/game.js") || !built.Has("tools/tool.html") {
		t.Errorf("%d schemas, and the files %v", schemas, built.Paths(""))
	}
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	outside := t.TempDir()
	for name, obstacle := range map[string]func(p *sitetest.Portal) error{
		"a file":             func(p *sitetest.Portal) error { return os.WriteFile(p.Path("site.json"), []byte("mine"), 0o644) },
		"a file as a folder": func(p *sitetest.Portal) error { return os.WriteFile(p.Path("pages"), nil, 0o644) },
		"a dangling link":    func(p *sitetest.Portal) error { return os.Symlink("nowhere", p.Path("site.json")) },
		"a link outside":     func(p *sitetest.Portal) error { return os.Symlink(outside, p.Path("games")) },
	} {
		p := sitetest.New(t, "")
		sitetest.Must(t, obstacle(p))
		err := starter.Portal("arcade").Write(p.Dir)
		inside, _ := os.ReadDir(p.Dir)
		escaped, _ := os.ReadDir(outside)
		if err == nil || len(inside) != 1 || len(escaped) != 0 {
			t.Errorf("with %s in the way: error %v, files %v and %v", name, err, inside, escaped)
		}
	}
}

func TestIDs(t *testing.T) {
	for _, id := range []string{"", "Snake", "../up", "a b", "a--b", "-a", "été", "con", strings.Repeat("a", 65)} {
		if starter.CheckID(id) == nil {
			t.Errorf("%q is accepted", id)
		}
	}
	sitetest.Must(t, starter.CheckID("2048-again"))

	p := sitetest.New(t, "-- games/Snake/index.html --\n-- tools/sum.json --\n")
	for id, free := range map[string]bool{"snake": false, "sum": false, "sums": true} {
		if err := starter.CheckEntryID(p.Dir, id); (err == nil) != free {
			t.Errorf("%s: %v", id, err)
		}
	}
}
