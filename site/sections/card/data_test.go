package card_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/tools/sitetest"
)

// deckOf gives the set cards/deck in words: each card's id, its quantity, and what its faces and its back say.
func deckOf(t *testing.T, p *sitetest.Portal, problems ...string) string {
	t.Helper()
	w := native.Workshop(openPortal(t, p).Tree().NewReader())
	library := w.Library()
	var cards []string
	for _, entry := range library.Set("cards/deck", false).Entries {
		for _, face := range w.Piece(entry).Faces {
			words := []string{fmt.Sprint(entry.NameOf(face.Card.Ref), "×", face.Card.Quantity)}
			passages := face.Passages
			if back := w.Back(face); back != nil {
				passages = append(passages, back.Passages...)
			}
			for _, passage := range passages {
				words = append(words, passage.Plain())
			}
			cards = append(cards, strings.Join(words, " "))
		}
	}
	w.Report(library.Problems...)
	found := picture{t: t}
	for _, problem := range w.Problems() {
		found.problems = append(found.problems, problem.Error())
	}
	found.wantProblems(problems...)
	return strings.Join(cards, "; ")
}

func wantDeck(t *testing.T, p *sitetest.Portal, want string, problems ...string) {
	t.Helper()
	if got := deckOf(t, p, problems...); got != want {
		t.Errorf("the deck is %q, want %q", got, want)
	}
}

// saying is a set whose cards show one line of text.
func saying(text, more string) string {
	return `-- cards/deck/set.json --
{"width": 900, "height": 40, "components": {"line": {"type": "text", "text": "` + text + `"}}` + more + "}\n"
}

// workbook has a tab for each name, which the rows follow.
func workbook(t *testing.T, change func(*excelize.File), namesAndRows ...any) []byte {
	book := excelize.NewFile()
	tab, y := "", 0
	for _, item := range namesAndRows {
		switch item := item.(type) {
		case string:
			tab, y = item, 0
			_, err := book.NewSheet(tab)
			sitetest.Must(t, err)
		case row:
			y++
			sitetest.Must(t, book.SetSheetRow(tab, fmt.Sprint("A", y), (*[]any)(&item)))
		}
	}
	if change != nil {
		change(book)
	}
	data, err := book.WriteToBuffer()
	sitetest.Must(t, err)
	return data.Bytes()
}

type row []any

func TestAWorkbookIsReadAsItsSheetShowsIt(t *testing.T) {
	p := newPortal(t, saying("${price} ${odds} ${guild}", ""))
	formats := func(book *excelize.File) {
		for cell, code := range map[string]string{"B4": "#,##0", "C4": "0.00", "D4": "0%", "C5": "000", "F4": "0%"} {
			style, _ := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
			sitetest.Must(t, book.SetCellStyle("Cards", cell, cell, style))
		}
		sitetest.Must(t, book.MergeCell("Cards", "E4", "E5"))
	}
	p.Write("cards/deck/Cards.xlsx", workbook(t, formats, "Notes", row{"To do"}, "Cards", row{"My deck"}, row{},
		row{"Name", "Qty", "Price", "Odds", "Guild", "line.opacity"},
		row{"Ox", 1000, 2.5, 0.25, "Farm", 0.5}, row{"Elk", 2, 7, 0.1 + 0.2}, row{"Total", 1002}))
	p.Write("cards/deck/~$Cards.xlsx", nil)
	wantDeck(t, p, "ox×1000 2.50 25% Farm; elk×2 007 0.3 Farm")

	unsaved := func(book *excelize.File) {
		sitetest.Must(t, book.SetCellFormula("Cards", "B2", "1+1"))
	}
	farDown := func(book *excelize.File) {
		sitetest.Must(t, book.SetCellValue("Cards", "A50000", "Ox"))
	}
	for problem, data := range map[string][]byte{
		"Cards.xlsx:2:2: error: In row 2, 'qty' holds the error #REF!":  workbook(t, nil, "Cards", row{"name", "qty"}, row{"Ox", "#REF!"}),
		"In row 2, 'qty' has a formula whose result was not saved":      workbook(t, unsaved, "Cards", row{"name", "qty"}, row{"Ox"}),
		"There are more rows than the limit of 20000":                   workbook(t, farDown, "Cards", row{"name"}),
		"Cards.xlsx:1:1: error: This file is not an XLSX workbook that": []byte("name\nOx"),
	} {
		p.Write("cards/deck/Cards.xlsx", data)
		wantDeck(t, p, "", problem)
	}
}

