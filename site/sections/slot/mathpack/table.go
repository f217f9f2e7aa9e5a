package mathpack

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/words"
)

// row is a line of a lookup table. Payouts are in hundredths of the base bet.
type row struct{ id, weight, payout uint64 }

const payoutStep = 10

// table reads a lookup table.
type table struct {
	lines *bufio.Scanner
	at    diag.Position // of the last row read
}

func newTable(name string, r io.Reader) *table {
	return &table{bufio.NewScanner(r), diag.Position{File: name, Column: 1}}
}

// next gives io.EOF after the last row; any other error is a diag.Problem.
func (t *table) next() (row, error) {
	if !t.lines.Scan() {
		return row{}, t.whyEnded()
	}
	t.at.Line++
	line := t.lines.Bytes()
	isFirst := t.at.Line == 1
	if isFirst {
		line = bytes.TrimPrefix(line, []byte("\ufeff"))
	}
	// The file is uploaded as it is, so only what Stake reads will do.
	switch {
	case isFirst && bytes.IndexByte(line, 0) >= 0:
		return row{}, t.fault(phrase.Of("table.encoding"))
	case len(bytes.TrimSpace(line)) == 0:
		return row{}, t.fault(phrase.Of("table.empty-line"))
	case bytes.Count(line, comma) != len(columns)-1:
		return row{}, t.fault(phrase.Of("table.columns"))
	case isFirst && !bytes.ContainsAny(line, "0123456789"):
		return row{}, t.fault(phrase.Of("table.header"))
	}
	return t.parseRow(line)
}

func (t *table) whyEnded() error {
	err := t.lines.Err()
	switch {
	case err == nil:
		return io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		t.at.Line++
		return t.fault(phrase.Of("table.long-line"))
	}
	return diag.From(t.at.File, err)
}

var (
	columns = [...]string{"id", "weight", "payout"}
	comma   = []byte(",")
)

func (t *table) parseRow(line []byte) (row, error) {
	var values [len(columns)]uint64
	for i, column := range columns {
		var field []byte
		field, line, _ = bytes.Cut(line, comma)
		field = bytes.TrimSpace(field)
		digits := field
		if column == "payout" {
			digits = withoutZeroFraction(field) // Stake's verifier takes 20.0 here, and nowhere else
		}
		value, err := strconv.ParseUint(string(digits), 10, 64)
		if err != nil {
			return row{}, t.fault(phrase.Of("table.not-whole", phrase.Of("table.column."+column), excerpt(field)))
		}
		values[i] = value
	}
	r := row{id: values[0], weight: values[1], payout: values[2]}
	if r.payout%payoutStep != 0 {
		return row{}, t.fault(phrase.Of("table.step", payoutStep, r.payout))
	}
	return r, nil
}

func withoutZeroFraction(number []byte) []byte {
	whole, fraction, _ := bytes.Cut(number, []byte("."))
	if len(bytes.Trim(fraction, "0")) == 0 {
		return whole
	}
	return number
}

// excerpt is as much of a wrong value as a problem quotes.
func excerpt(value []byte) string { return fmt.Sprintf("%.40s", value) }

// fault is an error at the last row read.
func (t *table) fault(p words.Phrase) error { return p.Error(t.at, "math-table") }
