package catalogue_test

import (
	"bytes"
	"image"
	"image/color/palette"
	"image/gif"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/sitetest"
)

const bilingual = "-- site.json --\n" + `{"languages": ["en", "fr"], "baseURL": "https://example.org/"}` + "\n"

func TestTheOpeningOfAReadmeLeadsOnToItsRules(t *testing.T) {
	s := portal(t, game("a")+game("b")+game("c")+game("d")+bilingual+`-- games/a/README.md --
# A
[![Build](https://example.com/badge.svg)](https://example.com/) | [Shop](https://example.com/shop)

## Story
Find the [keys](#keys), then play [B](../b/) with the [map](map.txt).[^1]

- Run
- Jump

## Keys
Arrows.

[^1]: All of them.
-- games/a/README.fr.md --
Trouvez les clés.
-- games/a/map.txt --
-- games/b/README.md --
About b
-- games/c/README.md --
`+strings.Repeat(strings.Repeat("word ", 60)+"\n\n", 5)).Build().WantProblems()

	s.WantText("catalogue/a/", ".story .prose li", "Run", "Jump")
	s.WantAttr("catalogue/a/", ".story a", "href", "rules/#keys", "../b/", "../../games/a/map.txt", "rules/#fn:1", "rules/")
	s.WantText("fr/catalogue/a/", ".story p", "Trouvez les clés.", "Lire toutes les règles")
	s.WantText("catalogue/b/", ".story") // it would only repeat the description
	s.WantText("catalogue/d/", ".story")
	if paragraphs := s.Page("catalogue/c/").Find(".story .prose p").Length(); paragraphs != 2 {
		t.Errorf("a long opening has %d paragraphs, want 2", paragraphs)
	}
}

func TestScreenshotsAreResizedAndGiveTheirDimensions(t *testing.T) {
	named := `"screenshots": ["art/tall.png", {"file": "art/tiny.png", "label": {"en": "The cave", "fr": "La grotte"}}]`
	p := portal(t, game("a", `"exclude": ["screenshots/ending.png"]`)+game("b", named)+game("c", `"screenshots": []`)+bilingual+`
-- games/a/screenshots/notes.txt --
-- .gitignore --
debug.png
`)
	for name, size := range map[string]image.Point{
		"a/screenshots/10.png": {300, 200}, "a/screenshots/2.png": {2400, 1200}, "a/screenshots/ending.png": {9, 9},
		"a/screenshots/debug.png": {9, 9}, "b/art/tall.png": {600, 1200}, "b/art/tiny.png": {64, 48},
		"b/screenshots/1.png": {9, 9}, "c/screenshots/1.png": {9, 9},
	} {
		p.Write("games/"+name, sitetest.PNG(size.X, size.Y, red))
	}
	var moving bytes.Buffer
	sitetest.Must(t, gif.Encode(&moving, image.NewPaletted(image.Rect(0, 0, 30, 20), palette.WebSafe), nil))
	p.Write("games/a/screenshots/run.gif", moving.Bytes())
	s := p.Build().WantProblems()

	s.WantAttr("catalogue/a/", ".screenshots img", "width", "720", "300", "30")
	s.WantAttr("catalogue/a/", ".screenshots img", "height", "360", "200", "20")
	s.WantAttr("catalogue/a/", ".screenshots a", "data-width", "1920", "300", "30")
	s.WantAttr("catalogue/a/", ".screenshots li:last-child img", "src", "../../games/a/screenshots/run.gif")
	s.WantAttr("fr/catalogue/b/", ".screenshots img", "alt", "Capture 1 sur 2", "La grotte")
	s.WantText("catalogue/c/", ".story")

	sizeAt := func(selector, attribute, prefix string) image.Point {
		address := s.Page("catalogue/b/").Find(selector).AttrOr(attribute, "")
		info, err := imaging.Inspect(s.Bytes(strings.TrimPrefix(address, prefix)))
		sitetest.Must(t, err)
		return image.Pt(info.Width, info.Height)
	}
	if small, large := sizeAt(".screenshots img", "src", "../../"), sizeAt(".screenshots a", "href", "../../"); small != image.Pt(270, 540) ||
		large != image.Pt(600, 1200) {
		t.Errorf("the files are %v and %v", small, large)
	}
	if poster := sizeAt("[property='og:image']", "content", "https://example.org/"); poster != image.Pt(600, 315) {
		t.Errorf("with no thumbnail, a link's picture is %v, and so is not the screenshot's", poster)
	}
}

