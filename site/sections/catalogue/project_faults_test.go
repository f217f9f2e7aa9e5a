package catalogue_test

import (
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/catalogue"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func FuzzNoProjectPublishesACredential(f *testing.F) {
	f.Add(`<link rel=stylesheet href="/src/a.css"><style>a { background: url(src/art/a.svg) }</style></head>
		<script type=module>import "./src/main.ts"</script><img srcset="%BASE_URL%src/art/a.svg 2x">`,
		"console.log(import.meta.glob(['./**/*', '!./*.css'], {query: '?raw', eager: true}))",
		`{"extends": ["./base"], "compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["src/*"]}}, /* a */}`)
	f.Add(`<script type="module" src="/src/main.ts"></script>`,
		"import '@/a.css'; import(`./art/${name}.svg?raw`); console.log(new URL(`./${name}.env`, import.meta.url))",
		`{"references": [{"path": "base.json"}], "files": []}`)
	f.Fuzz(func(t *testing.T, page, code, tsconfig string) {
		p := sitetest.New(t, project()+`
-- games/a/base.json --
{"include": ["src"], "compilerOptions": {"paths": {"@/*": ["${configDir}/src/*"]}}}
-- games/a/src/a.css --
-- games/a/src/art/a.svg --
-- games/a/src/keys.env --
UNPUBLISHED
`, catalogue.Section)
		p.Write("games/a/index.html", []byte(page))
		p.Write("games/a/src/main.ts", []byte(code))
		p.Write("games/a/tsconfig.json", []byte(tsconfig))
		if all := allOf(p.Build()); strings.Contains(all, "UNPUBLISHED") {
			t.Errorf("the key is in:\n%s", all)
		}
	})
}

func TestSettingsThatCannotBeReadAreNamed(t *testing.T) {
	for _, c := range []struct{ file, text, problem string }{
		{"package.json", `{"name": "a",}`, "games/a/package.json:1:13: error: Invalid JSON: remove this trailing comma"},
		{"tsconfig.json", strings.Repeat("[", 300_000), "games/a/tsconfig.json:1:1: error: This file is larger than the limit of 256 KB"},
	} {
		p := sitetest.New(t, project(), catalogue.Section)
		p.Write("games/a/"+c.file, []byte(c.text))
		p.Build().WantProblems(c.problem)
	}
}

func TestAPatternWithEndlessChoicesIsRefused(t *testing.T) {
	code := `console.log(import.meta.glob("./` + strings.Repeat("{*,*}", 40) + `.png"))`
	sitetest.New(t, project()+code, catalogue.Section).Build().WantProblems("more choices in braces than the limit of 8")
}
