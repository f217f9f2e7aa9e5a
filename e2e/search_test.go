package e2e

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/sitetest"
)

// toolArchive is a one-file tool in txtar.
func toolArchive(id, name, description, tag, guide string) string {
	return fmt.Sprintf("-- tools/%[1]s.json --\n{\"id\": %[1]q, \"name\": %q, \"description\": %q, \"tags\": [%q]}\n"+
		"-- tools/%[1]s.html --\n<!doctype html><title>Tool</title>\n-- tools/%[1]s.md --\n%[5]s\n", id, name, description, tag, guide)
}

var searchPortal = toolArchive("a", "Atlas", "Maps", "maps", "Here be a dragon, and treasure.") +
	toolArchive("b", "Bestiary", "Every dragon there is", "lore", "Beasts.") +
	toolArchive("c", "Cave", "Dark", "dragon", "Bring treasure.") +
	toolArchive("d", "Big Dragon", "Large", "lore", "Wings.") +
	toolArchive("e", "Dragon", "Plain", "lore", "Fire.") +
	toolArchive("f", "Échecs du cœur", "<img src=x onerror=alert(1)>", "board", "Le roi. 将棋も遊べる。Правила") +
	toolArchive("g", "Tic-Tac-Toe", "Three in a row", "board", "Noughts, since 1952.") +
	"-- pages/about.md --\n# About\n\nWe keep a colophon.\n"

// searchFor replaces the query in the open search box.
func (p *tab) searchFor(query string) {
	p.t.Helper()
	p.MustElement(".search input").MustSelectAllText().MustInput(query)
}

func TestSearchFindsWhatWasMeant(t *testing.T) {
	p := open(t, publish(t, sitetest.New(t, searchPortal).Dir)+"catalogue/a/rules/")
	p.want(`performance.getEntriesByType("resource").filter(r => r.name.includes("search")).length`, 0)
	p.Keyboard.MustType(input.Slash)

	dragons := []string{"Dragon", "#dragon", "Big Dragon", "Cave", "Bestiary", "Atlas"} // by name, tag, description, then rules
	for query, titles := range map[string][]string{
		"dragon": dragons, "DRÂG": dragons, "dragon treasure": {"Cave", "Atlas"}, "big dra": {"Big Dragon"},
		"echecs": {"Échecs du cœur"}, "coeur": {"Échecs du cœur"}, "将棋": {"Échecs du cœur"}, "ПРАВ": {"Échecs du cœur"},
		"tictactoe": {"Tic-Tac-Toe"}, "1952": {"Tic-Tac-Toe"}, "colophon": {"About"},
		"traesure": {"Atlas", "Cave"}, "bsetia": {"Bestiary"}, "big drgon": {"Big Dragon"},
		"1953": nil, "bastiery": nil, "dragon noughts": nil,
	} {
		p.searchFor("zzzz")
		p.wantText(".search > p", "Nothing found for “zzzz”. Try fewer words.")
		p.searchFor(query)
		p.want(`document.querySelector(".search > p").textContent.includes("zzzz")`, false)
		p.wantText(".search strong", titles...)
	}

	const word = "bestiary"
	for i := range len(word) - 1 {
		dropped, added := word[:i]+word[i+1:], word[:i]+"x"+word[i:]
		changed, swapped := word[:i]+"x"+word[i+1:], word[:i]+word[i+1:i+2]+word[i:i+1]+word[i+2:]
		for _, typo := range []string{dropped, added, changed, swapped} {
			p.searchFor("atlas " + typo)
			p.wantText(".search strong")
			p.searchFor(typo)
			p.wantText(".search strong", "Bestiary")
		}
	}

	p.searchFor("onerror")
	p.wantText(".search small", "<img src=x onerror=alert(1)>")
	p.wantText(".search mark", "onerror")
}

