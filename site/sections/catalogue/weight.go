package catalogue

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/links"
)

var packageExtensions = strings.Fields(".zip .7z .rar .tar .tgz .exe .msi .dmg .pkg .apk .aab .ipa .deb .rpm .appimage")

// size is what a visitor may download by playing: the entry's files, less those that only present it.
func (p *publisher) size() int64 {
	total := p.codeSize
	shown := p.place.presentation(p.task.Reader)
	var beside []string
	for name, size := range p.sizes {
		switch {
		case name == p.place.Page:
			total += size
		case shown[name] || isBesideGames(strings.TrimPrefix(name, p.place.Root+"/")):
			beside = append(beside, name)
		case name != p.place.Manifest && filename.Ext(name) != ".map":
			total += size
		}
	}
	for _, name := range p.loadedAmong(beside) {
		total += p.sizes[name]
	}
	return total
}

// isBesideGames recognises, by its path in an entry, what people keep next to a game.
func isBesideGames(local string) bool {
	local = strings.ToLower(local)
	isPackage := slices.Contains(packageExtensions, path.Ext(local)) || strings.Contains(local, ".tar.")
	return isPackage || strings.HasPrefix(local, "screenshot") || strings.HasPrefix(local, "readme.")
}

// presentation is the files that the manifest and the READMEs show or offer.
func (p Place) presentation(r *source.Reader) map[string]bool {
	names := map[string]bool{}
	root, _ := jsondoc.Read(r, p.Manifest)
	for _, field := range slices.Concat(root.Get("screenshots").Items(), root.Get("downloads").Items()) {
		names[p.inner(r, p.Folder, field)] = true
		names[p.inner(r, p.Folder, field.Get("file"))] = true
	}
	names[p.inner(r, p.Folder, root.Get("video"))] = true
	for _, readme := range slices.Sorted(maps.Values(p.rulesFiles(r))) {
		text, _ := r.ReadFile(readme) // its page reports a failure
		for _, word := range holdback.Words(text) {
			if name, _, local := links.Local(string(word)); local {
				names[links.Resolve(readme, name)] = true
			}
		}
	}
	return names
}

// loadedAmong picks the files that the entry's code names, other than in a link to follow.
func (p *publisher) loadedAmong(names []string) (loaded []string) {
	for _, name := range names {
		base := []byte(path.Base(name))
		mentions := 0
		for _, code := range p.code {
			mentions += bytes.Count(code, base)
		}
		if mentions > p.anchors[name] {
			loaded = append(loaded, name)
		}
	}
	return loaded
}
