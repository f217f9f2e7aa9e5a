package hosts

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/links"
)

// RedirectsFile says which addresses lead to others.
const RedirectsFile = "_redirects"

// Redirect is a line such as "/old/* /new/:splat 302". Status 200 serves the other
// address in place, as does one of 400 or more.
type Redirect struct {
	From, To string
	Status   int
	Forced   bool // on Netlify, it applies even where there is a file
	At       diag.Position

	query       []string // such as id=:id, which a request must have
	conditional bool     // it depends on the visitor's country, language, role or cookies
	matcher     *regexp.Regexp
}

// ParseRedirects reads the text of the file called name. Like the hosts, it passes over a line that it cannot read.
func ParseRedirects(name, text string) (redirects []Redirect, problems []diag.Problem) {
	for _, l := range linesOf(name, text) {
		if redirect, ok := parseRedirect(l); ok {
			redirects = append(redirects, redirect)
		} else {
			problems = append(problems, l.at.Warnf("redirects", "Hosts skip this line; a redirect is written as in '/old /new 301'"))
		}
	}
	return redirects, problems
}

func parseRedirect(l line) (Redirect, bool) {
	fields := strings.Fields(l.text)
	if comment := slices.IndexFunc(fields, func(field string) bool { return field[0] == '#' }); comment >= 0 {
		fields = fields[:comment]
	}
	to := 1 + slices.IndexFunc(fields[1:], isAddress)
	if to == 0 || !isAddress(fields[0]) || len(l.text) > maxLineLength {
		return Redirect{}, false
	}
	r := Redirect{From: fields[0], To: fields[to], Status: http.StatusMovedPermanently, At: l.at}
	r.query = fields[1:to]
	r.matcher = compile(r.From)
	rest := fields[to+1:]
	if len(rest) > 0 && !strings.Contains(rest[0], "=") {
		digits, forced := strings.CutSuffix(rest[0], "!")
		r.Status, _ = strconv.Atoi(digits)
		r.Forced, rest = forced, rest[1:]
	}
	r.conditional = len(rest) > 0
	return r, r.Status >= http.StatusOK && http.StatusText(r.Status) != ""
}

func isAddress(field string) bool {
	return field[0] == '/' || strings.HasPrefix(field, "https://") || strings.HasPrefix(field, "http://")
}

// Follow gives the address to which the rule sends a request, if it applies.
func (r Redirect) Follow(request *url.URL) (string, bool) {
	groups := r.matcher.FindStringSubmatch(request.Path)
	if groups == nil || r.conditional {
		return "", false
	}
	values := map[string]string{}
	for i, name := range r.matcher.SubexpNames() {
		values[":"+name] = links.Escape(groups[i])
	}
	for _, wanted := range r.query {
		key, value, _ := strings.Cut(wanted, "=")
		given := request.Query().Get(key)
		if given == "" || given != value && !strings.HasPrefix(value, ":") {
			return "", false
		}
		values[value] = url.QueryEscape(given)
	}
	to := placeholder.ReplaceAllStringFunc(r.To, func(name string) string {
		if value, known := values[name]; known {
			return value
		}
		return name
	})
	if request.RawQuery != "" && len(r.query) == 0 && !strings.Contains(to, "?") {
		path, fragment, _ := strings.Cut(to, "#")
		to = strings.TrimSuffix(path+"?"+request.RawQuery+"#"+fragment, "#")
	}
	return to, true
}

// IsRewrite reports whether the other address is served in place, rather than sent to the browser.
func (r Redirect) IsRewrite() bool {
	return r.Status < http.StatusMultipleChoices || r.Status >= http.StatusBadRequest
}
