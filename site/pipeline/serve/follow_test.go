package serve

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/catalogue"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/sitetest"
)

var red, blue = color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}

func picture(t *testing.T, colour color.Color) []byte {
	canvas := image.NewRGBA(image.Rect(0, 0, 380, 180))
	draw.Draw(canvas, canvas.Rect, image.NewUniform(colour), image.Point{}, draw.Src)
	var data bytes.Buffer
	sitetest.Must(t, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&data, canvas))
	return data.Bytes()
}

func (p *preview) rename(from, to string) { sitetest.Must(p.t, os.Rename(p.Path(from), p.Path(to))) }

// thumbnail waits, since a build may catch a picture half saved and show the emoji.
func (p *preview) thumbnail() string {
	_, rest, _ := strings.Cut(p.want("/data/catalogue.json", http.StatusOK, `"thumbnail":"`).body, `"thumbnail":"`)
	path, _, _ := strings.Cut(rest, `"`)
	return "/" + strings.TrimPrefix(path, "/")
}

func TestAtomicSavesTemplatesAndTheBasePath(t *testing.T) {
	p := start(t, "")
	for i := range 3 {
		p.Write("site.json.tmp", fmt.Appendf(nil, `{"title": "Title %d"}`, i))
		p.rename("site.json.tmp", "site.json")
		p.want("/", http.StatusOK, fmt.Sprint("Title ", i))
	}
	p.Write("templates/partials/footer.html", []byte("<footer>My own</footer>"))
	wait := p.listen(p.want("/", http.StatusOK, "My own"))
	p.Write("site.json", []byte(`{"baseURL": "https://example.org/été/"}`))
	wait(func(n news) bool { return n.Reload })
	p.want("/%C3%A9t%C3%A9/", http.StatusOK, "My own")
}

func TestFoldersThatComeMoveAndGo(t *testing.T) {
	p := start(t, "")
	p.want("/", http.StatusOK, "")
	p.Write("pages/a/b/c/deep.md", []byte("# One"))
	p.want("/a/b/c/deep/", http.StatusOK, "One")

	p.rename("pages/a", "pages/moved")
	p.Write("pages/a/b/c/other.md", []byte("# Two")) // new folders, under the old names
	p.want("/a/b/c/deep/", http.StatusNotFound, "")
	for _, text := range []string{"Three", "Four"} {
		for _, page := range []string{"moved/b/c/deep", "a/b/c/other"} {
			p.Write("pages/"+page+".md", []byte("# "+text))
			p.want("/"+page+"/", http.StatusOK, text)
		}
	}

	p.Remove(".") // as a checkout of a branch without the portal does
	p.want("/a/b/c/other/", http.StatusNotFound, "")
	for i := range 30 {
		p.Add(game(fmt.Sprint("game-", i)))
	}
	p.want("/games/game-29/", http.StatusOK, "Playing game-29")
}

func TestErrorsKeepTheLastGoodBuild(t *testing.T) {
	p := start(t, game("snake")+"-- site.json --\n{\n  \"title\": 3\n}")
	wait := p.listen(p.want("/games/snake/", http.StatusOK, "Playing"))
	if shown := wait(hasErrors).Errors[0]; shown.Position != (diag.Position{File: "site.json", Line: 2, Column: 12}) || shown.Source != `  "title": 3` {
		t.Errorf("the error is %+v", shown)
	}
	p.Write("site.json", []byte(`{"title": "Mended"}`))
	wait(isClear)
	p.Write("templates/layout.html", []byte("{{"))
	wait(hasErrors)
	p.want("/", http.StatusOK, "Mended")

	broken := start(t, "-- templates/layout.html --\n{{")
	broken.listen(broken.want("/", http.StatusNotFound, "There is no page here"))(hasErrors)
}

