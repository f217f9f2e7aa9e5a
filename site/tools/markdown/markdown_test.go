package markdown_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/markdown"
)

func render(t *testing.T, text string, options markdown.Options) (markdown.Document, *goquery.Document) {
	t.Helper()
	doc, err := markdown.Render("README.md", text, options)
	if err != nil {
		t.Fatal(err)
	}
	page, _ := goquery.NewDocumentFromReader(strings.NewReader(string(doc.HTML)))
	return doc, page
}

func TestGitHubFeatures(t *testing.T) {
	for text, selector := range map[string]string{
		"| a |\n|--:|\n| b |":                   `td[align=right]:contains("b")`,
		"- [x] done":                            `li input[type=checkbox][checked][disabled][aria-label=done]`,
		"a[^1]\n\n[^1]: note":                   `.footnotes li[id="fn:1"] a[href="#fnref:1"]`,
		"> [!WARNING]\n> Hot":                   `.alert-warning .alert-title + p:contains("Hot")`,
		"> [!NOTE] inline\n":                    `blockquote:not(.alert)`,
		"```js\nconst a = 1\n```":               `pre code.language-js .hl-keyword:contains("const")`,
		"```mermaid\na --> b\n```":              `pre code:contains("a --> b")`,
		"~~no~~ www.example.org :tada:":         `p:contains("🎉"):has(del):has(a[href="http://www.example.org"])`,
		"<p align=center><kbd>A</kbd></p>":      `p[align=center] kbd`,
		"<details><summary>a</summary>b":        `details summary`,
		"<video src=a.mp4 controls></video>":    `video[src="a.mp4"][controls]`,
		"![badge](https://example.org/b.svg)":   `p:not(:has(img)) a[href="https://example.org/b.svg"]:contains("badge")`,
		"---\ntitle: x\ntags:\n  - a\n---\nOne": `body > p:only-child:contains("One")`,
	} {
		if doc, page := render(t, text, markdown.Options{}); page.Find(selector).Length() != 1 {
			t.Errorf("%q has no %s:\n%s", text, selector, doc.HTML)
		}
	}
}

func TestMediaAsGitHubShowsIt(t *testing.T) {
	const picture = `<picture><source media="(prefers-color-scheme: dark)" srcset="night.png"><img src="day.png" alt="Map"></picture>`
	for text, selector := range map[string]string{
		"![Trailer](trailer.MP4?v=2)":                                    `video[src="trailer.MP4?v=2"][controls][aria-label=Trailer]`,
		"![](theme.ogg)":                                                 `audio[src="theme.ogg"][controls]`,
		"![Trailer](https://example.org/trailer.mp4)":                    `p:not(:has(video)) a:contains("Trailer")`,
		`<iframe src="https://example.org/embed" title="Play"></iframe>`: `body:not(:has(iframe)) a[href="https://example.org/embed"]:contains("Play")`,
		`<iframe src="javascript:alert(1)" srcdoc="x">a</iframe>`:        `body:not(:has(iframe, a))`,
		"![a](a.png#gh-dark-mode-only) ![b](b.png#gh-light-mode-only)":   `.only-dark[src="a.png"] + .only-light[src="b.png"]`,
		picture:                               `img.only-dark[srcset="night.png"][alt=Map] + img.only-light[src="day.png"]`,
		"See https://example.com/é?q=1.":      `a[href="https://example.com/%C3%A9?q=1"]:contains("é?q=1")`,
		"(www.café.example/a_b), and then on": `a[href$=".example/a_b"]`,
	} {
		if doc, page := render(t, text, markdown.Options{}); page.Find(selector).Length() != 1 {
			t.Errorf("%q has no %s:\n%s", text, selector, doc.HTML)
		}
	}
}

func TestAnchorsAreGitHubs(t *testing.T) {
	doc, _ := render(t, "# Le jeu\n## Règles\n## Правила\n### high_score\n## Règles\n## Règles 1\n## 🎲 [A & B](x.md), `c`!\n## :tada: Intro\n<h2>規則</h2>\n\n#### Deep", markdown.Options{})
	var ids []string
	for _, heading := range doc.Contents {
		ids = append(ids, heading.ID)
	}
	if want := []string{"règles", "правила", "high_score", "règles-1", "règles-1-1", "-a--b-c", "tada-intro", "規則"}; !slices.Equal(ids, want) {
		t.Errorf("anchors %q, want %q", ids, want)
	}
	if doc.Title != "Le jeu" || doc.TitleID != "le-jeu" || strings.Contains(string(doc.HTML), "<h1") {
		t.Errorf("title %q #%s in %s", doc.Title, doc.TitleID, doc.HTML)
	}
}

