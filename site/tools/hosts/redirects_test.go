package hosts_test

import (
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/hosts"
)

func FuzzEachLineIsARedirectOrAWarning(f *testing.F) {
	f.Add("/old/* /new/:splat 302! # moved", "/old/a%20b?c=d")
	f.Add("/game id=:id /games/:id/#top", "/game?id=moth")
	f.Add("/:lang/a*b https://example.com/:lang 200 Country=fr", "/fr/ab")
	f.Add("/old", "/old")
	isBlank := regexp.MustCompile(`^(#|$)`).MatchString
	f.Fuzz(func(t *testing.T, line, address string) {
		if strings.Contains(line, "\n") || isBlank(strings.TrimSpace(line)) {
			return
		}
		redirects, problems := hosts.ParseRedirects(hosts.RedirectsFile, line)
		if len(redirects)+len(problems) != 1 {
			t.Fatalf("%q gives %v and %v", line, redirects, problems)
		}
		request, err := url.ParseRequestURI(address)
		if err != nil || problems != nil {
			return
		}
		fixed, _, _ := strings.Cut(redirects[0].To, ":")
		fixed, _, _ = strings.Cut(fixed, "#")
		if to, applies := redirects[0].Follow(request); applies && (!strings.HasPrefix(to, fixed) || strings.ContainsAny(to, "\r\n")) {
			t.Errorf("%q sends %s to %q", line, address, to)
		}
	})
}
