package bundle

import (
	"bytes"
	"strings"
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
		return Plain{Fault: judge(code, isClassic)}
	}
	var plain Plain
	for _, ref := range s.references {
		isStarted := ref.kind == started && (ref.loader == worker || isTypeScript(ref.address))
		if ref.kind == imported && isPath(ref.address) || ref.kind == located || isStarted {
			plain.Imports = append(plain.Imports, Import{ref.address, ref.start + 1, isStarted && ref.loader != importedScript})
		}
		if isStatic := ref.kind == imported && ref.callee.end == 0; isStatic && isClassic && plain.Fault == nil {
			plain.Fault = &Fault{ref.start, onlyModules("import")}
		}
	}
	if isClassic && len(s.exports) > 0 && plain.Fault == nil {
		plain.Fault = &Fault{max(bytes.LastIndex(code, []byte("export")), 0), onlyModules("export")}
	}
	if plain.Fault == nil && isHandWritten(code) {
		plain.Fault = judge(code, isClassic)
	}
	return plain
}

// isHandWritten tells code that is worth a closer look from a library, or from what a tool has already parsed and minified.
func isHandWritten(code []byte) bool {
	const largest, longestMeanLine = 256 << 10, 200
	return len(code) < largest && len(code) < longestMeanLine*(1+bytes.Count(code, []byte("\n")))
}

// judge asks esbuild, which is four times slower than scan, but has the last word: scan misses
// some errors, such as a stray 'break', and refuses some code that runs.
func judge(code []byte, isClassic bool) *Fault {
	if !utf8.Valid(code) {
		return nil // packed code, whose meaning depends on the encoding that the browser picks
	}
	options := api.TransformOptions{MinifyWhitespace: true, Supported: map[string]bool{"top-level-await": !isClassic}}
	problems := api.Transform(string(code), options).Errors
	if len(problems) == 0 {
		return nil
	}
	fault := &Fault{document{text: string(code)}.offset(problems[0].Location), problems[0].Text}
	if strings.HasPrefix(fault.Message, "Top-level await") {
		fault.Message = onlyModules("await outside a function")
	}
	return fault
}

func onlyModules(can string) string {
	return "Only a module can " + can + `; add type="module" to its <script>`
}
