package model

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// plugin is a folder of components, snippets, symbols, templates and assets.
type plugin struct {
	name, dir string
	*Value    // its plugin.json, once it is loaded
}

// findPlugins lists the plugins that some files can use, in the order they are
// asked: the portal's before the built-in ones. A folder hides any of the same
// name that is further from the files.
func (l *Library) findPlugins(files ...string) []plugin {
	var dirs []string
	for _, file := range files {
		dirs = append(dirs, above(file)...)
	}
	deepestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	slices.SortFunc(dirs, deepestFirst)
	var found []plugin
	index := func(name string) int { return slices.IndexFunc(found, func(p plugin) bool { return p.name == name }) }
	for _, dir := range slices.Compact(dirs) {
		for _, entry := range l.folders(path.Join(dir, PluginsFolder)) {
			if index(entry) < 0 {
				found = append(found, plugin{name: entry, dir: path.Join(dir, PluginsFolder, entry)})
			}
		}
	}
	for _, name := range l.folders(builtin) {
		last := plugin{name: name, dir: builtin + name}
		if i := index(name); i >= 0 { // the portal's own version takes the built-in one's turn
			last = found[i]
			found = slices.Delete(found, i, i+1)
		}
		found = append(found, last)
	}
	return found
}

func (l *Library) loadPlugins(files ...string) []plugin {
	found := l.findPlugins(files...)
	for i, p := range found {
		if file := l.findFile(p.dir, pluginFile); file != "" {
			found[i].Value = l.read(file, pluginFormat)
		}
	}
	return found
}

// lookUp finds a plugin's component or symbol, called name or plugin/name.
func (c *Card) lookUp(table, name string) (owner string, found *Value) {
	wanted, rest, qualified := strings.Cut(name, "/")
	if qualified {
		name = rest
	}
	for _, p := range c.plugins {
		if found := p.Get(table).Get(name); found != nil && (!qualified || p.name == wanted) {
			return p.name, found
		}
	}
	return "", nil
}

// offered lists what the plugins have in one of their tables, as plugin/name.
func (c *Card) offered(table string) (names []string) {
	for _, p := range c.plugins {
		for _, member := range p.Get(table).Items() {
			names = append(names, p.name+"/"+member.Key)
		}
	}
	return names
}

// Type finds a type of component: one of the engine's, or a plugin's.
func (c *Card) Type(name string) (Type, bool) {
	if i := slices.IndexFunc(Types, func(t Type) bool { return t.Name == name }); i >= 0 {
		return Types[i], true
	}
	owner, v := c.lookUp("components", name)
	if !v.Get("draw").IsObject() {
		return Type{}, false
	}
	t := Type{Name: owner + "/" + v.Key, Doc: v.Get("doc").Text(), draw: v.Get("draw")}
	for _, declaration := range v.Get("parameters").Items() {
		t.Params = append(t.Params, declare(declaration))
	}
	return t, true
}

// AllTypes is every type that the card can use, each with an example.
func (c *Card) AllTypes() []Type {
	all := slices.Clone(Types)
	for _, name := range c.offered("components") {
		if t, ok := c.Type(name); ok {
			_, v := c.lookUp("components", name)
			members := append([]*Value{word(name).named("type")}, v.Get("example").Items()...)
			example, _ := v.object("", members...).MarshalJSON()
			t.Example = string(example)
			all = append(all, t)
		}
	}
	return all
}

// Symbols lists the plugins' symbols, as plugin/name.
func (c *Card) Symbols() []string { return c.offered("symbols") }

// Symbol gives the path data of the symbol that a value names, or warns that there is none.
func (c *Card) Symbol(name *Value) *Value {
	_, found := c.lookUp("symbols", strings.TrimSpace(name.text))
	if found == nil {
		c.Warn(name, "unknown-symbol", "There is no symbol '%s'%s", name.text, suggest(name.text, c.Symbols()))
	}
	return found
}
