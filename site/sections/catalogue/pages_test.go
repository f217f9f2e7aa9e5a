package catalogue_test

import (
	"slices"
	"strings"
	"testing"
)

func TestAnEntrysPageGivesItsDetails(t *testing.T) {
	s := portal(t, game("a", `"author": "</script>", "version": "1.2.3", "controls": ["mouse", "gamepad"]`,
		`"bots": {"available": [{"name": "Bot", "file": "bot.js", "difficulty": "hard", "description": "Sly"}]}`)+game("b")+`-- games/a/bot.js --
-- site.json --
{"baseURL": "https://example.org/arcade/", "languages": ["en", "fr"]}
`).Build().WantProblems()

	s.WantText("fr/catalogue/a/", ".facts dd:not(:last-child)", "1 à 2", "Tour par tour", "Souris, Manette", "</script>", "1.2.3")
	s.WantText("catalogue/a/", ".bots li > *", "Bot", "Hard", "Sly")
	s.WantText("catalogue/a/", ".related h3", "b")
	s.WantAttr("fr/catalogue/a/", "[property='og:url'], [property='og:title']", "content", "https://example.org/arcade/fr/catalogue/a/", "a")
	s.WantText("catalogue/a/", "[type='application/ld+json']", `{"@context":"https://schema.org","@type":["VideoGame","WebApplication"],`+
		`"name":"a","description":"About a","url":"https://example.org/arcade/catalogue/a/","applicationCategory":"GameApplication",`+
		`"softwareVersion":"1.2.3","keywords":["fun"],"author":{"@type":"Person","name":"\u003c/script\u003e"},`+
		`"numberOfPlayers":{"@type":"QuantitativeValue","minValue":1,"maxValue":2}}`)
}

func TestListsAreSortedInEachLanguage(t *testing.T) {
	s := portal(t, game("a", `"translations": {"fr": {"name": "Échecs"}}`)+game("b")+game("f")+"-- site.json --\n"+`{"languages": ["en", "fr"]}`).Build()
	s.WantText("games/", ".card h3", "a", "b", "f")
	s.WantText("fr/games/", ".card h3", "b", "Échecs", "f")
}

func TestFilteredCardsFollowThePortalsTemplate(t *testing.T) {
	s := portal(t, game("a")+"-- templates/partials/card.html --\n<li class=\"mine\">{{.Data.Title}}</li>\n").Build().WantProblems()
	var cards []string
	s.JSON(s.Paths("_site/cards/")[0], &cards)
	if want := []string{`<li class="mine">a</li>`}; !slices.Equal(cards, want) {
		t.Errorf("the cards are %q, want %q", cards, want)
	}
}

func TestAReadmeEditRemakesOnlyTheIndexOfText(t *testing.T) {
	p := portal(t, game("a")+game("b")+"-- games/a/README.md --\none\n")
	p.Build()
	p.Add("-- games/a/README.md --\nsomething else\n")
	ran := slices.DeleteFunc(p.BuildLikeCold().Ran, func(name string) bool {
		kind, _, _ := strings.Cut(name, " ")
		return !slices.Contains([]string{"page", "search", "tiles", "filters", "json"}, kind)
	})
	if want := []string{"json data/search.en.json", "search typos text en", "search words text en"}; !slices.Equal(ran, want) {
		t.Errorf("%q ran, want %q", ran, want)
	}
}
