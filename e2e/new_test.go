package e2e

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
)

func TestANewPortalIsPlayable(t *testing.T) {
	work := t.TempDir()
	for _, step := range []struct {
		args string
		exit int
		says string
	}{
		{"new portal arcade", 0, "arcade/.gitignore"},
		{"new portal arcade", 1, "arcade/.gitignore already exists"},
		{"new game typed --typescript --portal arcade", 0, "src/main.ts"},
		{"new tool words --portal arcade", 0, "tools/words.html"},
		{"new tool typed-words --typescript --portal arcade", 0, "src/main.ts"},
		{"new game words --portal arcade", 1, "already exists"},
		{"new game ../up --portal arcade", 2, "cannot be an id"},
		{"new game lost --portal nowhere", 2, "no portal folder"},
		{"check arcade --strict --cache cache", 0, "2 games, 2 tools: no problems"},
		{"completion bash", 0, "complete"},
	} {
		cmd := exec.Command(binary, strings.Fields(step.args)...)
		cmd.Dir = work
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != step.exit || !strings.Contains(string(out), step.says) {
			t.Fatalf("site %s: %v\n%s", step.args, cmd.ProcessState, out)
		}
	}

	base := serve(t, filepath.Join(work, "arcade"))
	p := newTab(t)
	// A round lasts as many ticks as the test gives it.
	p.MustEvalOnNewDocument(`window.heard = [];
		addEventListener("message", (event) => heard.push(event.data));
		window.setInterval = (tick) => { window.tick = tick }`)
	for _, id := range []string{"first-game", "typed"} {
		p.visit(base + "games/" + id + "/").click("#start")
		p.click(".star")
		p.Keyboard.MustType(input.Key(p.MustElement(".star").MustText()[0]))
		p.checkQuality("starter-" + id)
		p.MustEval(`() => postMessage({type: "pause"})`)
		p.want(`heard.length === 2 && (tick(), document.getElementById("time").textContent)`, 20)
		p.MustEval(`() => postMessage({type: "resume"})`)
		p.want(`(tick(), JSON.stringify(heard.filter((message) => message.game)))`,
			`[{"type":"ready","game":"`+id+`"},{"type":"score","score":2,"game":"`+id+`"}]`)
		p.want(`localStorage["`+id+`:best"]`, 2)
	}
	for name, path := range map[string]string{"words": "words.html", "typed-words": "typed-words/"} {
		p.visit(base + "tools/" + path).MustElement("textarea").MustInput("One, two. Three!")
		p.wantText("dd", "3", "2", "16")
		p.checkQuality("starter-" + name)
	}
}
