package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

// cloudflare gives the headers of a path as that host does: it reads 100 rules, keeps the last
// block for a path, and joins a header that several rules set.
func cloudflare(t *testing.T, out string) func(path, name string) string {
	blocks := regexp.MustCompile(`(?m)^(/.*)\n((?:  .*\n)*)`).FindAllStringSubmatch(readText(t, filepath.Join(out, "_headers")), 100)
	last := map[string]string{}
	for _, block := range blocks {
		last[block[1]] = block[2]
	}
	return func(path, name string) string {
		var values []string
		for pattern, lines := range last {
			expression := regexp.MustCompile(`:\w+`).ReplaceAllString(strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*"), "[^/]+")
			if found := regexp.MustCompile(name + ": (.*)").FindStringSubmatch(lines); found != nil && regexp.MustCompile("^"+expression+"$").MatchString(path) {
				values = append(values, found[1])
			}
		}
		return strings.Join(values, ", ")
	}
}

const embedderPolicy = "Cross-Origin-Embedder-Policy"

func TestOwnHeadersCostNoneOfOurs(t *testing.T) {
	p := sitetest.New(t, gameWith("big", `, "crossOriginIsolated": true`, "")+gameWith("small", "", "")+`
-- tools/one.json --
{"id": "one", "name": "One", "description": "A tool", "tags": [], "crossOriginIsolated": true}
-- tools/one.html --
-- static/_headers --
/games/big/*
  X-First: 1
/catalogue/small/
  Content-Security-Policy: default-src *
/games/big/*
  X-Second: 2
`)
	out, err := build(p.Dir, "--strict")
	sitetest.Must(t, err)
	header := cloudflare(t, out)
	for _, c := range [][3]string{
		{"/games/big/", embedderPolicy, "require-corp"}, {"/games/big/", "X-First", "1"}, {"/games/big/", "X-Second", "2"},
		{"/tools/one", embedderPolicy, "require-corp"}, {"/tools/one.html", embedderPolicy, "require-corp"},
		{"/catalogue/small/", "Content-Security-Policy", "default-src *"},
		{"/catalogue/big/", "Content-Security-Policy", header("/", "Content-Security-Policy")},
	} {
		if got := header(c[0], c[1]); got != c[2] || got == "" {
			t.Errorf("%s: %s is %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestManyIsolatedGamesStayWithinCloudflaresRules(t *testing.T) {
	p := sitetest.New(t, "-- site.json --\n{\"languages\": [\"en\", \"fr\"]}\n")
	r, isolated := rand.New(rand.NewPCG(3, 3)), map[string]bool{}
	for i := range 100 {
		id := fmt.Sprintf("%c%c-%d", 'a'+r.IntN(26), 'a'+r.IntN(26), i)
		isolated[id] = i < 36
		p.Add(gameWith(id, fmt.Sprintf(`, "crossOriginIsolated": %t`, isolated[id]), ""))
	}
	out, err := build(p.Dir, "--strict")
	sitetest.Must(t, err)
	header := cloudflare(t, out)
	for id, wanted := range isolated {
		for _, folder := range []string{"/games/", "/catalogue/", "/fr/catalogue/"} {
			if got := header(folder+id+"/", embedderPolicy); (got == "require-corp") != wanted || got != "" && !wanted {
				t.Fatalf("%s%s/ gets %q", folder, id, got)
			}
		}
		if header("/games/"+id+"/", "Content-Security-Policy") != "" || strings.Count(header("/fr/catalogue/"+id+"/", "Content-Security-Policy"), "default-src") != 1 {
			t.Fatalf("the policy is wrong for %s", id)
		}
	}
}

func TestThePreviewAnswersAsAHostDoes(t *testing.T) {
	p := sitetest.New(t, gameWith("a", "", "")+`
-- games/a/game.wasm.gz --
-- static/plain.html --
<p>plain
-- static/gone.html --
<p>gone
-- static/_redirects --
/old/:id/*    /games/:id/:splat  302
/plain.html   /games/a/
/games/a/x    /plain.html        200
/removed      /gone.html         410
/find id=:id  /games/:id/
`)
	base := serve(t, p.Dir)
	for _, c := range []struct {
		path           string
		status         int
		location, text string
	}{
		{"old/a/game.wasm.gz?v=2", 302, "/games/a/game.wasm.gz?v=2", ""},
		{"plain.html", 200, "", "<p>plain"},
		{"plain", 200, "", "<p>plain"},
		{"games/a/x", 200, "", "<p>plain"},
		{"removed", 410, "", "<p>gone"},
		{"find?id=a", 301, "/games/a/", ""},
		{"find", 404, "", ""},
		{"games/a/game.wasm.gz", 200, "", ""},
	} {
		got := ask(t, http.MethodGet, base+c.path, "")
		if got.StatusCode != c.status || got.Header.Get("Location") != c.location || !strings.Contains(got.text, c.text) || got.Header.Get("Content-Encoding") != "" {
			t.Errorf("%s gives %d %v %.80q", c.path, got.StatusCode, got.Header, got.text)
		}
	}
}

func TestAccentsMatchHoweverTheyAreEncoded(t *testing.T) {
	const composed, decomposed = "caf\u00e9", "cafe\u0301"
	p := sitetest.New(t, gameWith("a", "", "")+"-- games/a/README.md --\n![]("+composed+".png)\n"+
		"-- cards/set/a.json --\n"+`{"width": 20, "height": 20, "components": {"art": {"type": "image", "src": "`+decomposed+`.png"}}}`)
	p.Write("games/a/"+decomposed+".png", sitetest.PNG(4, 4, tint(1)))
	p.Write("cards/set/"+composed+".png", sitetest.PNG(4, 4, tint(1)))
	out, err := build(p.Dir, "--strict")
	sitetest.Must(t, err)
	_, err = os.Stat(filepath.Join(out, "games/a", decomposed+".png"))
	if page := readText(t, filepath.Join(out, "catalogue/a/rules/index.html")); err != nil || !strings.Contains(page, "games/a/cafe%CC%81.png") {
		t.Errorf("the picture is lost: %v\n%s", err, page)
	}
}