func TestAGameThatIsOnlyDownloaded(t *testing.T) {
	p := portal(t, game("a", `"page": false`, `"license": "CC0"`, `"date": "2026-9-1"`,
		`"downloads": [{"file": "a 1.zip", "label": {"en": "For Linux", "fr": "Pour Linux"}}, {"file": "art.psd"},
			{"url": "https://www.example.com/a.apk", "label": "Android"}]`,
		`"links": [{"url": "https://shop.example.com/a"}, {"url": "mailto:us@example.com", "label": "Write"}]`)+
		game("b", `"publish": "dist"`, `"downloads": [{"file": "b.zip"}]`, `"video": "b.mp4"`)+
		fileTool("c", `"downloads": [{"file": "c.zip"}]`)+bilingual+`
-- games/a/README.md --
-- games/a/art.psd --
layers
-- games/b/dist/index.html --
-- games/b/b.zip --
-- games/b/b.mp4 --
-- tools/c.zip --
`)
	p.Remove("games/a/index.html")
	p.Write("games/a/a 1.zip", make([]byte, 1500))
	s := p.Build().WantProblems() // so every link leads to a file

	s.WantText("catalogue/a/", ".player, [data-name]")
	s.WantText("catalogue/a/rules/", ".page-head .button")
	s.WantAttr("catalogue/a/", ".cover a", "href", "#_downloads")
	s.WantText("catalogue/a/", ".downloads a", "For Linux 1.5 KB", "art.psd 7 B", "Android example.com")
	s.WantAttr("catalogue/a/", "[download]", "href", "../../games/a/a%201.zip", "../../games/a/art.psd")
	s.WantText("catalogue/a/", ".links li", "shop.example.com", "Write us@example.com")
	s.WantText("fr/catalogue/a/", ".downloads li:first-child span, .facts dd", "Pour Linux", "1 à 2", "Tour par tour", "1er septembre 2026", "CC0")
	s.WantAttr("catalogue/b/", "[download]", "href", "files/b.zip")
	s.WantAttr("catalogue/b/", "video", "src", "files/b.mp4")
	s.WantAttr("catalogue/c/", "[download]", "href", "../../tools/c.zip")
	if links := catalogueOf(s).Games[0]["links"].([]any); links[1].(map[string]any)["label"] != "Write" {
		t.Errorf("catalogue.json has the links %v", links)
	}
}

func TestMistakesInWhatAPageShowsHaveTheirLine(t *testing.T) {
	portal(t, game("a",
		`"date": "13/09/2026"`,
		`"downloads": [{"file": "gmae.zip"}`, `{"file": "id_rsa"}`, `{"label": "Neither"}`, `{"file": "../b/b.zip"}`, `{"file": "../../site.json"}]`,
		`"screenshots": ["gone.png"`, `"game.zip"]`,
		`"video": "youtube.com/watch"`,
		`"links": [{"url": "javascript:play()"}]`,
		`"translations": {"fr": {"bots": {"Nobody": {"name": "Personne"}}}}`)+game("b", `"draft": true`)+bilingual+`
-- games/a/game.zip --
-- games/a/id_rsa --
-- games/b/b.zip --
`).Build().WantProblems(
		"game.json:2:9: warning: 'date' must be a date such as 2026-09-13, not '13/09/2026'",
		"game.json:3:24: error: download 'gmae.zip' not found; did you mean 'game.zip'?",
		"game.json:4:10: error: download 'id_rsa' is held back: it may hold a key",
		"game.json:5:1: error: 'downloads[2]' must have either a 'file' or a 'url'",
		"game.json:6:10: error: download '../b/b.zip' is held back: it is a draft",
		"game.json:7:10: error: download '../../site.json' is not a file that can be published",
		"game.json:8:17: warning: screenshot 'gone.png' not found",
		"game.json:10:10: warning: 'video' must be an MP4 or WebM file, or an address that starts with https://",
		"game.json:11:19: warning: 'links[0].url' must be a full address",
		"game.json:12:34: warning: No bot is called 'Nobody'",
		"game.zip:1:1: warning: This file is not a PNG, JPEG or WebP image; it is not shown")
}

