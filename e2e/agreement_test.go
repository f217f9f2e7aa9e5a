package e2e

// Some rules must exist both in Go and in the browser. These tests give the two the same cases.

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/sitetest"
	"github.com/playsite/playsite/site/tools/view"
	"github.com/playsite/playsite/site/tools/words"
)

// openModule opens a folder that also holds one of our scripts, as module.js.
func openModule(t *testing.T, dir, name string) *tab {
	t.Helper()
	script := view.Compile(name, api.FormatESModule)
	sitetest.Must(t, os.WriteFile(filepath.Join(dir, "module.js"), script, 0o644))
	sitetest.Must(t, os.WriteFile(filepath.Join(dir, "index.html"), []byte(`<!doctype html><html lang="en">`), 0o644))
	return open(t, host(t, dir))
}

// answers loads the module afresh in a page of some language and strings, and
// gives the text that a JavaScript function of (module, case) makes of each case.
func (p *tab) answers(w words.Words, function string, cases any) (texts []string) {
	p.t.Helper()
	results := p.MustEval(`async (lang, strings, cases) => {
		document.documentElement.lang = lang;
		document.body.innerHTML = '<script type="application/json" data-strings></script>';
		document.body.firstChild.textContent = JSON.stringify(strings);
		const module = await import(location.href + "module.js?" + crypto.randomUUID());
		return Promise.all(cases.map(one => (`+function+`)(module, one)));
	}`, w.Lang, w.Strings, cases)
	for _, result := range results.Arr() {
		texts = append(texts, result.Str())
	}
	return texts
}

var noStrings = words.Words{Lang: "en"}

func anyOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func TestBrowserAndBuildAgreeOnWords(t *testing.T) {
	texts := []string{"ΟΔΟΣ İstanbul ﬁn ½ Straße l’Œuf", strings.Repeat("é", 50)}
	for start := rune(0); start < 0x20000; start += 64 {
		var text strings.Builder
		for r := start; r < start+64; r++ {
			if unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.P, unicode.S, unicode.Z, unicode.Cc, unicode.Cf) {
				fmt.Fprintf(&text, "%x%cz ", r, r)
			}
		}
		texts = append(texts, text.String())
	}
	p := openModule(t, t.TempDir(), "site/search/words.ts")
	answers := p.answers(noStrings, `({wordsOf}, text) => wordsOf(text).join(" ")`, texts)
	for i, text := range texts {
		got := slices.Sorted(strings.FieldsSeq(answers[i]))
		want := strings.Fields(search.Words(text))
		if !slices.Equal(got, want) {
			t.Errorf("the browser has %q, the build %q", got, want)
		}
	}
}

// writeIndex writes the search index of some titles, with each one's number for its path.
func writeIndex(t *testing.T, dir string, titles []string) search.Index {
	files := 0
	store := func(data []byte) string {
		files++
		name := strconv.Itoa(files)
		sitetest.Must(t, os.WriteFile(filepath.Join(dir, name+".txt"), data, 0o644))
		return name
	}
	var names []search.Fields
	var results []search.Result
	for i, title := range titles {
		names = append(names, search.Fields{title})
		results = append(results, search.Result{strconv.Itoa(i)})
	}
	index := search.Index{File: "*.txt", Results: search.WriteResults(results, store), PerFile: search.ResultsPerFile}
	var all []string
	for _, part := range search.Parts(len(titles)) {
		table, listed := search.WriteWords(names, part, store)
		index.Names.Words.Append(table)
		index.Text.Words.Append(table)
		all = append(all, listed)
	}
	index.Names.Typos = search.WriteTypos(strings.Join(all, " "), store)
	index.Text.Typos = index.Names.Typos
	return index
}

// The index's layout is the rule here: where shards start, how entries are numbered, and the keys of typos.
func TestBrowserAndBuildAgreeOnTheIndex(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	letters := []rune("abcdehmpstzжλ𐐨")
	vocabulary := make([]string, 3000)
	for i := range vocabulary {
		for range 8 {
			vocabulary[i] += string(anyOf(random, letters...))
		}
	}
	titles := make([]string, 1500)
	holders := map[string][]string{}
	for i := range titles {
		own := []string{anyOf(random, vocabulary...), anyOf(random, vocabulary...), anyOf(random, vocabulary[:50]...)}
		titles[i] = strings.Join(own, " ")
		for word := range strings.FieldsSeq(search.Words(own...)) {
			holders[word] = append(holders[word], strconv.Itoa(i))
		}
	}

	var queries, wants []string
	for _, word := range vocabulary {
		if holders[word] == nil {
			continue
		}
		want := strings.Join(holders[word], " ")
		mistyped := []rune(word)
		mistyped[random.IntN(len(mistyped))] = 'x'
		queries = append(queries, word, string(mistyped))
		wants = append(wants, want, want)
	}

	dir := t.TempDir()
	index, err := json.Marshal(writeIndex(t, dir, titles))
	sitetest.Must(t, err)
	p := openModule(t, dir, "site/search/index.ts")
	p.MustEval(`text => { window.index = JSON.parse(text) }`, string(index))
	const paths = `async ({search}, query) => (await search(index, query, 100, "all")).map(([path]) => path).join(" ")`
	for i, got := range p.answers(noStrings, paths, queries) {
		if got != wants[i] {
			t.Fatalf("%q finds %q, want %q", queries[i], got, wants[i])
		}
	}
}

