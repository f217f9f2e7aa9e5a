package hosts

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/playsite/playsite/site/tools/diag"
)

// HeadersFile says which HTTP headers to send.
const HeadersFile = "_headers"

const maxLineLength = 8192

// HeaderRule gives headers to the addresses that match its pattern.
type HeaderRule struct {
	Pattern string
	Set     http.Header
	Unset   []string // from lines such as "! Name"
	At      diag.Position

	lines   []string // as they were written
	matcher *regexp.Regexp
}

// Matches reports whether the rule applies to an address's decoded path.
func (r HeaderRule) Matches(path string) bool { return r.matcher.MatchString(path) }

// decides reports whether the rule sets a header or removes it.
func (r HeaderRule) decides(name string) bool {
	return r.Set[name] != nil || slices.Contains(r.Unset, name)
}

// HeaderRules is a whole file.
type HeaderRules []HeaderRule

// For gives the headers of a path. Where rules disagree, the last wins.
func (rules HeaderRules) For(path string) http.Header {
	header := http.Header{}
	for _, rule := range rules {
		if !rule.Matches(path) {
			continue
		}
		for _, name := range rule.Unset {
			header.Del(name)
		}
		for name, values := range rule.Set {
			header.Set(name, strings.Join(values, ", "))
		}
	}
	return header
}

// merged gives one rule for each pattern, in the place of its last, with the lines that still count.
func (rules HeaderRules) merged() (merged HeaderRules) {
	for _, rule := range rules {
		path := normalised(rule.Pattern)
		if i := slices.IndexFunc(merged, func(other HeaderRule) bool { return normalised(other.Pattern) == path }); i >= 0 {
			earlier := slices.DeleteFunc(slices.Clone(merged[i].lines), func(line string) bool { return rule.decides(nameIn(line)) })
			rule.lines = append(earlier, rule.lines...)
			merged = slices.Delete(merged, i, i+1)
		}
		if len(rule.lines) > 0 {
			merged = append(merged, rule)
		}
	}
	return merged
}

func nameIn(line string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(line, "! "), ":")
	return http.CanonicalHeaderKey(strings.TrimSpace(name))
}

// ParseHeaders reads the text of the file called name.
func ParseHeaders(name, text string) (rules HeaderRules, problems []diag.Problem) {
	for _, l := range linesOf(name, text) {
		var fault string
		switch {
		case len(l.text) > maxLineLength:
			problems = append(problems, l.at.Errorf("limit", "This line is longer than the limit of %d bytes", maxLineLength))
		case l.text[0] == '/' || strings.HasPrefix(l.text, "https://"):
			rules = append(rules, HeaderRule{Pattern: l.text, Set: http.Header{}, At: l.at, matcher: compile(l.text)})
		case len(rules) == 0:
			fault = "Expected a path such as '/games/*' before the first header"
		default:
			fault = rules[len(rules)-1].add(l.text)
		}
		if fault != "" {
			problems = append(problems, l.at.Errorf("headers", "%s", fault))
		}
	}
	return rules, problems
}

// add reads a header's line, and says what is wrong with it.
func (r *HeaderRule) add(line string) (fault string) {
	name := nameIn(line)
	_, value, hasValue := strings.Cut(line, ":")
	value = strings.TrimSpace(value)
	switch {
	case strings.HasPrefix(line, "! "):
		r.Unset = append(r.Unset, name)
	case !hasValue || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value):
		return "Expected a header such as 'Name: value', or a path that starts with '/'"
	case value == "":
		return "The header '" + name + "' has no value"
	default:
		r.Set.Add(name, value)
	}
	r.lines = append(r.lines, line)
	return ""
}
