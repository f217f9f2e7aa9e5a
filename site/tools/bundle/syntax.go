package bundle

import (
	"bytes"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"
)

// Plain is what can be told of JavaScript that is published as it is.
type Plain struct {
	Imports []Import // the modules and workers that it names by path
	Fault   *Fault   // its first syntax error
}

// Import is code, or another file, that a script asks for by its path.
type Import struct {
	Address  string
	Offset   int
	FromPage bool // the address starts from the page, and not from the script
}

// Fault is why a browser would refuse a script.
type Fault struct {
	Offset  int
	Message string
}

// Inspect parses plain JavaScript. A classic script is one that its page does not call a module.
func Inspect(code []byte, isClassic bool) Plain {
	s, err := scan(code)
	if err != nil {
		return Plain{Fault: confirm(code)}
	}
	var plain Plain
	for _, ref := range s.references {
		isStarted := ref.kind == started && (ref.loader == worker || isTypeScript(ref.address))
		if ref.kind == imported && isPath(ref.address) || ref.kind == located || isStarted {
			plain.Imports = append(plain.Imports, Import{ref.address, ref.start + 1, isStarted && ref.loader != importedScript})
		}
		if isStatic := ref.kind == imported && ref.callee.end == 0; isStatic && isClassic && plain.Fault == nil {
			plain.Fault = &Fault{ref.start, `Only a module can import; add type="module" to its <script>`}
		}
	}
	if isClassic && len(s.exports) > 0 && plain.Fault == nil {
		plain.Fault = &Fault{max(bytes.LastIndex(code, []byte("export")), 0), `Only a module can export; add type="module" to its <script>`}
	}
	return plain
}

// confirm has esbuild judge what the quicker parser has refused, for that one refuses some code that runs.
func confirm(code []byte) *Fault {
	if !utf8.Valid(code) {
		return nil // packed code, whose meaning depends on the encoding that the browser picks
	}
	for _, message := range api.Transform(string(code), api.TransformOptions{}).Errors {
		return &Fault{document{text: string(code)}.offset(message.Location), message.Text}
	}
	return nil
}
