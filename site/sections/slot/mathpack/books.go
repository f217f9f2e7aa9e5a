package mathpack

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/zstd"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/workers"
)

const (
	// MaxLineSize is the limit on one book, decompressed.
	MaxLineSize = 32 << 20
	maxWindow   = 128 << 20 // as in the zstd command
	// A batch of lines is parsed on all processors at once.
	batchSize, batchLines = 2 << 20, 8192
)

// book is what is kept of one round.
type book struct {
	line       int
	id, payout uint64
	events     int
	bonus      bool
	err        error // a diag.Problem

	start, end int // of its text in the batch
}

// readBooks gives the books of a file in order. The first one with an error is the last.
func readBooks(name string, compressed io.Reader, bonusEvents []string) iter.Seq[book] {
	return func(yield func(book) bool) {
		plain, err := zstd.NewReader(compressed, zstd.WithDecoderMaxWindow(maxWindow))
		if err != nil {
			panic(err) // the options are ours
		}
		defer plain.Close()
		lines := bufio.NewScanner(plain)
		lines.Buffer(make([]byte, 1<<20), MaxLineSize)
		var text []byte
		var batch []book
		line := 0
		for more := true; more; text, batch = text[:0], batch[:0] {
			for len(text) < batchSize && len(batch) < batchLines {
				// After a failed read the scanner gives what it has left, which is half a line.
				if more = lines.Scan() && lines.Err() == nil; !more {
					break
				}
				line++
				if content := bytes.TrimSpace(lines.Bytes()); len(content) > 0 {
					batch = append(batch, book{line: line, start: len(text), end: len(text) + len(content)})
					text = append(text, content...)
				}
			}
			parseBatch(name, text, batch, bonusEvents)
			for _, b := range batch {
				if !yield(b) || b.err != nil {
					return
				}
			}
		}
		if err := lines.Err(); err != nil {
			yield(book{err: explainRead(name, line+1, err)})
		}
	}
}

func explainRead(name string, line int, err error) diag.Problem {
	switch {
	case errors.Is(err, bufio.ErrTooLong):
		return diag.Position{File: name, Line: line, Column: 1}.Errorf("limit", "This book is larger than the limit of %d MB", MaxLineSize>>20)
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return diag.File(name).Errorf("limit", "This file was compressed with a window over the limit of %d MB", maxWindow>>20)
	case errors.Is(err, zstd.ErrMagicMismatch) && line == 1:
		return diag.File(name).Errorf("math-books", "This file is not compressed with Zstandard")
	}
	return diag.File(name).Errorf("math-books", "This file is cut short or damaged")
}

func parseBatch(name string, text []byte, batch []book, bonusEvents []string) {
	parts := slices.Collect(slices.Chunk(batch, len(batch)/workers.Count()+1))
	_ = workers.Each(len(parts), func(part int) error {
		p := parser{bonusEvents: bonusEvents}
		for i := range parts[part] {
			b := &parts[part][i]
			err := p.parse(text[b.start:b.end], b)
			if _, syntax := errors.AsType[*jsontext.SyntacticError](err); syntax {
				err = errNotJSON
			}
			if err != nil {
				b.err = diag.Position{File: name, Line: b.line, Column: 1}.Errorf("math-books", "This book %v", err)
				break // but other parts go on, since one may hold an earlier fault
			}
		}
		return nil
	})
}

var (
	errNotJSON = errors.New("is not one JSON object on one line")
	errEvents  = errors.New("must have a list of objects as its 'events'")
)

// parser checks a book's syntax in one pass, and builds nothing of its events.
type parser struct {
	jsontext.Decoder
	input       bytes.Buffer
	bonusEvents []string
}

func (p *parser) parse(line []byte, b *book) error {
	p.input = *bytes.NewBuffer(line)
	p.Reset(&p.input, jsontext.AllowDuplicateNames(true))
	var hasID, hasEvents, hasPayout bool
	err := p.members(errNotJSON, func(key []byte) (err error) {
		switch string(key) {
		case `"id"`:
			hasID = true
			b.id, err = p.whole("id")
		case `"payoutMultiplier"`:
			hasPayout = true
			b.payout, err = p.whole("payoutMultiplier")
		case `"events"`:
			hasEvents, err = true, p.events(b)
		default:
			_, err = p.ReadValue()
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case p.InputOffset() != int64(len(line)):
		return errNotJSON
	case !hasID:
		return errors.New("has no 'id'")
	case !hasEvents:
		return errors.New("has no 'events'")
	case !hasPayout:
		return errors.New("has no 'payoutMultiplier'")
	}
	return nil
}

// members hands each of an object's keys, with its quotes, to a function that reads its value.
func (p *parser) members(notObject error, read func(key []byte) error) error {
	if err := p.enter('{', notObject); err != nil {
		return err
	}
	for p.PeekKind() != '}' {
		key, err := p.ReadValue()
		if err == nil {
			err = read(key)
		}
		if err != nil {
			return err
		}
	}
	_, err := p.ReadToken()
	return err
}

func (p *parser) enter(kind jsontext.Kind, other error) error {
	token, err := p.ReadToken()
	if err == nil && token.Kind() != kind {
		return other
	}
	return err
}

func (p *parser) events(b *book) error {
	if err := p.enter('[', errEvents); err != nil {
		return err
	}
	for ; p.PeekKind() != ']'; b.events++ {
		err := p.members(errEvents, func(key []byte) error {
			isType := string(key) == `"type"`
			value, err := p.ReadValue()
			if isType && !b.bonus {
				b.bonus = slices.ContainsFunc(p.bonusEvents, func(event string) bool { return event == string(bytes.Trim(value, `"`)) })
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	_, err := p.ReadToken()
	return err
}

func (p *parser) whole(field string) (uint64, error) {
	value, err := p.ReadValue()
	if err != nil {
		return 0, err
	}
	n, err := strconv.ParseUint(string(value), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("must have a whole number as its '%s', not %.40s", field, value)
	}
	return n, nil
}
