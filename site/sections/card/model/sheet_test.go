package model

import (
	"encoding/csv"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/textfile"
)

func FuzzAnySheetGivesCardsOrAPlace(f *testing.F) {
	f.Add("name,qty,art.focusX,#notes\nOx,2,\"36,5\",a\nOx,1\nTotal,3")
	f.Add("My deck\n\n```\nid;cost\né;1,5 mm\n\"a\nb\";2\n```")
	f.Add("a\tb\n1\t2\t3")
	f.Fuzz(func(t *testing.T, data string) {
		text, err := textfile.Decode("", []byte(data))
		if err != nil {
			return
		}
		lines := strings.Split(text, "\n")
		isInFile := func(at diag.Position) bool {
			return at.Line >= 1 && at.Line <= len(lines) && at.Column <= utf8.RuneCountInString(lines[at.Line-1])+1
		}
		sheet, err := readCSV("cards.csv", text)
		if problem, _ := errors.AsType[diag.Problem](err); err != nil && !isInFile(problem.Position) {
			t.Errorf("%v is nowhere in %q", err, text)
		}
		taken := map[string]bool{}
		for _, card := range sheet.cards {
			if card.ID == "" || taken[card.ID] && textUnder(card.Row, "id") == "" {
				t.Errorf("a row of %q is given the id %q", text, card.ID)
			}
			taken[card.ID] = true
			if !isInFile(card.Pos()) || !rowValue(card).IsObject() {
				t.Errorf("%s is nowhere in %q", card.ID, text)
			}
		}
	})
}

func FuzzCellsComeBackAsASpreadsheetSavedThem(f *testing.F) {
	f.Add("Ox", "Draw 2; then \"discard\", or\nnot", uint8(0))
	f.Add("name", "a,b,c\td", uint8(1))
	f.Fuzz(func(t *testing.T, name, rules string, separator uint8) {
		var saved strings.Builder
		w := csv.NewWriter(&saved)
		w.Comma = rune(separators[int(separator)%len(separators)])
		_ = w.WriteAll([][]string{{"name", "rules", "kind"}, {name, rules, "beast"}})
		if text, err := textfile.Decode("", []byte(saved.String())); err != nil || text != saved.String() {
			return
		}
		sheet, err := readCSV("cards.csv", saved.String())
		if err != nil || len(sheet.cards) != 1 {
			t.Fatalf("%q gives %d cards: %v", &saved, len(sheet.cards), err)
		}
		row := sheet.cards[0].Row
		if textUnder(row, "name") != strings.TrimSpace(name) || textUnder(row, "rules") != strings.TrimSpace(rules) {
			t.Errorf("%q gives %v", &saved, row)
		}
	})
}