func TestDataNamesAnySheet(t *testing.T) {
	game := workbook(t, nil, "Beasts", row{"name"}, row{"Ox"}, "Spells", row{"name"}, row{"Zap"})
	deck := func(data string) *sitetest.Portal {
		p := newPortal(t, saying("${name}", data)+"-- cards/deck/more/list.csv --\nname\nBow\n")
		p.Write("data/game.xlsx", game)
		return p
	}
	const unread = `list.csv:1:1: warning: No set reads this sheet; if it holds cards, write "data": "list.csv" in set.json`
	wantDeck(t, deck(""), "", unread)
	wantDeck(t, deck(`, "data": ["../../data/game.xlsx#spells", "more/list.csv"]`), "zap×1 Zap; bow×1 Bow")
	wantDeck(t, deck(`, "data": "../../data/game.xlsx"`), "ox×1 Ox", unread, "Only the tab 'Beasts' is read, and not 'Spells'")
	wantDeck(t, deck(`, "data": "../../data/game.xlsx#Maps"`), "", unread, "There is no tab 'Maps'; this file has Sheet1, Beasts, Spells")
	wantDeck(t, deck(`, "data": "more/lsit.csv"`), "", unread, "error: There is no file 'more/lsit.csv'; did you mean 'list.csv'?")

	both := newPortal(t, saying("${name}", "")+"-- cards/deck/cards.csv --\nname\nBow\n")
	both.Write("cards/deck/cards.xlsx", game)
	wantDeck(t, both, "bow×1 Bow", "cards.xlsx:1:1: warning: No set reads this sheet")
}

func TestSheetsAsPeopleFillThemIn(t *testing.T) {
	for sheet, want := range map[string][]string{
		"n,qty\nOx,2\nElk,1":                     {"card-1×2 Ox; card-2×1 Elk"},
		"My deck, v2\nn;qty;line.x\nOx;2;36,5":   {"card-1×2 Ox"},
		"name;n;line.size\nOx;1,5;3,175 mm":      {"ox×1 1,5"},
		"name,n,qty\nOx,a,2\nElk,,16\nTotal,,18": {"ox×2 a; elk×16"},
		"name,n,qty\nOx,a,2\nElk,,2\n,,4":        {"ox×2 a; elk×2"},
		"name,n,qty\nOx,a,2\nElk,,2\nYak,,4":     {"ox×2 a; elk×2; yak×4"},
		"name,n,qty\nOx,a,2\nTotal,,3":           {"ox×2 a; total×3", "3:1: warning: This row looks like a total"},
		"name,n\n,kg\nOx,900\nElk,300":           {"card×1 kg; ox×1 900; elk×1 300", "2:2: warning: This row looks like the columns' units"},
		"name,n\nImp,X\nOx,900":                  {"imp×1 X; ox×1 900"},
		"name,n\n,Draw\nOx,Pull":                 {"card×1 Draw; ox×1 Pull"},
		"id,n\nМой,a\nМои,b\nÉté,c":              {"мой×1 a; мои×1 b; ete×1 c"},
		"name,n,qty\nOx,a,\"1,000\"":             {"ox×1 a", "not '1,000', which can be read in two ways"},
		"name;n;qty\nOx;a;1.000":                 {"ox×1 a", "not '1.000', which can be read in two ways"},
	} {
		wantDeck(t, newPortal(t, saying("${n}", "")+"-- cards/deck/cards.csv --\n"+sheet), want[0], want[1:]...)
	}
	p := newPortal(t, saying("a", "")+"-- cards/deck/cards.csv --\nid;line.x\na;36,5\nb;36.5")
	if !drawCard(t, p, "deck/a").wantProblems().same(drawCard(t, p, "deck/b")) {
		t.Error("36,5 is not 36.5")
	}
}

func TestASheetPastALimitIsRefusedWhereItPassesIt(t *testing.T) {
	for sheet, problem := range map[string]string{
		"name\n" + strings.Repeat("Ox\n", 50_000):      "cards.csv:20002:1: error: There are more rows than the limit of 20000",
		"name" + strings.Repeat(",a", 500) + "\nOx":    "cards.csv:1:1004: error: There are more columns than the limit of 500",
		"name," + strings.Repeat("a.", 33) + "x\nOx,1": "cards.csv:1:6: error: This heading names components within each other past",
	} {
		wantDeck(t, newPortal(t, saying("a", "")+"-- cards/deck/cards.csv --\n"+sheet), "", problem)
	}
	padding := strings.Repeat(",", 16_383) + "\n" // to Excel's last column
	wantDeck(t, newPortal(t, saying("${name}", "")+"-- cards/deck/cards.csv --\nname"+padding+"Ox"+padding), "ox×1 Ox")
}

