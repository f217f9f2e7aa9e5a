package model

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/playsite/playsite/site/tools/diag"
)

const separators = ",;\t"

func readCSV(name, text string) (table, error) {
	if strings.Trim(text, separators+" \n") == "" {
		return table{}, nil
	}
	start, reading := findHeadings(firstLines(name, text))
	var all [][]Cell
	for record, err := range records(name, text, rune(separators[reading]), start) {
		if err != nil {
			return table{}, err
		}
		if len(all) == maxLines {
			return table{}, errTooManyRows(all[MaxRows+1][0].At)
		}
		endsFence := record[0].Text == "```" // of Markdown, whose start passed for a title
		if !endsFence && countFilled(record) > 0 {
			all = append(all, record)
		}
	}
	return tableOf(name, all)
}

// firstLines reads each of the lines that may be the headings, with each separator.
func firstLines(name, text string) (lines [][][]Cell) {
	texts := strings.SplitN(text, "\n", headingsReach+1)
	for _, line := range texts[:min(len(texts), headingsReach)] {
		readings := make([][]Cell, len(separators))
		for i, separator := range separators {
			for record, err := range records(name, line, separator, 0) {
				if err == nil { // otherwise it is not the headings
					readings[i] = record
				}
			}
		}
		lines = append(lines, readings)
	}
	return lines
}

// records yields the rows from one line on.
func records(name, text string, separator rune, start int) iter.Seq2[[]Cell, error] {
	return func(yield func([]Cell, error) bool) {
		lines := strings.Split(text, "\n")[start:]
		// The reader counts from 1, and its columns are bytes.
		position := func(line, column int) diag.Position {
			whole := lines[min(line, len(lines))-1]
			before := whole[:min(max(column-1, 0), len(whole))]
			return diag.Position{File: name, Line: start + line, Column: utf8.RuneCountInString(before) + 1}
		}
		r := csv.NewReader(strings.NewReader(strings.Join(lines, "\n")))
		r.Comma = separator
		r.FieldsPerRecord = -1 // any number
		r.TrimLeadingSpace = separator != '\t'
		for {
			texts, err := r.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
				yield(nil, position(syntax.StartLine, 1).Errorf("csv",
					`A double quote in this row is out of place; put the whole value in quotes, and write "" for each one inside it`))
				return
			}
			texts = withoutPadding(texts)
			texts = texts[:min(len(texts), MaxColumns+1)] // which is enough to refuse it
			record := make([]Cell, len(texts))
			for i, text := range texts {
				text = strings.TrimSpace(text)
				record[i] = Cell{Text: text, Number: withDecimalPoint(text, separator), At: position(r.FieldPos(i))}
			}
			if !yield(record, nil) {
				return
			}
		}
	}
}

// withoutPadding drops the empty cells, thousands at times, with which Excel ends a row. Two still show that it was split.
func withoutPadding(texts []string) []string {
	for len(texts) > 2 && texts[len(texts)-1] == "" {
		texts = texts[:len(texts)-1]
	}
	return texts
}

var (
	decimalComma   = regexp.MustCompile(`^-?[0-9]+,[0-9]+\s*(%|[a-z]{2})?$`)
	maybeThousands = regexp.MustCompile(`^-?[1-9][0-9]{0,2},[0-9]{3}$`)
)

// withDecimalPoint respells a number such as 36,5, and gives "" for anything else. In 1,250 the comma may
// mark thousands, unless the file has semicolons, as it does where the comma is decimal.
func withDecimalPoint(text string, separator rune) string {
	isAmbiguous := maybeThousands.MatchString(text) && (separator != ';' || strings.HasSuffix(text, "000"))
	if isAmbiguous || !decimalComma.MatchString(text) {
		return ""
	}
	return strings.Replace(text, ",", ".", 1)
}