func TestAPageHearsOfWhatItMissed(t *testing.T) {
	p := start(t, game("snake")+"-- games/snake/worker.js --\n-- games/snake/ai.js --\n")
	page := p.want("/games/snake/", http.StatusOK, "")
	p.get("/games/snake/ai.js", "Referer", p.origin+"/games/snake/worker.js")
	wait := p.listen(page)
	p.Write("games/snake/ai.js", []byte("think()"))
	wait(hasChanges)

	changed := p.listen(page)(hasChanges).Changed
	if !slices.Contains(changed, "/games/snake/ai.js") || !slices.Contains(changed, "/games/snake/worker.js") || slices.Contains(changed, "/games/snake/index.html") {
		t.Errorf("the changes are %v", changed)
	}
	p.listen(answer{body: "version=1"})(func(n news) bool { return n.Reload }) // from an earlier run
}

func TestSearchCatchesUpWithAnEdit(t *testing.T) {
	const index = "data/search.en.json"
	p := start(t, "-- pages/about.md --\n# About")
	wait := p.listen(p.want("/about/", http.StatusOK, ""))
	p.Write("pages/about.md", []byte("# Unasked"))
	wait(func(n news) bool { return slices.Contains(n.Changed, "/"+index) })

	p.Write("pages/about.md", []byte("# Asked for"))
	p.want("/about/", http.StatusOK, "Asked for")
	got := p.get("/" + index).body
	p.CacheDir = t.TempDir()
	if want := p.Build().Text(index); got != want {
		t.Errorf("the index is %s, want %s", got, want)
	}
}

func TestAFailingPortalIsLeftInPeace(t *testing.T) {
	p := newPortal(t, game("snake"))
	p.Write("games/snake/thumb.png", picture(t, red)) // work that is put off
	var builds atomic.Int64
	p.serve(Options{Built: func(Update) { builds.Add(1) }})
	wait := p.listen(p.get("/"))
	p.Write("site.json", []byte("{"))
	wait(hasErrors)
	before := builds.Load()
	time.Sleep(4 * idleAfter)
	if more := builds.Load() - before; more > 2 {
		t.Errorf("it was built %d more times", more)
	}
}

func TestAThumbnailSwappedUnderTheSameTime(t *testing.T) {
	p := newPortal(t, game("snake"))
	save := func(colour color.Color) {
		p.Write("games/snake/thumb.png", picture(t, colour))
		sitetest.Must(t, os.Chtimes(p.Path("games/snake/thumb.png"), time.Unix(1e9, 0), time.Unix(1e9, 0)))
	}
	save(red)
	p.serve(Options{})
	before := p.want(p.thumbnail(), http.StatusOK, "WEBP")
	wait := p.listen(p.get("/"))
	save(blue)
	wait(hasChanges)
	if after := p.want(p.thumbnail(), http.StatusOK, "WEBP"); after.body == before.body {
		t.Error("the thumbnail is unchanged")
	}
}

func TestACutImageIsReportedThoughNoPageAsksForIt(t *testing.T) {
	p := newPortal(t, game("snake"))
	p.Write("games/snake/thumb.png", picture(t, red)[:2000])
	problems := make(chan []diag.Problem, 100)
	p.serve(Options{Built: func(update Update) { problems <- update.Result.Problems }})
	for timeout := time.After(patience); ; {
		select {
		case got := <-problems:
			if len(got) == 1 && got[0].File == "games/snake/thumb.png" {
				return
			}
		case <-timeout:
			t.Fatal("there was no warning")
		}
	}
}

func TestADamagedCacheIsMended(t *testing.T) {
	p := start(t, "-- pages/about.md --\n# Intact")
	p.want("/about/", http.StatusOK, "Intact")
	packs, _ := filepath.Glob(filepath.Join(p.CacheDir, "*.pack"))
	if len(packs) == 0 {
		t.Fatal("the cache has no pack")
	}
	for _, pack := range packs {
		sitetest.Must(t, os.Truncate(pack, 0))
	}
	if got := p.get("/about/"); !strings.Contains(got.body, "Intact") {
		t.Errorf("the page is %d %q", got.status, got.body)
	}
}