const active = `script, style, iframe, object, form, base, svg, [onclick], [onerror], [style], [class=card], input:not([type=checkbox])`

func checkInert(t *testing.T, text string, page *goquery.Document) {
	t.Helper()
	if found := page.Find(active); found.Length() > 0 {
		t.Errorf("%q lets a %s through", text, goquery.NodeName(found))
	}
	page.Find("[href], [src]").Each(func(_ int, e *goquery.Selection) {
		address := strings.ToLower(strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(e.AttrOr("href", e.AttrOr("src", ""))))
		if address = strings.TrimLeftFunc(address, func(r rune) bool { return r <= ' ' }); strings.HasPrefix(address, "javascript:") || strings.HasPrefix(address, "data:text") {
			t.Errorf("%q links to %s", text, address)
		}
	})
}

func FuzzRawHTMLIsInert(f *testing.F) {
	for _, text := range []string{
		"<script>a()</script><style>*{}</style><iframe src=x></iframe><form><input name=a></form><base href=//x><svg onload=a()>",
		`<img src=x onerror=a() style="x:y" class=card>`, "[a](javascript:a()) <a href=' JavaScript:a()'>b</a> <a href='java&#9;script:a()'>c</a>",
		"[a](data:text/html,x)", "> [!TIP]\n> a\n\n<pre><code></code></pre>",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if doc, err := markdown.Render("a.md", text, markdown.Options{}); err == nil {
			page, _ := goquery.NewDocumentFromReader(strings.NewReader(string(doc.HTML)))
			checkInert(t, text, page)
		}
	})
}

func TestStrayTagsCannotLeaveTheDocument(t *testing.T) {
	if doc, _ := render(t, "</div></article><div><b>open", markdown.Options{}); doc.HTML != "<div><b>open</b></div>" {
		t.Errorf("got %s", doc.HTML)
	}
}

func TestPositions(t *testing.T) {
	var got []string
	render(t, "[a.md](a.md) é [b](a.md)\n\n```json\n{}\n```\n\n[c][ref]\n\n[ref]: c.md\n", markdown.Options{
		Link: func(link markdown.Link) string {
			got = append(got, fmt.Sprint(link.Path, " ", link.At.Line, ":", link.At.Column))
			return link.Path
		},
		Code: func(language, _ string, at diag.Position) {
			got = append(got, fmt.Sprint(language, " ", at.Line, ":", at.Column))
		},
	})
	if want := []string{"a.md 1:8", "a.md 1:20", "json 4:1", "c.md 9:8"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	for _, text := range []string{
		repeat("a", markdown.MaxSize+1), repeat("> ", 5000) + "a", repeat("- ", 5000) + "a", repeat("<div>", 5000), repeat("[a](", 100_000), repeat("*a_\n", 100_000),
		repeat("|a", 1000) + "\n" + repeat("|-", 1000) + "\n" + repeat("a\n", 20_000), repeat("[^a]\n\n", 5000), "[a]: " + repeat("x", 50_000) + repeat("\n\n[a]", 20_000),
	} {
		_, err := markdown.Render("a.md", text, markdown.Options{})
		if problem, _ := errors.AsType[diag.Problem](err); problem.Code != "limit" {
			t.Errorf("%.20q…: %v", text, err)
		}
	}
	for _, text := range []string{repeat("- [a](b) *c*\n", 3000), "|a|b|\n|-|-|\n" + repeat("|[a](b)|_c_|\n", 3000), "```\n" + repeat("a_b[0] * 2\n", 3000) + "```"} {
		render(t, text, markdown.Options{})
	}
}

func TestBackslashesCannotEmbedAnotherSite(t *testing.T) {
	doc, _ := render(t, `<img src="\\example.org\a.png" alt="a"><img src="/\example.org/b.png" alt="b">`, markdown.Options{})
	if strings.Contains(string(doc.HTML), "<img") {
		t.Errorf("got %s", doc.HTML)
	}
}
