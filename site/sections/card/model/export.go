package model

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/filename"
)

// Files is the content of new files, by slash-separated name.
type Files map[string][]byte

// Export gives a folder that holds a card and all that it uses, built-in templates and
// plugins included. The cards are its face and any back, and must have been laid out.
//
// The folder mirrors cards/, so that names and relative paths lead where they did.
// Only a path that would not is rewritten.
func Export(cards ...*Card) (Files, error) {
	e := export{documents: map[string]*Value{}, rewritten: map[string][]string{}}
	for _, c := range cards {
		e.gather(c)
	}
	face := cards[0]
	files := Files{}
	for _, link := range e.links {
		if _, isDocument := e.documents[link.target]; !isDocument {
			data, err := face.ReadFile(link.target)
			if err != nil {
				return nil, err
			}
			files[e.place(link.target)] = data
		}
		if err := e.redirect(link); err != nil {
			return nil, err
		}
	}
	for name, document := range e.documents {
		data, err := face.ReadFile(name) // a row of a sheet has no file to read
		if err != nil || e.rewritten[name] != nil {
			data = document.indented()
		}
		files[e.place(name)] = data
	}
	// The folder's own card stands for the face, wherever that lies.
	parent := word(relative(CardFile, e.place(face.document()))).named("parent")
	quantity := number(float64(face.Quantity)).named("quantity")
	root := new(Value).object("", parent, quantity)
	if face.supplied != nil {
		root.items = append(root.items, root.object("fields", face.supplied...))
	}
	files[CardFile] = root.indented()
	return files, nil
}

// export is what some cards use. Files go by their names in the portal.
type export struct {
	documents map[string]*Value   // cards, templates, sets and plugins
	links     []link              // the paths written in them
	rewritten map[string][]string // the paths that have been replaced in each document
}

// redirect rewrites a path that would not lead to its file in the exported folder.
func (e *export) redirect(l link) error {
	from, to := e.place(l.File), e.place(l.target)
	if leadsTo(l.text, from, to) {
		return nil
	}
	e.documents[l.File] = e.documents[l.File].rewrite(func(v *Value) *Value {
		if v.text != l.text {
			return v
		}
		e.rewritten[l.File] = append(e.rewritten[l.File], l.text)
		return v.withText(relative(from, to))
	})
	if !slices.Contains(e.rewritten[l.File], l.text) {
		return l.Pos().Errorf("export",
			"'%s' is put together from fields and leads out of %s/, so it cannot be exported; write it in full", l.text, Folder)
	}
	return nil
}

// leadsTo reports whether a path, as it is written in one file, leads to another.
func leadsTo(written, from, to string) bool {
	way := slashed(written)
	if strings.HasPrefix(way, "@") { // a plugin's file is found from anywhere
		return true
	}
	if vfs.IsAbsolute(way) {
		return false
	}
	reached := path.Join(path.Dir(from), way)
	return reached == to || reached == filename.Stem(to) || reached == home(to)
}

// document is the name under which a card is exported. A row becomes a file in its set.
func (r Ref) document() string {
	if r.Row != nil {
		return path.Join(r.dir(), r.ID+".json")
	}
	return r.File
}

// gather notes a card's documents, and the paths in them.
func (e *export) gather(c *Card) {
	var links []link
	rows := map[string]string{} // for each sheet, the document that its row becomes
	for _, layer := range c.layers {
		name := layer.File
		if layer.ref.Row != nil {
			name = layer.ref.document()
			rows[layer.File] = name
		}
		e.documents[name] = layer.Value
		links = append(links, c.linksToCards(layer.Value)...)
	}
	for _, p := range c.plugins {
		if p.Value != nil {
			e.documents[p.File] = p.Value
		}
	}
	for _, link := range append(links, c.assets...) {
		if row, isRow := rows[link.File]; isRow {
			link.Value = link.named(link.Key) // a copy, since values are shared
			link.File = row
		}
		e.links = append(e.links, link)
	}
}

// linksToCards finds a layer's parent, back and set template, if they are given as paths and the card uses them.
func (c *Card) linksToCards(layer *Value) (links []link) {
	for _, key := range []string{"parent", "back"} {
		v := layer.Get(key)
		if !isPath(v.Text()) {
			continue
		}
		ref, found := c.quiet().find(v) // a path that is not used need not lead anywhere
		isBack := key == "back" && v == c.setting(key)
		if found && (isBack || c.inherits(ref)) {
			links = append(links, link{v, ref.document()})
		}
	}
	if extends := layer.Get("extends"); isPath(extends.Text()) {
		if dir, found := c.quiet().findSetTemplate(extends); found {
			links = append(links, link{extends, c.findFile(dir, SetFile)})
		}
	}
	return links
}

func (c *Card) inherits(ref Ref) bool {
	return slices.ContainsFunc(c.layers, func(l layer) bool { return l.ref.String() == ref.String() })
}

// place is where a file goes in the exported folder.
func (e *export) place(name string) string {
	if rest, ok := strings.CutPrefix(name, builtin); ok {
		return path.Join(PluginsFolder, rest)
	}
	if rest, ok := strings.CutPrefix(name, Folder+"/"); ok {
		return rest
	}
	// The folders above all that comes from elsewhere are left out, since they may name their owner.
	within := strings.TrimPrefix(name, e.commonFolder(name)+"/")
	return path.Join("files", strings.ReplaceAll(within, ":", "")) // a drive's letter becomes a folder
}

// commonFolder is the deepest folder that holds a file from outside cards/, and all the others like it.
func (e *export) commonFolder(name string) string {
	common := path.Dir(name)
	include := func(other string) {
		if vfs.IsAbsolute(other) != vfs.IsAbsolute(name) || IsBuiltin(other) || filename.Contains(Folder, other) {
			return
		}
		for !filename.Contains(common, other) && common != path.Dir(common) {
			common = path.Dir(common)
		}
	}
	for document := range e.documents {
		include(path.Dir(home(document)))
	}
	for _, link := range e.links {
		include(link.target)
	}
	return common
}

// relative is the way from one file to another.
func relative(from, to string) string {
	way, _ := filepath.Rel(path.Dir(from), to) // both start from one folder
	way = filepath.ToSlash(way)
	if strings.HasPrefix(way, "../") {
		return way
	}
	return "./" + way
}
