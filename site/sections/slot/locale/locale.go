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

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Texts is a language's texts by key. The keys of nested objects are joined with dots.
type Texts map[string]*jsondoc.Node

// Read gathers the texts of a locale file. With an error, it is not one.
func Read(root *jsondoc.Node) (Texts, []diag.Problem) {
	if root.Kind != jsondoc.Object {
		return nil, []diag.Problem{root.Pos().Errorf("locale", "A locale must be an object of texts, not %s", root.Describe())}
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
				problems = append(problems, node.Pos().Warnf("locale", "'%s' must be text, not %s", key, node.Describe()))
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

// Restricted warns of each phrase that social mode forbids. Phrases match as whole
// words in any case, the longest first, and in the plural; one with nothing to
// use in its place is allowed.
func (t Texts) Restricted(instead map[string]string, advice string) (problems []diag.Problem) {
	if len(instead) == 0 {
		return nil
	}
	phrases := slices.SortedFunc(maps.Keys(instead), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	options := make([]string, len(phrases))
	for i, phrase := range phrases {
		options[i] = strings.NewReplacer(" ", `[\s\p{Zs}-]+`, "'", `['’]`).Replace(regexp.QuoteMeta(phrase))
		if last, _ := utf8.DecodeLastRuneInString(phrase); unicode.IsLetter(last) {
			options[i] = `\b` + options[i] + `s?\b`
		}
		options[i] = "(" + options[i] + ")"
	}
	finder := regexp.MustCompile("(?i)" + strings.Join(options, "|"))
	for _, key := range slices.Sorted(maps.Keys(t)) {
		for _, match := range finder.FindAllStringSubmatch(searchable(t[key].Text()), maxProblems) {
			if better := instead[phrases[slices.Index(match[1:], match[0])]]; better != "" && len(problems) < maxProblems {
				problems = append(problems, t[key].Pos().Warnf("social-word", "'%s' is restricted in social mode; use '%s'%s", match[0], better, advice))
			}
		}
	}
	return problems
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
