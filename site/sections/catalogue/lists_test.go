package catalogue_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/catalogue"
	"github.com/playsite/playsite/site/sections/pages"
	"github.com/playsite/playsite/site/sections/posts"
	"github.com/playsite/playsite/site/tools/sitetest"
)

// tagged is a game with one tag in place of the usual.
func tagged(id, tag string, fields ...string) string {
	return strings.Replace(game(id, fields...), `"fun"`, `"`+tag+`"`, 1)
}

func TestDatesOrderTheHomePageTheListsAndTheFeed(t *testing.T) {
	s := portal(t, game("a")+game("b", `"date": "2025-01-02"`, `"featured": true`)+game("c", `"date": "2026-03-04"`, `"author": "Studio"`)+
		fileTool("t", `"date": "2025-06-07"`)+fileTool("u", `"featured": true`)+bilingual).Build().WantProblems()

	s.WantText("", ".featured h3", "b", "u")
	s.WantText("", ".shelf:nth-of-type(4) h2, .shelf:nth-of-type(4) h3", "New releases", "c", "t", "b")
	s.WantAttr("games/", ".order a", "href", "./", "../lists/newest/games/")
	s.WantText("lists/newest/games/", ".card h3, .order [aria-current]", "By date", "c", "b", "a")
	s.WantAttr("lists/newest/games/", ".kinds a", "href", "../catalogue/", "./", "../tools/")
	s.WantText("fr/lists/newest/tags/fun/", ".card h3", "c", "t", "b", "a", "u")
	if want := "<loc>https://example.org/catalogue/c/</loc><lastmod>2026-03-04</lastmod>"; !strings.Contains(s.Text("sitemap.xml"), want) {
		t.Errorf("the sitemap lacks %s", want)
	}
	news := s.Text("fr/feed.xml")
	if strings.Count(news, "<entry>") != 3 || !strings.Contains(news, `href="https://example.org/fr/catalogue/c/"`) ||
		!strings.Contains(news, "<name>Studio</name>") {
		t.Errorf("the feed is %s", news)
	}
}

func TestLongListsHaveNumberedPages(t *testing.T) {
	archive := "-- collections/all.md --\n---\ntag: fun\n---\nThe lot.\n"
	for n := range 50 {
		archive += game(fmt.Sprintf("g%02d", n), fmt.Sprintf(`"date": "%d-01-01"`, 1950+n), `"author": "Studio"`)
	}
	s := portal(t, archive).Build().WantProblems()
	s.WantText("lists/games/2/", ".card h3, .pager li", "g48", "g49", "1", "2")
	s.WantText("lists/newest/games/2/", ".card h3", "g01", "g00")
	s.WantText("lists/authors/studio/2/", ".card h3", "g01", "g00")
	s.WantText("lists/collections/all/2/", ".prose, .card h3", "g48", "g49")
}

func TestAFilterWithOneValueIsHidden(t *testing.T) {
	p := portal(t, game("a", `"controls": "mouse"`)+game("b")+fileTool("t"))
	s := p.Build()
	s.WantAttr("games/", ".filters [name]", "name", "favourite")
	s.WantAttr("catalogue/", ".filters [name]", "name", "players", "favourite")

	p.Add(tagged("b", "hard", `"controls": "touch"`))
	p.Build().WantAttr("games/", ".filters [name]", "name", "controls", "favourite", "tag", "not", "tag", "not")
}

func TestTagsAndBotsInFrench(t *testing.T) {
	s := portal(t, game("a", `"bots": {"default": "Sly", "available": [{"name": "Sly", "file": "bot.js", "description": "Cheats"}]}`,
		`"translations": {"fr": {"bots": {"Sly": {"name": "Rusé", "description": "Triche"}}}}`)+tagged("b", "board")+`
-- games/a/bot.js --
-- site.json --
{"languages": ["en", "fr"], "tags": {"fun": {"fr": "amusant"}, "board": {"en": "board game", "fr": "plateau"}}}
`).Build().WantProblems()

	s.WantText("fr/catalogue/a/", ".details .chip, .bots li > *", "amusant", "Rusé", "Triche")
	s.WantText("catalogue/a/", ".details .chip, .bots li > *", "fun", "Sly", "Cheats")
	s.WantText("fr/games/", "[name=tag], .card .chip", "plateau 1", "amusant 1", "amusant", "plateau")
	s.WantText("fr/tags/", ".tag-index a", "amusant 1", "plateau 1")
	s.WantText("tags/board/", "h1", "#board game")
}

