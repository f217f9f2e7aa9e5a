// Package words is the interface in one language: its strings, and the wording of numbers and problems.
package words

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/templates"
)

// Words is the interface's text by key. A string takes its arguments as {1}, {2}...; a
// counted one has a key for each plural form, such as "games.one" and "games.other".
type Words struct {
	Lang    string
	Strings map[string]string
}

// builtinLanguages are those that all our strings are in.
var builtinLanguages = []string{i18n.English, "fr"}

// FileName is what a file of strings is called, both ours and a portal's.
func FileName(lang string) string { return "strings." + lang + ".json" }

// Builtin gathers a language's strings from every section. If we have none, it gives the English ones and false.
func Builtin(lang string) (w Words, own bool) {
	choice, own := i18n.Best(lang, builtinLanguages)
	w = Words{lang, map[string]string{}}
	files, _ := fs.Glob(templates.FS, "*/"+FileName(choice))
	for _, file := range append(files, FileName(choice)) {
		data, _ := templates.FS.ReadFile(file)
		if err := json.Unmarshal(data, &w.Strings); err != nil {
			panic(fmt.Errorf("%s: %w", file, err))
		}
	}
	return w, own
}

// English is the words of the terminal.
var English = sync.OnceValue(func() Words {
	w, _ := Builtin(i18n.English)
	return w
})

// Has reports whether there is a string with a key.
func (w Words) Has(key string) bool {
	_, has := w.Strings[key]
	return has
}

// Say fills a string in with its arguments. It panics if there is no such string, which in a template is an error.
func (w Words) Say(key string, args ...any) string {
	text, ok := w.Strings[key]
	if !ok {
		panic(fmt.Errorf("there is no string '%s'", key))
	}
	if len(args) == 0 {
		return text
	}
	var pairs []string
	for i, arg := range args {
		if phrase, isPhrase := arg.(Phrase); isPhrase {
			arg = w.Say(phrase.Key, phrase.Args...)
		}
		pairs = append(pairs, "{"+strconv.Itoa(i+1)+"}", fmt.Sprint(arg))
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

var pluralSuffixes = map[plural.Form]string{
	plural.Zero: ".zero", plural.One: ".one", plural.Two: ".two", plural.Few: ".few", plural.Many: ".many", plural.Other: ".other",
}

// Count is Say for a string with plural forms. The count is its {1}.
func (w Words) Count(key string, count int, args ...any) string {
	form := plural.Cardinal.MatchPlural(language.Make(w.Lang), max(count, -count), 0, 0, 0, 0)
	if !w.Has(key + pluralSuffixes[form]) {
		form = plural.Other
	}
	return w.Say(key+pluralSuffixes[form], append([]any{count}, args...)...)
}

// Under gives the strings whose keys start with one of some prefixes.
func (w Words) Under(prefixes ...string) map[string]string {
	chosen := map[string]string{}
	for key, text := range w.Strings {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) {
			chosen[key] = text
		}
	}
	return chosen
}

// Number writes a number as the language does, with at most so many decimals.
func (w Words) Number(n float64, decimals int) string {
	return w.format(n, number.MaxFractionDigits(decimals))
}

func (w Words) format(n float64, digits number.Option) string {
	return message.NewPrinter(language.Make(w.Lang)).Sprint(number.Decimal(n, digits))
}

var sizeUnits = []string{"size.b", "size.kb", "size.mb", "size.gb"}

// Bytes words a size, such as "1.2 MB".
func (w Words) Bytes(size int64) string {
	value, unit := float64(size), 0
	for value >= 1000 && unit < len(sizeUnits)-1 {
		value /= 1000
		unit++
	}
	decimals := 0
	if unit > 0 && value < 10 {
		decimals = 1
	}
	return w.Say(sizeUnits[unit], w.format(value, number.Scale(decimals)))
}

// Date words a day, such as "13 September 2026".
func (w Words) Date(d date.Date) string {
	year, month, day := d.Time().Date()
	key := "date"
	if day == 1 {
		key = "date.first"
	}
	return w.Say(key, day, w.Say("month."+strconv.Itoa(int(month))), year)
}
