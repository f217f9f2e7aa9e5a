package e2e

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/playsite/playsite/site/tools/sitetest"
	"github.com/playsite/playsite/site/tools/words"
)

// englishWord matches small words that no English sentence does without, and that French does not have.
var englishWord = regexp.MustCompile(`(?i)(^|[ (])(the|and|with|of|for|this|that|your|you|is|are|to|from|not|it|its|by|in|than|each)([ ,.)]|$)`)

// wordsIn lists what a visitor reads or hears in French. It passes over code, and what says that it is in another language.
func wordsIn(n *html.Node) (texts []string) {
	if n.Type == html.TextNode {
		return []string{n.Data}
	}
	switch n.Data {
	case "script", "style", "code", "pre", "kbd", "samp", "textarea":
		return nil
	}
	for _, a := range n.Attr {
		switch a.Key {
		case "lang":
			if a.Val != "fr" {
				return nil
			}
		case "alt", "title", "aria-label", "placeholder":
			texts = append(texts, a.Val)
		}
	}
	for child := range n.ChildNodes() {
		texts = append(texts, wordsIn(child)...)
	}
	return texts
}

func TestAFrenchVisitorMeetsNoEnglish(t *testing.T) {
	out, err := buildDemo()
	sitetest.Must(t, err)
	french, _ := words.Builtin("fr")
	untranslated := map[string]bool{}
	for _, text := range words.English().Strings {
		untranslated[text] = true
	}
	for key, text := range french.Strings {
		delete(untranslated, text)
		if text == words.English().Strings[key] && englishWord.MatchString(text) {
			t.Errorf("the string %s is in English", key)
		}
	}
	delete(untranslated, "Chance") // which is also the French for luck
	pages, reported := 0, map[string]bool{}
	sitetest.Must(t, fs.WalkDir(os.DirFS(out), "fr", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".html" {
			return err
		}
		markup, err := os.ReadFile(path.Join(out, name))
		sitetest.Must(t, err)
		page, err := html.Parse(strings.NewReader(string(markup)))
		sitetest.Must(t, err)
		pages++
		for _, text := range wordsIn(page) {
			text = strings.TrimSpace(text)
			if (untranslated[text] || englishWord.MatchString(text)) && !reported[text] {
				reported[text] = true
				t.Errorf("%s: %.100q", name, text)
			}
		}
		return nil
	}))
	if pages < 100 {
		t.Errorf("only %d French pages were read", pages)
	}
}
