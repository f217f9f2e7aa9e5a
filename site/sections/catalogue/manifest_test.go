package catalogue_test

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/catalogue"
	"github.com/playsite/playsite/site/sections/pages"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func portal(t *testing.T, archive string) *sitetest.Portal {
	return sitetest.New(t, archive, catalogue.Section, pages.Section)
}

// game is a valid game's manifest and page. Each further field goes on a line of its own, from line 2.
func game(id string, fields ...string) string {
	return fmt.Sprintf("-- games/%s/game.json --\n%s\n-- games/%[1]s/index.html --\n<p>game\n", id,
		manifest(id, `, "players": {"min": 1, "max": 2}, "type": "turn-based"`, fields))
}

func folderTool(id string, fields ...string) string {
	return fmt.Sprintf("-- tools/%s/tool.json --\n%s\n-- tools/%[1]s/index.html --\n<p>tool\n", id, manifest(id, "", fields))
}

func fileTool(id string, fields ...string) string {
	return fmt.Sprintf("-- tools/%s.json --\n%s\n-- tools/%[1]s.html --\n<p>tool\n", id, manifest(id, "", fields))
}

func manifest(id, own string, fields []string) string {
	first := fmt.Sprintf(`{"id": %q, "name": %[1]q, "description": "About %[1]s", "tags": ["fun"]%s`, id, own)
	return strings.Join(append([]string{first}, fields...), ",\n") + "}"
}

type data struct {
	Version      string
	Tools, Games []map[string]any
}

func catalogueOf(s *sitetest.Site) (d data) {
	s.JSON("data/catalogue.json", &d)
	return d
}

