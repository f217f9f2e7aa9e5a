package frontend

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestOnlyWhatIsLoadedIsBlamed(t *testing.T) {
	for text, want := range map[string]string{
		`<link rel=stylesheet href=/style.css>`:                  "root-absolute",
		`<script src="https://cdn.example.com/game"></script>`:   "outside-url",
		`a { background: url(//cdn.example.com/a) }`:             "outside-url",
		`@import "https://example.com/css2?family=A";`:           "outside-url",
		`const font = "https://fonts.googleapis.com/css2?a=b"`:   "outside-url",
		`import x from"https://esm.example.com/x"`:               "outside-url",
		`fetch("https://api.example.com/play")`:                  "outside-url",
		`xhr.open("GET", "/play")`:                               "root-absolute",
		`const all = ["https://example.com/a.png", "/b/c.webp"]`: "outside-url root-absolute",
		`const api = "https://API.example.com/v1"`:               "api.example.com",
		`<a href="https://example.com/terms.pdf">`:               "example.com",

		`fetch(rgs + "/wallet/play"); load(base + "/a.png")`:                       "",
		`text.replace(/a.png/, ""); x=/src/`:                                       "",
		`throw new Error("https://svelte.dev/e/effect_orphan")`:                    "",
		`{"meta": {"app": "https://www.codeandweb.com/texturepacker"}}`:            "",
		`<svg xmlns="http://www.w3.org/2000/svg">`:                                 "",
		"/**\n * Assets.load('https://example.com/a.png')\n */\n// load('/b.png')": "",
		`<!-- <script src="https://example.com/a.js"></script> -->`:                "",
	} {
		problems, got := checkAddresses("a", text)
		for _, problem := range problems {
			got = append(got, problem.Code)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestAQueryIsNotRepeated(t *testing.T) {
	problems, _ := checkAddresses("a", `fetch("https://example.com/a?key=hunter2")`)
	if got := fmt.Sprint(problems); len(problems) != 1 || strings.Contains(got, "hunter2") {
		t.Errorf("got %s", got)
	}
}

func TestStockPixiIsNotBlamed(t *testing.T) {
	for _, name := range []string{"pixi.min.js", "pixi.js"} {
		text, err := os.ReadFile("../../../../node_modules/pixi.js/dist/" + name)
		if err != nil {
			t.Fatalf("%v; run `make setup`", err)
		}
		if problems, hosts := checkAddresses(name, string(text)); problems != nil || hosts != nil {
			t.Errorf("got %v and %v", problems, hosts)
		}
	}
}
