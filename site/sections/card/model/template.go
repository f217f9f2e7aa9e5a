package model

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/filename"
)

// AsTemplate gives the folder of a template that looks like the card, which must have been laid out. It
// takes in what the card's sets say, and copies of the assets that they or it name, but not the card's words.
func (c *Card) AsTemplate(dir string) (Files, error) {
	look := merge(c.ofSets(), c.withoutWords()).filter(func(member *Value) bool {
		_, isCardMember := findParam(cardFormat.params, member.Key)
		return isCardMember && member.Key != "quantity"
	})

	file := path.Join(dir, CardFile)
	assets := copies{dir: dir, originals: map[string]string{}}
	rewritten := look.rewrite(func(v *Value) *Value {
		if v == look.Get("parent") || v == look.Get("back") {
			return c.namedFrom(file, v)
		}
		text := v.text
		for _, m := range c.mentions(v) {
			if !strings.HasPrefix(m.written, "@") { // a plugin's file is found from anywhere
				text = strings.ReplaceAll(text, m.written, assets.add(m, v.File))
			}
		}
		return v.withText(text)
	})

	files := Files{file: rewritten.indented()}
	for name, original := range assets.originals {
		data, err := c.ReadFile(original)
		if err != nil {
			return nil, err
		}
		files[name] = data
	}
	return files, nil
}

// ofSets merges what the card's sets say.
func (c *Card) ofSets() (merged *Value) {
	for _, set := range c.setsOf(c.Ref) {
		merged = merge(merged, set.Value)
	}
	return merged
}

// withoutWords is the card's own file, less the text in its fields.
func (c *Card) withoutWords() *Value {
	own := c.layers[len(c.layers)-1].Value
	for _, v := range own.Get("fields").Items() {
		field := c.fields.find(v.Key)
		keys := []string{"fields", v.Key}
		switch {
		case field == nil || c.mentions(v) != nil:
		case field.Kind == KindText || field.Kind == KindLines:
			own = own.with(keys, nil)
		case field.declaration == nil && c.isWritten(v.Key): // nothing else would give the field its name
			own = own.with(keys, v.withText(""))
		}
	}
	if own == nil {
		return new(Value).object("")
	}
	return own
}

// isWritten reports whether a field is the card's title, or a part of some component's text.
func (c *Card) isWritten(field string) bool {
	isText := func(v *Value) bool {
		return (v.Key == "text" || v.Key == "flavour") && strings.Contains(strings.ToLower(v.text), "${"+strings.ToLower(field)+"}")
	}
	return slices.Contains(namingFields, strings.ToLower(field)) || slices.ContainsFunc(c.merged.strings(), isText)
}

// namedFrom is a parent or a back, as another file must name it.
func (c *Card) namedFrom(file string, v *Value) *Value {
	if v.text == "" {
		return v
	}
	if ref, ok := c.find(v); ok && (isPath(v.text) || !isShared(ref.File)) {
		return v.withText(relative(file, ref.document()))
	}
	return v
}

// isShared reports whether a template has the same name from anywhere in the portal.
func isShared(file string) bool {
	templates := path.Join(Folder, TemplatesFolder)
	plugins := path.Join(Folder, PluginsFolder)
	return IsBuiltin(file) || filename.Contains(templates, file) || filename.Contains(plugins, file)
}

// copies places assets in a template's folder.
type copies struct {
	dir       string
	originals map[string]string // by the name of the copy
}

// add finds room for the files of a mention, and gives the path that leads to them there.
func (c copies) add(m mention, writer string) string {
	written := slashed(m.written)
	fixed, _, hasFields := strings.Cut(written, "${")
	folder := fixed[:strings.LastIndexByte(fixed, '/')+1]
	from := path.Join(path.Dir(writer), folder) + "/"
	if !hasFields {
		from = path.Dir(m.files[0]) + "/"
	}
	copyOf := func(original, within string) string {
		return path.Join(c.dir, within, strings.TrimPrefix(original, from))
	}
	within := ""
	isTaken := func(original string) bool {
		other, taken := c.originals[copyOf(original, within)]
		return taken && other != original
	}
	for number := 2; slices.ContainsFunc(m.files, isTaken); number++ {
		within = fmt.Sprintf("%d/", number)
	}
	for _, original := range m.files {
		c.originals[copyOf(original, within)] = original
	}
	return "./" + within + written[len(folder):]
}

// Overruled names the values in which the card differs from its sets. A set comes after a
// template, so another card of those sets would not take them from a template made of this one.
func (c *Card) Overruled() []string {
	differences := c.withoutWords().differences(c.ofSets(), "")
	return slices.DeleteFunc(differences, func(name string) bool { return name == "parent" || name == "quantity" })
}

func (v *Value) differences(other *Value, prefix string) (names []string) {
	for _, member := range v.items {
		switch theirs := other.Get(member.Key); {
		case theirs == nil:
		case member.IsObject() && theirs.IsObject():
			names = append(names, member.differences(theirs, prefix+member.Key+".")...)
		case string(member.indented()) != string(theirs.indented()):
			names = append(names, prefix+member.Key)
		}
	}
	return names
}
