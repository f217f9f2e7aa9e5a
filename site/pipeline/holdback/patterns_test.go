package holdback_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestAccentsMatchHoweverTheyAreEncoded(t *testing.T) {
	const typed, fromAMac = "priv\u00e9", "prive\u0301"
	for pattern, folder := range map[string]string{typed: fromAMac, fromAMac: typed} {
		for file, text := range map[string]string{".gitignore": pattern + "/", "site.json": `{"exclude": ["` + pattern + `/"]}`} {
			p := sitetest.New(t, "-- static/"+folder+"/notes.txt --\n-- static/open.txt --\n-- "+file+" --\n"+text)
			if s := p.Build(); s.Has(folder+"/notes.txt") || !s.Has("open.txt") {
				t.Errorf("with %+q in %s, the site has %+q", pattern, file, s.Paths(""))
			}
		}
	}
}

func TestGitIgnoresInAnyLetterCase(t *testing.T) {
	p := sitetest.New(t, "-- static/Art/Secrets.json --\n-- static/Art/open.txt --\n-- static/Art/.gitignore --\nsecrets.JSON")
	if s := p.Build(); s.Has("Art/Secrets.json") || !s.Has("Art/open.txt") {
		t.Errorf("the site has %q", s.Paths("Art/"))
	}
}

func FuzzAPatternKeepsToItsFolderAndTakesWhatIsUnderAMatch(f *testing.F) {
	f.Add("*.[Pp]sd", "art/ox.psd")
	f.Add("./notes/**/a?", "notes/b/ab")
	f.Add(`\#a\ `, "#a ")
	f.Add("dist/", "src/dist")
	f.Fuzz(func(t *testing.T, pattern, name string) {
		if !fs.ValidPath(name) || name == "." {
			return
		}
		var list holdback.List
		list.Add("games/a", pattern)
		if list.Matches("games/ab/"+name, false) || list.Matches("games/a", true) {
			t.Errorf("%q reaches out of its folder", pattern)
		}
		if list.Matches("games/a/"+name, true) && !list.Matches("games/a/"+name+"/b", false) {
			t.Errorf("%q matches the folder %q, but not its file", pattern, name)
		}
	})
}

func FuzzAQuotedNameIsFoundInAnyText(f *testing.F) {
	f.Add(`<img src=a.png style="background: url(b.png)">`, "`${level}/c.json` // it's")
	f.Fuzz(func(t *testing.T, before, after string) {
		const name = "art/my ox (2).psd"
		text, found := before+`"`+name+`"`+after, false
		for offset, word := range holdback.Words([]byte(text)) {
			if !strings.HasPrefix(text[offset:], string(word)) {
				t.Errorf("%q is not at offset %d", word, offset)
			}
			found = found || string(word) == name
		}
		if !found {
			t.Errorf("the name is not found in %q", text)
		}
	})
}
