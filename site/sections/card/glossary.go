package card

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/templates"
)

// glossary translates what the engine says, which is in English where it is declared.
// It is the Glossary of static/card/editor/glossary.ts.
type glossary struct {
	Otherwise string            `json:"otherwise"` // the language of authors' own descriptions
	Docs      map[string]string `json:"docs"`      // by their English
	Messages  [][2]string       `json:"messages"`  // a pattern, and its translation
}

// translations is a file such as templates/card/engine.fr.json.
type translations struct {
	Docs     map[string]string // by type and parameter, as model.Descriptions names them
	Messages map[string]string // by their format in the source
}

// engineLanguages are those that have such a file, and English.
var engineLanguages = []string{i18n.English, "fr"}

func translationsInto(lang string) (t translations) {
	choice, _ := i18n.Best(lang, engineLanguages)
	if data, err := templates.FS.ReadFile("card/engine." + choice + ".json"); err == nil {
		if err := json.Unmarshal(data, &t); err != nil {
			panic(err)
		}
	}
	return t
}

// descriptions is those of the engine and of the built-in plugins.
var descriptions = sync.OnceValue(func() []model.Description {
	return native.Engine.Workshop(vfs.InMemory(nil)).Library().Descriptions()
})

// docsIn gives our descriptions in a language, or else in English, by their English.
func docsIn(lang string) map[string]string {
	translated := translationsInto(lang).Docs
	docs := map[string]string{}
	for _, d := range descriptions() {
		docs[d.Text] = cmp.Or(translated[d.Key], d.Text)
	}
	return docs
}

func glossaryOf(lang, authors string) glossary {
	t := translationsInto(lang)
	g := glossary{Otherwise: authors, Docs: docsIn(lang)}
	fixedLength := func(format string) int { return len(formatVerb.ReplaceAllString(format, "")) }
	mostPreciseFirst := func(a, b string) int { return cmp.Or(fixedLength(b)-fixedLength(a), strings.Compare(a, b)) }
	for _, format := range slices.SortedFunc(maps.Keys(t.Messages), mostPreciseFirst) {
		g.Messages = append(g.Messages, [2]string{patternOf(format), t.Messages[format]})
	}
	return g
}

var formatVerb = regexp.MustCompile(`%[.\d]*[a-zU]`)

// patternOf matches what a format gives, with a group for each of its verbs.
func patternOf(format string) string {
	pieces := formatVerb.Split(strings.ReplaceAll(format, "%%", "\x00"), -1)
	for i, piece := range pieces {
		pieces[i] = regexp.QuoteMeta(strings.ReplaceAll(piece, "\x00", "%"))
	}
	return "^" + strings.Join(pieces, "(.*?)") + "$"
}

// described is a description in a page's language, or else as it is written, with its own.
type described struct{ Text, Lang string }

// Describe is for templates.
func (g glossary) Describe(doc string) described {
	if translated, has := g.Docs[doc]; has {
		return described{Text: translated}
	}
	return described{doc, g.Otherwise}
}
