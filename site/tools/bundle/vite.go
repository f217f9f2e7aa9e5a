package bundle

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/npm"
)

var (
	// The options of Vite that change what a page gets, and have no counterpart here.
	viteOption = regexp.MustCompile(`(?m)(?:^|[{,])\s*(define|root|publicDir)\s*:`)
	// What a configuration may import and still be followed well enough.
	plainImports = []string{"vite", "vitest", "@vitejs/plugin-react", "@vitejs/plugin-react-swc", "@vitejs/plugin-basic-ssl"}
)

// checkSettings warns of what the project's own tools would do, for their settings are code that is never run here.
func (b *builder) checkSettings() {
	if err := b.resolver.Owner(path.Join(b.Folder, npm.Manifest)).Err(); err != nil {
		b.report(diag.From(path.Join(b.Folder, npm.Manifest), err))
	}
	for _, name := range b.task.WithStem(b.Folder, "postcss") {
		b.report(diag.File(name).Warnf("vite-config", "PostCSS is not run; if the styles need it, %s", recipe))
	}
	for _, name := range b.task.WithStem(b.Folder, "vite") {
		if !strings.HasPrefix(path.Base(name), "vite.config.") || !IsScript(name) {
			continue
		}
		text, _ := b.task.Text(name)
		settings := document{name, text}
		compiled := newTranslator(b.Layout, false, func(...diag.Problem) {}).translate(settings)
		if compiled == nil {
			continue
		}
		for _, match := range viteOption.FindAllSubmatch(compiled.code, -1) {
			option := string(match[1])
			b.report(settings.find(option+":").Warnf("vite-config", "'%s' is not followed; if the game needs it, %s", option, recipe))
		}
		for _, ref := range compiled.references {
			tool, _ := npm.Split(ref.address)
			if ref.kind == imported && !npm.IsBuiltIn(tool) && !isPath(ref.address) && !slices.Contains(plainImports, tool) {
				b.report(settings.find(ref.address).Warnf("vite-config", "'%s' is not run; if the game needs it, %s", tool, recipe))
			}
		}
	}
}
