package catalogue

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/source"
	"github.com/playsite/playsite/site/task"
)

func entryPath(id string) string { return "catalogue/" + id + "/" }
func rulesPath(id string) string { return entryPath(id) + "rules/" }

// ownerOf finds the entry that a file or folder belongs to. A one-file tool owns
// the files beside it that start with its id, as in timer.fr.md or timer-thumb.png.
func ownerOf(r *source.Reader, name string) (Place, bool) {
	parts := strings.SplitN(name, "/", 3)
	for _, kind := range kinds {
		if len(parts) < 2 || parts[0] != kind.Folder() {
			continue
		}
		if place, ok := placeOf(r, kind, parts[1]); ok || len(parts) > 2 {
			return place, ok
		}
		id, _, _ := strings.Cut(parts[1], ".")
		for _, id := range []string{id, strings.TrimSuffix(id, "-thumb")} {
			if place, ok := placeOf(r, kind, id+".json"); ok {
				return place, true
			}
		}
	}
	return Place{}, false
}

// isLoose reports whether a file is one that a one-file tool may bring along: beside
// it, or in the src/ or dist/ beside it, and not the page of a tool with no manifest.
func isLoose(r *source.Reader, name string) bool {
	dir := path.Dir(name)
	if _, owned := ownerOf(r, name); source.Private(name) || !owned && source.Ext(name) == ".html" {
		return false
	}
	return dir == Tool.Folder() || source.Contains(Tool.Folder()+"/src", dir) || source.Contains(Tool.Folder()+"/dist", dir)
}

// locate says where a link from Markdown to a name in the catalogue's folders leads.
func locate(t *task.Task, name string) (site.Location, bool) {
	for _, kind := range kinds {
		if name == kind.Folder() {
			return site.Location{Path: name + "/", Page: true}, true
		}
	}
	place, owned := ownerOf(t.Reader, name)
	switch {
	case owned && !place.oneFile() && name == place.Folder:
		return site.Location{Path: entryPath(place.Name), Page: true}, true
	case !t.IsFile(name):
		return site.Location{}, false
	case owned && slices.Contains(slices.Collect(maps.Values(place.rulesFiles(t))), name):
		return site.Location{Path: rulesPath(place.Name), Page: true}, true
	case owned && name == place.Page:
		return site.Location{Path: place.address()}, true
	case owned && isThumbnail(place, name), path.Dir(name) == Tool.Folder() && isLoose(t.Reader, name):
		t.Copy(name, name)
		return site.Location{Path: name}, true
	}
	return site.Location{Path: name}, owned || source.Contains(libFolder, name)
}
