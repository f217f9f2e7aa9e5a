// Package catalogue is the section of games and tools: their manifests, their own
// files, and the pages that present them.
package catalogue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/view"
)

// Section plugs the catalogue into the pipeline.
var Section = site.Section{
	Name:    "catalogue",
	Folders: []string{Game.Folder(), Tool.Folder(), libFolder, string(collectionFolder)},
	Survey:  survey,
	Start:   start,
	Locate:  locateWithCollections,
	Entry:   findEntry,
}

// Kind tells games from tools.
type Kind string

// The kinds of entry.
const (
	Game Kind = "game"
	Tool Kind = "tool"
)

var kinds = []Kind{Game, Tool}

// Folder holds the entries of a kind, in the portal and in the site.
func (k Kind) Folder() string { return string(k) + "s" }

// Entry is a game or a tool that can be published.
type Entry struct {
	Uses
	Place     Place
	Manifest  Manifest
	Size      int64 // of what playing it may load
	Thumbnail Thumbnail
	HasRules  bool
	Shared    sharedCode
	Workers   []string `json:",omitempty"` // if it is isolated: where, beyond its extent, it may start one
	SortKey   string
	Extras
	Aliases []Alias  `json:",omitempty"`
	Authors []Author `json:",omitempty"`
}

func survey(t *task.Task, o site.Edition) site.Survey {
	s := site.Survey{Assets: assets, Found: len(t.Entries(libFolder)) > 0}
	for _, kind := range kinds {
		listed := false
		for _, entry := range t.Entries(kind.Folder()) {
			place, isEntry := placeOf(t.Reader, kind, entry.Name)
			if isEntry && !o.Preview && place.isDraft(t.Reader) {
				s.Drafts = append(s.Drafts, place.asDraft(t.Reader))
				continue
			}
			s.Found, listed = true, listed || isEntry
		}
		if listed {
			s.Menu = append(s.Menu, view.MenuItem{Path: kind.Folder() + "/"})
		}
	}
	collections := findCollections(t, o)
	s.Drafts = append(s.Drafts, collections.Drafts...)
	if len(collections.Documents) > 0 {
		s.Found = true
		s.Menu = append(s.Menu, view.MenuItem{Path: collectionFolder.ListPath()})
	}
	return s
}

// start loads the entries, which for a bundled one takes longer than all the rest of a small portal.
func start(b *site.Build) func(*site.Build) []view.Shelf {
	previewing.Set(b.Runner, b.Preview)
	places := task.Run(b.Runner, "discover", "catalogue", task.None{}, discover)
	entries := task.Map(b.Runner, places, func(place Place) *Entry { return buildEntry(b, place) })
	return func(b *site.Build) []view.Shelf { return build(b, places, entries) }
}

func build(b *site.Build, places []Place, entries []*Entry) []view.Shelf {
	entries = slices.DeleteFunc(entries, func(entry *Entry) bool { return entry == nil })
	publishShared(b.Runner, entries)
	dropTakenAliases(b.Runner, places, entries)
	creditAuthors(entries)

	slices.SortFunc(entries, byName)
	var shelves []view.Shelf
	task.Together(b.Runner, func() { shelves = publishPages(b, entries) }, func() { publishData(b.Runner, entries) })
	return shelves
}

// buildEntry gives nil if the entry cannot be listed.
func buildEntry(b *site.Build, place Place) *Entry {
	kind, work := "entry", load
	if b.HomeOnly {
		kind, work = "entry's tile", loadForTile
	}
	stored := task.Run(b.Runner, kind, place.Manifest, place, work)
	if stored == nil {
		return nil
	}
	entry := *stored
	id := entry.Manifest.ID
	entry.Thumbnail = publishThumbnail(b, id, entry.Thumbnail.Original)
	entry.Screenshots = publishScreenshots(b.Runner, id, entry.Screenshots)
	if entry.Thumbnail.Poster == "" && len(entry.Screenshots) > 0 {
		entry.Thumbnail.Poster = b.Poster(entry.Screenshots[0].Original, screenshotFolder+"/"+id)
	}
	return &entry
}

func byName(a, b *Entry) int {
	return cmp.Or(strings.Compare(a.SortKey, b.SortKey), strings.Compare(a.Manifest.ID, b.Manifest.ID))
}

// load checks an entry and publishes its own files. It gives nil if the entry cannot be listed.
func load(t *task.Task, place Place) *Entry {
	place = place.asDeclared(t.Reader)
	manifest, root, declared, ok := readManifest(t, place)
	if !declared.inPlace {
		return nil
	}
	files := publishFiles(t, place, declared)
	extras := readExtras(t, place, root)
	if !ok || place.Duplicate != "" {
		return nil
	}
	entry := newEntry(t, place, manifest)
	entry.Uses, entry.Size, entry.Shared = files.uses, files.size(), files.shared
	if manifest.CrossOriginIsolated {
		entry.Workers = files.workers
	}
	entry.HasRules = len(place.rulesFiles(t.Reader)) > 0
	entry.Extras, entry.Aliases = extras, aliasesIn(root)
	return entry
}

// loadForTile is as much of load as the home page needs.
func loadForTile(t *task.Task, place Place) *Entry {
	place = place.asDeclared(t.Reader)
	manifest, _, declared, ok := readManifest(t, place)
	if !declared.inPlace || !ok || place.Duplicate != "" {
		return nil
	}
	return newEntry(t, place, manifest)
}

func newEntry(t *task.Task, place Place, manifest Manifest) *Entry {
	thumbnail := Thumbnail{Original: findOriginal(t, place)}
	return &Entry{Place: place, Manifest: manifest, Thumbnail: thumbnail, SortKey: search.Fold(manifest.Name)}
}
