package catalogue_test

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestIncrementalEqualsColdAfterRandomEdits(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			pick := func(options ...string) string { return options[r.IntN(len(options))] }
			id := func() string { return pick("a", "b", "c") }
			file := func() string {
				return "games/" + id() + "/" + pick("README.md", "README.fr.md", "thumb.png", "index.html", "game.json", "engine.ts", "part.ts", "dist/engine.js", "art.png")
			}
			p := portal(t, game("a")+game("b"))
			write := func(name, text string) { p.Write(name, []byte(text)) }
			edits := []func(){
				func() { p.Add(game(id(), pick(`"language": "typescript"`, `"icon": "🐍"`, `"oops": 1`))) },
				func() { p.Add(strings.Replace(game(id()), "fun", pick("puzzle", "cards"), 1)) },
				func() {
					p.Add(game(id(), pick(`"date": "2026-01-01"`, `"authors": ["X", "x!"]`, `"aliases": ["c", "old"]`, `"draft": true`,
						`"downloads": [{"file": "art.png"}]`, `"screenshots": ["thumb.png"]`)))
				},
				func() {
					write("collections/jam.md", "---\n"+pick("entries: [c, a]", "tag: fun", "draft: true")+"\n---\n")
				},
				func() { p.Add(fileTool(pick("c", "d"))) },
				func() {
					write("games/"+id()+"/"+pick("README.md", "README.fr.md"), fmt.Sprintf("# T%d\n[x](../../%s)", r.IntN(9), file()))
				},
				func() {
					write("games/"+id()+"/engine.ts", pick(`import "./part"`, `import "../../lib/kit"`, `import "../b/part"`, "let = ="))
				},
				func() {
					write(pick("games/"+id()+"/part.ts", "lib/kit.ts", "lib/kit.js"), fmt.Sprint("export const n = ", r.IntN(9)))
				},
				func() {
					write("games/"+id()+"/index.html", pick("<script src=dist/engine.js></script>", "<img src=art.png>", "<img src=thumb.png>"))
				},
				func() { p.Write("games/"+id()+"/thumb.png", sitetest.PNG(40, 20, color.Gray{uint8(r.IntN(255))})) },
				func() { write(file(), "rubbish") },
				func() {
					write("site.json", pick(`{"title": "One"}`, `{"languages": ["en", "fr"]}`, `{"languages": ["fr"], "accent": "#08f"}`, `{"repoURL": "https://example.org/r"}`, "{"))
				},
				func() { write("templates/partials/footer.html", pick("<footer>ours</footer>", "{{.Oops}}")) },
				func() {
					write(pick("pages/about.md", "static/art.png", "tools/c.md"), pick("# One", "[a](/games/a/README.md)"))
				},
				func() { p.Remove(pick(file(), file(), "games/"+id(), "templates", "lib", "tools", "pages")) },
				func() { _ = os.Rename(p.Path(file()), p.Path(file())) },
				func() { _ = os.Rename(p.Path("games/"+id()), p.Path("games/"+id())) },
			}
			for range 25 {
				for range 1 + r.IntN(3) {
					edits[r.IntN(len(edits))]()
				}
				p.BuildLikeCold()
			}
		})
	}
}

func TestOnlyWhatChangedRuns(t *testing.T) {
	p := portal(t, game("a")+game("b", `"oops": 1`)+"-- games/a/README.md --\none\n-- games/b/README.md --\n")
	p.Write("games/a/thumb.png", sitetest.PNG(380, 180, red))
	p.Build()
	if s := p.Build().WantProblems("warning: Unknown field 'oops'"); len(s.Ran) > 0 {
		t.Errorf("with no change, %v ran", s.Ran)
	}

	p.Add("-- games/a/README.md --\ntwo\n")
	if ran := p.Build().Ran; !slices.Contains(ran, "pages games/a/game.json") ||
		slices.ContainsFunc(ran, func(name string) bool { return strings.HasPrefix(name, "picture") || strings.Contains(name, "/b/") }) {
		t.Errorf("after one README changed, %v ran", ran)
	}

	clone := t.TempDir()
	sitetest.Must(t, os.CopyFS(clone, os.DirFS(p.Dir)))
	p.Dir = clone
	if ran := p.Build().Ran; len(ran) > 0 {
		t.Errorf("in a fresh clone with the cache restored, %v ran", ran)
	}
}
