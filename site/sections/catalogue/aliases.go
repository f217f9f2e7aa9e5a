package catalogue

import (
	"cmp"
	"path"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/view"
)

// Alias is an id that an entry once had.
type Alias struct {
	ID string
	At diag.Position
}

func aliasesIn(manifest *jsondoc.Node) (aliases []Alias) {
	for _, alias := range manifest.Get("aliases").Items() {
		aliases = append(aliases, Alias{alias.Text(), alias.Pos()})
	}
	return aliases
}

// dropTakenAliases leaves each id to one entry: that which has it now, else the first that had it.
func dropTakenAliases(r *task.Runner, places []Place, entries []*Entry) {
	owners := make(map[string]string, len(places))
	for _, place := range places {
		owners[place.Name] = place.Manifest
	}
	for _, entry := range entries {
		var free []Alias
		for _, alias := range entry.Aliases {
			switch owner, taken := owners[alias.ID]; {
			case !taken:
				owners[alias.ID] = entry.Place.Manifest
				free = append(free, alias)
			case owner != entry.Place.Manifest:
				r.Report(alias.At.Errorf("duplicate-id", "The alias '%s' is taken: %s has it too", alias.ID, owner))
			}
		}
		entry.Aliases = free
	}
}

// keepAliases leads to an entry from the addresses that it had under its former ids.
func keepAliases(t *task.Task, entry *Entry) {
	site := view.Current.Get(t).Site
	id := entry.Manifest.ID
	for _, alias := range entry.Aliases {
		for _, lang := range site.Languages {
			root := site.Root(lang)
			view.Redirect(t, lang, root+entryPath(alias.ID), root+entryPath(id))
			if entry.HasRules {
				view.Redirect(t, lang, root+rulesPath(alias.ID), root+rulesPath(id))
			}
		}
		keepOwnAddress(t, entry, alias.ID)
	}
}

// keepOwnAddress does so for the entry's own HTML. That of an entry which is no longer played leads to its page.
func keepOwnAddress(t *task.Task, entry *Entry, former string) {
	lang, place := view.Languages(t)[0], entry.Place
	target := cmp.Or(entry.Place.address(), entryPath(place.Name))
	if folder, isIndex := links.FolderOf(target); isIndex {
		target = folder
	}
	stem := path.Join(place.Kind.Folder(), former)
	if place.oneFile() {
		view.Redirect(t, lang, stem+".html", target)
		return
	}
	view.Redirect(t, lang, stem+"/", target)
	if page, isOwn := strings.CutPrefix(target, place.Folder+"/"); isOwn && filename.Ext(page) == ".html" {
		view.Redirect(t, lang, stem+"/"+page, target)
	}
}
