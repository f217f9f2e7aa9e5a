package mathpack

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/zstd"

	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/words"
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
		var b batch
		for hasMore := true; hasMore; {
			hasMore = b.refill(lines)
			b.parse(name, bonusEvents)
			for _, book := range b.books {
				if !yield(book) || book.err != nil {
					return
				}
			}
		}
		if err := lines.Err(); err != nil {
			yield(book{err: explainRead(name, b.lastLine+1, err)})
		}
	}
}

func explainRead(name string, line int, err error) diag.Problem {
	switch {
	case errors.Is(err, bufio.ErrTooLong):
		return phrase.Of("books.large", MaxLineSize>>20).Error(diag.Position{File: name, Line: line, Column: 1}, "limit")
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return phrase.Of("books.window", maxWindow>>20).Error(diag.File(name), "limit")
	case errors.Is(err, zstd.ErrMagicMismatch) && line == 1:
		return phrase.Of("books.not-zstd").Error(diag.File(name), "math-books")
	}
	return phrase.Of("books.damaged").Error(diag.File(name), "math-books")
}

// batch is some books, with their text. Its memory serves again for the next ones.
type batch struct {
	text     []byte
	books    []book
	lastLine int
}

// refill reads the next books, and reports whether more may follow.
func (b *batch) refill(lines *bufio.Scanner) bool {
	b.text, b.books = b.text[:0], b.books[:0]
	for len(b.text) < batchSize && len(b.books) < batchLines {
		// After a failed read the scanner gives what it has left, which is half a line.
		if !lines.Scan() || lines.Err() != nil {
			return false
		}
		b.lastLine++
		if content := bytes.TrimSpace(lines.Bytes()); len(content) > 0 {
			start := len(b.text)
			b.text = append(b.text, content...)
			b.books = append(b.books, book{line: b.lastLine, start: start, end: len(b.text)})
		}
	}
	return true
}

func (b *batch) parse(name string, bonusEvents []string) {
	partSize := len(b.books)/workers.Count() + 1
	parts := slices.Collect(slices.Chunk(b.books, partSize))
	_ = workers.Each(len(parts), func(part int) error {
		p := parser{bonusEvents: bonusEvents}
		for i := range parts[part] {
			book := &parts[part][i]
			if err := p.parse(b.text[book.start:book.end], book); err != nil {
				book.err = explainParse(err).Error(diag.Position{File: name, Line: book.line, Column: 1}, "math-books")
				break // but other parts go on, since one may hold an earlier fault
			}
		}
		return nil
	})
}

var (
	errNotJSON = phrase.AsError(phrase.Of("book.not-json"))
	errEvents  = phrase.AsError(phrase.Of("book.events"))
)

func errLacks(field string) error { return phrase.AsError(phrase.Of("book.lacks", field)) }

// explainParse takes any error that the parser has no words for as one of syntax.
func explainParse(err error) words.Phrase {
	if fault, ok := errors.AsType[*phrase.Fault](err); ok {
		return fault.Phrase
	}
	return phrase.Of("book.not-json")
}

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
			hasEvents = true
			err = p.events(b)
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
		return errLacks("id")
	case !hasEvents:
		return errLacks("events")
	case !hasPayout:
		return errLacks("payoutMultiplier")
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
				name := bytes.Trim(value, `"`)
				b.bonus = slices.ContainsFunc(p.bonusEvents, func(event string) bool { return event == string(name) })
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
		return 0, phrase.AsError(phrase.Of("book.not-whole", field, excerpt(value)))
	}
	return n, nil
}