func TestWithoutWatchesItPollsAndSaysWhatToDo(t *testing.T) {
	var notice string
	root := t.TempDir()
	w := newWatcher(root, func(message string) { notice = message })
	w.giveUp(syscall.ENOSPC)
	if !strings.Contains(notice, "sysctl") && !strings.Contains(notice, "ulimit") {
		t.Errorf("the notice is %q", notice)
	}
	for range 2 { // closing the system's watcher gives one signal of its own
		w.watch([]string{root})
		select {
		case <-w.changes:
		case <-time.After(patience):
			t.Fatal("it does not poll")
		}
	}
}

func panicIfAsked(t *task.Task, trigger string) {
	if t.IsFile(trigger) {
		panic("out of cheese")
	}
}

func TestAPanicIsOneTasksError(t *testing.T) {
	fragile := sitetest.OneTask("trigger.txt", "trigger.txt", panicIfAsked)
	p := newPortal(t, game("snake")).serve(Options{}, fragile)
	wait := p.listen(p.want("/", http.StatusOK, ""))
	p.Write("trigger.txt", nil)
	if shown := wait(hasErrors).Errors; len(shown) != 1 || shown[0].File != "trigger.txt" || !strings.Contains(shown[0].Message, "out of cheese, in serve/follow_test.go") {
		t.Errorf("the errors are %v", shown)
	}
	p.want("/games/snake/", http.StatusOK, "Playing")
	p.Remove("trigger.txt")
	wait(isClear)
}

func TestAnEditOfProseAsksForNoOtherTask(t *testing.T) {
	p := newPortal(t, game("snake")+game("tetris")+"-- games/snake/README.md --\n# Rules\n\nEat.\n\n## Scores\n\nNone.")
	portal, err := pipeline.Open(p.Dir, p.CacheDir, []site.Section{catalogue.Section})
	sitetest.Must(t, err)
	defer portal.Cache.Close()
	result, err := portal.Build(pipeline.Options{Preview: true})
	sitetest.Must(t, err)

	for _, scores := range []string{"One a fruit.", "Two a fruit."} {
		p.Write("games/snake/README.md", []byte("# Rules\n\nEat.\n\n## Scores\n\n"+scores))
		result = portal.Revise(result, []string{"games/snake"})
		if result == nil {
			t.Fatalf("'%s' took a whole build", scores)
		}
		whole, err := portal.Build(pipeline.Options{Preview: true, SearchFrom: result})
		sitetest.Must(t, err)
		if !reflect.DeepEqual(result.Files, whole.Files) || len(whole.Ran) > 0 {
			t.Errorf("after '%s', a whole build differs, and runs %v", scores, whole.Ran)
		}
	}
	p.Write("games/snake/README.md", []byte("# Rules\n\nEat.\n\n## Scores\n\n[Lost](lost.md)"))
	if portal.Revise(result, []string{"games/snake"}) != nil {
		t.Error("a new link went unchecked")
	}
}

// stuck holds up a build for as long as a test wishes.
var stuck = make(chan struct{})

func waitWhileStuck(*task.Task, task.None) { <-stuck }

func TestTheHomePageComesBeforeTheOthersAreMade(t *testing.T) {
	slow := sitetest.OneTask("slow", task.None{}, waitWhileStuck)
	p := newPortal(t, game("snake"))
	p.Write("games/snake/thumb.png", picture(t, red))
	p.serve(Options{}, slow)
	home := p.get("/")
	thumbnail := regexp.MustCompile(`_site/[^" ]*\.webp`).FindString(home.body)
	if got := p.get("/" + thumbnail); !strings.Contains(got.body, "WEBP") {
		t.Errorf("the thumbnail '%s' is %d", thumbnail, got.status)
	}
	go func() { stuck <- struct{}{} }()
	if got := p.get("/games/"); got.status != http.StatusOK {
		t.Errorf("a page that was asked for meanwhile is %d", got.status)
	}
	if changed := p.listen(home)(isClear).Changed; slices.Contains(changed, "/index.html") || slices.Contains(changed, "/games/index.html") {
		t.Errorf("the open page is told of %v", changed)
	}
}
