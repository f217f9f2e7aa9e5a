package bundle

import (
	"bytes"
	"reflect"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"github.com/playsite/playsite/site/tools/textedit"
)

type referenceKind int

const (
	imported   referenceKind = iota // import or export ... from, or import()
	importedIn                      // import(`./folder/${name}.js`)
	requiredIn                      // require(`./folder/${name}.js`)
	located                         // new URL(..., import.meta.url)
	locatedIn                       // new URL(`./folder/${name}.png`, import.meta.url)
	started                         // an address given to a loader, as in new Worker("...")
)

// loader is what has a browser run the code at an address.
type loader int

const (
	noLoader loader = iota
	worker
	serviceWorker
	worklet
	importedScript // importScripts()
	scriptElement  // an assignment to src
)

// reference is a literal by which a script names a file.
type reference struct {
	span     // of the literal, with its quotes
	kind     referenceKind
	address  string
	pattern  string   // for a computed address: a glob, with * for what is not known
	isSum    bool     // it is computed with +, and the literal is only its start
	callee   span     // of a dynamic import, as esbuild prints one; empty for any other
	names    []string // what is imported from it
	typed    bool     // it has import attributes, so the browser loads it as it is
	loader   loader
	options  *options // a worker's, if they can be changed
	isModule bool     // its options say so
}

type span struct{ start, end int }

func (s span) replacedBy(text string) textedit.Edit {
	return textedit.Edit{Start: s.start, End: s.end, Text: text}
}

// options is the place for a worker's options, or the start of those that it has.
type options span

func (o options) asModule() textedit.Edit {
	if o.start == o.end {
		return span(o).replacedBy(`,{type:"module"}`)
	}
	return span(o).replacedBy(`,{type:"module",`)
}

// text is a string, or a fixed part of a template, that is not a reference.
type text struct {
	span           // with its delimiters
	continued bool // something comes before it
	open      bool // something follows it
}

// script is what a module asks of others and offers to them.
type script struct {
	code       []byte
	references []reference
	texts      []text
	globs      []globCall
	variables  []string // those that it reads from import.meta.env with nothing to fall back on
	exports    []string
	exportsAll bool // export * from

	roles map[js.IExpr]role
}

// role is what an expression's parent does with it.
type role int

const (
	alone role = iota
	leftOperand
	rightOperand
	taken   // as a reference, or to be compared with
	guarded // by ?? or ||
)

func scan(code []byte) (*script, error) {
	// The parser's slices point into this buffer, whose spare byte keeps it from being copied.
	s := &script{code: append(make([]byte, 0, len(code)+1), code...), roles: map[js.IExpr]role{}}
	tree, err := js.Parse(parse.NewInputBytes(s.code), js.Options{})
	if err != nil {
		return nil, err
	}
	js.Walk(s, tree)
	return s, nil
}

func (s *script) Exit(js.INode) {}

func (s *script) Enter(node js.INode) js.IVisitor {
	switch n := node.(type) {
	case *js.ImportStmt:
		names := importedNames(n.List)
		if n.Default != nil {
			names = append(names, "default")
		}
		s.add(imported, n.Module).names = names
	case *js.ExportStmt:
		s.export(n)
	case *js.CallExpr:
		s.call(n)
	case *js.NewExpr:
		if n.Args != nil && len(n.Args.List) > 0 {
			s.construction(lastName(n.X), n.Args.List)
		}
	case *js.BinaryExpr:
		s.operation(n)
	case *js.DotExpr:
		if isMeta(n.X, "env") && s.roles[n] != guarded {
			s.variables = append(s.variables, lastName(n))
		}
	case *js.LiteralExpr:
		if n.TokenType == js.StringToken {
			s.addTexts(n, n.Data)
		}
	case *js.TemplateExpr:
		s.addTexts(n, partsOf(n)...)
	}
	return s
}

// comparisons are the methods to which a string is given to be looked for, not loaded.
var comparisons = strings.Fields("includes startsWith endsWith indexOf lastIndexOf split replace replaceAll concat")

func (s *script) call(n *js.CallExpr) {
	args := n.Args.List
	if len(args) == 0 {
		return
	}
	switch name := lastName(n.X); {
	case name == "import" && receiverOf(n.X) == nil:
		s.dynamicImport(args)
	case name == "require" && receiverOf(n.X) == nil:
		s.roles[args[0].Value] = taken
		s.addPattern(requiredIn, args[0].Value)
	case isMeta(n.X, "glob"):
		s.glob(n)
	case name == "addModule":
		s.load(worklet, args)
	case name == "register" && lastName(receiverOf(n.X)) == "serviceWorker":
		s.load(serviceWorker, args)
	case name == "importScripts":
		for i := range args {
			s.load(importedScript, args[i:])
		}
	case slices.Contains(comparisons, name):
		s.roles[args[0].Value] = taken
	}
}

func (s *script) operation(n *js.BinaryExpr) {
	switch n.Op {
	case js.AddToken:
		if s.roles[n.X] != taken {
			s.roles[n.X] = leftOperand
		}
		s.roles[n.Y] = rightOperand
	case js.AddEqToken:
		s.roles[n.Y] = rightOperand
	case js.NullishToken, js.OrToken:
		s.roles[n.X] = guarded
	case js.EqToken:
		if literal := stringOf(n.Y); lastName(n.X) == "src" && literal != nil && IsScript(string(literal[1:len(literal)-1])) {
			s.load(scriptElement, []js.Arg{{Value: n.Y}})
		}
	}
}

// take gives a string's literal, and keeps it from being noted as a text too.
func (s *script) take(expression js.IExpr) []byte {
	literal := stringOf(expression)
	if literal != nil {
		s.roles[expression] = taken
	}
	return literal
}

func (s *script) addTexts(expression js.IExpr, parts ...[]byte) {
	role := s.roles[expression]
	for i, part := range parts {
		if role != taken && bytes.ContainsAny(part, "/.") {
			isOpen := i < len(parts)-1 || role == leftOperand
			s.texts = append(s.texts, text{span: s.spanOf(part), continued: i > 0 || role == rightOperand, open: isOpen})
		}
	}
}

// spanOf recovers a token's place, which the parser does not keep, from its address.
func (s *script) spanOf(token []byte) span {
	start := int(reflect.ValueOf(token).Pointer() - reflect.ValueOf(s.code).Pointer())
	return span{start, start + len(token)}
}

// content is a string, or a part of a template, without its delimiters.
func (s *script) content(literal span) string {
	written := string(s.code[literal.start+1 : literal.end])
	if inner, isPart := strings.CutSuffix(written, "${"); isPart {
		return inner
	}
	return written[:len(written)-1]
}

// textOf is the content of a string, or "" for any other expression.
func (s *script) textOf(expression js.IExpr) string {
	if literal := stringOf(expression); literal != nil {
		return s.content(s.spanOf(literal))
	}
	return ""
}

func (s *script) add(kind referenceKind, literal []byte) *reference {
	at := s.spanOf(literal)
	s.references = append(s.references, reference{
		span: at, kind: kind, address: s.content(at),
		typed: bytes.HasPrefix(bytes.TrimLeft(s.code[at.end:], " "), []byte("with")),
	})
	return &s.references[len(s.references)-1]
}
