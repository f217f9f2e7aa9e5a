package npm_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/tools/npm"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func FuzzAnImportLeadsToAFileOrAnError(f *testing.F) {
	const exports = `{"name": "a", "exports": {".": {"browser": {"import": "./lib/b.js"}, "default": null}, "./*": ["./lib/*.js"]}}`
	f.Add(exports, "a")
	f.Add(exports, "a/b")
	f.Add(`{"imports": {"#c/*": {"node": "a", "default": "./lib/*"}}}`, "#c/b")
	f.Add(`{"main": "lib", "browser": {"fs": false, "c": "./index.js", "./lib/b.js": "./index"}, "sideEffects": ["*.css"]}`, "./lib/b")
	p := sitetest.New(f, "-- node_modules/a/index.js --\n-- node_modules/a/lib/b.js --\n-- main.js --\n")
	portal, err := pipeline.Open(p.Dir, p.CacheDir, nil)
	sitetest.Must(f, err)
	f.Cleanup(portal.Cache.Close)
	f.Fuzz(func(t *testing.T, manifest, specifier string) {
		sitetest.Must(t, os.WriteFile(p.Path("node_modules/a/package.json"), []byte(manifest), 0o644))
		reader := portal.Tree().NewReader()
		resolver := npm.NewResolver(reader)
		for _, from := range []string{"main.js", "node_modules/a/index.js"} {
			module, err := resolver.Resolve(from, specifier, npm.Import)
			if err != nil || module.Name == "" {
				continue
			}
			if !fs.ValidPath(module.Name) || !reader.IsFile(module.Name) {
				t.Errorf("%q leads to %q", specifier, module.Name)
			}
			if resolver.Owner(module.Name).IsPure(module.Name) && !strings.Contains(manifest, "false") && !strings.Contains(manifest, "[") {
				t.Errorf("%s may be left out, though nothing says so", module.Name)
			}
		}
	})
}
