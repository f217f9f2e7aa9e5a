package blueprint

import (
	"cmp"
	"path"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/view"
)

// item is what other pages need of a blueprint.
type item struct {
	_     struct{}        `cbor:",toarray"`
	Tiles map[string]Tile // by language
	Uses  []property
	Gaps  []diag.Problem // left to be reported once for all items
}

// Tile presents an item in the gallery.
type Tile struct {
	_                        struct{} `cbor:",toarray"`
	Path, Title, Emoji, Text string
	Type, TypeLabel          string
	Badges                   []string
	Errors, Warnings         int
}

// ItemPage is the data of blueprint/item.html.
type ItemPage struct {
	Tile
	File     string
	Stats    StatBlock
	Problems []diag.Problem
	Code     Code
}

func writeItems(b *site.Build, names []string) []item {
	items := task.Map(b.Runner, names, func(name string) item {
		return task.Run(b.Runner, "item", name, name, writeItem)
	})
	var gaps []diag.Problem
	for _, item := range items {
		gaps = append(gaps, item.Gaps...)
	}
	b.Report(EachGapOnce(gaps)...)
	return items
}

// writeItem publishes a blueprint, whatever is wrong with it: its problems are on its page, and only warn.
func writeItem(t *task.Task, name string) item {
	root, code, problems := readItem(t, name)
	made := item{Tiles: map[string]Tile{}}
	for _, problem := range problems {
		if problem.Code == rules.NoTemplate {
			made.Gaps = append(made.Gaps, problem)
		} else {
			t.Report(problem.AsWarning())
		}
	}
	for _, lang := range view.Languages(t) {
		w := newWriter(t, lang)
		data := ItemPage{File: name, Stats: w.statBlock(root), Problems: translated(problems, w.words), Code: code}
		data.Tile = tileOf(name, data.Stats, data.Problems)
		page := view.Page{Template: "blueprint/item.html", Path: data.Path, Title: data.Title, Description: data.Text, Data: data}
		w.publish(page, "kind.blueprint", data.Badges...)
		made.Tiles[lang] = data.Tile
		made.Uses = data.Stats.uses() // the same in every language
	}
	return made
}

// readItem checks a blueprint. One that is not JSON has no root, but its text is still shown.
func readItem(t *task.Task, name string) (root *jsondoc.Node, code Code, problems []diag.Problem) {
	text, err := t.Text(name)
	if err == nil {
		root, err = rules.Parse(name, text)
	}
	if err != nil {
		if len(text) <= rules.MaxSize {
			code.HTML = highlight(text)
		}
		return nil, code, []diag.Problem{diag.From(name, err)}
	}
	findings := gameOf(t).Check(root)
	return root, blueprintCode(text, stemOf(name)), problemsOf(findings)
}

func stemOf(name string) string { return filename.Stem(path.Base(name)) }

func tileOf(name string, stats StatBlock, problems []diag.Problem) Tile {
	return Tile{
		Path:      itemPath(name),
		Title:     titleOf(stemOf(name)),
		Emoji:     emojiOf(stats.Type.ID),
		Text:      stats.summary(),
		Type:      stats.Type.ID,
		TypeLabel: stats.Type.Text,
		Badges:    stats.badges(),
		Errors:    diag.Count(problems, diag.Error),
		Warnings:  diag.Count(problems, diag.Warning),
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
