package bundle_test

import (
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/bundle"
)

func TestAClassicScriptMayImportDynamically(t *testing.T) {
	for range 1000 { // so that its tokens lie at many places in memory
		if fault := bundle.Inspect([]byte(strings.Repeat(";", 300)+`import ("./a.js")`), true).Fault; fault != nil {
			t.Fatal(fault.Message)
		}
	}
}

// An inline script reaches the scanner as its author typed it, finished or not.
func FuzzImportsAreWhereTheySay(f *testing.F) {
	f.Add("export class {}")
	f.Add("export function () {}; import './a.js'")
	f.Add("import a, {b as c} from './x'; export * from '../y'; import(`./z/${a}.js`); new Worker(new URL('w.js', import.meta.url), {})")
	f.Fuzz(func(t *testing.T, code string) {
		for _, imported := range bundle.Inspect([]byte(code), false).Imports {
			if !strings.HasPrefix(code[imported.Offset:], imported.Address) {
				t.Errorf("%q is not at offset %d", imported.Address, imported.Offset)
			}
		}
	})
}
