package hosts_test

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/playsite/playsite/site/sections/catalogue"
	"github.com/playsite/playsite/site/sections/pages"
	"github.com/playsite/playsite/site/tools/hosts"
	"github.com/playsite/playsite/site/tools/sitetest"
)

const (
	policy = "Content-Security-Policy"
	cache  = "Cache-Control"
)

func game(id, extra string) string {
	return fmt.Sprintf(`
-- games/%s/game.json --
{"id": %[1]q, "name": "A game", "description": "Fun", "type": "real-time", "players": {"min": 1, "max": 1}, "tags": ["tag-%[1]s"]%s}
-- games/%[1]s/index.html --
<script>play()</script>
-- games/%[1]s/README.md --
# Rules
`, id, extra)
}

func newPortal(t *testing.T) *sitetest.Portal {
	return sitetest.New(t, game("snake", "")+game("threads", `, "crossOriginIsolated": true`)+`
-- site.json --
{"languages": ["en", "fr"], "baseURL": "https://example.org/arcade"}
-- pages/about.md --
# About
-- static/about/old.html --
<script>old()</script>
-- tools/sum.json --
{"id": "sum", "name": "Sum", "description": "Adds", "tags": []}
-- tools/sum.html --
<script>add()</script>
`, catalogue.Section, pages.Section)
}

// rulesOf also checks that no address gets one header from two rules.
func rulesOf(t *testing.T, built *sitetest.Site) hosts.HeaderRules {
	t.Helper()
	rules, problems := hosts.ParseHeaders(hosts.HeadersFile, built.Text(hosts.HeadersFile))
	if problems != nil {
		t.Fatal(problems)
	}
	for _, file := range built.Paths("") {
		for _, address := range []string{"/arcade/" + file, "/arcade/" + strings.TrimSuffix(file, "index.html")} {
			setBy := map[string]string{}
			for _, rule := range rules {
				for name := range rule.Set {
					if !rule.Matches(address) {
						continue
					}
					if setBy[name] != "" {
						t.Errorf("%s gets %s from %s and %s", address, name, setBy[name], rule.Pattern)
					}
					setBy[name] = rule.Pattern
				}
			}
		}
	}
	return rules
}

func want(t *testing.T, rules hosts.HeaderRules, address, name, value string) {
	t.Helper()
	if got := rules.For(address).Get(name); got != value {
		t.Errorf("%s: %s is %q, want %q", address, name, got, value)
	}
}

func TestEveryFileGetsItsHeaders(t *testing.T) {
	built := newPortal(t).Build().WantProblems()
	rules := rulesOf(t, built)
	hash := sha256.Sum256([]byte(built.Page("").Find("script:not([src]):not([type])").Text()))
	strict := rules.For("/arcade/").Get(policy)
	if !strings.Contains(strict, "script-src 'self' 'sha256-"+base64.StdEncoding.EncodeToString(hash[:])+"';") {
		t.Errorf("the policy %q does not allow the inline script alone", strict)
	}
	for _, file := range built.Files {
		address := "/arcade/" + strings.TrimSuffix(file.Path, "index.html")
		want(t, rules, address, "X-Content-Type-Options", "nosniff")
		switch {
		case strings.HasPrefix(file.Path, "_site/"):
			want(t, rules, address, cache, "public, max-age=31536000, immutable")
		case file.Path != hosts.HeadersFile && file.Path != ".nojekyll":
			want(t, rules, address, cache, hosts.Revalidate)
		}
		if file.Page {
			want(t, rules, address, policy, strict)
			want(t, rules, "/arcade/"+file.Path, policy, strict)
		} else if strings.HasSuffix(file.Path, ".html") {
			want(t, rules, address, policy, "")
		}
	}
}

func TestIsolationReachesAGameAndItsPagesOnly(t *testing.T) {
	rules := rulesOf(t, newPortal(t).Build())
	for _, folder := range []string{"games", "catalogue", "fr/catalogue"} {
		want(t, rules, "/arcade/"+folder+"/threads/", "Cross-Origin-Opener-Policy", "same-origin")
		want(t, rules, "/arcade/"+folder+"/threads/", "Cross-Origin-Embedder-Policy", "require-corp")
		want(t, rules, "/arcade/"+folder+"/snake/", "Cross-Origin-Embedder-Policy", "")
	}
}