func TestEveryFieldReachesTheCatalogue(t *testing.T) {
	s := portal(t, game("noughts",
		`"$schema": "../game.schema.json"`, `"author": "The studio"`, `"icon": "👨‍👩‍👧"`, `"version": "1.2.0"`,
		`"controls": "mouse"`, `"orientation": "any"`, `"minWidth": 320`, `"minHeight": 320.0`, `"defaultConfig": {"boardSize": 3}`,
		`"bots": {"default": "Easy", "available": [{"name": "Easy", "file": "bots/easy.js", "difficulty": "easy", "description": "Guesses"}]}`)+
		fileTool("abacus", `"icon": "🧮"`, `"controls": ["keyboard", "touch"]`)+
		folderTool("dust", `"language": "typescript"`, `"entry": "src/main.ts"`)+`
-- games/noughts/bots/easy.js --
-- tools/dust/src/main.ts --
`).Build().WantProblems()

	common := func(id, path string, rest map[string]any) map[string]any {
		rest["id"], rest["name"], rest["description"], rest["tags"], rest["path"] = id, id, "About "+id, []any{"fun"}, path
		return rest
	}
	want := data{Version: "1.0",
		Tools: []map[string]any{
			common("abacus", "tools/abacus.html", map[string]any{"icon": "🧮", "controls": []any{"keyboard", "touch"}}),
			common("dust", "tools/dust/index.html", map[string]any{"language": "typescript", "entry": "src/main.ts"}),
		},
		Games: []map[string]any{common("noughts", "games/noughts/index.html", map[string]any{
			"players": map[string]any{"min": 1.0, "max": 2.0}, "type": "turn-based", "author": "The studio", "icon": "👨‍👩‍👧", "version": "1.2.0",
			"controls": "mouse", "orientation": "any", "minWidth": 320.0, "minHeight": 320.0, "defaultConfig": map[string]any{"boardSize": 3.0},
			"bots": map[string]any{"default": "Easy", "available": []any{map[string]any{"name": "Easy", "file": "bots/easy.js", "difficulty": "easy", "description": "Guesses"}}},
		})},
	}
	if got := catalogueOf(s); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestManifestProblems(t *testing.T) {
	typescript := `"language": "typescript"`
	bots := func(chosen, file string) string {
		return fmt.Sprintf(`"bots": {"default": %q, "available": [{"name": "Minimax", "file": %q}]}`, chosen, file)
	}
	swap := func(archive, from, to string) string { return strings.Replace(archive, from, to, 1) }
	for name, c := range map[string]struct {
		archive string
		want    []string
	}{
		"missing field": {swap(fileTool("calculator"), `"name": "calculator", `, ""),
			[]string{"tools/calculator.json:1:1: error: Missing required field 'name'"}},
		"every missing field": {"-- games/a/game.json --\n{}\n-- games/a/index.html --\n",
			[]string{"'description'", "'id'", "'name'", "'players'", "'tags'", "'type'"}},
		"missing inner field": {swap(game("a"), `, "max": 2`, ""), []string{"error: Missing required field 'players.max'"}},
		"players":             {swap(game("a"), `"min": 1`, `"min": 3`), []string{"games/a/game.json:1:88: error: players.min (3) > players.max (2)"}},
		"no players":          {swap(game("a"), `"min": 1`, `"min": 0`), []string{"error: 'players.min' must be at least 1, not 0"}},
		"players as text":     {swap(game("a"), `"min": 1`, `"min": "1"`), []string{"error: 'players.min' must be a whole number, not '1'"}},
		"type":                {swap(game("a"), "turn-based", "turnbased"), []string{"error: 'type' must be one of turn-based, real-time, not 'turnbased'; did you mean 'turn-based'?"}},
		"tag":                 {swap(game("a"), `"fun"`, `"fun", "Big Fun"`), []string{"error: 'tags[1]' must use only lower-case letters, digits and hyphens, not 'Big Fun'"}},
		"no tags":             {swap(game("a"), `"fun"`, ""), nil},
		"long name":           {swap(game("a"), `"name": "a"`, `"name": "`+strings.Repeat("é", 51)+`"`), []string{"error: 'name' has 51 characters; the most is 50"}},
		"empty description":   {swap(game("a"), "About a", ""), []string{"error: 'description' must not be empty"}},
		"not an object":       {"-- tools/a.json --\n[]\n-- tools/a.html --\n", []string{"error: The document must be an object, not a list"}},
		"game without page":   {swap(game("snake"), "index.html", "other.html"), []string{"games/snake/game.json:1:1: error: No index.html found in games/snake/"}},
		"tool without page":   {swap(fileTool("a"), "a.html", "a.txt"), []string{"tools/a.json:1:1: error: No a.html found in tools/"}},
		"id and folder":       {swap(game("a"), `"id": "a"`, `"id": "b"`), []string{"1:8: error: id 'b' must be the same as the folder's name, 'a'"}},
		"id and file":         {swap(fileTool("a"), `"id": "a"`, `"id": "b"`), []string{"error: id 'b' must be the same as the file's name, 'a'"}},
		"id in capitals":      {game("Snake"), []string{"error: 'id' must use only lower-case letters"}},
		"one id twice":        {game("snake") + fileTool("snake"), []string{"tools/snake.json:1:8: error: Duplicate id 'snake': games/snake/game.json has it too"}},
		"one tool twice":      {folderTool("a") + fileTool("a"), []string{"tools/a.json:1:8: error: Duplicate id 'a': tools/a/tool.json has it too"}},
		"no manifest": {"-- tools/timer.html --\n-- games/wip/index.html --\n",
			[]string{"games/wip/index.html:1:1: warning: No manifest found, skipping", "tools/timer.html:1:1: warning: No manifest found, skipping"}},
		"not entries":             {"-- tools/package.json --\n-- tools/tsconfig.build.json --\n-- tools/__mocks__/a.js --\n-- games/node_modules/a/index.html --\n-- games/.DS_Store --\n", nil},
		"missing entry":           {folderTool("a", typescript, `"entry": "src/main.ts"`), []string{"tools/a/tool.json:3:10: error: entry 'src/main.ts' not found"}},
		"missing default entry":   {folderTool("a", typescript), []string{"error: entry 'src/main.ts' not found"}},
		"entry found by the page": {folderTool("a", typescript) + "-- tools/a/index.html --\n<script type=module src=app.ts></script>\n-- tools/a/app.ts --\n", nil},
		"missing bot": {game("a", bots("Minimax", "bots/minimax.ts")) + "-- games/a/bots/minmax.ts --\n",
			[]string{"error: bot file 'bots/minimax.ts' not found; did you mean 'bots/minmax.ts'?"}},
		"unknown default bot":    {game("a", bots("Minmax", "b.js")) + "-- games/a/b.js --\n", []string{"error: bots.default 'Minmax' is not an available bot; did you mean 'Minimax'?"}},
		"missing engine":         {game("a", `"engine": "core.js"`), []string{"error: engine 'core.js' not found"}},
		"engine outside":         {game("a", `"engine": "../../../x.ts"`), []string{"error: engine '../../../x.ts' must be a published file in games/a/ or lib/"}},
		"no default engine":      {game("a") + game("b", typescript), nil},
		"engine fallback":        {game("a", typescript) + "-- games/a/engine.js --\n", []string{"2:13: warning: language is 'typescript' but engine.ts not found, falling back to engine.js"}},
		"unknown language":       {game("a", `"language": "rust"`), []string{"error: 'language' must be one of javascript, typescript"}},
		"all problems in a file": {swap(game("a", `"engine": "x.js"`), "turn-based", "slow"), []string{"error: 'type'", "error: engine 'x.js' not found"}},
	} {
		t.Run(name, func(t *testing.T) { portal(t, c.archive).Build().WantProblems(c.want...) })
	}
}

func TestDescriptiveSlipsAreWarningsAndAreDropped(t *testing.T) {
	s := portal(t, game("a", `"auther": "Us"`, `"icon": "ab"`, `"version": 2`, `"orientation": "landscap"`, `"minWidth": "wide"`, `"controls": ["mouse", "mind"]`,
		`"bots": {"available": [{"name": "B", "file": "b.js", "difficulty": "insane", "level": 3}]}`)+"-- games/a/b.js --\n").Build()
	s.WantProblems(
		"2:1: warning: Unknown field 'auther' is ignored; did you mean 'author'?",
		"3:9: warning: 'icon' must be one emoji, not 'ab'",
		"4:12: warning: 'version' must be text, not 2",
		"5:16: warning: 'orientation' must be one of any, portrait, landscape, not 'landscap'; did you mean 'landscape'?",
		"6:13: warning: 'minWidth' must be a whole number, not 'wide'",
		"7:23: warning: 'controls[1]' must be one of",
		"warning: 'bots.available[0].difficulty' must be one of easy, medium, hard, expert",
		"warning: Unknown field 'bots.available[0].level'")
	listed := catalogueOf(s).Games[0]
	for _, field := range []string{"auther", "icon", "version", "orientation", "minWidth"} {
		if value, ok := listed[field]; ok {
			t.Errorf("%s is listed as %v", field, value)
		}
	}
	if got := fmt.Sprint(listed["bots"]); got != "map[available:[map[file:b.js name:B]]]" {
		t.Errorf("bots are %s", got)
	}
}

func TestRealManifests(t *testing.T) {
	real := os.Getenv("REAL_FILES")
	if real == "" {
		t.Skip("REAL_FILES does not name a folder of other people's files")
	}
	p := portal(t, "")
	sitetest.Must(t, os.CopyFS(p.Dir, os.DirFS(real+"/manifests")))
	for name := range strings.FieldsSeq(`tools/json-formatter.html tools/neural-style.html tools/particle-life/index.html tools/relativity-lab/index.html
		games/checkers/index.html games/checkers/bots/random.js games/checkers/bots/smart.js games/diese-et-mat/index.html games/mastermind/index.html
		games/go-9x9/index.html games/go-9x9/bots/random.js games/go-9x9/bots/greedy.js
		games/tictactoe/index.html games/tictactoe/bots/random.js games/tictactoe/bots/blocker.js games/tictactoe/bots/perfect.js
		games/triomino/index.html games/triomino/engine.ts games/triomino/bots/random.ts games/triomino/bots/greedy.ts`) {
		p.Write(name, nil)
	}
	s := p.Build().WantProblems("warning: Unknown field 'rules'", "warning: 'orientation'", "warning: Unknown field 'typescript'")
	if d := catalogueOf(s); len(d.Games) != 6 || len(d.Tools) != 4 || len(s.Paths("_site/thumbs/")) != 10 {
		t.Errorf("%d games, %d tools, thumbnails %v", len(d.Games), len(d.Tools), s.Paths("_site/thumbs/"))
	}
}
