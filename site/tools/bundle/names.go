package bundle

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/links"
)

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

// ImportMap is the names that a page gives to modules, with their addresses.
type ImportMap map[string]string

// ImportMapOf reads a script element, if it is an import map. The names of a broken one are reported where they are used.
func ImportMapOf(tag links.Tag) ImportMap {
	var written struct{ Imports ImportMap }
	if strings.EqualFold(tag.Get("type"), "importmap") {
		_ = json.Unmarshal([]byte(tag.Body), &written)
	}
	return written.Imports
}

// Names lists the map's names in order.
func (m ImportMap) Names() []string { return slices.Sorted(maps.Keys(m)) }