func TestEachAuthorHasAPage(t *testing.T) {
	s := portal(t, game("a", `"author": "Équipe  Nord"`, `"authors": ["équipe nord", "C Team"]`)+
		game("b", `"authors": ["E\u0301quipe Nord", "C++ Team", "やまだ組", "🎲", "../<b>"]`, `"date": "2026-01-01"`)).Build().WantProblems()

	s.WantAttr("catalogue/a/", "[rel=author]", "href", "../../authors/equipe-nord/", "../../authors/c-team/")
	s.WantText("authors/equipe-nord/", "h1, .card h3", "Équipe Nord", "b", "a")
	s.WantText("authors/c-team/", "h1, .card h3", "C Team", "a")
	s.WantText("authors/やまだ組/", "h1", "やまだ組")
	s.WantText("authors/b/", "h1", "../<b>")
	s.WantAttr("games/", ".list-links a", "href", "../tags/", "../authors/")
	if pages := s.Paths("authors/"); len(pages) != 7 {
		t.Errorf("six authors and their list have the pages %q", pages)
	}
}

const jam = `-- collections/jam.md --
---
title: Winter jam
date: 2026-01-10
entries: [c, t, a]
ranked: true
tag: jam
aliases: [/winter/]
---
Two days, one theme.
-- collections/jam.fr.md --
# Jam d’hiver
Deux jours, un thème.
`

func TestACollection(t *testing.T) {
	p := portal(t, tagged("a", "jam")+tagged("b", "jam")+game("c")+game("d")+fileTool("t")+jam+bilingual+`
-- collections/_index.md --
# Our shelves
See the [jam](jam.md).
-- collections/best-of/index.md --
+++
entries = ["d", "a"]
+++
![Cup](cup.svg)
-- collections/best-of/cup.svg --
`)
	p.Write("games/a/thumb.png", sitetest.PNG(380, 180, red))
	s := p.Build().WantProblems()

	s.WantText("collections/jam/", "h1, .prose, .rank, .card h3", "Winter jam", "Two days, one theme.", "No. 1", "c", "No. 2", "t", "No. 3", "a", "b")
	s.WantText("fr/collections/jam/", "h1, .card h3", "Jam d’hiver", "c", "t", "a", "b")
	s.WantText("collections/best-of/", "h1, .rank, .card h3", "Best of", "d", "a")
	s.WantText("collections/", "h1, .card h3, .card .chip", "Our shelves", "Winter jam", "4 titles", "Best of", "2 titles")
	s.WantAttr("collections/", ".intro a", "href", "jam/")
	s.WantText("catalogue/a/", ".collections li", "Winter jam No. 3", "Best of")
	s.WantText("fr/catalogue/b/", ".collections li", "Jam d’hiver")
	s.WantText("", ".menu a", "Games", "Tools", "Collections")
	if pictures := s.Page("collections/").Find(".thumb img").Length(); pictures != 2 || !s.Has("fr/winter/index.html") {
		t.Errorf("%d collections borrow a picture, or the alias is missing", pictures)
	}
}

func TestMistakesInACollectionHaveTheirLine(t *testing.T) {
	portal(t, tagged("snake", "jam-2025")+tagged("b", "arcade")+bilingual+`-- collections/a.md --
---
entries:
  - snake
  - snaek
  - snake
tag: Arcade
---
-- collections/next.md --
---
tag: jam-2026
---
`).Build().WantProblems(
		"collections/a.md:4:5: error: There is no game or tool with the id 'snaek'; did you mean 'snake'?",
		"collections/a.md:5:5: warning: 'snake' is listed twice",
		"collections/a.md:6:1: warning: No game or tool has the tag 'Arcade'; did you mean 'arcade'?")
}

