package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// ExpandBraces gives what {inside} stands for in a component's text: a component, or more
// text, or neither. Nesting is the number of snippets that the text is already within.
func (c *Card) ExpandBraces(inside string, text *Value, holder *Component, nesting int) (*Component, *Value) {
	depth := holder.depth + nesting + 1
	id := holder.ID + ".{" + inside + "}"
	v := c.snippet(strings.TrimSpace(inside))
	if v == nil {
		v = c.inline(inside, text)
	}
	switch {
	case !c.withinLimits(text, depth):
		return nil, nil
	case v == nil:
		hint := cmp.Or(diag.DidYouMean(inside, c.Snippets()), `; write \{ for a plain brace`)
		c.Warn(text, "unknown-snippet", "There is no snippet {%.60s}%s", inside, hint)
		return &Component{ID: id, Unknown: inside}, nil
	case v.isScalar():
		return nil, v
	}
	component := c.component(v, id, depth)
	if component != nil {
		c.warnOfRepeat(component)
	}
	return component, nil
}

// snippetTables lists where snippets are looked for: among the card's own, then in each plugin.
func (c *Card) snippetTables() []*Value {
	tables := []*Value{c.merged.Get("snippets")}
	for _, p := range c.plugins {
		tables = append(tables, p.Get("snippets"))
	}
	return tables
}

// Snippets lists the snippets that the card can use, bar those named by a pattern.
func (c *Card) Snippets() (names []string) {
	for _, table := range c.snippetTables() {
		for _, v := range table.Items() {
			if !isPattern(v.Key) && !slices.Contains(names, v.Key) {
				names = append(names, v.Key)
			}
		}
	}
	return names
}

func isPattern(snippetName string) bool { return strings.HasPrefix(snippetName, "^") }

// snippet is what a name stands for, with its fields and a pattern's groups filled in, or nil.
func (c *Card) snippet(name string) *Value {
	for _, table := range c.snippetTables() {
		if v := table.Get(name); v != nil {
			return c.fill(v, c.fields)
		}
		for _, v := range table.Items() {
			if !isPattern(v.Key) {
				continue
			}
			var groups scope
			for i, group := range c.groups(v, name) {
				groups = append(groups, &Field{Param: Param{Name: strconv.Itoa(i)}, Value: v.withText(group)})
			}
			if groups != nil {
				return c.fill(v, append(groups, c.fields...))
			}
		}
	}
	return nil
}

// groups is what a pattern snippet finds in a name. Since letter case does not count, a name that
// the pattern has only in another case is taken in that one: for ^([wubrg])$, {R} gives r.
func (c *Card) groups(snippet *Value, name string) []string {
	groups := c.match(snippet, snippet.Key, name)
	if groups == nil {
		return nil
	}
	for _, spelling := range []string{name, strings.ToLower(name), strings.ToUpper(name)} {
		if exact := c.match(snippet, "(?-i)"+snippet.Key, spelling); exact != nil {
			return exact
		}
	}
	return groups
}

// inline reads a component written in text: as JSON, or as in {symbol name=star fill=gold}.
func (c *Card) inline(inside string, text *Value) *Value {
	if strings.HasPrefix(strings.TrimSpace(inside), `"`) {
		root, err := jsondoc.Parse(text.File, "{"+inside+"}")
		if err != nil {
			return nil
		}
		v := fromNode(root, text.File)
		relocate(v, text)
		return v
	}
	words := strings.Fields(inside)
	if len(words) < 2 {
		return nil
	}
	origin := &Value{File: text.File, at: text.at}
	members := []*Value{origin.withText(words[0]).named("type")}
	for _, pair := range words[1:] {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			return nil
		}
		members = append(members, origin.withText(value).named(key))
	}
	return origin.object("", members...)
}

// relocate gives a value that was just read from some text, and all within it, the position of that text.
func relocate(v, text *Value) {
	v.at = text.at
	v.keyAt = nil
	for _, item := range v.items {
		relocate(item, text)
	}
}
