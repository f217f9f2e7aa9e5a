package blueprint

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/editor"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/view"
)

// item is what other pages need of a blueprint.
type item struct {
	_     struct{}        `cbor:",toarray"`
	Tiles map[string]Tile // by language
	Uses  []property
	// Name is what other blueprints call it, and ReferenceFault the fault of doing so, if there is one.
	Name, ReferenceFault string
}

// Tile presents an item in the gallery.
type Tile struct {
	_                        struct{} `cbor:",toarray"`
	Path, Title, Emoji, Text string
	Type, TypeLabel          string
	Badges                   []string
	Errors, Warnings         int
	Unchecked                bool // in whole or in part; its problems say why, and those are not counted
}

// ItemPage is the data of blueprint/item.html.
type ItemPage struct {
	Tile
	File     string
	Stats    StatBlock
	Problems []diag.Problem
	Code     Code
}

// writeItem publishes a blueprint, whatever is wrong with it: its problems are on its page, and only warn.
func writeItem(t *task.Task, e entry) item {
	game := gameOf(t)
	root, code, problems := readItem(t, e)
	for _, problem := range problems {
		t.Report(problem.AsWarning())
	}
	made := item{Tiles: map[string]Tile{}, Name: e.name()}
	if game.HasReferences() {
		made.ReferenceFault = game.ReferenceFault(root)
	}
	kind := "kind.blueprint"
	if root != nil && !game.IsItem(root) {
		kind = "kind.entity"
	}
	for _, lang := range view.Languages(t) {
		w := newWriter(t, lang)
		data := ItemPage{File: e.File, Stats: w.statBlock(root), Problems: translated(problems, w.words), Code: code}
		data.Tile = w.tile(e, data.Stats, data.Problems)
		page := view.Page{Template: "blueprint/item.html", Path: data.Path, Title: data.Title, Description: data.Text, Data: data}
		w.publish(page, kind, append([]string{e.name()}, data.Badges...)...)
		made.Tiles[lang] = data.Tile
		made.Uses = data.Stats.uses(nil) // the same in every language
	}
	return made
}

// readItem checks a blueprint. One that is not JSON has no root, but its text is still shown.
func readItem(t *task.Task, e entry) (root *jsondoc.Node, code Code, problems []diag.Problem) {
	text, err := t.Text(e.File)
	if err == nil {
		root, err = rules.Parse(e.File, text)
	}
	if err != nil {
		if len(text) <= rules.MaxSize {
			code.HTML = highlight(text)
		}
		return nil, code, []diag.Problem{diag.From(e.File, err)}
	}
	file := url.Values{"name": {e.name()}}
	if view.Current.Get(t).Preview {
		sum, _, _ := t.Sum(e.File) // it has just been read
		file.Set("path", e.File)
		file.Set("version", editor.Version(sum))
	}
	findings := gameOf(t).Check(root, libraryOf(t))
	return root, blueprintCode(text, file), problemsOf(findings)
}

func (w writer) tile(e entry, stats StatBlock, problems []diag.Problem) Tile {
	faults := slices.DeleteFunc(slices.Clone(problems), IsUnchecked)
	return Tile{
		Path:      itemPath(e.ID),
		Title:     w.title(e),
		Emoji:     emojiOf(stats.Type.ID),
		Text:      stats.summary(),
		Type:      stats.Type.ID,
		TypeLabel: stats.Type.Text,
		Badges:    stats.badges(),
		Errors:    diag.Count(faults, diag.Error),
		Warnings:  diag.Count(faults, diag.Warning),
		Unchecked: len(faults) < len(problems),
	}
}

var emojiByWord = map[string]string{
	"weapon": "⚔️", "ammo": "🏹", "armor": "🧥", "armour": "🧥", "shield": "🛡️", "helm": "🪖", "necklace": "📿",
	"cloak": "🧣", "gauntlets": "🧤", "gloves": "🧤", "ring": "💍", "belt": "🎗️", "boots": "🥾", "torch": "🔥",
	"lantern": "🏮", "potion": "🧪", "key": "🗝️", "book": "📕", "gem": "💎", "bag": "🎒", "actor": "🐉",
}

const defaultEmoji = "📜"

// emojiOf decorates a type of item by the last word of its id.
func emojiOf(id string) string {
	parts := i18n.Split(id)
	if len(parts) == 0 {
		return defaultEmoji
	}
	return cmp.Or(emojiByWord[parts[len(parts)-1]], defaultEmoji)
}
