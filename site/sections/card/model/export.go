package model

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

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
	e := export{files: Files{}, documents: map[string]*Value{}}
	for _, c := range cards {
		e.gather(c)
	}
	l := cards[0].Library
	rewritten := map[string]bool{}
	for _, link := range e.links {
		from, to := e.place(link.File), e.place(link.target)
		if _, isDocument := e.documents[link.target]; !isDocument {
			data, err := l.ReadFile(link.target)
			if err != nil {
				return nil, err
			}
			e.files[to] = data
		}
		way := strings.ReplaceAll(strings.TrimSpace(link.text), `\`, "/")
		if reached := path.Join(path.Dir(from), way); strings.HasPrefix(way, "@") || !isAbsolute(way) && slices.Contains([]string{to, filename.Stem(to), home(to)}, reached) {
			continue
		}
		found := false
		e.documents[link.File] = e.documents[link.File].rewrite(func(v *Value) *Value {
			if v.text == link.text {
				v, found = v.saying(relative(from, to)), true
			}
			return v
		})
		if key := link.File + "\x00" + link.text; found {
			rewritten[key], rewritten[link.File] = true, true
		} else if !rewritten[key] {
			return nil, link.Pos().Errorf("export", "'%s' is put together from fields and leads out of %s/, so it cannot be exported; write it in full", link.text, Folder)
		}
	}
	for name, document := range e.documents {
		data, err := l.ReadFile(name)
		if err != nil || rewritten[name] {
			data = document.indented()
		}
		e.files[e.place(name)] = data
	}
	first := cards[0]
	stub := (&Value{}).object("", word(relative(CardFile, e.place(first.document()))).named("parent"), number(float64(first.Quantity)).named("quantity"))
	e.files[CardFile] = stub.indented()
	return e.files, nil
}

type export struct {
	files     Files
	documents map[string]*Value
	links     []link
}

// document is the name under which a card is exported. A row becomes a file beside its sheet.
func (r Ref) document() string {
	if r.Row != nil {
		return path.Join(path.Dir(r.File), r.ID+".json")
	}
	return r.File
}

func (e *export) gather(c *Card) {
	var links []link
	rows := map[string]string{}
	for _, layer := range c.layers {
		name := layer.File
		if layer.ref.Row != nil {
			name = layer.ref.document()
			rows[layer.File] = name
		}
		e.documents[name] = layer.Value
		for _, key := range []string{"parent", "back"} {
			if v := layer.Get(key); isPath(v.Text()) {
				quiet := *c.Library
				if ref, ok := quiet.find(v); ok && (key == "back" && v == c.setting(key) || c.inherits(ref)) {
					links = append(links, link{v, ref.document()})
				}
			}
		}
	}
	for _, p := range c.plugins {
		if p.Value != nil {
			e.documents[p.File] = p.Value
		}
	}
	for _, link := range append(links, c.assets...) {
		if row, isRow := rows[link.File]; isRow {
			link.Value = link.named(link.Key)
			link.File = row
		}
		e.links = append(e.links, link)
	}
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
	common := path.Dir(name)
	include := func(other string) {
		for isAbsolute(other) == isAbsolute(name) && !IsBuiltin(other) && !filename.Contains(Folder, other) &&
			!filename.Contains(common, other) && common != path.Dir(common) {
			common = path.Dir(common)
		}
	}
	for document := range e.documents {
		include(path.Dir(home(document)))
	}
	for _, link := range e.links {
		include(link.target)
	}
	return path.Join("files", strings.ReplaceAll(strings.TrimPrefix(name, common+"/"), ":", ""))
}

// relative is the way from one file to another.
func relative(from, to string) string {
	way, _ := filepath.Rel(path.Dir(from), to) // both start from one folder
	if way = filepath.ToSlash(way); strings.HasPrefix(way, "../") {
		return way
	}
	return "./" + way
}

// AsTemplate gives the folder of a template that looks like the card, which must have been
// laid out. It takes in what the card's sets say, and copies of the assets that they or it name.
func (c *Card) AsTemplate(dir string) (Files, error) {
	file := path.Join(dir, CardFile)
	files := Files{}
	copies := map[string]string{}
	own := c.own().filter(func(member *Value) bool {
		_, isCards := findParam(cardFormat.params, member.Key)
		return isCards && member.Key != "quantity"
	})
	var failure error
	own = own.rewrite(func(v *Value) *Value {
		if v == own.Get("parent") || v == own.Get("back") {
			if ref, ok := c.find(v); ok && (isPath(v.text) || !isShared(ref.File)) {
				return v.saying(relative(file, ref.document()))
			}
			return v
		}
		i := slices.IndexFunc(c.assets, func(asset link) bool { return asset.File == v.File && asset.text == v.text })
		if i < 0 || strings.HasPrefix(v.text, "@") {
			return v
		}
		if target := c.assets[i].target; copies[target] == "" {
			name := path.Base(target)
			if files[path.Join(dir, name)] != nil {
				name = fmt.Sprint(len(files), "-", name)
			}
			data, err := c.ReadFile(target)
			copies[target], files[path.Join(dir, name)] = "./"+name, data
			if err != nil {
				failure = err
			}
		}
		return v.saying(copies[c.assets[i].target])
	})
	files[file] = own.indented()
	return files, failure
}

// isShared reports whether a template has the same name from anywhere in the portal.
func isShared(file string) bool {
	return IsBuiltin(file) || filename.Contains(path.Join(Folder, TemplatesFolder), file) || filename.Contains(path.Join(Folder, PluginsFolder), file)
}
