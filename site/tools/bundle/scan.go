package bundle

import (
	"bytes"
	"reflect"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

type referenceKind int

const (
	imported   referenceKind = iota // import or export ... from, or import()
	importedIn                      // import(`./folder/${name}.js`)
	located                         // new URL(..., import.meta.url)
	locatedIn                       // new URL(`./folder/${name}.png`, import.meta.url)
	started                         // new Worker("...")
)

// reference is a literal by which a script names a file.
type reference struct {
	kind       referenceKind
	address    string
	start, end int      // of the literal, with its quotes
	names      []string // what is imported from it
	typed      bool     // it has import attributes, so the browser loads it as it is
	worker     *span    // where a worker's options go, if it is not said to be a module
}

type span struct{ start, end int }

// script is what a module asks of others and offers to them.
type script struct {
	code       []byte
	references []reference
	exports    []string
	exportsAll bool // export * from
}

func scan(code []byte) (*script, error) {
	// The parser's slices point into this buffer, whose spare byte keeps it from being copied.
	s := &script{code: append(make([]byte, 0, len(code)+1), code...)}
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
		if callee, ok := n.X.(*js.LiteralExpr); ok && callee.TokenType == js.ImportToken && len(n.Args.List) > 0 {
			s.dynamicImport(n.Args.List)
		}
	case *js.NewExpr:
		if class, ok := n.X.(*js.Var); ok && n.Args != nil && len(n.Args.List) > 0 {
			return s.construction(string(class.Name()), n.Args.List)
		}
	}
	return s
}

func (s *script) export(n *js.ExportStmt) {
	if n.Module != nil {
		s.add(imported, n.Module).names = importedNames(n.List)
	}
	if n.Default {
		s.exports = append(s.exports, "default")
		return
	}
	for _, alias := range n.List {
		s.exports = append(s.exports, string(alias.Binding))
		s.exportsAll = s.exportsAll || string(alias.Binding) == "*"
	}
	switch declared := n.Decl.(type) {
	case *js.FuncDecl:
		s.exportName(declared.Name)
	case *js.ClassDecl:
		s.exportName(declared.Name)
	case *js.VarDecl:
		for _, element := range declared.List {
			if name, ok := element.Binding.(*js.Var); ok {
				s.exportName(name)
			} else {
				s.exportsAll = true // destructuring: assume any name
			}
		}
	}
}

func (s *script) exportName(name *js.Var) {
	if name != nil { // the parser lets 'export class {}' through
		s.exports = append(s.exports, string(name.Name()))
	}
}

func importedNames(aliases []js.Alias) []string {
	var names []string
	for _, alias := range aliases {
		name := alias.Name
		if name == nil {
			name = alias.Binding
		}
		if name != nil && string(name) != "*" {
			names = append(names, string(name))
		}
	}
	return names
}

func (s *script) dynamicImport(args []js.Arg) {
	if literal := stringOf(args[0].Value); literal != nil {
		s.add(imported, literal).typed = len(args) > 1
	} else {
		s.addPattern(importedIn, args[0].Value)
	}
}

func (s *script) addPattern(kind referenceKind, expression js.IExpr) {
	if template, ok := expression.(*js.TemplateExpr); ok && template.Tag == nil && len(template.List) > 0 {
		start, end := s.offset(template.List[0].Value), s.offset(template.Tail)+len(template.Tail)
		s.add(kind, s.code[start:end])
	}
}

func (s *script) construction(class string, args []js.Arg) js.IVisitor {
	if class == "URL" {
		if literal := stringOf(locatedBy(args)); literal != nil {
			s.add(located, literal)
		} else {
			s.addPattern(locatedIn, locatedBy(args))
		}
	}
	if class != "Worker" && class != "SharedWorker" {
		return s
	}
	kind, literal := started, stringOf(args[0].Value)
	if url, ok := args[0].Value.(*js.NewExpr); ok && url.Args != nil {
		kind, literal = located, stringOf(locatedBy(url.Args.List))
	}
	if literal == nil {
		return s
	}
	ref := s.add(kind, literal)
	after := ref.end
	if kind == located {
		after += bytes.IndexByte(s.code[after:], ')') + 1
	}
	if len(args) == 1 {
		ref.worker = &span{after, after}
	} else if bytes.HasPrefix(s.code[after:], []byte(",{")) {
		ref.worker = &span{after, after + 2}
	}
	return nil
}

func locatedBy(args []js.Arg) js.IExpr {
	if len(args) != 2 {
		return nil
	}
	if base, ok := args[1].Value.(*js.DotExpr); ok {
		if _, ok := base.X.(*js.ImportMetaExpr); ok {
			return args[0].Value
		}
	}
	return nil
}

func stringOf(expression js.IExpr) []byte {
	switch e := expression.(type) {
	case *js.LiteralExpr:
		if e.TokenType == js.StringToken {
			return e.Data
		}
	case *js.TemplateExpr:
		if e.Tag == nil && len(e.List) == 0 {
			return e.Tail
		}
	}
	return nil
}

// offset recovers a token's place, which the parser does not keep, from its address.
func (s *script) offset(token []byte) int {
	return int(reflect.ValueOf(token).Pointer() - reflect.ValueOf(s.code).Pointer())
}

func (s *script) add(kind referenceKind, literal []byte) *reference {
	start := s.offset(literal)
	end := start + len(literal)
	s.references = append(s.references, reference{
		kind: kind, address: string(literal[1 : len(literal)-1]), start: start, end: end,
		typed: bytes.HasPrefix(bytes.TrimLeft(s.code[end:], " "), []byte("with")),
	})
	return &s.references[len(s.references)-1]
}

// Import is a module that a script asks for by its path.
type Import struct {
	Address string
	Offset  int
}

// Imports lists the modules and workers that plain JavaScript names by path. It
// gives none for code that it cannot parse: the browser is the judge of that.
func Imports(code string) []Import {
	s, err := scan([]byte(code))
	if err != nil {
		return nil
	}
	var imports []Import
	for _, ref := range s.references {
		if ref.kind == imported && isPath(ref.address) || ref.kind == located || ref.kind == started {
			imports = append(imports, Import{ref.address, ref.start + 1})
		}
	}
	return imports
}

func isPath(address string) bool {
	first, _, _ := strings.Cut(address, "/")
	return first == "." || first == ".." || strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "//")
}

// CompiledNames finds, in any text, the paths that lead through a dist/ folder to a
// script. It needs no parser, so it serves pages, import maps and minified code alike.
func CompiledNames(text []byte) []string {
	const delimiters, reach = "\"'`()<>=?#\n", 300
	var names []string
	for offset := 0; ; {
		i := bytes.Index(text[offset:], []byte("dist/"))
		if i < 0 {
			return names
		}
		i += offset
		before, after := text[max(i-reach, 0):i], text[i:min(i+reach, len(text))]
		if end := bytes.IndexAny(after, delimiters); end >= 0 && bytes.HasSuffix(after[:end], []byte(".js")) {
			names = append(names, string(before[bytes.LastIndexAny(before, delimiters)+1:])+string(after[:end]))
		}
		offset = i + 1
	}
}
