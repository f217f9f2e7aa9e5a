package workshop

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/i18n"
)

// Selection is the cards that a path stands for.
type Selection struct {
	ID, Title string
	Origin    string // the file or folder
	Items     []Item
}

// Item is a selected card.
type Item struct {
	model.Entry
	Folder string // the sets between it and the selection, each followed by a slash
}

// Select finds the card or the set at a place. Failing that it takes a name under cards/, such
// as "my-set/goblin", or the name of a template. Drafts within a set are left out.
func (w *Workshop) Select(place, name string) (Selection, error) {
	l := w.Library()
	defer func() { w.Report(l.Problems...) }()
	for _, place := range []string{place, path.Join(model.Folder, name)} {
		if s, found := selectAt(l, place); found {
			return s, nil
		}
	}
	if ref, found := l.Template(name); found {
		return single(ref), nil
	}
	return Selection{}, fmt.Errorf("there is no card or set at %s", name)
}

func single(ref model.Ref) Selection {
	entry := model.Entry{ID: ref.ID, Faces: []model.Ref{ref}}
	return Selection{ID: ref.ID, Title: ref.ID, Origin: ref.String(), Items: []Item{{Entry: entry}}}
}

func selectAt(l *model.Library, place string) (s Selection, found bool) {
	base := strings.ToLower(path.Base(place))
	standsForSet := base == model.SetFile || model.IsSheet(base)
	if standsForSet && l.Files.Kind(place) == vfs.File {
		place = path.Dir(place)
	}
	if ref, ok := l.At(place); ok {
		return single(ref), true
	}
	if l.Files.Kind(place) != vfs.Folder {
		return s, false
	}
	set := l.Set(place, false)
	s = Selection{ID: set.ID, Origin: place, Title: cmp.Or(set.Title.In(i18n.English), set.ID)}
	set.Walk(func(inner model.Set, folder string) {
		for _, entry := range inner.Entries {
			s.Items = append(s.Items, Item{entry, folder})
		}
	})
	return s, true
}

// Join makes one selection of several. If two cards would share a name, each selection gets a folder.
func Join(selections []Selection) (Selection, error) {
	if len(selections) == 1 {
		return selections[0], nil
	}
	var origins []string
	var together, apart []Item
	for _, selection := range selections {
		origins = append(origins, selection.Origin)
		for _, item := range selection.Items {
			together = append(together, item)
			apart = append(apart, Item{item.Entry, selection.ID + "/" + item.Folder})
		}
	}
	items, err := distinct(together)
	if err != nil {
		items, err = distinct(apart)
	}
	slices.Sort(origins)
	return Selection{ID: "cards", Title: "Cards", Origin: strings.Join(origins, ", "), Items: items}, err
}

// distinct drops repeats, and refuses two cards under one name.
func distinct(items []Item) (kept []Item, err error) {
	owners := map[string]string{}
	for _, item := range items {
		name, card := item.Folder+item.ID, item.Faces[0].String()
		switch owner, taken := owners[name]; {
		case !taken:
			owners[name] = card
			kept = append(kept, item)
		case owner != card:
			return nil, fmt.Errorf("%s and %s would be written under one name; take them in separate runs", owner, card)
		}
	}
	return kept, nil
}