func TestADevlogIsOnItsGamesPage(t *testing.T) {
	post := func(name, more string) string {
		return fmt.Sprintf("-- posts/%s.md --\n---\nentries: [a]\n%s---\n", name, more)
	}
	archive := game("a") + game("b") + post("2026-01-01-first", "") + post("2026-02-01-second", "") + post("2026-03-01-next", "draft: true\n")
	s := sitetest.New(t, archive, catalogue.Section, posts.Section).Build().WantProblems()
	s.WantText("catalogue/a/", ".devlog li", "Second 1 February 2026", "First 1 January 2026")
	s.WantText("catalogue/b/", ".devlog")
}

func TestNoListGivesADraftAway(t *testing.T) {
	p := sitetest.New(t, game("a")+game("c")+bilingual+
		tagged("secret", "secret-tag", `"draft": true`, `"featured": true`, `"date": "2026-01-01"`, `"authors": ["Secret Studio"]`,
			`"aliases": ["secret-alias"]`, `"downloads": [{"file": "secret.zip"}]`)+`
-- games/secret/secret.zip --
-- collections/jam.md --
---
entries: [c, secret, a]
ranked: true
tag: secret-tag
---
-- collections/secret-plans.md --
---
draft: true
entries: [a]
aliases: [/secret-old/]
---
`, catalogue.Section, pages.Section, posts.Section)
	p.Write("games/secret/screenshots/1.png", sitetest.PNG(9, 9, red))
	s := p.Build().WantProblems()
	for _, path := range s.Paths("") {
		if strings.Contains(path, "secret") || bytes.Contains(bytes.ToLower(s.Bytes(path)), []byte("secret")) {
			t.Errorf("%s gives a draft away", path)
		}
	}
	s.WantText("collections/jam/", ".rank, .card h3", "No. 1", "c", "No. 3", "a")

	p.Options.Preview = true
	p.Build().WantText("catalogue/a/", ".collections a", "Jam", "Secret plans")
}

func TestAPlainPortalGetsNothingMore(t *testing.T) {
	s := portal(t, game("a")+game("b")+"-- collections/soon.md --\n---\ndraft: true\n---\n").Build().WantProblems()
	for _, prefix := range []string{"authors", "collections", "lists", "feed"} {
		if paths := s.Paths(prefix); len(paths) > 0 {
			t.Errorf("it has %q", paths)
		}
	}
	s.WantText("", ".menu a, .shelf h2", "Games", "Games")
	s.WantText("games/", ".list-links a", "All tags")
}

func TestThePortalsOwnPagesKeepTheirAddresses(t *testing.T) {
	s := portal(t, game("a", `"authors": ["North", "South", "West"]`)+`
-- pages/authors.md --
# Who we are
-- pages/authors/north.md --
# All about North
-- static/authors/south/index.html --
<h1>South's own</h1>
-- pages/collections.md --
# Our stamps
-- collections/jam.md --
`).Build().WantProblems()
	for path, title := range map[string]string{"authors/": "Who we are", "authors/north/": "All about North",
		"authors/south/": "South's own", "authors/west/": "West", "collections/": "Our stamps", "collections/jam/": "Jam"} {
		s.WantText(path, "h1", title)
	}
	s.WantText("", ".menu a", "Games", "Who we are", "Our stamps")
}

func TestAnEditToACollectionRemakesOnlyItsEntriesPages(t *testing.T) {
	p := portal(t, game("a")+game("b")+"-- collections/jam.md --\n")
	p.Build()
	p.Add("-- collections/jam.md --\n---\nentries: [a]\n---\n")
	if ran := p.BuildLikeCold().Ran; !slices.Contains(ran, "pages games/a/game.json") || slices.Contains(ran, "pages games/b/game.json") {
		t.Errorf("%q ran", ran)
	}
}
