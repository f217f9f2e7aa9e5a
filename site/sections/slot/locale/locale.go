// Package locale checks a game's texts: that each language has every key, and
// that the English is fit for social casinos.
package locale

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Texts is a language's texts by key. The keys of nested objects are joined with dots.
type Texts map[string]*jsondoc.Node

// Read gathers the texts of a locale file. With an error, it is not one.
func Read(root *jsondoc.Node) (Texts, []diag.Problem) {
	if root.Kind != jsondoc.Object {
		return nil, []diag.Problem{phrase.Of("locale.not-object", phrase.Value(root)).Error(root.Pos(), "locale")}
	}
	texts := Texts{}
	var problems []diag.Problem
	var gather func(prefix string, parent *jsondoc.Node)
	gather = func(prefix string, parent *jsondoc.Node) {
		for i, node := range parent.Children {
			key := prefix + node.Key
			if parent.Kind == jsondoc.Array {
				key = fmt.Sprint(prefix, i)
			}
			switch {
			case node.Kind == jsondoc.Object, node.Kind == jsondoc.Array:
				gather(key+".", node)
			case node.Kind == jsondoc.String:
				texts[key] = node
			case len(problems) < maxProblems:
				notText := phrase.Of("locale.not-text", key, phrase.Value(node))
				problems = append(problems, notText.Warning(node.Pos(), "locale"))
			}
		}
	}
	gather("", root)
	return texts, problems
}

// maxProblems is how many of one kind are reported for a file.
const maxProblems = 200

// Lacks lists the keys of a reference that have no text here.
func (t Texts) Lacks(reference Texts) (keys []string) {
	for key, node := range reference {
		if t[key] == nil || t[key].Text() == "" && node.Text() != "" {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// Beyond lists the keys that a reference does not have.
func (t Texts) Beyond(reference Texts) (keys []string) {
	for key := range t {
		if reference[key] == nil {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// Restricted warns of each term that social mode forbids; one with nothing to use in
// its place is allowed. If another file can override these texts, the warnings name it.
func (t Texts) Restricted(instead map[string]string, override string) (problems []diag.Problem) {
	if len(instead) == 0 {
		return nil
	}
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	terms := slices.SortedFunc(maps.Keys(instead), longestFirst)
	finder := finderOf(terms)
	for _, key := range slices.Sorted(maps.Keys(t)) {
		for _, match := range finder.FindAllStringSubmatch(searchable(t[key].Text()), maxProblems) {
			written, groups := match[0], match[1:]
			better := instead[terms[slices.Index(groups, written)]]
			if better == "" || len(problems) >= maxProblems {
				continue
			}
			advice := phrase.Of("locale.restricted", written, better)
			if override != "" {
				advice = phrase.Of("locale.override", advice, override)
			}
			problems = append(problems, advice.Warning(t[key].Pos(), "social-word"))
		}
	}
	return problems
}

// finderOf has a group for each term, which matches it as whole words, in any case and in the plural.
func finderOf(terms []string) *regexp.Regexp {
	loosen := strings.NewReplacer(" ", `[\s\p{Zs}-]+`, "'", `['’]`)
	groups := make([]string, len(terms))
	for i, term := range terms {
		pattern := loosen.Replace(regexp.QuoteMeta(term))
		if last, _ := utf8.DecodeLastRuneInString(term); unicode.IsLetter(last) {
			pattern = `\b` + pattern + `s?\b`
		}
		groups[i] = "(" + pattern + ")"
	}
	return regexp.MustCompile("(?i)" + strings.Join(groups, "|"))
}

// searchable hides variables, and the accented letters that would pass for the end of a word.
func searchable(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.IsLetter(r) {
			return 'x'
		}
		return r
	}, variable.ReplaceAllString(text, "…"))
}

// variable is a place for a value, such as {bet} or ${cash}, whose name no player sees.
var variable = regexp.MustCompile(`\$\{\w+\}|\{\{? *\w+ *\}?\}|%\d\$[sd]`)
