package card_test

import (
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/card"
	"github.com/playsite/playsite/site/sections/card/webengine"
	"github.com/playsite/playsite/site/tools/sitetest"
)

// A second call starts just as the first has chosen its name, and is given time to take it.
func TestChoosingANameAndWritingAreOneStep(t *testing.T) {
	p := newPortal(t, "-- cards/s/a.json --\n{}")
	portal := openPortal(t, p)
	const add = "POST /card?set=cards/s&title=Fox"
	var c client
	var looks atomic.Int32
	var second sync.WaitGroup
	look := func() *source.Tree {
		if looks.Add(1) == 2 {
			done := make(chan struct{})
			second.Go(func() {
				c.want(http.StatusCreated, add, "")
				close(done)
			})
			select {
			case <-done:
			case <-time.After(300 * time.Millisecond):
			}
		}
		return portal.Tree()
	}
	c = client{card.Section.API(look), t}
	c.want(http.StatusCreated, add, "")
	second.Wait()
	if left, _ := os.ReadDir(p.Path("cards/s")); len(left) != 3 {
		t.Errorf("the set has %v", left)
	}
}

func TestANewCardNeverBreaksTheBuild(t *testing.T) {
	p := newPortal(t, "-- cards/s/cards.csv --\ntitle\nOwl\n-- cards/s/Été.json --\n{}\n-- cards/s/fox/card.json --\n{}")
	p.Write("cards/templates/plain.json", []byte(`{"width": 10, "height": 10}`))
	c := newClient(t, p)
	for _, title := range []string{"owl", "ete", "Fox", "set", "card", "%3F", "templates", strings.Repeat("a", 70), strings.Repeat("a", 71)} {
		c.want(201, "POST /card?set=cards/s&parent=plain&title="+title, "")
	}
	c.want(404, "POST /card?set=pages&title=a", "")
	c.want(422, "POST /card?set=cards/s&parent=nothing&title=a", "")
	c.want(404, "DELETE /set?set=cards/s", "")
	p.Build().WantProblems()
}

func TestATemplateKeepsAllOfTheLookAndNoneOfTheWords(t *testing.T) {
	p := newPortal(t, `
-- cards/s/a.json --
{"width": 50, "height": 50, "fields": {"title": "Fox"},
 "expose": {"title": {}, "rare": {"kind": "flag"}, "side": {"options": ["red", "blue"], "default": "red"}},
 "components": {
	"ground": {"type": "image", "src": "./art/${side}.png"},
	"foil": {"type": "image", "src": "foil.png", "visible": "${rare}", "width": 10}}}
`)
	p.Write("cards/s/art/red.png", stripes(red))
	p.Write("cards/s/art/blue.png", stripes(blue))
	p.Write("cards/s/foil.png", stripes(lime))
	newClient(t, p).want(201, "POST /template?path=cards/s/a.json&name=look", "")
	p.Remove("cards/s")
	p.Write("cards/other/b.json", []byte(`{"parent": "look", "fields": {"rare": true, "side": "blue"}}`))
	if drawn := drawCard(t, p, "other/b").wantProblems().want("2,25 #00ff00", "25,25 #0000ff"); drawn.Title == "Fox" {
		t.Error("the template has the card's title")
	}
}

func TestEditsKeepOrderAndSpelling(t *testing.T) {
	c := newClient(t, newPortal(t, ""))
	asked, _ := json.Marshal(map[string]any{
		"text":  `{"Components": {"2": {"z": 1}, "1": {"Z": 2}}, "fields": {"a": "x"}}`,
		"edits": json.RawMessage(`[{"keys": ["components", "1", "z"], "value": null}, {"keys": ["FIELDS", "a"]}]`),
	})
	got := strings.Join(strings.Fields(c.want(200, "POST /edit?path=cards/s/a.json", string(asked)).Body.String()), "")
	if got != `{"Components":{"2":{"z":1},"1":{"Z":null}}}` {
		t.Errorf("the card is %s", got)
	}
}

func TestTheReferencesFilesWorkAsTheyArePasted(t *testing.T) {
	const page = "cards/_reference/index.html"
	reference := newPortal(t, "-- cards/s/a.json --\n{}").Build().Page(page)
	p := newPortal(t, "")
	reference.Find(".example pre").Each(func(i int, example *goquery.Selection) {
		name := example.Closest("section").Find("[data-file]").Text()
		if name == "" {
			name = "cards/examples/" + strings.Repeat("a", i) + ".json"
		}
		p.Write(name, []byte(example.Text()))
	})
	p.Build().WantProblems()
	drawCard(t, p, "my-set/oasis").want("5,500 #008080")

	for _, pasted := range []string{`{"type": "shape"}`, `{"my-box": {"type": "shape"}}`} {
		p.Write("cards/s/a.json", []byte(pasted))
		drawCard(t, p, "s/a").wantProblems("a component goes inside 'components'")
	}
}

func TestAProgramSaysWhetherItHasTheEngine(t *testing.T) {
	built := sitetest.New(t, "-- site.json --\n"+`{"cardEditor": ["board/*"]}`, card.Section).Build()
	_, _, hasEngine := webengine.Files()
	if hasEngine {
		built.WantProblems()
	} else {
		built.WantProblems("'make build'")
	}
	if built.Has("cards/_editor/index.html") != hasEngine {
		t.Errorf("with the engine %v, the site has %v", hasEngine, built.Paths("cards/"))
	}
}
