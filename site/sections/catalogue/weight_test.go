package catalogue_test

import (
	"fmt"
	"image/color"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

// withFacts has an entry's page show some of what the build knows of it.
func withFacts(fields string) string {
	return "-- templates/catalogue/entry.html --\n{{define \"main\"}}<p id=facts>{{with .Data.Entry}}" + fields + "{{end}}</p>{{end}}\n"
}

func TestSizeCountsWhatPlayingLoads(t *testing.T) {
	const page = `<script src=main.js></script><a href="source.zip">Source</a>`
	const script = `load("levels.zip", "hero.png", "level" + n + ".dat")`
	p := portal(t, game("a", `"video": "trailer.webm"`, `"downloads": [{"file": "manual.pdf"}]`)+withFacts("{{.Size}}")+`
-- games/a/README.md --
![](hero.png) ![](docs/map.png)
`)
	p.Write("games/a/index.html", []byte(page))
	p.Write("games/a/main.js", []byte(script))
	picture := sitetest.PNG(380, 180, color.White)
	for name := range strings.FieldsSeq("hero.png levels.zip level1.dat " +
		"docs/map.png screenshots/1.png thumb.png source.zip windows.exe trailer.webm manual.pdf main.js.map") {
		p.Write("games/a/"+name, picture)
	}
	p.Build().WantProblems().WantText("catalogue/a/", "#facts", fmt.Sprint(len(page)+len(script)+3*len(picture)))
}

func TestWhatCodeDoesWithStorage(t *testing.T) {
	for code, want := range map[string]string{
		`localStorage.setItem("best", document.getElementById("player"))`: "false false",
		`window.localStorage?.clear()`:                                    "true false",
		`JSON.parse(localStorage.getItem('player'))`:                      "false true",
		`const KEY = "player"; localStorage[KEY]`:                         "false true",
		`import "../../lib/kit.js"`:                                       "false true",
	} {
		portal(t, game("a")+withFacts("{{.ClearsStorage}} {{.ReadsName}}")+"-- games/a/main.js --\n"+code+`
-- lib/kit.js --
import "./name.js";
-- lib/name.js --
export const name = localStorage.player;
`).Build().WantProblems().WantText("catalogue/a/", "#facts", want)
	}
}
