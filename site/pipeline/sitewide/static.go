package sitewide

import (
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/feed"
)

const staticFolder = "static"

// Static says where static/ is published. It has no tasks of a section's kind, since Build copies it.
var Static = site.Section{Name: staticFolder, Folders: []string{staticFolder}, Locate: locateStatic}

var staticScope = holdback.Scope{Folder: staticFolder, Address: ".", Development: isGits}

// isGits spares all other dotfiles, since sites need some such as .well-known.
func isGits(name string) bool { return strings.HasPrefix(name, ".git") }

func locateStatic(r *source.Reader, name string) (site.Location, bool) {
	return site.Location{Path: staticScope.PathOf(name), Scope: staticScope}, r.IsFile(name)
}

// replaceable are the generated files that a portal may supply itself.
var replaceable = []string{missingPage, "robots.txt", ".nojekyll", feed.File}

// copyStatic publishes static/ at the root, and says which replaceable files it holds.
func copyStatic(t *task.Task, _ task.None) (own []string) {
	selection := holdback.Select(t, staticScope)
	defer selection.Close()
	selection.Each(func(name string) {
		if isHostFile(name) {
			return
		}
		path := selection.PathOf(name)
		t.Copy(path, name)
		if slices.Contains(replaceable, path) {
			own = append(own, path)
		}
	})
	return own
}
