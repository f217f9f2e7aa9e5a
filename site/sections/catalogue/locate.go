package catalogue

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

func entryPath(id string) string { return "catalogue/" + id + "/" }
func rulesPath(id string) string { return entryPath(id) + "rules/" }

var libScope = holdback.Scope{Folder: libFolder, Address: libFolder, Development: filename.IsPrivate}

// scope decides which of the entry's files are published. It holds even if the rest of the manifest has errors.
func (p Place) scope(r *source.Reader) holdback.Scope {
	scope := holdback.Scope{Folder: p.Root, Address: p.Folder, Manifest: p.Manifest, Development: filename.IsPrivate}
	root, _ := jsondoc.Read(r, p.Manifest) // the entry's own task reports what is wrong with it
	for _, pattern := range root.Get("include").Items() {
		scope.Include = append(scope.Include, pattern.Text())
	}
	for _, pattern := range root.Get("exclude").Items() {
		scope.Exclude = append(scope.Exclude, pattern.Text())
	}
	return scope
}

// scopeFor is the scope of any file in the entry's folder. One that lies above Root is
// published only if the entry's presentation names it, and apart, for Root may have its name too.
func (p Place) scopeFor(r *source.Reader, name string) holdback.Scope {
	scope := p.scope(r)
	if !filename.Contains(p.Root, name) {
		scope.Folder, scope.Address = p.Folder, entryPath(p.Name)+"files"
	}
	return scope
}

// scopeOf finds the entry, or lib/, with which a file is published.
func scopeOf(r *source.Reader, name string) (holdback.Scope, bool) {
	if place, owned := ownerOf(r, name); owned {
		return place.scope(r), filename.Contains(place.Root, name)
	}
	return libScope, filename.Contains(libFolder, name)
}

// ownerOf finds the entry that a file or folder belongs to. A one-file tool owns
// the files beside it that start with its id, as in timer.fr.md or timer-thumb.png.
func ownerOf(r *source.Reader, name string) (Place, bool) {
	parts := strings.SplitN(name, "/", 3)
	for _, kind := range kinds {
		if len(parts) < 2 || parts[0] != kind.Folder() {
			continue
		}
		if place, ok := placeOf(r, kind, parts[1]); ok {
			return place.asDeclared(r), true
		}
		if len(parts) > 2 {
			break
		}
		id, _, _ := strings.Cut(parts[1], ".")
		for _, id := range []string{id, strings.TrimSuffix(id, "-thumb")} {
			if place, ok := placeOf(r, kind, id+".json"); ok {
				return place.asDeclared(r), true
			}
		}
	}
	return Place{}, false
}

// isLoose reports whether a file is one that a one-file tool may bring along: beside
// it, or in the src/ or dist/ beside it, and not the page of a tool with no manifest.
func isLoose(r *source.Reader, name string) bool {
	if _, owned := ownerOf(r, name); !owned && filename.Ext(name) == ".html" {
		return false
	}
	tools, dir := Tool.Folder(), path.Dir(name)
	return dir == tools || filename.Contains(tools+"/src", dir) || filename.Contains(tools+"/dist", dir)
}

// locate says where a link from Markdown to a name in the catalogue's folders leads.
func locate(r *source.Reader, name string) (site.Location, bool) {
	if name == Game.Folder() || name == Tool.Folder() {
		return site.Location{Path: name + "/", Page: true}, true
	}
	place, owned := ownerOf(r, name)
	if owned && !place.oneFile() && name == place.Folder {
		return site.Location{Path: entryPath(place.Name), Page: true}, true
	}
	if !r.IsFile(name) || bundle.IsSource(r, name) {
		return site.Location{}, false
	}
	if owned && slices.Contains(slices.Collect(maps.Values(place.rulesFiles(r))), name) {
		return site.Location{Path: rulesPath(place.Name), Page: true}, true
	}

	if owned {
		place = place.asBuilt(r)
	}
	location := site.Location{Path: name, Scope: libScope, Compiled: layoutOf(r).SourceOf(name) != ""}
	published := owned || filename.Contains(libFolder, name)
	switch {
	case owned && name == place.Page:
		location.Path, location.Scope = place.address(), place.scopeFor(r, name)
	case owned:
		location.Scope = place.scopeFor(r, name)
		location.Path = location.Scope.PathOf(name)
		location.OnDemand = place.oneFile() || place.isThumbnail(name) || !filename.Contains(place.Root, name)
	case path.Dir(name) == Tool.Folder() && isLoose(r, name):
		location.Scope = holdback.Scope{Folder: Tool.Folder(), Address: Tool.Folder(), Development: filename.IsPrivate}
		location.OnDemand, published = true, true
	}
	return location, published
}
