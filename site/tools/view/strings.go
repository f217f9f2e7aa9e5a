package view

import (
	"maps"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/words"
)

var stringsSchema = jsondoc.NewSchema([]byte(`{"type": "object", "additionalProperties": {"type": "string"}}`))

// loadWords lays the portal's own strings over ours.
func loadWords(t *task.Task, lang string) words.Words {
	w, builtin := words.Builtin(lang)
	if !builtin {
		w.Strings["language"] = lang
	}
	name := t.Find(Folder, words.FileName(lang))
	if name == "" {
		if !builtin {
			t.Report(diag.File("site.json").Warnf("missing-strings",
				"The interface is in English for '%s'; translate it in %s/%s", lang, Folder, words.FileName(lang)))
		}
		return w
	}
	root, err := jsondoc.Read(t, name)
	if err != nil {
		t.Report(diag.From(name, err))
		return w
	}
	t.Report(stringsSchema.Check(root)...)

	known := slices.Collect(maps.Keys(w.Strings))
	for _, member := range root.Children {
		// A key of the portal's own may serve its own templates, so only a near miss is reported.
		if !isKnown(w, member.Key) {
			if hint := diag.DidYouMean(member.Key, known); hint != "" {
				t.Report(member.KeyPos().Warnf("unknown-field", "Unknown string '%s'%s", member.Key, hint))
			}
		}
		w.Strings[member.Key] = member.Text()
	}
	return w
}

// isKnown also accepts a plural form that English lacks.
func isKnown(w words.Words, key string) bool {
	stem := key[:strings.LastIndexByte(key, '.')+1]
	return w.Has(key) || w.Has(stem+"other")
}
