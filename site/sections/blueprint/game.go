package blueprint

import (
	"sync"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/i18n"
)

// gameOutline is what a build needs of the game even when nothing has changed.
type gameOutline struct {
	Sources       rules.Sources
	Usable        bool // some public-assets could be read
	Properties    []property
	HasReferences bool // some field may name another blueprint
}

// readGame is the task that reports the game's own problems.
func readGame(t *task.Task, languages []string) gameOutline {
	sources, unreadable := rules.Read(t.Reader)
	t.Report(unreadable...)
	game, problems := rules.Load(sources)
	t.Report(problems...)
	if !game.Usable() {
		return gameOutline{Sources: sources}
	}

	at := diag.File(sources.Assets[0].Name)
	if len(game.Kinds) == 0 {
		t.Report(at.Warnf(rules.NoTemplate, "There are no 'templates', so no blueprint can be checked or built"))
	}
	for _, lang := range languages {
		if used, own := i18n.Best(lang, game.Languages); !own {
			t.Report(at.Warnf("missing-label",
				"There is no public-assets.%s.json, so the pages in '%[1]s' show the labels in '%s'", lang, used))
		}
	}
	return gameOutline{Sources: sources, Usable: true, Properties: propertiesOf(game), HasReferences: game.HasReferences()}
}

// lazyGame is loaded only if a task has work to do. Such a task depends on its sources, which decide all of it.
type lazyGame struct {
	Sources rules.Sources
	load    func() loadedGame
}

type loadedGame struct {
	*rules.Game
	addresses
}

const currentGame task.Shared[lazyGame] = "blueprints' game"

func shareGame(r *task.Runner, sources rules.Sources) {
	load := sync.OnceValue(func() loadedGame {
		game, _ := rules.Load(sources) // readGame has reported its problems
		return loadedGame{game, addressesOf(game)}
	})
	currentGame.Set(r, lazyGame{sources, load})
}

func gameOf(t *task.Task) loadedGame { return currentGame.Get(t).load() }

func writeSchema(t *task.Task, lang string) {
	game := gameOf(t)
	labelLang, _ := i18n.Best(lang, game.Languages)
	t.Write(schemaPath, game.Schema(labelLang))
}
