package studio

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/archive"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/sections/card/workshop"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
)

// sets lists every set, each before those within it. A visitor's are only their own.
func (s Studio) sets() (sets []model.Set) {
	for _, top := range s.library().Sets(true) {
		if s.Visit == nil || slices.ContainsFunc(vfs.Walk(s.Files, top.Dir), s.isOwn) {
			top.Walk(func(set model.Set, _ string) { sets = append(sets, set) })
		}
	}
	return sets
}

func (s Studio) setAt(dir string) (model.Set, error) {
	for _, set := range s.sets() {
		if set.Dir == dir {
			return set, nil
		}
	}
	return model.Set{}, Refuse(statusNotFound, "There is no set '%s'", dir)
}

type listedSet struct {
	Path  string    `json:"path"`
	Title i18n.Text `json:"title"`
	Full  bool      `json:"full"` // it is one card, with several faces
}

func listSets(r request) (Answer, error) {
	sets := []listedSet{}
	for _, set := range r.sets() {
		if len(set.Title) == 0 {
			set.Title = i18n.Text{"": i18n.Title(path.Base(set.Dir))}
		}
		sets = append(sets, listedSet{set.Dir, set.Title, set.IsOneCard})
	}
	return reply(statusOK, sets)
}

// retitledSet is the files of the request's set, with a new title and under an id of that title.
func (r request) retitledSet(except ...string) (files model.Files, dir string, err error) {
	from := r.Query["set"]
	_, missing := r.setAt(from)
	title, untitled := r.title()
	if err := cmp.Or(missing, untitled); err != nil {
		return nil, "", err
	}
	dir = path.Join(path.Dir(from), r.freeID(path.Dir(from), title, except...))
	files, err = r.copies(from, dir)
	if err != nil {
		return nil, "", err
	}
	base, text := model.SetFile, "{}"
	if found := r.Files.Find(from, base); found != "" {
		base = found
		text, err = r.library().Text(path.Join(from, base))
	}
	if err == nil {
		files[path.Join(dir, base)], err = model.Edited(path.Join(from, base), text, setting(title, "title"))
	}
	if err != nil {
		return nil, "", invalid(diag.From(from, err))
	}
	return files, dir, nil
}

func copySet(r request) (Answer, error) {
	files, dir, err := r.retitledSet()
	if err != nil {
		return Answer{}, err
	}
	return reply(statusCreated, map[string]string{"path": dir}, additions(files, "")...)
}

func renameSet(r request) (Answer, error) {
	files, dir, err := r.retitledSet(path.Base(r.Query["set"]))
	if err != nil {
		return Answer{}, err
	}
	changes := slices.Concat(removals(vfs.Walk(r.Files, r.Query["set"])), additions(files, ""))
	return reply(statusOK, map[string]string{"path": dir}, changes...)
}

func removeSet(r request) (Answer, error) {
	set, err := r.setAt(r.Query["set"])
	if err != nil {
		return Answer{}, err
	}
	return reply(statusOK, struct{}{}, removals(vfs.Walk(r.Files, set.Dir))...)
}

// printSet lays a whole set out on sheets.
func printSet(r request) (Answer, error) {
	set, err := r.setAt(r.Query["set"])
	if err != nil {
		return Answer{}, err
	}
	w := r.Engine.Workshop(r.Files)
	selection, err := w.Select(set.Dir, set.Dir)
	if err != nil {
		return Answer{}, err
	}
	return r.print(w, selection)
}

func (r request) print(w *workshop.Workshop, selection workshop.Selection) (Answer, error) {
	options := render.UsualPrint
	for _, paper := range render.Papers {
		if strings.EqualFold(paper.Name, r.Query["paper"]) {
			options.Paper = paper
		}
	}
	answer := Answer{Status: statusOK, Type: "application/pdf"}
	err := w.Print(selection, options, func(file workshop.File) error {
		answer.Body = file.Data
		return nil
	})
	if w.Failed() {
		return Answer{}, invalid(w.Problems()...)
	}
	if err != nil {
		return Answer{}, Refuse(statusInvalid, "Cannot draw the card: %v", err)
	}
	return answer, nil
}

// exportSet packs a set's folder, and all that its cards use elsewhere. A card with an error goes in as it is.
func exportSet(r request) (Answer, error) {
	top, err := r.setAt(r.Query["set"])
	if err != nil {
		return Answer{}, err
	}
	w := r.Engine.Workshop(r.Files)
	names := vfs.Walk(r.Files, top.Dir)
	top.Walk(func(set model.Set, _ string) {
		for _, entry := range set.Entries {
			for _, ref := range entry.Faces {
				names = append(names, Uses(w, ref)...)
			}
		}
	})
	data, err := archive.Pack(names, w.Library().ReadFile)
	return Answer{Status: statusOK, Type: "application/zip", Body: data}, err
}

// Uses lists the portal's files that a face and its back need.
func Uses(w *workshop.Workshop, ref model.Ref) []string {
	face := w.Face(ref)
	if face == nil {
		return nil
	}
	names := face.Card.Uses()
	if back := w.Back(face); back != nil {
		names = append(names, back.Card.Uses()...)
	}
	return names
}

// importSets adds a zip's sets beside those that there are. Of its other files, it takes only what is missing.
func importSets(r request) (Answer, error) {
	name := r.Query["name"]
	files, err := archive.Unpack(name, r.Body)
	if err != nil {
		return Answer{}, Refuse(statusUnsupported, "'%s' %v", name, err)
	}
	packed := Studio{Engine: r.Engine, Files: archive.FS(files)}
	added := model.Files{}
	var dirs []string
	for _, set := range packed.library().Sets(true) {
		names := vfs.Walk(packed.Files, set.Dir)
		if !slices.ContainsFunc(names, r.isOwn) {
			continue // it is a part of one of the site's templates
		}
		id := r.freeID(model.Folder, set.ID)
		for slices.Contains(dirs, path.Join(model.Folder, id)) {
			id = r.freeID(model.Folder, id+" 2")
		}
		dir := path.Join(model.Folder, id)
		copies, _ := packed.copies(set.Dir, dir) // they are in memory
		maps.Copy(added, copies)
		maps.DeleteFunc(files, func(name string, _ []byte) bool { return filename.Contains(set.Dir, name) })
		dirs = append(dirs, dir)
	}
	if dirs == nil {
		return Answer{}, Refuse(statusUnsupported, "'%s' holds no set of cards", name)
	}
	for name, data := range files {
		if !r.isTaken(name) && !strings.Contains(name, ":") {
			added[name] = data
		}
	}
	return reply(statusCreated, map[string]string{"path": dirs[0]}, additions(added, "")...)
}
