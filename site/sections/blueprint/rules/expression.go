package rules

import (
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/jsondoc"
)

// The way in which types are written: a name, then lists, alternatives and brackets, as in (string|blueprint)[]?.

const optionalMark = "?"

// maxBrackets keeps a type no deeper than a blueprint can be.
const maxBrackets = jsondoc.MaxDepth

// isOptional reports whether a field's name, or its type, ends in the mark.
func isOptional(n *jsondoc.Node) bool {
	if strings.HasSuffix(n.Key, optionalMark) || strings.HasSuffix(n.Text(), optionalMark) {
		return true
	}
	return n.Kind == jsondoc.Array && len(n.Children) > 0 && isOptional(n.Children[0])
}

func withoutMark(text string) string { return strings.TrimSuffix(text, optionalMark) }

// alternativesIn splits a type at each bar that is not in brackets.
func alternativesIn(text string) (alternatives []string) {
	depth, start := 0, 0
	for i, letter := range text {
		switch {
		case letter == '(':
			depth++
		case letter == ')':
			depth--
		case letter == '|' && depth == 0:
			alternatives = append(alternatives, strings.TrimSpace(text[start:i]))
			start = i + 1
		}
	}
	return append(alternatives, strings.TrimSpace(text[start:]))
}

func cutBrackets(text string) (inner string, found bool) {
	if !strings.HasPrefix(text, "(") || !strings.HasSuffix(text, ")") {
		return text, false
	}
	return text[1 : len(text)-1], true
}

// namesIn lists the names that a type is made of.
func namesIn(text string) []string {
	isSign := func(r rune) bool { return strings.ContainsRune("|()[]?", r) }
	names := strings.FieldsFunc(text, isSign)
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	return names
}

// hasTypeSigns recognises what is meant as a type, even if one of its names is mistyped.
func hasTypeSigns(text string) bool {
	return strings.Contains(text, "|") || strings.HasSuffix(text, optionalMark) || strings.HasSuffix(text, "[]")
}

func (g *Game) isTypeName(name string) bool {
	return g.byName[name] != nil || slices.Contains(builtinTypes, name)
}

func (g *Game) isType(text string) bool {
	if g.isTypeName(text) {
		return true
	}
	if strings.Count(text, "(")+strings.Count(text, "[") > maxBrackets {
		return false
	}
	if alternatives := alternativesIn(text); len(alternatives) > 1 {
		return !slices.ContainsFunc(alternatives, func(one string) bool { return !g.isType(one) })
	}
	if item, isList := strings.CutSuffix(text, "[]"); isList {
		return g.isType(item)
	}
	inner, bracketed := cutBrackets(text)
	return bracketed && g.isType(inner)
}

// define defines, on first use, the type that a text stands for, and gives its name. The text must be a type.
func (g *Game) define(text string) string {
	if g.isTypeName(text) {
		return g.defineNamed(text)
	}
	if alternatives := alternativesIn(text); len(alternatives) > 1 {
		return g.defineEither(alternatives)
	}
	if item, isList := strings.CutSuffix(text, "[]"); isList {
		return g.listOf(g.define(item))
	}
	inner, _ := cutBrackets(text)
	return g.define(inner)
}

// defineEither makes a type of several. Text that stands where a whole item may is the name of one.
func (g *Game) defineEither(written []string) string {
	either := &Type{Input: Either, Wrong: wrongType + ".either"}
	for _, text := range written {
		either.Of = append(either.Of, g.define(text))
	}
	either.Written = strings.Join(either.Of, "|")
	if i := slices.Index(either.Of, string(String)); i >= 0 && slices.Contains(either.Of, g.Item) {
		either.Of[i] = referenceType
	}
	name := "(" + either.Written + ")"
	g.Types[name] = either
	return name
}
