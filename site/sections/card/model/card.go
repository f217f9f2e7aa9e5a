package model

import (
	"cmp"
	"path"
	"strings"

	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/diag"
)

// Card is a card with all that it inherits merged in.
type Card struct {
	Ref
	*Library
	Width, Height, DPI float64
	Lang               string
	Quantity           int
	Fields             []Field
	Components         []*Component

	layers         []layer
	merged         *Value
	plugins        []plugin
	fields         scope
	front          *Card // for a back: the card that it is on
	usesFront      bool
	supplied       []*Value // the fields so far that no file of its own gave it, such as its index
	componentCount int      // components so far
	assets         []link   // those found so far
}

// link is a value that names a file.
type link struct {
	*Value
	target string
}

// Resolve merges a card with its templates and its sets. It gives nil if one of
// them cannot be read. What is wrong goes to the library's Problems.
func (l *Library) Resolve(ref Ref) *Card { return l.ResolveBack(ref, nil) }

// ResolveBack is Resolve for the back of a card, whose fields it sees.
func (l *Library) ResolveBack(ref Ref, front *Card) *Card {
	layers, ok := l.layers(ref, nil, nil)
	if !ok {
		return nil
	}
	c := &Card{Ref: ref, Library: l, layers: layers, front: front}
	var files []string
	for _, layer := range layers {
		c.merged = merge(c.merged, layer.Value)
		files = append(files, layer.File)
	}
	c.plugins = l.loadPlugins(files...)
	c.DPI = c.setting("dpi").Number()
	c.Width = c.side("width")
	c.Height = c.side("height")
	c.Lang = c.setting("lang").Text()
	c.Quantity = int(c.setting("quantity").Number())
	c.resolveFields()
	if components := c.merged.Get("components"); components != nil {
		c.Components = c.children(c.fill(components, c.fields), "", 0, false)
	}
	return c
}

// own merges what the card and its sets say, without its parents.
func (c *Card) own() (merged *Value) {
	for _, layer := range append(c.setsOf(c.Ref), c.layers[len(c.layers)-1]) {
		merged = merge(merged, layer.Value)
	}
	return merged
}

// side is the card's width or height, in pixels.
func (c *Card) side(name string) float64 {
	p, _ := findParam(cardFormat.params, name)
	checked := checker{c.report, c.DPI}.value(c.setting(name), p)
	return cmp.Or(checked, p.Default).Number()
}

// Outline is the line along which the card is cut.
func (c *Card) Outline() *Value { return c.setting("outline") }

// UsesFront reports whether a back has asked for a field of its card, and so may differ from card to card.
func (c *Card) UsesFront() bool { return c.usesFront }

// HasComponent reports whether the card has a component of some id, even one that is hidden or removed.
func (c *Card) HasComponent(id string) bool { return c.merged.Get("components").Get(id) != nil }

// setting is one of the card's plain members, or its default.
func (c *Card) setting(name string) *Value {
	v := c.merged.Get(name)
	if name == "quantity" {
		v = c.own().Get(name)
	}
	if v.Text() == "" {
		p, _ := findParam(cardFormat.params, name)
		return p.Default
	}
	return v
}

// Back is where the card's printed back is written, if it has one.
func (c *Card) Back() (Ref, bool) {
	if back := c.setting("back"); back != nil {
		return c.find(back)
	}
	return Ref{}, false
}

// report blames the card for a problem that has no place in the portal's own files.
func (c *Card) report(problem diag.Problem) {
	if problem.File == "" || IsBuiltin(problem.File) {
		problem.Position = c.Pos()
	}
	c.Library.report(problem)
}

// Warn reports a problem with a value.
func (c *Card) Warn(v *Value, code, format string, args ...any) {
	c.report(v.Pos().Warnf(code, format, args...))
}

// Fail reports an error in a value.
func (c *Card) Fail(v *Value, code, format string, args ...any) {
	c.report(v.Pos().Errorf(code, format, args...))
}

// Asset gives the name of the file that a value stands for, or warns that there is none.
func (c *Card) Asset(v *Value) (string, bool) {
	name, reachable := c.locate(v)
	for _, p := range c.plugins {
		if rest, ok := strings.CutPrefix(v.text, "@"+p.name+"/"); ok {
			name = path.Join(p.dir, path.Clean("/"+rest))
			reachable = true
		}
	}
	switch {
	case strings.Contains(v.text, "://"):
		c.Warn(v, "missing-asset", "'%s' is an address; save the file beside the card, and give its name", v.text)
	case !reachable:
		c.Warn(v, "outside", outsidePortal, v.text)
	case c.Files.Kind(name) != vfs.File:
		c.Warn(v, "missing-asset", "There is no file '%s'%s", v.text, diag.DidYouMean(path.Base(name), c.beside(name)))
	default:
		c.assets = append(c.assets, link{v, name})
		return name, true
	}
	return "", false
}

// beside lists the other names in a file's folder.
func (l *Library) beside(name string) (others []string) {
	for _, entry := range l.list(path.Dir(name)) {
		if entry.Name != path.Base(name) {
			others = append(others, entry.Name)
		}
	}
	return others
}