func TestSearchWorksByKeyboard(t *testing.T) {
	base := demo(t)
	p := open(t, base+"fr/catalogue/tictactoe/")
	p.MustElement("[data-name]").MustType(input.Slash)
	p.want(`[document.querySelector("[data-name]").value, document.querySelector("dialog")]`, "/,")
	p.KeyActions().Press(input.ControlLeft).Type(input.KeyK).MustDo()
	p.Keyboard.MustType(input.Escape)
	p.want(`[document.querySelector("dialog").open, document.activeElement.id]`, "false,_name")

	p.click("[data-search]")
	p.searchFor("lantren")
	p.wantText("[aria-selected=true] :is(strong, .chip)", "Lanternes", "Jeu")
	p.searchFor("c")
	p.wantText(".search-more", "Plus de résultats")
	p.checkQuality("search")
	p.searchFor("alignez")
	p.Keyboard.MustType(input.ArrowDown, input.ArrowDown, input.ArrowUp, input.Enter) // ahead of the results
	p.want(`location.href`, base+"fr/catalogue/connect-four/")
}

func TestSearchOutlivesANewPublication(t *testing.T) {
	portal := sitetest.New(t, searchPortal)
	out, err := build(portal.Dir)
	sitetest.Must(t, err)
	p := open(t, host(t, out))
	p.expectFault("404")
	p.click("[data-search]")
	p.want(`performance.getEntriesByType("resource").some(r => r.name.endsWith("search.en.json"))`, true)

	sitetest.Must(t, os.RemoveAll(out))
	p.searchFor("wyvern")
	p.wantText(".search > p", "Search could not be loaded. Check your connection and try again.")

	portal.Add(toolArchive("h", "Wyvern", "New", "lore", "Wings."))
	next, err := build(portal.Dir)
	sitetest.Must(t, err)
	sitetest.Must(t, os.Rename(next, out))
	p.searchFor("wyv")
	p.wantText(".search strong", "Wyvern")
}

// indexMany is a section of invented entries, whose words are as unevenly used as real ones.
func indexMany(t *task.Task, count int) {
	random := rand.New(rand.NewPCG(1, 2))
	vocabulary := make([]string, 40_000)
	for i := range vocabulary {
		for range 2 + random.IntN(3) {
			vocabulary[i] += string([]byte{"bcdfglmnprssttv"[random.IntN(15)], "aeeiou"[random.IntN(6)]})
		}
	}
	text := func(length int) string {
		words := make([]string, length)
		for i := range words {
			words[i] = vocabulary[int(math.Pow(float64(len(vocabulary)), random.Float64()))-1]
		}
		return strings.Join(words, " ")
	}
	for i := range count {
		path := fmt.Sprintf("catalogue/entry-%d/", i)
		t.Index(search.Entry{Lang: "en", Path: path, Kind: "kind.game", Title: text(3), Summary: text(15), Body: search.Words(text(120))})
	}
	t.Index(search.Entry{Lang: "en", Kind: "kind.game", Title: "Serpentine Castles", Body: "marmalade"})
}

func TestAFirstSearchIsSmallAtTenThousandEntries(t *testing.T) {
	built := sitetest.New(t, "", sitetest.OneTask("many", 10_000, indexMany)).Build()
	var sent atomic.Int64 // with no compression
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		path := strings.TrimPrefix(r.URL.Path, "/")
		if path == "" {
			path = "index.html"
		}
		if strings.Contains(path, "search") {
			sent.Add(int64(len(built.Bytes(path))))
		}
		w.Header().Set("Cache-Control", "no-store")
		http.ServeContent(w, r, path, time.Time{}, bytes.NewReader(built.Bytes(path)))
	}))
	defer server.Close()

	p := newTab(t)
	queries := []string{
		"s", "serpentine", "esrpentine", "serpentine catsles", "marmalade", "narmalade",
		"marmalade c", // a single letter starts words in many of the text's files
	}
	for _, query := range queries {
		sent.Store(0)
		p.visit(server.URL).click("[data-search]")
		p.searchFor(query)
		if query == "s" {
			p.wantText(".search > p", "The first 8 results")
			p.Keyboard.MustType(input.ArrowUp, input.Enter)
			p.wantText(".search > p", "The first 16 results")
		} else {
			p.wantText("[aria-selected=true] strong", "Serpentine Castles")
		}
		if t.Logf("%q: %d bytes", query, sent.Load()); sent.Load() > 150_000 {
			t.Errorf("%q took more than 150 KB", query)
		}
	}
}