func TestATrailerOnAnotherSite(t *testing.T) {
	const youTube = "https://www.youtube-nocookie.com/embed/abcdefghi_-?autoplay=1"
	for address, player := range map[string]string{
		"https://www.youtube.com/watch?v=abcdefghi_-&list=x": youTube,
		"https://youtu.be/abcdefghi_-?t=1m30s":               youTube + "&start=90",
		"https://m.youtube.com/shorts/abcdefghi_-":           youTube,
		"https://vimeo.com/123/secret":                       "https://player.vimeo.com/video/123?autoplay=1&dnt=1&h=secret",
		"https://www.youtube.com/@studio":                    "",
		"https://example.com/trailer.mp4":                    "",
	} {
		s := portal(t, game("a", `"video": "`+address+`"`)).Build().WantProblems()
		s.WantAttr("catalogue/a/", "a.trailer", "href", address)
		s.WantAttr("catalogue/a/", "a.trailer", "data-embed", player)
		s.WantText("catalogue/a/", "iframe, video")
	}

	s := portal(t, game("a", `"video": "https://example.com/trailer.mp4"`)+
		game("b", `"video": "https://youtu.be/abcdefghi_-"`, `"crossOriginIsolated": true`)+
		"-- site.json --\n"+`{"allow": ["https://example.com"]}`).Build().WantProblems()
	s.WantAttr("catalogue/a/", "video[preload=none]", "src", "https://example.com/trailer.mp4")
	s.WantAttr("catalogue/b/", "a.trailer", "data-embed", "")
}

func TestOnlyAGameThatReadsTheNameAsksForIt(t *testing.T) {
	s := portal(t, game("a")+game("b")+"-- games/a/index.html --\n<script>localStorage.getItem('player')</script>\n").Build()
	s.WantText("catalogue/a/", ".details label", "Your name")
	s.WantText("catalogue/b/", ".details label")
}

func TestParamsReachTemplates(t *testing.T) {
	p := portal(t, game("a", `"params": {"shop": {"id": 12345678}}`)+game("b")+`-- templates/catalogue/partials/details.html --
<p class="mine">{{with .Data.Entry.Manifest.Params.shop}}{{.id}}{{end}}</p>
`)
	p.Build()
	p.Add("-- site.json --\n" + `{"title": "Drawn again from the cache"}`)
	s := p.BuildLikeCold().WantProblems()
	s.WantText("catalogue/a/", ".mine", "12345678")
	s.WantText("catalogue/b/", ".mine", "")
}

func TestFormerIDsLeadOn(t *testing.T) {
	p := portal(t, game("a", `"aliases": ["old", "old"]`)+fileTool("t", `"aliases": ["was"]`)+
		game("g", `"page": "go.html"`, `"aliases": ["godot"]`)+bilingual+"-- games/a/README.md --\n-- games/g/go.html --\n")
	s := p.Build().WantProblems()
	for from, to := range map[string]string{
		"catalogue/old/index.html":          "catalogue/a/",
		"fr/catalogue/old/rules/index.html": "fr/catalogue/a/rules/",
		"games/old/index.html":              "games/a/",
		"tools/was.html":                    "tools/t.html",
		"games/godot/go.html":               "games/g/go.html",
	} {
		if want := `rel="canonical" href="https://example.org/` + to + `"`; !strings.Contains(s.Text(from), want) {
			t.Errorf("%s does not lead to %s: %s", from, to, s.Text(from))
		}
	}
	if s.Has("catalogue/was/rules/index.html") || strings.Contains(s.Text("sitemap.xml"), "/old/") {
		t.Error("an alias has a page that it should not, or is in the sitemap")
	}

	p.Add(game("b", `"aliases": ["t"`, `"old"]`))
	p.BuildLikeCold().WantProblems(
		"games/b/game.json:2:13: error: The alias 't' is taken: tools/t.json has it too",
		"games/b/game.json:3:1: error: The alias 'old' is taken: games/a/game.json has it too")
}
