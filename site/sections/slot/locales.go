package slot

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/locale"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Social mode is always in English, with the texts of en.social.json in place of those of en.json.
const english, social = i18n.English, "en.social"

const repeatedLocale = "duplicate-locale"

// Locale is a file in locales/.
type Locale struct {
	Verdict
	Lang  string
	File  string
	Texts int
	Lacks []string // keys that English has
}

// Published is where a game finds the locale, from the theme's folder.
func (l Locale) Published() string { return path.Join(localesFolder, l.Lang+".json") }

type localeRules struct {
	Folder     string
	Languages  []string
	Restricted map[string]string
}

// readLocales checks the theme's languages.
func readLocales(t *task.Task, rules localeRules) []Locale {
	noEnglish := Locale{Verdict: Verdict{Status: Missing}, Lang: english, File: path.Join(rules.Folder, english+".json")}
	locales := []Locale{noEnglish}
	texts := map[string]locale.Texts{}
	for _, entry := range t.Entries(rules.Folder) {
		lang := strings.ToLower(filename.Stem(entry.Name))
		if entry.Kind != source.File || filename.Ext(entry.Name) != ".json" {
			continue
		}
		file := path.Join(rules.Folder, entry.Name)
		if _, isRepeated := texts[lang]; isRepeated {
			first := &locales[slices.IndexFunc(locales, func(l Locale) bool { return l.Lang == lang })]
			repeated := phrase.Of("locale.twice", entry.Name, path.Base(first.File))
			first.Verdict = first.withWarnings(repeated.Warning(diag.File(file), repeatedLocale))
			continue
		}
		own, problems := readTexts(t, file)
		texts[lang] = own
		l := Locale{Verdict: verdictOf(problems), Lang: lang, File: file, Texts: len(own)}
		if lang == english {
			locales[0] = l
		} else {
			locales = append(locales, l)
		}
	}
	for i, l := range locales {
		if l.Status.Usable() {
			locales[i] = compareLocale(l, texts, rules)
		}
	}
	return locales
}

func readTexts(t *task.Task, file string) (locale.Texts, []diag.Problem) {
	root, err := jsondoc.Read(t, file)
	if err != nil {
		return nil, []diag.Problem{diag.From(file, err)}
	}
	return locale.Read(root)
}

// compareLocale gives a locale after the rules that concern the others too.
func compareLocale(l Locale, all map[string]locale.Texts, rules localeRules) Locale {
	at, own := diag.File(l.File), all[l.Lang]
	var problems []diag.Problem
	switch l.Lang {
	case english:
		shown := maps.Clone(own)
		maps.DeleteFunc(shown, func(key string, _ *jsondoc.Node) bool { return all[social][key] != nil })
		problems = shown.Restricted(rules.Restricted, social+".json")
		if len(own) == 0 {
			problems = append(problems, phrase.Of("locale.empty").Warning(at, "locale"))
		}
	case social:
		problems = own.Restricted(rules.Restricted, "")
	default:
		l.Lacks = own.Lacks(all[english])
		if len(l.Lacks) > 0 {
			problems = append(problems, phrase.Of("locale.lacks", phrase.FirstFew(l.Lacks)).Warning(at, "locale-keys"))
		}
		if !slices.Contains(rules.Languages, l.Lang) {
			known := strings.Join(rules.Languages, ", ")
			problems = append(problems, phrase.Of("locale.unknown", l.Lang, known).Warning(at, "locale"))
		}
	}
	if extra := own.Beyond(all[english]); len(extra) > 0 && all[english] != nil {
		first := own[extra[0]].KeyPos()
		problems = append(problems, phrase.Of("locale.extra", phrase.FirstFew(extra)).Warning(first, "locale-keys"))
	}
	l.Verdict = l.withWarnings(problems...)
	return l
}