func TestIsolationReachesTheWorkersOfAOneFileToolAndOfLib(t *testing.T) {
	const policy = "Cross-Origin-Embedder-Policy"
	p := newPortal(t)
	p.Add(`
-- tools/mix.json --
{"id": "mix", "name": "Mix", "description": "Mixes", "tags": [], "crossOriginIsolated": true}
-- tools/mix.html --
<script>new Worker("mixer.js")</script>
-- tools/mixer.js --
-- tools/sum.html --
<script>new Worker("adder.js")</script>
-- tools/adder.js --
-- lib/solver.js --
`)
	rules := rulesOf(t, p.Build().WantProblems())
	want(t, rules, "/arcade/tools/mixer.js", policy, "require-corp")
	want(t, rules, "/arcade/tools/adder.js", policy, "")
	want(t, rules, "/arcade/lib/solver.js", policy, "")

	p.Write("games/threads/index.html", []byte(`<script>new Worker("../../lib/solver.js")</script>`))
	want(t, rulesOf(t, p.BuildLikeCold()), "/arcade/lib/solver.js", policy, "require-corp")
}

func TestRulesDoNotGrowWithTheCatalogue(t *testing.T) {
	p := newPortal(t)
	p.Write("static/_headers", []byte("/arcade/games/snake/*\n  Cache-Control: no-store\n"))
	few := rulesOf(t, p.Build())
	for i := range 70 {
		p.Add(game(fmt.Sprint("game-", i), ""))
	}
	// Further list pages have one folder of their own.
	if many := rulesOf(t, p.Build()); len(many) > len(few)+1 {
		t.Errorf("%d rules became %d", len(few), len(many))
	}
}

func TestThePortalsOwnRulesWin(t *testing.T) {
	p := newPortal(t)
	p.Build()
	own := "# Mine\n/*\n  Content-Security-Policy: default-src *\n  X-Team: a\n  x-team: b\n/arcade/games/snake/*\n  Cache-Control: no-store\n  ! X-Team"
	p.Write("static/_headers", []byte(own))
	built := p.BuildLikeCold().WantProblems()
	rules := rulesOf(t, built)
	want(t, rules, "/arcade/catalogue/snake/", policy, "default-src *")
	want(t, rules, "/arcade/catalogue/snake/", cache, hosts.Revalidate)
	want(t, rules, "/arcade/catalogue/snake/", "X-Team", "a, b")
	want(t, rules, "/arcade/games/snake/", cache, "no-store")
	want(t, rules, "/arcade/games/snake/", "X-Team", "")

	windows := strings.ReplaceAll(own, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	for _, saved := range []string{"\uFEFF" + windows, wide, strings.ReplaceAll(own, "\n", "\r")} {
		p.Write("static/_headers", []byte(saved))
		if got := p.Build().WantProblems().Text(hosts.HeadersFile); got != built.Text(hosts.HeadersFile) {
			t.Errorf("%q gives %q", saved, got)
		}
	}

	p.Write("static/_headers", []byte("\n/arcade/catalogue/snake/\n  Content-Security-Policy: default-src *\n"))
	rules = rulesOf(t, p.Build().WantProblems())
	want(t, rules, "/arcade/catalogue/snake/", policy, "default-src *")
	want(t, rules, "/arcade/catalogue/snake/rules/", policy, rules.For("/arcade/").Get(policy))
	want(t, rules, "/arcade/catalogue/threads/", policy, rules.For("/arcade/").Get(policy))
}

func TestMistakesHaveTheirLine(t *testing.T) {
	sitetest.New(t, "-- static/_headers --\nX-Early: 1\n/*\n  X-Empty:\n  games/*\n  Bad name: 1\n/"+strings.Repeat("a", 9000)).Build().WantProblems(
		"_headers:1:1: error: Expected a path", "_headers:3:3: error: The header 'X-Empty' has no value",
		"_headers:4:3: error: Expected a header", "_headers:5:3: error: Expected a header", "_headers:6:1: error: This line is longer")
}

func TestPatterns(t *testing.T) {
	for _, c := range []struct{ pattern, yes, no string }{
		{"/", "/", "/a"},
		{"/a/*", "/a/b/c", "/ab"},
		{"/a/", "/a", "/a/b"},
		{"/*.wasm", "/a/b.wasm", "/a/bxwasm"},
		{"/games/:id/sw.js", "/games/a/sw.js", "/games/a/b/sw.js"},
		{"/caf%C3%A9/%2A", "/café/*", "/café/a"},
		{"/100%", "/100%", "/100"},
	} {
		rules, _ := hosts.ParseHeaders("", c.pattern)
		if !rules[0].Matches(c.yes) || rules[0].Matches(c.no) {
			t.Errorf("%s should match %s and not %s", c.pattern, c.yes, c.no)
		}
	}
}

// No file's name may become a wildcard or another line, and no text may stop the parser.
func FuzzNamesStayText(f *testing.F) {
	for _, name := range []string{"*", ":id", "a b#c", "a\n  X-Added: 1", "é%41", "/%ff*\n! a"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		hosts.ParseHeaders("", name)
		if name = strings.ToValidUTF8(name, "?"); len(name) > 255 || strings.Contains(name, "/") {
			return
		}
		text := hosts.Headers(hosts.Site{BasePath: "/", Others: []string{"_site/a", name + "x"}}, nil)
		rules, problems := hosts.ParseHeaders("", text)
		if len(rules) != 3 || problems != nil || len(rules.For("/"+name+"x")) != 2 || len(rules.For("/"+name+"yx")) != 1 {
			t.Errorf("%q gives %q", name, text)
		}
	})
}

