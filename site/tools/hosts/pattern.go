// Package hosts knows the static hosts: the _headers and _redirects files that
// Netlify and Cloudflare Pages read, and the limits of each host.
package hosts

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/links"
)

// line is a line of a host's file that is neither blank nor a comment.
type line struct {
	text string
	at   diag.Position
}

func linesOf(name, text string) (lines []line) {
	for i, written := range strings.Split(text, "\n") {
		indent := len(written) - len(strings.TrimLeft(written, " \t"))
		if text := strings.TrimSpace(written); text != "" && text[0] != '#' {
			lines = append(lines, line{text, diag.Position{File: name, Line: i + 1, Column: indent + 1}})
		}
	}
	return lines
}

func decoded(text string) string {
	plain, _ := url.PathUnescape(text)
	return strings.ToValidUTF8(cmp.Or(plain, text), "\uFFFD")
}

// normalised is the same for all spellings of a pattern, and is how we write ours.
func normalised(pattern string) string {
	pieces := strings.Split(pattern, "*")
	for i, piece := range pieces {
		pieces[i] = strings.ReplaceAll(links.Escape(decoded(piece)), "/%3A", "/:")
	}
	return strings.Join(pieces, "*")
}

var placeholder = regexp.MustCompile(`:[A-Za-z]\w*`)

// compile follows the hosts: '*' is anything, ':name' is one part of a path, and a final slash
// makes no difference. Each is a group, and '*' is named splat. A pattern with a host's name matches no path.
func compile(pattern string) *regexp.Regexp {
	pattern, tree := strings.CutSuffix(pattern, "/*")
	parts := strings.Split(strings.TrimSuffix(pattern, "/"), "/")
	for i, part := range parts {
		pieces := strings.Split(part, "*")
		for j, piece := range pieces {
			pieces[j] = regexp.QuoteMeta(decoded(piece))
		}
		parts[i] = strings.Join(pieces, "(?P<splat>.*)")
		if name := placeholder.FindString(part); name != "" && strings.HasPrefix(part, name) {
			parts[i] = "(?P<" + name[1:] + ">[^/]+)" + strings.TrimPrefix(parts[i], name)
		}
	}
	end := "/?$"
	if tree {
		end = "(?:/(?P<splat>.*))?$"
	}
	return regexp.MustCompile("(?s)^" + strings.Join(parts, "/") + end)
}
