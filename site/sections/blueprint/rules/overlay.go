package rules

import (
	"slices"

	"github.com/playsite/playsite/schemas"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

var overlaySchema = schemas.Load("blueprint-overlay")

// Overlay finds what the portal's overlay says at some keys, or gives nil.
func (g *Game) Overlay(keys ...string) *jsondoc.Node { return g.overlay.Get(keys...) }

// Title is what the overlay calls a blueprint, under the first of some names that it has, or "".
func (g *Game) Title(lang string, names ...string) string {
	for _, name := range names {
		if title := g.Overlay("titles", name); title != nil {
			return inLanguage(title, lang).Text()
		}
	}
	return ""
}

// withOverlay is one language's public-assets, corrected.
func (g *Game) withOverlay(root *jsondoc.Node, lang string) *jsondoc.Node {
	if g.overlay == nil {
		return root
	}
	merged := mergePatch(root, g.overlay)
	for _, table := range merged.Get("strings").Items() {
		for i, label := range table.Children {
			if label.Kind == jsondoc.Object { // only the overlay has these, and mergePatch has copied their table
				table.Children[i] = inLanguage(label, lang)
			}
		}
	}
	return merged
}

// inLanguage chooses the version of a text that may be given by language.
func inLanguage(text *jsondoc.Node, lang string) *jsondoc.Node {
	if len(text.Children) == 0 {
		return text
	}
	var languages []string
	for _, version := range text.Children {
		languages = append(languages, version.Key)
	}
	best, _ := i18n.Best(lang, languages)
	version := *text.Get(best)
	version.Key = text.Key
	return &version
}

// mergePatch follows RFC 7386 without changing either node. Each value keeps its place in its own file, for problems.
func mergePatch(base, patch *jsondoc.Node) *jsondoc.Node {
	if patch.Kind != jsondoc.Object {
		return patch
	}
	merged := *patch
	merged.Children = nil
	if base != nil && base.Kind == jsondoc.Object {
		merged = *base
		merged.Children = slices.Clone(base.Children)
	}
	places := map[string]int{}
	for i, member := range merged.Children {
		places[member.Key] = i
	}
	for _, change := range patch.Children {
		i, exists := places[change.Key]
		switch {
		case change.Kind == jsondoc.Null && exists:
			merged.Children[i] = nil
		case change.Kind == jsondoc.Null:
		case exists:
			merged.Children[i] = mergePatch(merged.Children[i], change)
		default:
			merged.Children = append(merged.Children, mergePatch(nil, change))
		}
	}
	merged.Children = slices.DeleteFunc(merged.Children, func(member *jsondoc.Node) bool { return member == nil })
	return &merged
}

// findIdleRemovals reports each null that removes nothing in any language, which is a slip or is out of date.
func (g *Game) findIdleRemovals(patch *jsondoc.Node, originals []*jsondoc.Node) {
	for _, change := range patch.Items() {
		var targets []*jsondoc.Node
		for _, original := range originals {
			if target := original.Get(change.Key); target != nil {
				targets = append(targets, target)
			}
		}
		switch {
		case change.Kind == jsondoc.Null && targets == nil:
			g.report(change.KeyPos().Warnf("unused-overlay", "public-assets has no '%s' to remove", change.Field()))
		case change.Kind == jsondoc.Object:
			g.findIdleRemovals(change, targets)
		}
	}
}