func TestConditions(t *testing.T) {
	const fields = `"fields": {"k": "Red", "n": "10", "zero": 0, "no": "no", "empty": "", "sly": "a == b", "star": "*"}`
	card := func(component string) picture {
		archive := `-- cards/s/a.json --
{"width": 9, "height": 9, "parent": "base", "components": {"a": {"type": "shape", "fill": "red", ` + component + `}}}
-- cards/templates/base.json --
{` + fields + `}`
		return drawCard(t, newPortal(t, archive), "s/a")
	}
	for want, conditions := range map[bool][]string{
		true: {
			"${k}", "!${no}", "! ${empty}", "!${zero}", "${k} == red", "${k}=='RED'", "${k} != blue", "${n} > 9", "${n} <= 10.0",
			"${zero} == 0", "${zero} != ''", "${sly}", "${no} == false", "${no} || ${k} == red && ${n}", "1",
		},
		false: {
			"!${k}", "${no}", "${zero}", "${empty}", "${k} == blue", "${k} != red", "${n} < 9", "${empty} < 3", "${star} > 3",
			"${star} <= 3", "${sly} == a", "${k} && ${no}", "0",
		},
	} {
		for _, condition := range conditions {
			if shown := !card(`"visible": "` + condition + `"`).wantProblems().extent(red).Empty(); shown != want {
				t.Errorf("%s gives %v", condition, shown)
			}
		}
	}
	for _, slip := range []string{"${k} = red", "not ${k}", "${k} === red", "${n} => 3", "${k} == red or ${k} == blue"} {
		card(`"visible": "` + slip + `"`).wantProblems("error: 'visible' must be a condition such as")
	}
	const printed = `"visible": "${zero}", "content": {"type": "text", "text": "${zero}", "size": 4}`
	if card(printed).wantProblems().extent(red).Empty() {
		t.Error("a 0 that the card prints is hidden")
	}
}

func TestRepeats(t *testing.T) {
	p := newPortal(t, `-- cards/s/set.json --
{"width": 100, "height": 10, "components": {"pips": {"type": "row", "gap": 5, "components": {
  "pip": {"type": "shape", "fill": "red", "repeat": "${level}"}}}}}
-- cards/s/cards.csv --
id,level
three,3
none,0
blank,
-- cards/s/alone.json --
{"components": {"pips": null, "a": {"type": "shape", "repeat": 2}}}`)
	for id, want := range map[string]int{"three": 40, "none": 0, "blank": 0} {
		if got := drawCard(t, p, "s/"+id).wantProblems().extent(red).Dx(); got != want {
			t.Errorf("the pips of %s are %d wide, want %d", id, got, want)
		}
	}
	drawCard(t, p, "s/alone").wantProblems("'a' is drawn once, since 'repeat' works only in a row or a column")
}

func TestCardsAreNumbered(t *testing.T) {
	p := newPortal(t, saying("${index}/${count}", "")+`-- cards/deck/a.json --
{}
-- cards/deck/cards.csv --
id,count,qty
b,,2
c,many,1
-- cards/deck/moon/set.json --
{"extends": "two"}
-- cards/templates/two/set.json --
{"faces": ["up", "down"]}`)
	wantDeck(t, p, "a×1 1/4; b×2 2/; c×1 3/many; moon.up×1 4/4; moon.down×1 4/4")

	p.Write("cards/deck/cards.csv", []byte("id,qty\nb,1\nc,1"))
	p.Build().WantProblems()
	p.Write("cards/deck/cards.csv", []byte("id,qty\nb,1\nd,1"))
	if got := strings.Join(drawn(p.Build().WantProblems()), " "); got != "d" {
		t.Errorf("after a change to one row, the build drew %q", got)
	}
}

func TestABackSeesItsCardsFields(t *testing.T) {
	p := newPortal(t, saying("${title}", `, "back": "reverse"`)+`-- cards/templates/reverse.json --
{"expose": {"title": {"default": "Game"}, "tier": {}},
 "components": {"a": {"type": "text", "y": 99, "text": "${title} ${card.title} ${guild} ${tier} ${index}"}}}
-- cards/deck/cards.csv --
title,guild,tier,back
Ox,Farm,I,
Elk,,II,
Yak,,,board/back`)
	wantDeck(t, p, "ox×1 Ox Game Ox Farm I 1; elk×1 Elk Game Elk II 2; yak×1 Yak")
}

