package catalogue_test

import (
	"image/color"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/playsite/playsite/site/sections/catalogue"
	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func wantPaths(t *testing.T, s *sitetest.Site, prefix string, want ...string) {
	t.Helper()
	got := s.Paths(prefix)
	for i := range got {
		got[i] = strings.TrimPrefix(got[i], prefix)
	}
	if !slices.Equal(got, want) {
		t.Errorf("under %s: %q, want %q", prefix, got, want)
	}
}

func TestWhatIsPublished(t *testing.T) {
	const page = "<input type=text>\r\n<div style='white-space:pre'>a   b</div>\xe9<script src=engine.min.js></script>"
	p := portal(t, game("a")+`
-- games/a/_assets/a b é.js --
-- games/a/engine.min.js --
var  a = 1 ;
-- games/a/tiles.tsx --
<?xml version="1.0"?><tileset/>
-- games/a/unused.ts --
this is not compiled
-- games/a/.env --
-- games/a/Thumbs.db --
-- games/a/engine.js~ --
-- games/a/engine.test.js --
-- games/a/x.spec.js --
-- games/a/__tests__/a.js --
-- games/a/node_modules/x/a.js --
-- games/a/art-src/hero.psd --
-- games/wip/index.html --
-- lib/kit.js --
-- lib/kit.test.js --
-- notes/secret.txt --
-- static/.well-known/x.txt --
-- static/.env.local --
-- static/.git/config --
-- static/robots.txt --
ours
`)
	p.Write("games/a/index.html", []byte(page))
	p.Write("games/a/thumb.png", sitetest.PNG(380, 180, color.White))
	s := p.Build().WantProblems("games/wip/index.html:1:1: warning: No manifest")

	wantPaths(t, s, "games/a/", "_assets/a b é.js", "engine.min.js", "game.json", "index.html", "tiles.tsx")
	wantPaths(t, s, "games/wip")
	wantPaths(t, s, "lib/", "kit.js")
	wantPaths(t, s, "notes")
	wantPaths(t, s, ".", "nojekyll", "well-known/x.txt")
	if s.Text("games/a/index.html") != page || s.Text("games/a/engine.min.js") != "var  a = 1 ;\n" || s.Text("robots.txt") != "ours\n" {
		t.Error("an author's file was changed")
	}
}

func TestOneFileToolBringsWhatItNames(t *testing.T) {
	s := portal(t, fileTool("a")+`
-- tools/a.html --
<link rel=stylesheet href=look.css><script type=module src=main.js></script><a href=draft.html>
-- tools/look.css --
-- tools/main.js --
import "./part.js"
-- tools/part.js --
-- tools/a.md --
-- tools/draft.html --
-- tools/notes.txt --
`).Build().WantProblems("tools/a.html:1:85: warning: Link to 'tools/draft.html'", "tools/draft.html:1:1: warning: No manifest")
	wantPaths(t, s, "tools/", "a.html", "a.json", "a.md", "index.html", "look.css", "main.js", "part.js")
}

func TestLinksInEntries(t *testing.T) {
	portal(t, game("a")+`
-- games/a/index.html --
<img src="Hero.PNG"><img src="hero.png?v=2#x" srcset="hero.png 1x, big.png 2x">
<link href="/lib/look.css"><a href="../../">home</a><a href="../../catalogue/a">page</a>
<a href="https://example.org/x"></a><a href="#top"></a><a href="mailto:a@example.org"></a><img src="data:,">
<script type="module">
  import "./gone.js"; import "three"; import "./rules.ts"; // import "./comment.js"
</script>
<!-- <img src="old.png"> --><a href="../../../up">
-- games/a/hero.png --
-- games/a/rules.ts --
-- lib/look.css --
`).Build().WantProblems(
		"index.html:1:11: warning: Link to 'games/a/Hero.PNG', which is spelt 'games/a/hero.png'",
		"index.html:1:55: warning: Link to 'games/a/big.png', which is not in the published site",
		"index.html:2:13: warning: '/lib/look.css' starts at the host's root, so it breaks when the portal is under a sub-path; write '../../lib/look.css'",
		"index.html:5:11: warning: Link to 'games/a/gone.js'",
		"index.html:5:47: warning: './rules.ts' is TypeScript, which is not published; write './dist/rules.js'",
		"index.html:7:38: warning: Link to '../up'")
}

func TestTwoSourcesForOneAddress(t *testing.T) {
	portal(t, game("a")+"-- static/catalogue/a/index.html --\n-- static/games/a/index.html --\n-- static/tags --\n").Build().WantProblems(
		"games/a/index.html:1:1: error: 'games/a/index.html' and 'static/games/a/index.html' would both be published at /games/a/index.html",
		"static/catalogue/a/index.html:1:1: error: 'static/catalogue/a/index.html' and what is generated for 'games/a/game.json' would both be published",
		"static/tags:1:1: error: 'static/tags' would be published at /tags, where the site needs a folder")
}

func TestNamesThatDifferByCase(t *testing.T) {
	p := portal(t, game("a")+"-- games/a/a.png --\n-- games/a/a.PNG --\n")
	if entries, _ := os.ReadDir(p.Path("games/a")); len(entries) < 4 {
		t.Skip("this file system ignores case")
	}
	p.Build().WantProblems("error: 'games/a/a.PNG' and 'games/a/a.png' differ only by letter case")
}

func TestFoldersThatDifferByCase(t *testing.T) {
	portal(t, game("a")+"-- static/Games/old.html --\n").Build().WantProblems("error: The folders /Games and /games differ only by letter case")
}

func TestSymbolicLinks(t *testing.T) {
	p := portal(t, game("a")+"-- shared/util.js --\nshared\n-- .env --\n-- static/a.txt --\n-- one/x.js --\n-- two/y.js --\n")
	for name, target := range map[string]string{
		"games/a/lib": "../../shared", "games/a/dangling": "nowhere", "games/a/loop": "..", "games/a/out": t.TempDir(), "games/a/secret": "../../.env",
		"static/.hidden": "../.env", "games/a/one": "../../one", "one/two": "../two", "two/one": "../one",
	} {
		sitetest.Must(t, os.Symlink(target, p.Path(name)))
	}
	s := p.Build().WantProblems(
		"warning: 'dangling' is a link that leads nowhere", "warning: 'loop' is a link that loops", "games/a/one/two/one:1:1: warning: 'one' is a link that loops",
		"warning: 'out' is a link that leaves the portal folder", "warning: 'secret' is a link to something that is never published", "warning: '.hidden' is a link to something")
	wantPaths(t, s, "games/a/", "game.json", "index.html", "lib/util.js", "one/two/y.js", "one/x.js")
	p.Write("shared/util.js", []byte("edited"))
	if got := p.BuildLikeCold().Text("games/a/lib/util.js"); got != "edited" {
		t.Errorf("the linked file is %q", got)
	}
}

func TestFilesThatHostsGetWrong(t *testing.T) {
	const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"
	s := portal(t, game("a")+"-- games/a/Build/g.wasm.br --\nzip\n-- games/a/game.wasm --\n"+pointer+"-- games/a/thumb.png --\n"+pointer).Build().WantProblems(
		"Build/g.wasm.br:1:1: warning: This file needs a Content-Encoding header, which most static hosts cannot set; in Unity, turn on Decompression Fallback",
		"game.wasm:1:1: error: This is a Git LFS pointer, not the file itself; run 'git lfs pull'",
		"thumb.png:1:1: error: This is a Git LFS pointer")
	if s.Text("games/a/Build/g.wasm.br") != "zip\n" {
		t.Error("the compressed file was changed")
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	texts := map[string]string{"site.json": `{"title": "Café"}` + "\n", "games/a/game.json": manifest("a", `, "players": {"min": 1, "max": 2}, "type": "turn-based"`, []string{`"author": "Équipe Nord"`}),
		"games/a/README.md": "# Règles\n\n```js\nlet a\n```\n"}
	build := func(t *testing.T, rename *strings.Replacer, save func(string) string) *sitetest.Site {
		p := portal(t, "")
		p.Write(rename.Replace("games/a/index.html"), nil)
		p.Write(rename.Replace("games/a/thumb.png"), sitetest.PNG(380, 180, color.White))
		for name, text := range texts {
			p.Write(rename.Replace(name), []byte(save(text)))
		}
		return p.Build().WantProblems()
	}
	same, asIs := strings.NewReplacer(), func(text string) string { return text }
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return text
		}
	}
	clean := build(t, same, asIs)
	for name, saved := range map[string]*sitetest.Site{
		"BOM":       build(t, same, func(text string) string { return "\ufeff" + text }),
		"CRLF":      build(t, same, strings.NewReplacer("\n", "\r\n").Replace),
		"UTF-16 LE": build(t, same, utf16(unicode.LittleEndian)),
		"UTF-16 BE": build(t, same, utf16(unicode.BigEndian)),
		"case":      build(t, strings.NewReplacer("README.md", "Readme.MD", "thumb.png", "THUMB.JPG", "game.json", "Game.JSON", "site.json", "Site.json", "index.html", "Index.HTML"), asIs),
	} {
		for _, path := range []string{"data/catalogue.json", "catalogue/a/rules/index.html", "index.html", "games/a/index.html"} {
			if saved.Text(path) != clean.Text(path) {
				t.Errorf("%s: %s differs from the clean portal's", name, path)
			}
		}
	}
}

