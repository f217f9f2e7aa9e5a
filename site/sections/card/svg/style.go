package svg

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// maxMatches bounds the work of trying each rule on each element.
const maxMatches = 20_000_000

// rule is some declarations of a style sheet, under one selector.
type rule struct {
	selector     []simpleSelector // from the element outwards
	specificity  int
	declarations []declaration
}

type declaration struct {
	name, value string
	important   bool
}

// simpleSelector is a test of one element.
type simpleSelector struct {
	name, id string
	classes  []string
	isParent bool // of the one before it, and not just an ancestor
}

// applyStyles lays each element's rules, and then its own style, over its attributes.
func (doc *document) applyStyles() error {
	var rules []rule
	for _, e := range doc.all {
		if e.name == "style" {
			rules = append(rules, doc.readSheet(e)...)
		}
	}
	slices.SortStableFunc(rules, func(a, b rule) int { return cmp.Compare(a.specificity, b.specificity) })
	m := matcher{classes: map[*element][]string{}}
	for _, e := range doc.all {
		m.classes[e] = strings.Fields(e.values["class"])
		var declarations []declaration
		for _, r := range rules {
			if m.matches(r.selector, e) {
				declarations = append(declarations, r.declarations...)
				m.work += len(r.declarations)
			}
			if m.work > maxMatches {
				return overLimit(maxMatches, "matches of style rules to try")
			}
		}
		e.apply(append(declarations, readStyle(e.values["style"])...))
	}
	return nil
}

func (e *element) apply(declarations []declaration) {
	for _, important := range []bool{false, true} {
		for _, d := range declarations {
			hasPlainerColour := strings.HasPrefix(d.value, "color(") && e.values[d.name] != "" // as Figma writes a wide gamut
			if d.important != important || hasPlainerColour {
				continue
			}
			e.values[d.name] = d.value
			if d.name == "marker" {
				e.values["marker-start"], e.values["marker-mid"], e.values["marker-end"] = d.value, d.value, d.value
			}
		}
	}
}

func readStyle(style string) (declarations []declaration) {
	if style == "" {
		return nil
	}
	parser := css.NewParser(parse.NewInputString(style), true)
	for {
		switch grammar, _, name := parser.Next(); {
		case grammar == css.ErrorGrammar && !parser.HasParseError():
			return declarations
		case grammar == css.DeclarationGrammar:
			declarations = append(declarations, declarationOf(name, parser))
		}
	}
}

func declarationOf(name []byte, parser *css.Parser) declaration {
	value, important := strings.CutSuffix(textOf(parser), "!important")
	return declaration{string(name), strings.TrimSpace(value), important}
}

func textOf(parser *css.Parser) string {
	var text strings.Builder
	for _, token := range parser.Values() {
		text.Write(token.Data)
	}
	return text.String()
}

func (doc *document) readSheet(e *element) (rules []rule) {
	parser := css.NewParser(parse.NewInputString(string(e.text)), false)
	var selectors string
	var declarations []declaration
	within := 0 // at-rules
	for {
		grammar, _, name := parser.Next()
		switch grammar {
		case css.ErrorGrammar:
			if !parser.HasParseError() {
				return rules
			}
			doc.warn(e, "A part of this style sheet cannot be read")
		case css.AtRuleGrammar, css.BeginAtRuleGrammar:
			if !slices.Contains([]string{"@font-face", "@charset", "@namespace"}, string(name)) {
				doc.warn(e, "The style sheet's %.40s is not followed", name)
			}
			if grammar == css.BeginAtRuleGrammar {
				within++
			}
		case css.EndAtRuleGrammar:
			within--
		case css.BeginRulesetGrammar:
			selectors, declarations = textOf(parser), nil
		case css.DeclarationGrammar:
			declarations = append(declarations, declarationOf(name, parser))
		case css.EndRulesetGrammar:
			if within == 0 {
				rules = append(rules, doc.rulesOf(e, selectors, declarations)...)
			}
		}
	}
}

var (
	plainSelector = regexp.MustCompile(`^(?:[ >]?(?:\*|[.#]?[\pL\w-]+))+$`)
	selectorPart  = regexp.MustCompile(`[ >*]|[.#]?[\pL\w-]+`)
)

func (doc *document) rulesOf(e *element, selectors string, declarations []declaration) (rules []rule) {
	const perName, perClass, perID = 1, 1 << 10, 1 << 20
	for text := range strings.SplitSeq(selectors, ",") {
		text = strings.TrimSpace(text)
		if !plainSelector.MatchString(text) {
			doc.warn(e, "The selector '%.40s' is not followed; only names, classes and ids are", text)
			continue
		}
		r := rule{selector: []simpleSelector{{}}, declarations: declarations}
		for _, part := range selectorPart.FindAllString(text, -1) {
			last := &r.selector[len(r.selector)-1]
			switch part[0] {
			case '*':
			case ' ', '>':
				last.isParent = part == ">"
				r.selector = append(r.selector, simpleSelector{})
			case '.':
				last.classes = append(last.classes, part[1:])
				r.specificity += perClass
			case '#':
				last.id = part[1:]
				r.specificity += perID
			default:
				last.name = part
				r.specificity += perName
			}
		}
		slices.Reverse(r.selector)
		rules = append(rules, r)
	}
	return rules
}

type matcher struct {
	classes map[*element][]string
	work    int
}

func (m *matcher) matches(selector []simpleSelector, e *element) bool {
	own, rest, classes := selector[0], selector[1:], m.classes[e]
	m.work += 1 + len(own.classes)*len(classes)
	if m.work > maxMatches || own.name != "" && own.name != e.name || own.id != "" && own.id != e.values["id"] {
		return false
	}
	for _, class := range own.classes {
		if !slices.Contains(classes, class) {
			return false
		}
	}
	if len(rest) == 0 {
		return true
	}
	for above := e.parent; above != nil; above = above.parent {
		if found := m.matches(rest, above); found || rest[0].isParent {
			return found
		}
	}
	return false
}
