package blueprint

import (
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/view"
	"github.com/playsite/playsite/site/tools/words"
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

// writeItem publishes a blueprint, whatever is wrong with it: its problems are on its page, and only warn.
func (s section) writeItem(t *task.Task, name string) item {
	var root *jsondoc.Node
	var findings []rules.Finding
	var unreadable []diag.Problem
	page, stem := ItemPage{File: name}, filename.Stem(path.Base(name))
	text, err := t.Text(name)
	if err == nil {
		root, err = rules.Parse(name, text)
	}
	if err == nil {
		findings, page.Code = s.game().Check(root), blueprintCode(text, stem)
	} else if unreadable = []diag.Problem{diag.From(name, err)}; len(text) <= rules.MaxSize {
		page.Code.HTML = highlight(text)
	}

	made := item{Tiles: map[string]Tile{}}
	for _, problem := range slices.Concat(unreadable, problemsOf(findings, words.English())) {
		if problem.Code == rules.NoTemplate {
			made.Gaps = append(made.Gaps, problem)
		} else {
			t.Report(problem.AsWarning())
		}
	}
	for _, lang := range s.Languages {
		v := s.voice(t, lang)
		page.Stats, page.Problems = v.statBlock(root), diag.Sorted(slices.Concat(unreadable, problemsOf(findings, v.strings)))
		page.Tile = Tile{
			Path: itemPath(name), Title: humanise(stem), Emoji: emojiOf(page.Stats.Type.ID),
			Text: page.Stats.summary(), Type: page.Stats.Type.ID, TypeLabel: page.Stats.Type.Text, Badges: page.Stats.badges(),
			Errors: diag.Count(page.Problems, diag.Error), Warnings: diag.Count(page.Problems, diag.Warning),
		}
		made.Tiles[lang] = page.Tile
		v.publish(view.Page{Template: "item.html", Path: page.Path, Title: page.Title, Description: page.Text, Data: page}, "blueprint", page.Badges...)
	}
	for _, effect := range page.Stats.Properties {
		if !slices.Contains(made.Uses, effect.property) {
			made.Uses = append(made.Uses, effect.property)
		}
	}
	return made
}

// emojiOf decorates a type of item by the last word of its id.
func emojiOf(id string) string {
	const pictures = "weapon ⚔️ ammo 🏹 armor 🧥 armour 🧥 shield 🛡️ helm 🪖 necklace 📿 cloak 🧣 gauntlets 🧤 gloves 🧤 ring 💍 " +
		"belt 🎗️ boots 🥾 torch 🔥 lantern 🏮 potion 🧪 key 🗝️ book 📕 gem 💎 bag 🎒 actor 🐉"
	pairs, own := strings.Fields(pictures), i18n.Split(id)
	if len(own) > 0 {
		if i := slices.Index(pairs, own[len(own)-1]); i%2 == 0 {
			return pairs[i+1]
		}
	}
	return "📜"
}
