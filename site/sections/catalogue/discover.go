package catalogue

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// placeOf recognises an entry's folder, or a one-file tool's manifest, by its name under games/ or tools/.
// It does not read the manifest: see asDeclared.
func placeOf(r *source.Reader, kind Kind, name string) (Place, bool) {
	full := path.Join(kind.Folder(), name)
	if r.Kind(full) == source.Folder {
		manifest := r.Find(full, string(kind)+".json")
		if manifest == "" {
			return Place{}, false
		}
		return Place{Kind: kind, Name: name, Folder: full, Root: full, Manifest: manifest, Page: r.Find(full, defaultPage)}, true
	}
	if kind != Tool || filename.Ext(name) != ".json" || holdback.IsProjectFile(name) || !r.IsFile(full) {
		return Place{}, false
	}
	stem, folder := filename.Stem(name), kind.Folder()
	return Place{Kind: kind, Name: stem, Folder: folder, Root: folder, Manifest: full, Page: r.Find(folder, stem+".html")}, true
}

// isDraft leaves what is wrong with the manifest for the entry's own task to report.
func (p Place) isDraft(r *source.Reader) bool {
	if text, _ := r.Text(p.Manifest); !strings.Contains(text, "draft") {
		return false // which spares parsing nearly all of them twice
	}
	root, _ := jsondoc.Read(r, p.Manifest)
	return root.Get("draft").Value() == true
}

func (p Place) asDraft(r *source.Reader) site.Draft {
	draft := site.Draft{Sources: []string{p.Folder}, Pages: []string{entryPath(p.Name), rulesPath(p.Name)}}
	if p.oneFile() {
		draft.Sources = slices.Concat([]string{p.Manifest}, r.WithStem(p.Folder, p.Name), r.WithStem(p.Folder, p.Name+"-thumb"))
	}
	return draft
}

func discover(t *task.Task, _ task.None) []Place {
	var places []Place
	manifests := map[string]string{}
	policy := holdback.Portal.Get(t)
	for _, kind := range kinds {
		for _, entry := range t.Entries(kind.Folder()) {
			if policy.IsDraft(path.Join(kind.Folder(), entry.Name)) {
				continue
			}
			place, ok := placeOf(t.Reader, kind, entry.Name)
			if !ok {
				warnIfUnlisted(t, kind, entry)
				continue
			}
			place.Duplicate = manifests[place.Name]
			if place.Duplicate == "" {
				manifests[place.Name] = place.Manifest
			}
			places = append(places, place)
		}
	}
	return places
}

func warnIfUnlisted(t *task.Task, kind Kind, entry source.Entry) {
	name := path.Join(kind.Folder(), entry.Name)
	manifest := path.Join(name, string(kind)+".json")
	switch {
	case entry.Kind == source.Folder:
		if _, err := t.List(name); err != nil {
			t.Report(diag.From(name, err))
			return
		}
		page := t.Find(name, defaultPage)
		if page == "" && (strings.HasPrefix(entry.Name, "_") || entry.Name == "src" || entry.Name == "dist") {
			return
		}
		name = cmp.Or(page, name)
	case filename.Ext(name) != ".html":
		return
	case kind == Game:
		manifest = path.Join(filename.Stem(name), "game.json")
	case t.Find(kind.Folder(), filename.Stem(entry.Name)+".json") != "":
		return
	default:
		manifest = filename.Stem(name) + ".json"
	}
	t.Report(diag.File(name).Warnf("no-manifest", "No manifest found, skipping; add %s to list it", manifest))
}

// findEntry leaves what is wrong with the manifest for the entry's own task to report.
func findEntry(r *source.Reader, id string) (site.Link, bool) {
	for _, kind := range kinds {
		for _, name := range []string{id, id + ".json"} {
			if place, found := placeOf(r, kind, name); found && place.Name == id && path.Base(id) == id {
				root, _ := jsondoc.Read(r, place.Manifest)
				return site.Link{Path: entryPath(id), Title: namesIn(root)}, true
			}
		}
	}
	return site.Link{}, false
}

func namesIn(manifest *jsondoc.Node) i18n.Text {
	names := i18n.Text{"": manifest.Get("name").Text()}
	for _, translation := range manifest.Get("translations").Items() {
		if name := translation.Get("name").Text(); name != "" {
			names[translation.Key] = name
		}
	}
	return names
}
