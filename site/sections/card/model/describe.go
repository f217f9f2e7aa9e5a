package model

import (
	"path"
	"slices"

	"github.com/playsite/playsite/site/sections/card/vfs"
)

// Description is what a declaration says of a type or a parameter, under a key such as image.src.
type Description struct{ Key, Text string }

// Members are those of a card's or a template's file, and Declaration those that declare one of its fields.
func Members() (file, declaration []Param) { return cardFormat.params, declarations.Members }

// Descriptions lists those of the engine, and of the library's plugins and templates. A text
// that several declarations share is listed once, under the first of their keys.
func (l *Library) Descriptions() (all []Description) {
	listed := map[string]bool{"": true}
	add := func(key, text string) {
		if !listed[text] {
			listed[text] = true
			all = append(all, Description{key, text})
		}
	}
	var addParams func(owner string, params []Param)
	addParams = func(owner string, params []Param) {
		for _, p := range params {
			add(owner+"."+p.Name, p.Doc)
			addParams(owner+"."+p.Name, p.Members)
		}
	}
	addParams("card", cardFormat.params)
	addParams("field", declarations.Members)
	addParams("component", Attributes)

	file := path.Join(Folder, "blank.json")
	blank := NewLibrary(vfs.Unsaved(l.Files, file, []byte("{}")), l.memory).Resolve(FileRef(file))
	for _, t := range blank.AllTypes() {
		add(t.Name, t.Doc)
		addParams(t.Name, t.Params)
	}
	for _, name := range l.Templates(file) {
		ref, _ := l.Template(name)
		if template := l.Resolve(ref); template != nil {
			for _, field := range template.Fields {
				add(name+".fields."+field.Name, field.Doc)
			}
		}
	}
	return all
}

// hintFor is the format's hint, unless a component has been pasted in as the whole file, or beside its members.
func (f format) hintFor(root *Value) string {
	isComponent := func(v *Value) bool {
		return slices.ContainsFunc(Types, func(t Type) bool { return t.Name == v.Get("type").Text() })
	}
	isStray := func(member *Value) bool {
		_, known := findParam(f.params, member.Key)
		return !known && isComponent(member)
	}
	if f.hint != "" && (isComponent(root) || slices.ContainsFunc(root.items, isStray)) {
		return "; a component goes inside 'components', under an id of your choice"
	}
	return f.hint
}
