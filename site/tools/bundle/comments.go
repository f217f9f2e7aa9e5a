package bundle

import (
	"bytes"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// A game engine's file can be two thirds documentation, which esbuild reads three times on one processor.
// Emptying those comments first needs no parser, since a mistake shows: this mark is then an error, or comes out in a string.
const emptiedMark = "emptied by Playsite"

// What esbuild acts on in a comment. The last is for __PURE__ and its like.
var directives = []string{"@license", "@preserve", "@jsx", "__"}

// withoutDocumentation keeps every other character on its line.
func withoutDocumentation(code string) string {
	const opening = "/**\n"
	var kept strings.Builder
	kept.Grow(len(code))
	for {
		before, rest, found := strings.Cut(code, opening)
		kept.WriteString(before)
		if !found {
			return kept.String()
		}
		kept.WriteString(opening)
		text, lines := starredLines(rest)
		hasDirective := slices.ContainsFunc(directives, func(directive string) bool { return strings.Contains(text, directive) })
		if lines > 0 && !hasDirective {
			kept.WriteString(emptiedMark + strings.Repeat("\n", lines))
			rest = rest[len(text):]
		}
		code = rest
	}
}

// starredLines gives the lines that start with a star, up to one that ends a comment.
func starredLines(code string) (text string, count int) {
	length := 0
	for line := range strings.Lines(code) {
		if !strings.HasPrefix(strings.TrimLeft(line, " \t"), "*") || strings.Contains(line, "*/") {
			break
		}
		length += len(line)
		count++
	}
	return code[:length], count
}

// showsEmptying reports whether what looked like a comment may have been none.
func showsEmptying(result api.BuildResult) bool {
	hasMark := func(file api.OutputFile) bool { return bytes.Contains(file.Contents, []byte(emptiedMark)) }
	return len(result.Errors) > 0 || slices.ContainsFunc(result.OutputFiles, hasMark)
}
