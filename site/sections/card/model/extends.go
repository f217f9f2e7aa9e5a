package model

import (
	"path"
	"slices"
	"strings"
)

// level is a set, or one of the set templates that it extends.
type level struct {
	dir      string
	settings *Value // nil if it has no set.json
}

// levelsOf lists a set's templates, oldest first, and then the set.
func (l *Library) levelsOf(dir string) []level {
	levels := []level{{dir, l.settings(dir)}}
	for {
		extends := levels[0].settings.Get("extends")
		if extends.Text() == "" {
			return levels
		}
		next, found := l.findSetTemplate(extends)
		if !found {
			return levels
		}
		if slices.ContainsFunc(levels, func(other level) bool { return other.dir == next }) || len(levels) > MaxChain {
			l.report(extends.Pos().Errorf("cycle", "The set templates go round in a circle, by way of '%s'", extends.text))
			return levels
		}
		levels = slices.Insert(levels, 0, level{next, l.settings(next)})
	}
}

// findSetTemplate follows a set's "extends", to a folder.
func (l *Library) findSetTemplate(v *Value) (dir string, found bool) {
	places, reachable := l.placesFor(v)
	if !reachable {
		return "", false
	}
	for _, place := range places {
		if strings.EqualFold(path.Base(place), SetFile) {
			place = path.Dir(place)
		}
		if place != path.Dir(v.File) && l.findFile(place, SetFile) != "" {
			return place, true
		}
	}
	hint := suggest(slashed(v.text), l.SetTemplates(v.File))
	l.report(v.Pos().Errorf("unknown-parent", "There is no set template '%s'%s", v.text, hint))
	return "", false
}

// SetTemplates lists the names of the set templates that a file can extend.
func (l *Library) SetTemplates(file string) []string {
	return l.templatesWhere(file, func(place string) bool { return l.findFile(place, SetFile) != "" })
}

// facesOf is the faces that the last of some levels has, or takes from those before it.
func facesOf(levels []level) []*Value {
	for _, level := range slices.Backward(levels) {
		if faces := level.settings.Get("faces"); faces != nil {
			return faces.Items()
		}
	}
	return nil
}

// idInTemplate is the id under which a set's template has one of the set's cards. A face goes by its place.
func idInTemplate(levels []level, id string) string {
	i := slices.IndexFunc(facesOf(levels), func(face *Value) bool { return Slug(face.text) == id })
	if inherited := facesOf(levels[:len(levels)-1]); i >= 0 && i < len(inherited) {
		return Slug(inherited[i].text)
	}
	return id
}

// layersOf lists what a set and its templates say to one of its cards, first to last.
// The id is "" for a card of a set within it.
func (l *Library) layersOf(levels []level, id string) (layers []layer) {
	if templates := levels[:len(levels)-1]; len(templates) > 0 {
		inherited := idInTemplate(levels, id)
		layers = l.layersOf(templates, inherited)
		for _, ref := range l.cardsIn(templates[len(templates)-1].dir) {
			if ref.ID != inherited {
				continue
			}
			if card := l.readRef(ref); card != nil {
				layers = append(layers, layer{card, ref})
			}
		}
	}
	if own := levels[len(levels)-1].settings; own != nil {
		layers = append(layers, layer{Value: own})
	}
	return layers
}

// inheritedIDs lists the cards that a set takes from its templates.
func (l *Library) inheritedIDs(levels []level) (ids []string) {
	templates := levels[:len(levels)-1]
	if len(templates) == 0 {
		return nil
	}
	if inherited := facesOf(templates); inherited != nil {
		faces := facesOf(levels)
		for _, face := range faces[:min(len(faces), len(inherited))] {
			ids = append(ids, Slug(face.text))
		}
		return ids
	}
	ids = l.inheritedIDs(templates)
	for _, ref := range l.cardsIn(templates[len(templates)-1].dir) {
		if !slices.Contains(ids, ref.ID) {
			ids = append(ids, ref.ID)
		}
	}
	return ids
}

// inheritedRef is a card of a set template to which the set adds nothing: a row that has only its id.
func inheritedRef(set level, id string) Ref {
	at := set.settings.Get("extends").Pos()
	return Ref{ID: id, File: path.Join(set.dir, id+".json"), Set: set.dir, Row: []Cell{{Heading: "id", Text: id, At: at}}}
}

// cardsIn lists the cards that are written in a folder.
func (l *Library) cardsIn(dir string) (cards []Ref) {
	for _, entry := range l.sorted(dir) {
		if ref, isCard := l.cardOf(dir, entry); isCard {
			cards = append(cards, ref)
		}
	}
	for _, sheet := range l.sheetsOf(dir) {
		cards = append(cards, l.rows(dir, sheet)...)
	}
	return cards
}
