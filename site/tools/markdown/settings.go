package markdown

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/diag"
)

// FrontMatter is the settings, in YAML or TOML, that a file may open with.
// Those that only other generators know are ignored.
type FrontMatter struct {
	Title, Description string
	Date               date.Date
	Draft, Ranked      bool
	Image, Tag         Name
	Aliases, Entries   []Name
}

// Name is a setting that names something else, and so may turn out to be wrong.
type Name struct {
	Text string
	At   diag.Position
}

// settingsReader turns what either parser gives into a FrontMatter.
type settingsReader struct {
	block
	name, text string
	front      FrontMatter
	problems   []diag.Problem
}

func (b block) read(name, text string) (FrontMatter, []diag.Problem) {
	r := settingsReader{block: b, name: name, text: text}
	for _, key := range slices.Sorted(maps.Keys(b.settings)) {
		r.read(key, b.settings[key])
	}
	return r.front, diag.Sorted(r.problems)
}

func (r *settingsReader) read(key string, value any) {
	offset := r.start + strings.Index("\n"+r.text[r.start:r.end], "\n"+key)
	at := diag.At(r.name, r.text, offset)
	switch strings.ToLower(key) {
	case "title":
		r.front.Title = r.words(at, key, value)
	case "description":
		r.front.Description = r.words(at, key, value)
	case "date":
		r.front.Date = r.date(at, value)
	case "draft":
		r.front.Draft = r.flag(at, key, value) || r.front.Draft
	case "ranked":
		r.front.Ranked = r.flag(at, key, value)
	case "image":
		if _, isTable := value.(map[string]any); !isTable { // as some of Hugo's themes have it
			r.front.Image = Name{asText(value), at}
		}
	case "tag":
		r.front.Tag = Name{asText(value), at}
	case "aliases":
		r.front.Aliases = r.names(offset+len(key), value)
	case "entries":
		r.front.Entries = r.names(offset+len(key), value)
	default:
		if meant, slip := diag.Nearest(key, []string{"draft", "entries", "aliases", "ranked"}); slip {
			r.report(at.Warnf("unknown-field", "Unknown field '%s' is ignored; did you mean '%s'?", key, meant))
		}
	}
}

func (r *settingsReader) report(problem diag.Problem) { r.problems = append(r.problems, problem) }

func (r *settingsReader) words(at diag.Position, key string, value any) string {
	switch value.(type) {
	case []any, map[string]any, map[any]any:
		r.report(at.Warnf("invalid-value", "'%s' must be one text, and is ignored; if it is one, put it in quotes", strings.ToLower(key)))
		return ""
	}
	return asText(value)
}

var flags = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false, "": false}

func (r *settingsReader) flag(at diag.Position, key string, value any) bool {
	flag, known := flags[strings.ToLower(asText(value))]
	if !known {
		r.report(at.Errorf("invalid-value", "'%s' must be true or false, not '%v'", strings.ToLower(key), value))
	}
	return flag
}

func (r *settingsReader) date(at diag.Position, value any) date.Date {
	text := asText(value)
	day, ok := date.Parse(text)
	if !ok && text != "" {
		r.report(at.Warnf("invalid-date", "'date' must be a date such as %s, not '%s'; it is ignored", date.Example, text))
	}
	return day
}

// names reads a list, or one name alone. Neither parser gives positions, so each is looked for after the one before.
func (r *settingsReader) names(offset int, value any) (names []Name) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for _, item := range items {
		text := asText(item)
		if text == "" {
			continue
		}
		found := strings.Index(r.text[min(offset, r.end):r.end], text)
		names = append(names, Name{text, diag.At(r.name, r.text, offset+max(found, 0))})
		if found >= 0 {
			offset += found + len(text)
		}
	}
	return names
}

func asText(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case time.Time:
		return value.Format(time.RFC3339)
	}
	return strings.TrimSpace(fmt.Sprint(value))
}
