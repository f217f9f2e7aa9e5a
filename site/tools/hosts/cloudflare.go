package hosts

import (
	"net/http"
	"slices"
	"strings"
)

const (
	cloudflareFiles            = 20_000
	cloudflareFileSize         = 25 << 20
	cloudflareRules            = 100
	cloudflareHeaderLine       = 2000
	cloudflareRedirectLine     = 1000
	cloudflareStaticRedirects  = 2000
	cloudflareDynamicRedirects = 100
)

func checkCloudflare(in *inspection) {
	const ledger = 1 // the output folder's list of files is uploaded with them
	if count := len(in.Files) + ledger; count > cloudflareFiles {
		in.refused(wholeSite, "The site has %d files, and Cloudflare's free plan takes at most %d", count, cloudflareFiles)
	}
	for _, file := range in.Files {
		if file.Size > cloudflareFileSize {
			in.refused(placeOf(file.Source), "/%s is %.1f MiB, and Cloudflare takes at most %d MiB a file",
				file.Path, float64(file.Size)/(1<<20), cloudflareFileSize>>20)
		}
	}
	in.cloudflareHeaders()
	in.cloudflareRedirects()
}

func (in *inspection) cloudflareHeaders() {
	if all, _ := ParseHeaders(HeadersFile, in.Headers); len(all) > cloudflareRules {
		in.refused(placeOf(in.OwnHeaders.Name), "_headers has %d rules, and Cloudflare reads only the first %d; "+
			"each entry with crossOriginIsolated takes one or two", len(all), cloudflareRules)
	}
	in.longLines(in.OwnHeaders, cloudflareHeaderLine)
	own, _ := ParseHeaders(in.OwnHeaders.Name, in.OwnHeaders.Content)
	own = own.merged()
	hasRule := func(pattern string) bool {
		return slices.ContainsFunc(own, func(rule HeaderRule) bool { return rule.Pattern == pattern })
	}
	for i, rule := range own {
		if strings.Count(rule.Pattern, "*") > 1 {
			in.refused(rule.At, "Cloudflare skips a rule with more than one '*'")
		}
		short, isPage := strings.CutSuffix(rule.Pattern, ".html")
		short = strings.TrimSuffix(short, "index")
		if isPage && !hasRule(short) {
			in.differs(rule.At, "Cloudflare serves a page without its '.html', so this rule has no effect there; "+
				"give '%s' the same", short)
		}
		for _, earlier := range own[:i] {
			in.joinedHeaders(earlier, rule)
		}
	}
}

func (in *inspection) joinedHeaders(earlier, later HeaderRule) {
	matchesBoth := func(address string) bool { return earlier.Matches(address) && later.Matches(address) }
	for name := range later.Set {
		if earlier.Set[name] != nil && !slices.Contains(later.Unset, name) && in.servesAny(matchesBoth) {
			in.differs(later.At, "Cloudflare joins this rule's %s to that of line %d; "+
				"to replace it, start this rule with '! %[1]s'", name, earlier.At.Line)
		}
	}
}

func (u Upload) servesAny(matches func(address string) bool) bool {
	for _, file := range u.Files {
		for _, address := range AddressesOf(file.Path) {
			if matches(u.BasePath + address) {
				return true
			}
		}
	}
	return false
}

func (in *inspection) longLines(file Text, limit int) {
	for _, l := range linesOf(file.Name, file.Content) {
		if len(l.text) > limit {
			in.refused(l.at, "This line has %d bytes, and Cloudflare skips one of more than %d", len(l.text), limit)
		}
	}
}

func (in *inspection) cloudflareRedirects() {
	in.longLines(in.OwnRedirects, cloudflareRedirectLine)
	redirects, _ := ParseRedirects(in.OwnRedirects.Name, in.OwnRedirects.Content)
	static, dynamic := 0, 0
	for _, r := range redirects {
		// From the first rule with a wildcard on, all count as dynamic.
		if dynamic > 0 || strings.Contains(r.From, "*") || placeholder.MatchString(r.From) {
			dynamic++
		} else {
			static++
		}
		switch {
		case static == cloudflareStaticRedirects+1 && dynamic == 0, dynamic == cloudflareDynamicRedirects+1:
			in.refused(r.At, "Cloudflare skips the rules from here on: it takes %d plain ones, "+
				"and then %d from the first with a wildcard", cloudflareStaticRedirects, cloudflareDynamicRedirects)
		case !r.suitsCloudflare():
			in.refused(r.At, "Cloudflare skips this rule: it takes one '*', a path to start from, "+
				"a 3xx status or a local 200, and no '!', query or condition")
		case in.servesAny(r.matcher.MatchString):
			in.differs(r.At, "Cloudflare follows this rule even where there is a file, and so hides a part of the site")
		}
	}
}

func (r Redirect) suitsCloudflare() bool {
	localRewrite := r.Status == http.StatusOK && r.To[0] == '/'
	plain := !r.Forced && !r.conditional && len(r.query) == 0
	return plain && r.From[0] == '/' && strings.Count(r.From, "*") <= 1 && (localRewrite || !r.IsRewrite())
}
