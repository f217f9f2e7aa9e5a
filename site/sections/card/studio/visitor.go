package studio

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/archive"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/sections/card/workshop"
	"github.com/playsite/playsite/site/tools/filename"
)

// sitePrefix starts the stored name of a file that came from the site. Browsers hold such names, so it cannot change.
const sitePrefix = "site:"

// Store is the files in a visitor's browser: their own, over those that the site has published.
// The site's are stored too, so that a card still opens once its template has been withdrawn.
type Store struct {
	files  map[string]vfs.Content
	merged vfs.FS // or nil, after a change
}

// Apply makes a change.
func (s *Store) Apply(change Change) {
	if s.files == nil {
		s.files = map[string]vfs.Content{}
	}
	s.merged = nil
	if change.Data == nil {
		delete(s.files, change.Name)
	} else {
		s.files[change.Name] = vfs.Bytes(change.Data)
	}
}

// Studio works on the files as they now are.
func (s *Store) Studio(engine workshop.Engine, offered []string) Studio {
	if s.merged == nil {
		merged := map[string]vfs.Content{}
		for stored, content := range s.files {
			name := strings.TrimPrefix(stored, sitePrefix)
			if _, isOwn := s.files[name]; !isOwn || name == stored {
				merged[name] = content
			}
		}
		s.merged = vfs.InMemory(merged)
	}
	return Studio{Engine: engine, Files: s.merged, Visit: &Visit{Offered: offered, IsSites: s.isSites}}
}

func (s *Store) isSites(name string) bool {
	_, own := s.files[name]
	_, sites := s.files[sitePrefix+name]
	return sites && !own
}

// Adopt gives the changes that bring the site's files up to date with the zip that it publishes.
func (s *Store) Adopt(zip []byte) (changes []Change, err error) {
	published, err := archive.Unpack("", zip)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(published)) {
		data := append([]byte{}, published[name]...)
		if !s.holds(sitePrefix+name, data) {
			changes = append(changes, Change{Name: sitePrefix + name, Data: data})
		}
		former := otherForm(name)
		if _, kept := s.files[sitePrefix+former]; kept && published[former] == nil {
			changes = append(changes, Change{Name: sitePrefix + former})
		}
	}
	return changes, nil
}

func (s *Store) holds(name string, data []byte) bool {
	content, found := s.files[name]
	if !found {
		return false
	}
	stored, _ := content.Read() // it is in memory
	return bytes.Equal(stored, data)
}

// otherForm is x.json for x/card.json, and the reverse. If both were kept, the old one might be found first.
func otherForm(name string) string {
	switch {
	case hasOwnFolder(name):
		return path.Dir(name) + ".json"
	case filename.Ext(name) == ".json":
		return path.Join(filename.Stem(name), model.CardFile)
	}
	return ""
}
