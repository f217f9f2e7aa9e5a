package catalogue_test

import (
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func withoutPage(archive string) string {
	return strings.Replace(archive, "index.html", "notes.txt", 1)
}

func wantAddresses(t *testing.T, s *sitetest.Site, want ...string) {
	t.Helper()
	var data struct{ Games []struct{ Path string } }
	s.JSON("data/catalogue.json", &data)
	if len(data.Games) != len(want) {
		t.Fatalf("the catalogue has %v, want %q", data.Games, want)
	}
	for i, listed := range data.Games {
		if listed.Path != want[i] {
			t.Errorf("a game is at %q, want %q", listed.Path, want[i])
		}
	}
}

func TestPublishingASubFolder(t *testing.T) {
	for _, ignored := range []string{"", "dist", "dist/*", "/dist/"} {
		s := portal(t, game("a", `"publish": "./dist/"`, `"exclude": ["dist/*.map"]`)+"-- games/a/.gitignore --\n"+ignored+`
-- games/a/README.md --
![](shot.png) ![](dist/hero.png) [play](dist/index.html)
-- games/a/shot.png --
-- games/a/src/main.ts --
not compiled
-- games/a/dist/index.html --
<script src="main.js"></script><script src="../../lib/kit.js"></script>
-- games/a/dist/main.js --
built()
-- games/a/dist/main.js.map --
-- games/a/dist/game.json --
"the game's own"
-- games/a/dist/hero.png --
-- games/a/dist/level7.dat --
-- games/a/dist/.env --
-- lib/kit.js --
`).Build().WantProblems()
		wantPaths(t, s, "games/a/", "game.json", "hero.png", "index.html", "level7.dat", "main.js")
		wantCode(t, s, "games/a/game.json", "the game's own")
		wantCode(t, s, "games/a/main.js", "built()")
		s.WantAttr("catalogue/a/rules/", ".prose img", "src", "../files/shot.png", "../../../games/a/hero.png")
		wantPaths(t, s, "catalogue/a/files/", "shot.png")
		wantAddresses(t, s, "games/a/index.html")
	}
}

func TestTypeScriptInAPublishedFolder(t *testing.T) {
	s := portal(t, game("a", `"publish": "src"`)+`
-- games/a/src/index.html --
<script type="module" src="main.ts"></script>
-- games/a/src/main.ts --
import "../../../lib/kit.ts"; new URL("./art.png", import.meta.url);
-- games/a/src/art.png --
-- lib/kit.ts --
`).Build().WantProblems()
	wantPaths(t, s, "games/a/", "art.png", "dist/main.js", "index.html")
	wantCode(t, s, "games/a/index.html", `src="dist/main.js"`)
	wantCode(t, s, "games/a/dist/main.js", `"../../../lib/dist/kit.js"`, `"../art.png"`)
}

func TestAnotherPageOrNone(t *testing.T) {
	s := portal(t, game("a", `"page": "My Game.html"`, `"crossOriginIsolated": true`)+withoutPage(game("b", `"page": false`))+
		game("c", `"publish": "web"`, `"page": "web/c.html"`)+"-- games/a/My Game.html --\n-- games/c/web/c.html --\n").Build().WantProblems()
	wantAddresses(t, s, "games/a/My Game.html", "", "games/c/c.html")
	wantPaths(t, s, "games/a/", "My Game.html", "game.json", "index.html")
	wantCode(t, s, "_headers", "/games/a/*")
}

func TestAMissingPageOrFolder(t *testing.T) {
	for want, archive := range map[string]string{
		`No index.html found in games/a/; to play a.html, write "page": "a.html"`: withoutPage(game("a")) + "-- games/a/a.html --\n-- games/a/a.b.html --\n",
		`to play out/web/index.html, write "publish": "out/web"`:                  withoutPage(game("a")) + "-- games/a/out/web/index.html --\n",
		`if it is not played in the browser, add "page": false`:                   withoutPage(game("a")),
		`page 'a.htm' is not an HTML file in games/a/`:                            game("a", `"page": "a.htm"`),
		`page '../b/index.html' is not an HTML file`:                              game("a", `"page": "../b/index.html"`) + game("b"),
		`There is no folder games/a/dist/ to publish`:                             game("a", `"publish": "dist"`),
		`'publish' must be a folder inside the entry's own, not '..'`:             game("a", `"publish": ".."`),
	} {
		portal(t, archive).Build().WantProblems(want)
	}
}

func TestPublishCannotNameACredentialsFolder(t *testing.T) {
	s := portal(t, game("a", `"publish": ".git"`, `"page": false`)+"-- games/a/.git/config --\n").Build()
	wantPaths(t, s, "games/a/")
}

func TestAddressesFromTheRoot(t *testing.T) {
	s := portal(t, game("a")+`
-- games/a/index.html --
<script type="module" src="/src/main.ts"></script>
<script src="/gone.js"></script>
<script src="/own.js?v=2"></script>
<script src="node_modules/x/x.js"></script>
-- games/a/src/main.ts --
-- games/a/own.js --
-- games/a/node_modules/x/x.js --
`).Build().WantProblems(
		"index.html:2:14: warning: '/gone.js' starts at the host's root, and there is no such file in games/a/ or in static/",
		"index.html:3:14: warning: '/own.js?v=2' starts at the host's root. The page is mended",
		"index.html:4:14: warning: Link to 'games/a/node_modules/x/x.js', which is held back: it is for development only")
	s.WantAttr("games/a/", "script", "src", "dist/main.js", "/gone.js", "own.js?v=2", "node_modules/x/x.js")
}
