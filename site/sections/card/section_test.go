package card_test

import (
	"fmt"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/playsite/playsite/site/tools/sitetest"
)

const smallTemplate = `
-- cards/templates/small/card.json --
{"width": 100, "height": 140, "dpi": 40, "expose": {"title": {}, "rules": {"label": "Effect"}},
 "components": {"title": {"type": "text", "text": "${title}", "height": 20, "size": 10, "minSize": 2},
   "rules": {"type": "textbox", "text": "${rules}", "y": 30, "size": 10}}}
-- cards/deck/set.json --
{"title": "Deck <1>", "parent": "small"}
`

// drawn lists the cards of which a build had to draw any picture.
func drawn(s *sitetest.Site) (cards []string) {
	for _, task := range s.Ran {
		kind, subject, _ := strings.Cut(task, " ")
		isCover := strings.HasSuffix(subject, "/")
		if kind == "card-downloads" || kind == "picture" && !isCover {
			cards = append(cards, path.Base(path.Dir(subject)))
		}
	}
	slices.Sort(cards)
	return slices.Compact(cards)
}

func TestGalleryPages(t *testing.T) {
	p := newPortal(t, smallTemplate+`
-- cards/deck/Card 10.json --
{"fields": {"title": "<script>&", "rules": "**Pay** {t}.\nThen *rest*."}, "quantity": 3}
-- cards/deck/card 2.json --
{}
-- cards/deck/moon/set.json --
{"faces": ["up", "down"]}
-- cards/deck/moon/up.json --
{"fields": {"title": "Up"}}
-- cards/deck/moon/down/card.json --
{"fields": {"title": "Down"}}
-- cards/deck/extra/cards.csv --
title
Goblin
Goblin
Fire // Ice
-- cards/deck/secret/set.json --
{"draft": true}
-- cards/deck/secret/spoiler.json --
{"fields": {"title": "Spoiler"}}
`)
	s := p.BuildLikeCold().WantProblems()
	s.WantText("cards/deck/", "h1", "Deck <1>")
	s.WantText("cards/deck/", ".gallery span", "card-2", "<script>&", "Up // Down", "Goblin", "Goblin", "Fire // Ice")
	s.WantAttr("cards/deck/", "a[download]", "href", "deck-a4.pdf", "deck-letter.pdf")
	s.WantAttr("cards/deck/extra/", ".gallery a", "href", "goblin/", "goblin-2/", "fire-ice/")
	s.WantText("cards/deck/card-10/", ".passages dt, .passages p", "Effect", "Pay t.", "Then rest.")
	s.WantAttr("cards/deck/moon/", "a[download]", "href", "moon.up.png", "moon.up.svg", "moon.down.png", "moon.down.svg")
	if svg := s.Text("cards/deck/card-10/card-10.svg"); !strings.Contains(svg, "<title>&lt;script&gt;&amp;</title>") {
		t.Errorf("the SVG's title is not text: %.300s", svg)
	}
	for _, name := range s.Paths("") {
		text := strings.ToLower(name + s.Text(name))
		if strings.Contains(text, "spoiler") || strings.Contains(text, "_editor") {
			t.Errorf("%s tells of a draft or of the editor", name)
		}
	}

	p.Options.Preview, p.CacheDir = true, t.TempDir()
	s = p.Build().WantProblems()
	s.WantText("cards/deck/secret/spoiler/", "h1", "Spoiler")
	s.WantAttr("cards/deck/secret/spoiler/", "a.primary", "href", "../../../_editor/?path=cards%2fdeck%2fsecret%2fspoiler.json")
	if drawn(s) != nil {
		t.Errorf("a preview drew %v before being asked", drawn(s))
	}
}

