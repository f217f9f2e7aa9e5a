package model

import (
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/filename"
)

// usualSheets are read when a set has no 'data': the first of them that exists.
var usualSheets = []string{"cards.csv", "cards.xlsx"}

// IsSheet recognises the files that a set can take its cards from.
func IsSheet(name string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".xlsx"}, filename.Ext(name))
}

// isOtherSpreadsheet recognises those that must first be saved in another format.
func isOtherSpreadsheet(name string) bool {
	return slices.Contains([]string{".xls", ".xlsm", ".ods", ".numbers"}, filename.Ext(name))
}

// sheetName is a file, and for a workbook perhaps one of its tabs.
type sheetName struct{ file, tab string }

// sheetsOf lists the sheets that a set reads.
func (l *Library) sheetsOf(dir string) (sheets []sheetName) {
	data := l.settings(dir).Get("data").Texts()
	if data == nil {
		for _, base := range usualSheets {
			if file := l.findFile(dir, base); file != "" {
				return []sheetName{{file: file}}
			}
		}
	}
	for _, v := range data {
		if sheet, ok := l.sheetNamed(v); ok {
			sheets = append(sheets, sheet)
		}
	}
	return sheets
}

// sheetNamed follows a name such as game.xlsx#Monsters.
func (l *Library) sheetNamed(v *Value) (sheetName, bool) {
	written, tab := v.text, ""
	if before, after, found := strings.Cut(written, "#"); found && isWorkbook(before) {
		written, tab = before, after
	}
	file, reachable := l.locate(v.withText(written))
	switch {
	case !reachable:
		l.report(v.Pos().Errorf("outside", outsidePortal, written))
	case !IsSheet(file):
		l.report(v.Pos().Errorf("invalid-value", "'%s' is not a CSV or XLSX file; save it as one", written))
	case l.Files.Kind(file) != vfs.File:
		hint := diag.DidYouMean(path.Base(file), l.beside(file))
		l.report(v.Pos().Errorf("missing-data", "There is no file '%s'%s", written, hint))
	default:
		return sheetName{file, tab}, true
	}
	return sheetName{}, false
}

type tableKey struct {
	sheetName
	sum digest.Sum
}

// rows gives the cards that a set takes from a sheet.
func (l *Library) rows(dir string, sheet sheetName) []Ref {
	t, err := l.table(sheet)
	if err != nil {
		l.report(diag.From(sheet.file, err))
		return nil
	}
	l.Problems = append(l.Problems, t.warnings...)
	refs := slices.Clone(t.cards)
	for i := range refs {
		refs[i].Set = dir
	}
	return refs
}

func (l *Library) table(sheet sheetName) (table, error) {
	content, err := l.Files.Open(sheet.file)
	if err != nil {
		return table{}, err
	}
	return l.memory.tables.Get(tableKey{sheet, content.Sum}, int(content.Size), func() (table, error) {
		if isWorkbook(sheet.file) { // its pictures may weigh any amount, so the codec limits it
			data, err := content.Read()
			if err != nil {
				return table{}, err
			}
			return l.memory.readWorkbook.table(sheet.file, sheet.tab, data)
		}
		text, err := textOf(sheet.file, content)
		if err != nil {
			return table{}, err
		}
		return readCSV(sheet.file, text)
	})
}

// sheetLog notes the spreadsheets that are met in some sets, and those that are read.
type sheetLog struct {
	met   []string
	read  map[string]bool
	stems map[string]bool // of those that a set's 'data' names, beside which their source may lie
}

func (log *sheetLog) meet(name string) {
	isLock := strings.HasPrefix(path.Base(name), "~$") // Excel keeps one beside an open file
	if !isLock && (IsSheet(name) || isOtherSpreadsheet(name)) {
		log.met = append(log.met, name)
	}
}

func (log *sheetLog) unread() (problems []diag.Problem) {
	for _, name := range log.met {
		at, base := diag.File(name), path.Base(name)
		switch {
		case log.read[name], log.stems[filename.Stem(name)]:
		case IsSheet(name):
			problems = append(problems, at.Warnf("unread-sheet",
				`No set reads this sheet; if it holds cards, write "data": "%s" in %s`, base, SetFile))
		case !log.read[filename.Stem(name)+".csv"] && !log.read[filename.Stem(name)+".xlsx"]:
			problems = append(problems, at.Warnf("unread-sheet",
				"'%s' is not read; if it holds cards, save it as cards.xlsx or cards.csv", base))
		}
	}
	return problems
}