// However many rules are needed, each page gets each of its headers from one rule, and no other.
func TestRandomSitesGetTheRightHeaders(t *testing.T) {
	for seed := range uint64(20) {
		r, site := rand.New(rand.NewPCG(seed, 0)), hosts.Site{BasePath: "/", Others: []string{"_site/a.js"}, Pages: []string{"games/index.html", "index.html"}}
		isolated := map[string]bool{}
		for range 10 + r.IntN(80) {
			id, wanted := fmt.Sprintf("%c%c%d", 'a'+r.IntN(5), 'a'+r.IntN(3), r.IntN(12)), r.IntN(3) > 0
			for _, folder := range []string{[]string{"games/", "tools/"}[r.IntN(2)], "catalogue/", "fr/catalogue/", "de/catalogue/"} {
				if _, seen := isolated[folder+id+"/"]; seen {
					continue
				}
				isolated[folder+id+"/"] = wanted
				if strings.Contains(folder, "catalogue") {
					site.Pages = append(site.Pages, folder+id+"/index.html")
				} else {
					site.Others = append(site.Others, folder+id+"/index.html", folder+id+"/worker.js")
				}
				if wanted {
					site.Isolated = append(site.Isolated, folder+id+"/")
				}
			}
		}
		for _, paths := range [][]string{site.Pages, site.Others, site.Isolated} {
			slices.Sort(paths)
		}
		rules, _ := hosts.ParseHeaders("", hosts.Headers(site, nil))
		for folder, wanted := range isolated {
			for name, wanted := range map[string]bool{"Cross-Origin-Embedder-Policy": wanted, policy: strings.Contains(folder, "catalogue")} {
				for _, address := range []string{"/" + folder, "/" + folder + "index.html"} {
					setting := slices.DeleteFunc(slices.Clone(rules), func(rule hosts.HeaderRule) bool { return rule.Set[name] == nil || !rule.Matches(address) })
					if len(setting) > 1 || len(setting) == 1 != wanted {
						t.Fatalf("seed %d: %s gets %s from %d rules", seed, address, name, len(setting))
					}
				}
			}
		}
	}
}
