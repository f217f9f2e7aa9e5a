package slot

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/locale"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Social mode is always in English, with the texts of en.social.json in place of those of en.json.
const english, social = "en", "en.social"

// Locale is a file in locales/.
type Locale struct {
	Verdict
	Lang  string
	File  string
	Texts int
	Lacks []string // keys that English has
}

type localeRules struct {
	Languages  []string
	Restricted map[string]string
}

// readLocales checks the theme's languages, and publishes those that can be read.
func (d *Delivery) readLocales(t *task.Task, rules localeRules) []Locale {
	locales := []Locale{{Verdict: Verdict{Status: Missing}, Lang: english, File: d.Path(localesFolder, english+".json")}}
	texts := map[string]locale.Texts{}
	for _, entry := range t.Entries(d.Path(localesFolder)) {
		l := Locale{Lang: strings.ToLower(filename.Stem(entry.Name)), File: d.Path(localesFolder, entry.Name)}
		if _, twice := texts[l.Lang]; twice || entry.Kind != source.File || filename.Ext(entry.Name) != ".json" {
			continue
		}
		root, text, err := readJSON(t, l.File)
		if texts[l.Lang] = nil; err != nil {
			l.Problems = []diag.Problem{diag.From(l.File, err)}
		} else {
			texts[l.Lang], l.Problems = locale.Read(root)
		}
		if l.Verdict, l.Texts = verdictOf(l.Problems), len(texts[l.Lang]); l.Status.Usable() {
			t.Write(d.Path(l.Published()), []byte(text))
		}
		if l.Lang == english {
			locales[0] = l
		} else {
			locales = append(locales, l)
		}
	}
	for i := range locales {
		if locales[i].Status.Usable() {
			locales[i].compare(texts, rules)
		}
	}
	return locales
}

// Published is where a game finds the locale, from the theme's folder.
func (l Locale) Published() string { return path.Join(localesFolder, l.Lang+".json") }

func (l *Locale) compare(all map[string]locale.Texts, rules localeRules) {
	at, own := diag.File(l.File), all[l.Lang]
	var problems []diag.Problem
	switch l.Lang {
	case english:
		shown := maps.Clone(own)
		maps.DeleteFunc(shown, func(key string, _ *jsondoc.Node) bool { return all[social][key] != nil })
		problems = shown.Restricted(rules.Restricted, ", here or under the same key in "+social+".json")
		if len(own) == 0 {
			problems = append(problems, at.Warnf("locale", "This locale has no text"))
		}
	case social:
		problems = own.Restricted(rules.Restricted, "")
	default:
		if l.Lacks = own.Lacks(all[english]); len(l.Lacks) > 0 {
			problems = append(problems, at.Warnf("locale-keys", "Keys of en.json have no text here: %s", SumUp(l.Lacks)))
		}
		if !slices.Contains(rules.Languages, l.Lang) {
			problems = append(problems, at.Warnf("locale", "Stake never asks for the language '%s'; it knows %s", l.Lang, strings.Join(rules.Languages, ", ")))
		}
	}
	extra := slices.DeleteFunc(slices.Sorted(maps.Keys(own)), func(key string) bool { return all[english][key] != nil })
	if len(extra) > 0 && all[english] != nil {
		problems = append(problems, own[extra[0]].KeyPos().Warnf("locale-keys", "Keys here are not in en.json: %s", SumUp(extra)))
	}
	for _, problem := range problems {
		l.note(problem)
	}
}