const threeFold = `-- cards/templates/fold/set.json --
{"faces": ["left", "middle", "right"], "fields": {"a": "template", "b": "template"}, "width": 600, "height": 60,
 "components": {"line": {"type": "text", "text": "${a} ${b}"}}}
-- cards/templates/fold/left.json --
{"fields": {"a": "left"}}
-- cards/templates/fold/middle.json --
{"fields": {"a": "middle", "b": "middle"}}
`

func TestSetTemplates(t *testing.T) {
	for files, want := range map[string][]string{
		`{"extends": "fold"}`: {"map.left×1 left template; map.middle×1 middle middle; map.right×1 template template"},
		`{"extends": "fold", "fields": {"b": "set"}, "faces": ["west", "east"]}
-- cards/deck/map/east.json --
{"fields": {"b": "own"}}`: {"map.west×1 left set; map.east×1 middle own"},
		`{"extends": "mtg/double-faced"}
-- cards/deck/map/cards.csv --
id,title,reverse
front,Day,Night`: {"map.front×1 Day {↻} Night; map.back×1"},
		`{"extends": "double-faced"}`: {"", "There is no set template 'double-faced'; did you mean 'mtg/double-faced'?"},
		`{"extends": "ring"}
-- cards/templates/ring/set.json --
{"extends": "../../deck/map"}`: {"", "The set templates go round in a circle"},
	} {
		wantDeck(t, newPortal(t, threeFold+"-- cards/deck/map/set.json --\n"+files), want[0], want[1:]...)
	}
}

func TestACardOfThreeFaces(t *testing.T) {
	p := newPortal(t, threeFold+"-- cards/deck/map/set.json --\n"+`{"extends": "fold", "back": "board/back"}`)
	s := p.Build().WantProblems()
	s.WantText("cards/deck/", ".gallery .chip", "3 faces")
	s.WantText("cards/deck/map/", "section h2", "left", "middle", "right")
	w := native.Workshop(openPortal(t, p).Tree().NewReader())
	stacks := w.Stacks(w.Library().Set("cards/deck", false).Entries)
	if len(stacks) != 2 || stacks[0].Back.Title != "middle" || stacks[1].Front.Title != "right" || stacks[1].Back.Title != "back" {
		t.Errorf("it is printed as %v", stacks)
	}
}

func TestAnExportKeepsWhatItsSetGaveIt(t *testing.T) {
	p := newPortal(t, threeFold+saying("${name} ${index}/${count}${rare}", `, "data": "../../data/list.csv", "extends": "../templates/plain"`)+`
-- cards/templates/plain/set.json --
{"components": {"art": {"type": "image", "src": "art.png", "width": 40}}}
-- cards/deck/map/set.json --
{"extends": "fold", "components": {"line": {"text": "${a} ${index}"}}}
-- data/list.csv --
name,rare
Ox,!
Elk,`)
	p.Write("cards/templates/plain/art.png", stripes(red))
	w := native.Workshop(openPortal(t, p).Tree().NewReader())
	entries := w.Library().Set("cards/deck", false).Entries
	if len(entries) != 3 {
		t.Fatalf("the set has %v", entries)
	}
	for _, entry := range entries {
		elsewhere := newPortal(t, "")
		for name, data := range w.Export(entry) {
			elsewhere.Write("cards/other/"+entry.ID+"/"+name, data)
		}
		other := native.Workshop(openPortal(t, elsewhere).Tree().NewReader())
		copied := other.Piece(other.Library().Set("cards/other", false).Entries[0])
		for i, face := range w.Piece(entry).Faces {
			if len(other.Problems()) > 0 || copied.Faces[i].Passages[0].Plain() != face.Passages[0].Plain() {
				t.Fatalf("%s is not the same: %v", entry.ID, other.Problems())
			}
		}
	}
}

func TestAGalleryHasTheCardsOfItsInnerSets(t *testing.T) {
	p := newPortal(t, `-- cards/deck/inner/a.json --
{"parent": "mtg/spell", "lang": "en", "fields": {"title": "Pilot’s Map", "rarity": "rare"}}`)
	s := p.Build().WantProblems()
	s.WantAttr("cards/deck/", ".gallery li", "data-words", "land map pilot pilots rare s terrain")
	s.WantAttr("cards/deck/", ".gallery span", "lang", "en")
	s.WantAttr("cards/deck/", "a[download]", "href", "deck-a4.pdf", "deck-letter.pdf")
}
