// Package headers writes and reads _headers, the file from which Netlify and
// Cloudflare Pages learn which HTTP headers to send.
package headers

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/playsite/playsite/site/diag"
)

// File is the name of the published file.
const File = "_headers"

const maxLineLength = 8192

// Rule gives headers to the addresses that match its pattern.
type Rule struct {
	Pattern string
	Set     http.Header
	Unset   []string // from lines such as "! Name"
	At      diag.Position

	matcher *regexp.Regexp
}

// Matches reports whether the rule applies to an address's decoded path.
func (r Rule) Matches(path string) bool { return r.matcher.MatchString(path) }

// Rules is a whole file.
type Rules []Rule

// For gives the headers of a path. Where rules disagree, the last wins.
func (rules Rules) For(path string) http.Header {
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

// Parse reads the text of the file called name.
func Parse(name, text string) (rules Rules, problems []diag.Problem) {
	for i, written := range strings.Split(text, "\n") {
		line := strings.TrimSpace(written)
		at := diag.Position{File: name, Line: i + 1, Column: 1 + len(written) - len(strings.TrimLeft(written, " \t"))}
		var fault string
		switch {
		case line == "" || line[0] == '#':
		case len(line) > maxLineLength:
			problems = append(problems, at.Errorf("limit", "This line is longer than the limit of %d bytes", maxLineLength))
		case line[0] == '/' || strings.HasPrefix(line, "https://"):
			rules = append(rules, Rule{Pattern: line, Set: http.Header{}, At: at, matcher: compile(line)})
		case len(rules) == 0:
			fault = "Expected a path such as '/games/*' before the first header"
		default:
			fault = rules[len(rules)-1].add(line)
		}
		if fault != "" {
			problems = append(problems, at.Errorf("headers", "%s", fault))
		}
	}
	return rules, problems
}

// add reads a header's line, and says what is wrong with it.
func (r *Rule) add(line string) (fault string) {
	if name, ok := strings.CutPrefix(line, "! "); ok {
		r.Unset = append(r.Unset, strings.TrimSpace(name))
		return ""
	}
	name, value, found := strings.Cut(line, ":")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	switch {
	case !found || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value):
		return "Expected a header such as 'Name: value', or a path that starts with '/'"
	case value == "":
		return "The header '" + name + "' has no value"
	}
	r.Set.Add(name, value)
	return ""
}

// compile follows the hosts: '*' is anything, ':name' is one part of a path, and
// a final slash makes no difference. A pattern with a host's name matches no path.
func compile(pattern string) *regexp.Regexp {
	pattern, tree := strings.CutSuffix(pattern, "/*")
	parts := strings.Split(strings.TrimSuffix(pattern, "/"), "/")
	for i, part := range parts {
		pieces := strings.Split(part, "*")
		for j, piece := range pieces {
			decoded, _ := url.PathUnescape(piece)
			pieces[j] = regexp.QuoteMeta(strings.ToValidUTF8(cmp.Or(decoded, piece), "\uFFFD"))
		}
		if parts[i] = strings.Join(pieces, ".*"); strings.HasPrefix(part, ":") {
			parts[i] = "[^/]+"
		}
	}
	end := "/?$"
	if tree {
		end = "(/.*)?$"
	}
	return regexp.MustCompile("(?s)^" + strings.Join(parts, "/") + end)
}
