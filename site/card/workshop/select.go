package workshop

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/playsite/playsite/site/cache"
	"github.com/playsite/playsite/site/card/model"
	"github.com/playsite/playsite/site/source"
)

// Anywhere is a workshop for commands, which may read outside the portal in root.
func Anywhere(root string, c *cache.Cache) *Workshop {
	var readers sync.Map
	reader := func(dir string) *source.Reader {
		r, _ := readers.LoadOrStore(dir, source.NewTree(dir, c).NewReader())
		return r.(*source.Reader)
	}
	return &Workshop{Library: model.Library{Portal: reader(root), Root: root, Outside: reader}}
}

// Uses reports whether a file is a picture that one of the faces so far draws.
func (w *Workshop) Uses(file os.FileInfo) bool {
	for key := range w.pictures.Range {
		name := filepath.FromSlash(key.(string))
		if !filepath.IsAbs(name) {
			name = filepath.Join(w.Library.Root, name)
		}
		if strings.EqualFold(filepath.Base(name), file.Name()) {
			if used, err := os.Stat(name); err == nil && os.SameFile(file, used) {
				return true
			}
		}
	}
	return false
}

// Selection is the cards that a path stands for.
type Selection struct {
	ID, Title string
	Items     []Item
}

// Item is a selected card.
type Item struct {
	model.Entry
	Folder string // the sets between it and the selection, each followed by a slash
}

// Entries is the selection's cards.
func (s Selection) Entries() (entries []model.Entry) {
	for _, item := range s.Items {
		entries = append(entries, item.Entry)
	}
	return entries
}

// Select finds a card or a set, given its absolute path or its name under cards/, such as
// "my-set/goblin", or the name of a template. Drafts within a set are left out.
func (w *Workshop) Select(absolute, name string) (s Selection, err error) {
	name, place := filepath.ToSlash(name), filepath.ToSlash(absolute)
	if inner, err := filepath.Rel(w.Library.Root, absolute); err == nil && filepath.IsLocal(inner) {
		place = filepath.ToSlash(inner)
	}
	found := false
	w.Read(func(l *model.Library) {
		for _, place := range []string{place, path.Join(model.Folder, name)} {
			if s, found = selectAt(l, place); found {
				return
			}
		}
		var ref model.Ref
		if ref, found = l.Template(name); found {
			s = single(ref)
		}
	})
	if !found {
		return s, fmt.Errorf("there is no card or set at %s", name)
	}
	return s, nil
}

func single(ref model.Ref) Selection {
	return Selection{ref.ID, ref.ID, []Item{{Entry: model.Entry{ID: ref.ID, Faces: []model.Ref{ref}}}}}
}

func selectAt(l *model.Library, place string) (s Selection, found bool) {
	if base := strings.ToLower(path.Base(place)); (base == model.SetFile || base == model.SheetFile) && l.Kind(place) == source.File {
		place = path.Dir(place)
	}
	if ref, ok := l.At(place); ok {
		return single(ref), true
	}
	if l.Kind(place) != source.Folder {
		return s, false
	}
	set := l.Set(place, false)
	s = Selection{ID: set.ID, Title: cmp.Or(set.Title[""], set.Title["en"], set.ID)}
	set.Walk(func(inner model.Set, folder string) {
		for _, entry := range inner.Entries {
			s.Items = append(s.Items, Item{entry, folder})
		}
	})
	return s, true
}