func TestExportsFromOtherTools(t *testing.T) {
	p := portal(t, game("a")+`
-- games/a/index.html --
<script type="module" src="/assets/index.js"></script><a href="/tags/"></a>
<img src="assets\hero.png"><img src="thumb.webp">
-- games/a/assets/index.js --
-- games/a/assets/index.js.gz --
-- games/a/assets/hero.png --
-- games/a/thumb.webp --
`)
	p.Write("games/a/thumb.png", sitetest.PNG(380, 180, color.White))
	s := p.Build().WantProblems("write 'assets/index.js'", "write '../../tags/'")
	wantPaths(t, s, "games/a/thumb", ".webp")
}

func TestLinksCannotPublishSlotMath(t *testing.T) {
	p := sitetest.New(t, game("a")+"-- slots/t/math/books.jsonl --\n-- slots/t/assets/wild.png --\n", catalogue.Section, slot.Section)
	sitetest.Must(t, os.Symlink("../../slots/t", p.Path("games/a/theme")))
	sitetest.Must(t, os.Symlink("../../slots/t/math/books.jsonl", p.Path("games/a/books.jsonl")))
	s := p.Build().WantProblems("'books.jsonl' is a slot theme's math", "'math' is a slot theme's math", "has no slot.json")
	wantPaths(t, s, "games/a/", "game.json", "index.html", "theme/assets/wild.png")
}
