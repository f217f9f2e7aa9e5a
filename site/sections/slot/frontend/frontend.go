// Package frontend checks the game that a studio has built for a theme.
package frontend

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/textfile"
)

// The game's folder, in a theme and in its export, and its way in.
const (
	Folder = "frontend"
	Page   = "index.html"
)

// Game is what is known of a front end.
type Game struct {
	HasPage  bool
	Problems []diag.Problem // the addresses that it loads, and that would fail on Stake
	Hosts    []string       // others that it names, though nothing is seen to load from them
}

// Select chooses the files of the game in a folder, without those that served to make it.
func Select(t *task.Task, dir string) *holdback.Selection {
	game := holdback.Select(t, holdback.Scope{Folder: dir, Address: Folder, Development: isForDevelopment})
	if page := path.Join(dir, Page); t.IsFile(page) {
		game.Ask(page)
	}
	return game
}

// Check reads the game in a folder. It publishes and reports nothing, since a site does not hold the game.
func Check(t *task.Task, dir string) (game Game) {
	Select(t.Silent(), dir).Each(func(file string) {
		if !slices.Contains(scanned, filename.Ext(file)) {
			return
		}
		data, _ := t.ReadFile(file)            // an export reports any failure
		text, _ := textfile.Decode(file, data) // addresses are ASCII in any legacy encoding
		problems, hosts := checkAddresses(file, text)
		game.HasPage = game.HasPage || file == path.Join(dir, Page)
		game.Problems = append(game.Problems, problems...)
		game.Hosts = append(game.Hosts, hosts...)
	})
	slices.Sort(game.Hosts)
	game.Hosts = slices.Compact(game.Hosts)
	return game
}

var scanned = strings.Fields(".html .htm .css .js .mjs .json .svg .webmanifest")

var development = regexp.MustCompile(strings.Join([]string{
	`^(dev|tests?|coverage|readme(\..*)?)$`,
	`^(package(-lock)?\.json|yarn\.lock|pnpm-.*\.yaml|bun\.lockb?|[jt]sconfig.*\.json)$`,
	`^(vite|vitest|webpack|rollup|svelte|eslint|babel|jest|postcss|tailwind|playwright|prettier)\.config\.`,
	`\.(dev|stories)\.`,
	`\.(map|[cm]?ts|scss|sass|less|svelte|vue|log)$`,
}, "|"))

func isForDevelopment(name string) bool {
	return filename.IsPrivate(name) || development.MatchString(strings.ToLower(name))
}
