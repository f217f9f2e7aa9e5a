package bundle

import (
	"bytes"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

func (s *script) dynamicImport(args []js.Arg) {
	var ref *reference
	if literal := s.take(args[0].Value); literal != nil {
		ref = s.add(imported, literal)
		ref.typed = len(args) > 1
	} else {
		ref = s.addPattern(importedIn, args[0].Value)
	}
	if ref != nil { // the parser does not always keep the keyword's own token
		start := max(bytes.LastIndex(s.code[:ref.start], []byte("import(")), 0)
		ref.callee = span{start, start + len("import")}
	}
}

// addPattern notes an address that is computed, and starts with a literal.
func (s *script) addPattern(kind referenceKind, expression js.IExpr) *reference {
	if choice, ok := expression.(*js.CondExpr); ok {
		s.addPattern(kind, choice.X)
		s.addPattern(kind, choice.Y)
		return nil
	}
	first := expression
	for sum, ok := first.(*js.BinaryExpr); ok && sum.Op == js.AddToken; sum, ok = first.(*js.BinaryExpr) {
		first = sum.X
	}
	literal := stringOf(first)
	if template, ok := first.(*js.TemplateExpr); ok && template.Tag == nil && len(template.List) > 0 {
		literal = s.code[s.spanOf(template.List[0].Value).start:s.spanOf(template.Tail).end]
	}
	if literal == nil || stringOf(expression) != nil {
		return nil
	}
	s.roles[first] = taken
	ref := s.add(kind, literal)
	ref.pattern, ref.isSum = s.patternOf(expression), first != expression
	return ref
}

var globSigns = strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`)

func (s *script) patternOf(expression js.IExpr) string {
	var parts [][]byte
	switch e := expression.(type) {
	case *js.BinaryExpr:
		if e.Op == js.AddToken {
			return s.patternOf(e.X) + s.patternOf(e.Y)
		}
	case *js.TemplateExpr:
		parts = partsOf(e)
	}
	if literal := stringOf(expression); literal != nil {
		parts = [][]byte{literal}
	}
	var fixed []string
	for _, part := range parts {
		fixed = append(fixed, globSigns.Replace(s.content(s.spanOf(part))))
	}
	if fixed == nil {
		return "*"
	}
	return strings.Join(fixed, "*")
}

func (s *script) construction(class string, args []js.Arg) {
	switch base := locatedBy(args); {
	case class == "Worker" || class == "SharedWorker":
		s.load(worker, args)
	case class != "URL" || base == nil || s.roles[base] == taken:
	case stringOf(base) != nil:
		s.add(located, s.take(base))
	default:
		s.addPattern(locatedIn, base)
	}
}

// load notes the address that a loader is given, and where its options go.
func (s *script) load(by loader, args []js.Arg) {
	kind, address := started, args[0].Value
	if lastName(address) == "href" {
		address = receiverOf(address)
	}
	if url, ok := address.(*js.NewExpr); ok && url.Args != nil {
		kind, address = located, locatedBy(url.Args.List)
	}
	literal := s.take(address)
	if literal == nil {
		return
	}
	ref := s.add(kind, literal)
	ref.loader = by
	if by != worker && by != serviceWorker {
		return
	}
	after := ref.end
	if kind == located {
		after += bytes.IndexByte(s.code[after:], ')') + 1
		after = len(s.code) - len(bytes.TrimPrefix(s.code[after:], []byte(".href")))
	}
	if len(args) == 1 {
		ref.options = &options{after, after}
	} else if object, ok := args[1].Value.(*js.ObjectExpr); ok {
		ref.options = &options{after, after + bytes.IndexByte(s.code[after:], '{') + 1}
		ref.isModule = s.textOf(property(object, "type")) == "module"
	}
}