func TestEditingOneCardDrawsOneCard(t *testing.T) {
	p := newPortal(t, smallTemplate+`
-- cards/deck/a.json --
{}
-- cards/deck/b.json --
{}
-- cards/deck/cards.csv --
id,title
c,C
d,D`)
	p.Build().WantProblems()
	for _, edit := range []struct{ file, text, want string }{
		{"a.json", `{"fields": {"title": "A"}}`, "a"},
		{"cards.csv", "id,title\nc,C\nd,Dee", "d"},
		{"cards.csv", "id,title\ne,E\nc,C\nd,Dee", "e"},
		{"f.json", "{}", "f"},
		{"notes.txt", "", ""},
	} {
		p.Write("cards/deck/"+edit.file, []byte(edit.text))
		if got := strings.Join(drawn(p.Build().WantProblems()), " "); got != edit.want {
			t.Errorf("after a change to %s, the build drew %q, want %q", edit.file, got, edit.want)
		}
	}
}

// A cold build in this process shares what the engine remembers, so to compare with one would not show this.
func TestAnEditChangesThePicturesAndTheirNames(t *testing.T) {
	p := newPortal(t, "-- cards/s/a.json --\n"+artCard)
	names := map[string]bool{}
	for _, edit := range []struct {
		file string
		data []byte
		want color.RGBA
	}{
		{"art.png", stripes(red), red},
		{"art.png", stripes(blue), blue},
		{"a.json", []byte(limeCard), lime},
	} {
		p.Write("cards/s/"+edit.file, edit.data)
		s := p.Build().WantProblems()
		img, err := png.Decode(strings.NewReader(s.Text("cards/s/a/a.png")))
		sitetest.Must(t, err)
		if got := img.At(5, 5); got != edit.want {
			t.Errorf("after a change to %s, the card is %v, want %v", edit.file, got, edit.want)
		}
		for _, name := range s.Paths("") {
			if path.Ext(name) == ".webp" {
				names[name] = true
			}
		}
	}
	const perBuild = 4 // the card and its set's cover, each at two sizes
	if len(names) != 3*perBuild {
		t.Errorf("three different cards have only the names %v", names)
	}
}

func TestALargeSetIsPrintedInParts(t *testing.T) {
	p := newPortal(t, smallTemplate+"-- cards/deck/cards.csv --\ntitle\n"+strings.Repeat("Pawn\n", 48)+"King")
	s := p.Build().WantProblems()
	s.WantText("cards/deck/", ".volumes dt", "Cards 1 to 48", "Card 49")
	p.Write("cards/deck/cards.csv", []byte("title\n"+strings.Repeat("Pawn\n", 48)+"Queen"))
	prints := slices.DeleteFunc(p.Build().Ran, func(task string) bool { return !strings.HasPrefix(task, "card-print") })
	if fmt.Sprint(prints) != "[card-print cards/deck/deck-a4-2.pdf]" {
		t.Errorf("editing the last card ran %v", prints)
	}
}

func TestRandomEditsBuildLikeCold(t *testing.T) {
	p := newPortal(t, smallTemplate)
	random := rand.New(rand.NewPCG(7, 7))
	files := []string{
		"deck/a.json", "deck/small.json", "deck/templates/small.json",
		"deck/in/b/card.json", "deck/in/set.json", "plugins/p/plugin.json",
	}
	texts := []string{
		`{}`, `{"parent": "a"}`, `{"fields": {"rules": "{gem}"}}`, `{"snippets": {"gem": "G"}}`,
		`{"width": 90, "components": {"art": {"type": "image", "src": "art.png"}}}`,
	}
	arts := [][]byte{nil, stripes(red, lime, blue)}
	for range 12 {
		switch name := "cards/" + files[random.IntN(len(files))]; random.IntN(5) {
		case 0:
			p.Remove(name)
		case 1:
			p.Write("cards/deck/art.png", arts[random.IntN(len(arts))])
		default:
			p.Write(name, []byte(texts[random.IntN(len(texts))]))
		}
		p.BuildLikeCold()
	}
}

