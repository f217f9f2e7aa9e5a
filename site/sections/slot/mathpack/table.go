package mathpack

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"

	"github.com/playsite/playsite/site/tools/diag"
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
		if err := t.lines.Err(); errors.Is(err, bufio.ErrTooLong) {
			t.at.Line++
			return row{}, t.errorf("This line is too long to be a row of a lookup table")
		} else if err != nil {
			return row{}, diag.From(t.at.File, err)
		}
		return row{}, io.EOF
	}
	t.at.Line++
	line := t.lines.Bytes()
	// The file is uploaded as it is, so only what Stake reads will do.
	if t.at.Line == 1 {
		if line = bytes.TrimPrefix(line, []byte("\ufeff")); bytes.IndexByte(line, 0) >= 0 {
			return row{}, t.errorf("This file is not UTF-8 text; save it again with the encoding UTF-8")
		}
	}
	if len(bytes.TrimSpace(line)) == 0 {
		return row{}, t.errorf("A lookup table cannot have an empty line")
	}
	if bytes.Count(line, []byte(",")) != 2 {
		return row{}, t.errorf("A row must be three numbers separated by commas: id, weight and payout")
	}
	var values [3]uint64
	for i, name := range [...]string{"id", "weight", "payout"} {
		var field []byte
		field, line, _ = bytes.Cut(line, []byte(","))
		field = bytes.TrimSpace(field)
		digits := field
		if whole, fraction, _ := bytes.Cut(field, []byte(".")); name == "payout" && len(bytes.Trim(fraction, "0")) == 0 {
			digits = whole // Stake's verifier takes 20.0 here, and nowhere else
		}
		var err error
		if values[i], err = strconv.ParseUint(string(digits), 10, 64); err == nil {
			continue
		}
		if t.at.Line == 1 && !bytes.ContainsAny(t.lines.Bytes(), "0123456789") {
			return row{}, t.errorf("A lookup table has no header; remove this line")
		}
		return row{}, t.errorf("The %s must be a whole number from 0 to 2^64 - 1, not '%.40s'", name, field)
	}
	if values[2]%payoutStep != 0 {
		return row{}, t.errorf("The payout must be a multiple of %d, which is a tenth of the bet, not %d", payoutStep, values[2])
	}
	return row{values[0], values[1], values[2]}, nil
}

func (t *table) errorf(format string, args ...any) error {
	return t.at.Errorf("math-table", format, args...)
}
