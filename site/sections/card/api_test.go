package card_test

import (
	"encoding/json"
	"image/png"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/playsite/playsite/site/sections/card"
	"github.com/playsite/playsite/site/tools/sitetest"
)

type client struct {
	http.Handler
	t testing.TB
}

func newClient(t testing.TB, p *sitetest.Portal) client {
	return client{card.Section.API(openPortal(t, p).Tree), t}
}

// send takes a call such as "GET /cards", and headers as names and values in turn.
func (c client) send(call, body string, headers ...string) *httptest.ResponseRecorder {
	method, target, _ := strings.Cut(call, " ")
	r, w := httptest.NewRequest(method, target, strings.NewReader(body)), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	c.ServeHTTP(w, r)
	return w
}

func (c client) want(status int, call, body string, headers ...string) *httptest.ResponseRecorder {
	c.t.Helper()
	w := c.send(call, body, headers...)
	if w.Code != status {
		c.t.Errorf("%s: %d %.200s, want %d", call, w.Code, w.Body, status)
	}
	return w
}

func TestSavingNeverLosesAnotherChange(t *testing.T) {
	p := newPortal(t, "-- cards/s/a.json --\n{}")
	c := newClient(t, p)
	const put = "PUT /file?path=cards/s/a.json"
	opened := c.want(200, "GET /file?path=cards/s/a.json", "").Header().Get("ETag")
	c.want(428, put, `{"dpi": 10}`)
	c.want(412, put, `{"dpi": 10}`, "If-None-Match", "*")
	c.want(412, "PUT /file?path=cards/s/A.json", `{}`, "If-None-Match", "*")
	c.want(422, put, `{"dpi": `, "If-Match", opened)
	c.want(413, put, `{}`+strings.Repeat(" ", 1<<20), "If-Match", opened)

	var winners atomic.Int32
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			if c.send(put, `{"dpi": 72}`, "If-Match", opened).Code == http.StatusOK {
				winners.Add(1)
			}
		})
	}
	all.Wait()
	left, _ := os.ReadDir(p.Path("cards/s"))
	if saved, _ := os.ReadFile(p.Path("cards/s/a.json")); winners.Load() != 1 || string(saved) != `{"dpi": 72}` || len(left) != 1 {
		t.Errorf("%d saves of one version went through, leaving %s and %v", winners.Load(), saved, left)
	}
	c.want(201, "PUT /file?path=cards/new/b.json", `{}`, "If-None-Match", "*")
	list := c.want(200, "GET /cards", "").Body.String()
	if !strings.Contains(list, `{"path":"cards/new/b.json","set":"cards/new","id":"b"}`) {
		t.Errorf("the cards are %s", list)
	}
}

func TestTheAPIStaysUnderCards(t *testing.T) {
	p, outside := newPortal(t, "-- site.json --\n{}\n-- pages/a.md --\n-- cards/s/a.json --\n{}"), t.TempDir()
	sitetest.Must(t, os.Symlink(outside, p.Path("cards/out")))
	sitetest.Must(t, os.Symlink(outside, p.Path("cards/s/art")))
	sitetest.Must(t, os.Symlink(p.Path("pages"), p.Path("cards/pages")))
	c := newClient(t, p)
	for _, name := range []string{
		"site.json", "cards/../site.json", outside + "/a.json", `cards\..\a.json`,
		"cards/s/a.html", "cards/.git/a.json", "cards/out/a.json", "cards/pages/a.json", "",
	} {
		if w := c.send("PUT /file?path="+url.QueryEscape(name), "{}", "If-None-Match", "*"); w.Code < 400 {
			t.Errorf("%s was written", name)
		}
	}
	c.want(400, "GET /file?path=site.json", "")
	c.want(403, "GET /file?path=cards/out/a.json", "")
	c.want(403, "POST /asset?path=cards/s/a.json&name=a.png", string(stripes(red)))
	inPages, _ := os.ReadDir(p.Path("pages"))
	if left, _ := os.ReadDir(outside); len(left) > 0 || len(inPages) > 1 {
		t.Errorf("files were written outside cards/: %v %v", left, inPages)
	}

	secret := filepath.Join(outside, "secret.png")
	sitetest.Must(t, os.WriteFile(secret, stripes(lime), 0o644))
	unsaved := `{"components": {"a": {"type": "image", "src": "` + secret + `"}}}`
	img, err := png.Decode(c.want(200, "POST /render?path=cards/s/a.json&scale=0.1", unsaved).Body)
	sitetest.Must(t, err)
	if r, _, _, _ := img.At(37, 10).RGBA(); img.Bounds().Dx() != 75 || r == 0 {
		t.Error("a file outside the portal was drawn")
	}
}

func TestArtAndTemplates(t *testing.T) {
	p := newPortal(t, `
-- cards/s/set.json --
{"title": "S", "parent": "base", "components": {"dot": {"type": "shape", "width": 5, "fill": "blue"}}}
-- cards/s/templates/base.json --
{"width": 50, "height": 50, "components": {"art": {"type": "image"}}}
`)
	c := newClient(t, p)
	upload := func(name string, data []byte) string {
		var stored struct{ Src string }
		answer := c.want(201, "POST /asset?path=cards/s/a.json&name="+url.QueryEscape(name), string(data))
		sitetest.Must(t, json.Unmarshal(answer.Body.Bytes(), &stored))
		return stored.Src
	}
	got := []string{upload("../My Art.JPG", stripes(red)), upload("my art.png", stripes(lime)), upload("my-art", stripes(red))}
	if strings.Join(got, " ") != "./art/my-art.png ./art/my-art-2.png ./art/my-art.png" {
		t.Errorf("the uploads are %v", got)
	}
	c.want(415, "POST /asset?path=cards/s/a.json&name=a.png", "<svg/>")

	const unsaved = `{"components": {"art": {"src": "./art/my-art-2.png"}}}`
	c.want(201, "POST /template?path=cards/s/a.json&name=Green+One", unsaved)
	c.want(409, "POST /template?path=cards/s/a.json&name=green-one", unsaved)
	p.Remove("cards/s/art")
	p.Write("cards/other/b.json", []byte(`{"parent": "green-one"}`))
	drawCard(t, p, "other/b").wantProblems().want("2,25 #0000ff", "25,25 #00ff00")
}

func BenchmarkPreview(b *testing.B) {
	p := newPortal(b, "")
	sitetest.Must(b, os.CopyFS(p.Path("cards"), os.DirFS("../../../content/cards")))
	c := newClient(b, p)
	for b.Loop() {
		c.want(200, "POST /preview?path=cards/lantern-tide/parley.json", "")
	}
}