func TestSheetsAsSpreadsheetsSaveThem(t *testing.T) {
	const clean = "title,quantity,rules,rules.size\nÉpée,2,\"Cut, then \"\"thrust\"\".\nRest.\",8\nBow,,Shoot,\n"
	p := newPortal(t, smallTemplate)
	read := func(text string) string {
		p.Write("cards/deck/cards.csv", []byte(text))
		sword, bow := drawCard(t, p, "deck/epee").wantProblems(), drawCard(t, p, "deck/bow").wantProblems()
		return fmt.Sprintln(sword.Card.Quantity, bow.Card.Quantity, sword.Passages[1].Plain(), sword.Sum(), bow.Sum())
	}
	want := read(clean)
	if !strings.HasPrefix(want, `2 1 Cut, then "thrust". Rest.`) {
		t.Fatalf("the clean sheet is read as %s", want)
	}
	separated := func(separator string) string {
		return strings.ReplaceAll(strings.ReplaceAll(clean, ",", separator), "Cut"+separator, "Cut,")
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(separated("\t"))
	for name, text := range map[string]string{
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"semicolons":       separated(";"),
		"sep line":         "sep=;\n" + separated(";"),
		"UTF-16 with tabs": utf16,
		"Markdown fence":   "```csv\n" + clean + "```\n",
		"title row":        "My cards,,,\n\n" + clean,
		"empty rows":       strings.Replace(clean, "Bow", ",,,\n\nBow", 1) + ",,,\n",
		"header case":      strings.Replace(clean, "title,quantity,rules,rules.size", "Title, QTY ,RULES,Rules.Size,#notes", 1),
	} {
		if got := read(text); got != want {
			t.Errorf("%s: read as %s, want %s", name, got, want)
		}
	}
	for text, problem := range map[string]string{
		"title,rules\nA,Cut, thrust": "cards.csv:2:8: error: This value has no heading above it",
		"title\n\"A\nB":              "cards.csv:2:1: error: A double quote in this row is out of place",
		"title,Title\nA,B":           "cards.csv:1:7: error: Two columns are headed 'Title'",
		"id,qty\na,1\nb,1.5":         "cards.csv:3:3: error: 'quantity' must be a whole number, not '1.5'",
		"id\na\nA":                   "cards.csv:3:1: error: 'cards/deck/cards.csv:2' and 'cards/deck/cards.csv:3' would both have the id 'a'",
		"id,rulez\na,x\nb,y":         "cards.csv:1:4: warning: No template uses the field 'rulez'; did you mean 'rules'?",
		"nom\nA":                     "cards.csv:1:1: warning: No template uses the field 'nom'",
		"title\n\xe9p\xe9e":          "cards.csv:2:1: error: This file is not UTF-8 text",
	} {
		p.Write("cards/deck/cards.csv", []byte(text))
		p.Build().WantProblems(problem)
	}
}

func TestABuildReadsNothingOutsideThePortal(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "secret.png")
	sitetest.Must(t, os.WriteFile(outside, stripes(lime), 0o644))
	p := newPortal(t, "-- cards/s/a.json --\n{}")
	sitetest.Must(t, os.Symlink(outside, p.Path("cards/s/link.png")))
	relative, _ := filepath.Rel(p.Path("cards/s"), outside)
	const isOutside, isMissing = "'%s' is outside the portal", "There is no file '%s'"
	problems := map[string]string{outside: isOutside, relative: isOutside, "link.png": isMissing, "@board/../" + relative: isMissing}
	for src, problem := range problems {
		p.Write("cards/s/a.json", fmt.Appendf(nil, `{"width": 50, "height": 50, "components": {"a": {"type": "image", "src": %q}}}`, src))
		drawn := drawCard(t, p, "s/a").wantProblems(fmt.Sprintf(problem, src))
		if !drawn.extent(lime).Empty() {
			t.Errorf("%s was read", src)
		}
	}
}
