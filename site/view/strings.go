package view

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/jsondoc"
	"github.com/playsite/playsite/site/task"
	"github.com/playsite/playsite/templates"
)

// Strings is the interface's text in one language, by key. A text takes its
// arguments as {1}, {2}...; a counted one has a key for each plural form, such
// as "games.one" and "games.other".
type Strings map[string]string

// BuiltinStrings gathers a language's strings from every section.
func BuiltinStrings(lang string) Strings {
	name := stringsFile(lang)
	files, _ := fs.Glob(templates.FS, "*/"+name)
	all := Strings{}
	for _, file := range append(files, name) {
		if data, err := templates.FS.ReadFile(file); err == nil {
			if err := json.Unmarshal(data, &all); err != nil {
				panic(fmt.Errorf("%s: %w", file, err))
			}
		}
	}
	return all
}

func stringsFile(lang string) string { return "strings." + lang + ".json" }

// loadStrings lays the portal's own strings over ours, and ours over English.
func loadStrings(t *task.Task, lang string) Strings {
	base, _, _ := strings.Cut(lang, "-")
	all, builtin := BuiltinStrings("en"), BuiltinStrings(base)
	maps.Copy(all, builtin)
	if len(builtin) == 0 {
		all["language"] = lang
	}
	name := t.Find(Folder, stringsFile(lang))
	if name == "" {
		if len(builtin) == 0 {
			t.Report(diag.File("site.json").Warnf("missing-strings",
				"The interface is in English for '%s'; translate it in %s/%s", lang, Folder, stringsFile(lang)))
		}
		return all
	}
	root, err := jsondoc.Read(t.Reader, name)
	if err != nil {
		t.Report(diag.From(name, err))
		return all
	}
	problems := stringsSchema.Check(root)
	t.Report(problems...)
	known := slices.Collect(maps.Keys(all))
	for _, member := range root.Children {
		// A key of the portal's own may serve its own templates, so only a near miss is reported.
		stem := member.Key[:strings.LastIndexByte(member.Key, '.')+1]
		if _, ok := all[member.Key]; !ok && all[stem+"other"] == "" {
			if hint := diag.DidYouMean(member.Key, known); hint != "" {
				t.Report(member.KeyPos().Warnf("unknown-field", "Unknown string '%s'%s", member.Key, hint))
			}
		}
		all[member.Key] = member.Text()
	}
	return all
}

var stringsSchema = jsondoc.NewSchema([]byte(`{"type": "object", "additionalProperties": {"type": "string"}}`))

// Text fills a string in with its arguments.
func (s Strings) Text(key string, args ...any) (string, error) {
	text, ok := s[key]
	if !ok {
		return "", fmt.Errorf("there is no string '%s'", key)
	}
	if len(args) == 0 {
		return text, nil
	}
	var pairs []string
	for i, arg := range args {
		pairs = append(pairs, "{"+strconv.Itoa(i+1)+"}", fmt.Sprint(arg))
	}
	return strings.NewReplacer(pairs...).Replace(text), nil
}

// Counted is Text for a string with plural forms; the count is its {1}.
func (s Strings) Counted(lang, key string, count int, args ...any) (string, error) {
	forms := map[plural.Form]string{plural.Zero: ".zero", plural.One: ".one", plural.Two: ".two", plural.Few: ".few", plural.Many: ".many"}
	form := key + forms[plural.Cardinal.MatchPlural(language.Make(lang), max(count, -count), 0, 0, 0, 0)]
	if _, ok := s[form]; !ok || form == key {
		form = key + ".other"
	}
	return s.Text(form, append([]any{count}, args...)...)
}