func TestBrowserAndBuildAgreeOnStrings(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pieces := []string{"{1}", "{2}", "{3}", "{0}", "{02}", "{12}", "{", "}", "{a}", "$&", "$1", "<b>", "é "}
	type use struct {
		Key   string
		Count int
		Value string
	}
	p := openModule(t, t.TempDir(), "site/strings.ts")
	// Hebrew is left out: golang.org/x/text still has its form "many", which browsers have dropped.
	for lang := range strings.FieldsSeq("en fr de es it nl pt pt-BR pt-PT pl cs ru uk ro lt sl ga cy ar tr hi ja zh-Hant") {
		w := words.Words{Lang: lang, Strings: map[string]string{}}
		var uses []use
		for count := range 250 {
			key := fmt.Sprint("key", count)
			for _, form := range []string{"zero", "one", "two", "few", "many", "other"} {
				if form == "other" || count < 30 || random.IntN(4) > 0 {
					w.Strings[key+"."+form] = form + anyOf(random, pieces...) + anyOf(random, pieces...)
				}
			}
			uses = append(uses, use{key, count, anyOf(random, pieces...)})
		}
		answers := p.answers(w, `({counted}, use) => counted(use.Key, use.Count, use.Value)`, uses)
		for i, u := range uses {
			if want := w.Count(u.Key, u.Count, u.Value); answers[i] != want {
				t.Errorf("%s, %+v: the browser has %q, the build %q", lang, u, answers[i], want)
				break
			}
		}
	}
}

func TestBrowserAndBuildAgreeOnTranslations(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	codes := []string{"", "de", "en", "fi", "fil", "FR", "pt", "pt-br"}
	texts := make([]i18n.Text, 200)
	for i := range texts {
		texts[i] = i18n.Text{}
		for range random.IntN(4) {
			code := anyOf(random, codes...)
			texts[i][code] = "in " + code
		}
	}
	p := openModule(t, t.TempDir(), "site/strings.ts")
	for _, lang := range []string{"en", "fr", "fr-CA", "fil", "pt-BR", "ja"} {
		answers := p.answers(words.Words{Lang: lang}, `({translated}, text) => translated(text) ?? ""`, texts)
		for i, text := range texts {
			if want := text.In(lang); answers[i] != want {
				t.Fatalf("%s, %v: the browser has %q, the build %q", lang, text, answers[i], want)
			}
		}
	}
}

// A list is published with its filters, tiles and pager, and the browser draws them again for a query.
func TestBrowserAndBuildAgreeOnLists(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	var archive strings.Builder
	for n := range 250 {
		tags := []string{fmt.Sprint("a-", random.IntN(2)), fmt.Sprint("b-", random.IntN(12)), fmt.Sprint("b", random.IntN(4))}
		manifest, err := json.Marshal(map[string]any{
			"id": fmt.Sprint("g", n), "name": fmt.Sprint("Game ", random.IntN(100)), "description": "A game", "tags": tags,
			"players":  map[string]int{"min": 1 + random.IntN(2), "max": 2 + random.IntN(9)},
			"type":     anyOf(random, "turn-based", "real-time"),
			"controls": anyOf(random, "keyboard", "mouse", "touch"),
			"date":     anyOf(random, "2025-12-31", "2026-01-01", "2026-01-01T00:30:00+02:00", "none"),
		})
		sitetest.Must(t, err)
		fmt.Fprintf(&archive, "-- games/g%[1]d/game.json --\n%[2]s\n-- games/g%[1]d/index.html --\n", n, manifest)
	}
	archive.WriteString("-- site.json --\n" + `{"tags": {"a-0": "Zeroes", "b1": {"en": "Ones"}}}`)
	base := publish(t, sitetest.New(t, archive.String()).Dir)

	const shown = `[...document.querySelectorAll("option, .tag button, [data-more]:not([hidden]), [data-total], .card a, .pager *")]
		.map(e => [e.className, e.name, e.value, e.title, e.rel, e.ariaLabel, e.ariaCurrent, e.ariaHidden, e.matches(".card a") && e.href, e.textContent]).join("\n")`
	p := newTab(t)
	for list, page := range map[string]int{
		"games/": 1, "lists/games/2/": 2, "lists/games/4/": 4, "lists/games/6/": 6, "tags/a-1/": 1, "tags/b-3/": 1,
		"lists/newest/games/": 1, "lists/newest/games/4/": 4, "lists/newest/tags/a-0/2/": 2,
	} {
		published := p.visit(base + list).MustEval("() => " + shown).Str()
		p.MustEval(`page => {
			window.publishedTiles = document.querySelector("[data-results] ul");
			history.pushState(null, "", "?kind=game&page=" + page); // which every entry is
			dispatchEvent(new Event("popstate"));
		}`, page)
		p.want("publishedTiles.isConnected", false)
		p.want(shown, published)
	}
}
