package jsondoc

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/playsite/playsite/site/tools/diag"
)

// MaxDepth is the limit on nested objects and lists.
const MaxDepth = 100

// Files is where documents are read from.
type Files interface {
	Text(name string) (string, error)
}

// Read parses a file. Pass an error to diag.From.
func Read(r Files, name string) (*Node, error) {
	text, err := r.Text(name)
	if err != nil {
		return nil, err
	}
	return Parse(name, text)
}

// Parse reads one JSON value from decoded text. Its error is a diag.Problem.
func Parse(name, text string) (*Node, error) {
	p := parser{jsontext.NewDecoder(strings.NewReader(text)), &file{name, text}}
	root, err := p.value(nil)
	if err != nil {
		return nil, p.explain(err)
	}
	if rest := strings.TrimLeft(text[p.InputOffset():], space); rest != "" {
		return nil, p.syntaxProblem(len(text)-len(rest), "there is more text after the end of the document")
	}
	return root, nil
}

const space = " \t\r\n"

type parser struct {
	*jsontext.Decoder
	file *file
}

// next is the offset at which the next token starts.
func (p parser) next() int {
	return len(p.file.text) - len(strings.TrimLeft(p.file.text[p.InputOffset():], space+",:"))
}

func (p parser) value(parent *Node) (*Node, error) {
	n := &Node{parent: parent, file: p.file, offset: p.next()}
	n.keyOffset = n.offset
	token, err := p.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '{':
		n.Kind = Object
		return n, p.children(n, '}')
	case '[':
		n.Kind = Array
		return n, p.children(n, ']')
	case '"':
		n.Kind, n.scalar = String, token.String()
	case '0':
		n.Kind = Number
		n.scalar, err = number(token.String(), n)
	case 't', 'f':
		n.Kind, n.scalar = Boolean, token.Bool()
	default:
		n.Kind = Null
	}
	return n, err
}

// number spells a whole number plainly, for JSON makes no difference between 2 and 2.0.
func number(text string, n *Node) (json.Number, error) {
	value, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || len(text) > 400:
		return "", n.Pos().Errorf("limit", "This number is too large")
	case strings.ContainsAny(text, ".eE") && value == math.Trunc(value) && math.Abs(value) < 1<<53:
		return json.Number(strconv.FormatInt(int64(value), 10)), nil
	}
	return json.Number(text), nil
}

func (p parser) children(n *Node, end jsontext.Kind) error {
	if p.StackDepth() > MaxDepth {
		return n.Pos().Errorf("limit", "Objects and lists are nested deeper than the limit of %d", MaxDepth)
	}
	for p.PeekKind() != end {
		key, keyOffset := "", p.next()
		if n.Kind == Object {
			token, err := p.ReadToken()
			if err != nil {
				return err
			}
			key = token.String()
		}
		child, err := p.value(n)
		if err != nil {
			return err
		}
		child.Key, child.keyOffset = key, keyOffset
		n.Children = append(n.Children, child)
	}
	_, err := p.ReadToken()
	return err
}

func (p parser) explain(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.EOF):
		return diag.File(p.file.name).Errorf("json-syntax", "Invalid JSON: the file is empty")
	case !ok:
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return p.syntaxProblem(len(strings.TrimRight(p.file.text, space)), "the file ends early; a closing quote, ] or } is missing")
	case errors.Is(err, jsontext.ErrDuplicateName):
		return diag.At(p.file.name, p.file.text, int(syntax.ByteOffset)).
			Errorf("duplicate-key", "Duplicate key '%s'; keep only one", syntax.JSONPointer.LastToken())
	}
	return p.syntaxProblem(int(syntax.ByteOffset), strings.TrimPrefix(syntax.Err.Error(), "jsontext: "))
}

// syntaxProblem names the usual slips by what stands at the offset.
func (p parser) syntaxProblem(offset int, cause string) diag.Problem {
	text := p.file.text
	before, rest := strings.TrimRight(text[:offset], space), text[offset:]
	first, _ := utf8.DecodeRuneInString(rest)
	afterComma := strings.TrimLeft(strings.TrimPrefix(rest, ","), space)
	closes := strings.HasPrefix(afterComma, "}") || strings.HasPrefix(afterComma, "]")
	switch {
	case strings.HasPrefix(afterComma, "//"), strings.HasPrefix(afterComma, "/*"):
		cause = "comments are not allowed"
	case closes && first == ',':
		cause = "remove this trailing comma"
	case closes && strings.HasSuffix(before, ","):
		offset, cause = len(before)-1, "remove this trailing comma"
	case strings.ContainsRune("“”„«»‘’", first):
		cause = `curly quotes are not allowed; use straight ones (")`
	case first == '\'':
		cause = `single quotes are not allowed; use double ones (")`
	case first == '\u00a0' || first == '\u202f':
		cause = "this is a no-break space; use an ordinary one"
	case first == '\n' && strings.Contains(cause, "in string"):
		cause = `the text is not closed on its line; end it with a straight quote ("), or write a line break as \n`
	case first == '"' && strings.Contains(cause, "expecting ','"):
		cause = "a comma is missing before this, or a quote inside a text lacks its backslash"
	case first == '\\':
		cause = `a backslash must be doubled; in a path, use /`
	}
	return diag.At(p.file.name, text, offset).Errorf("json-syntax", "Invalid JSON: %s", cause)
}
