package model

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/filename"
)

// The files that cards draw with.
var (
	PictureExtensions = []string{".png", ".jpg", ".jpeg", ".webp", ".svg"}
	FontExtensions    = []string{".ttf", ".otf", ".woff", ".woff2"}
)

// Uses lists the portal's files that the card needs, whatever its fields are changed to: the files
// merged into it, the plugins that those call on, and every picture and font that any of them names.
// The card must have been laid out.
func (c *Card) Uses() []string {
	var documents []*Value
	for _, layer := range c.layers {
		documents = append(documents, layer.Value)
	}
	var files []string
	for i := 0; i < len(documents); i++ {
		files = append(files, documents[i].File)
		for _, v := range documents[i].strings() {
			for _, m := range c.mentions(v) {
				files = append(files, m.files...)
			}
			for _, p := range c.plugins {
				if p.Value != nil && !slices.Contains(documents, p.Value) && c.callsOn(p, v) {
					documents = append(documents, p.Value)
				}
			}
		}
	}
	for _, asset := range c.assets {
		files = append(files, asset.target)
	}
	files = slices.DeleteFunc(files, func(name string) bool { return name == "" || IsBuiltin(name) })
	slices.Sort(files)
	return slices.Compact(files)
}

// strings lists the strings in a value.
func (v *Value) strings() (all []*Value) {
	v.rewrite(func(text *Value) *Value {
		all = append(all, text)
		return text
	})
	return all
}

var (
	fieldReference = regexp.MustCompile(`\$\{([^}]*)\}`)
	braced         = regexp.MustCompile(`\{([^{}]+)\}`)
	inlineValue    = regexp.MustCompile(`(?:=|:\s*")((?:\$\{[^}]*\}|[^\s"{}])+)`) // of a component that is written in text
)

// callsOn reports whether a string is in a plugin, or names one of its components, symbols or snippets.
func (c *Card) callsOn(p plugin, v *Value) bool {
	if filename.Contains(p.dir, v.File) {
		return true
	}
	names := append(valuesWithin(v.text), v.text)
	for _, found := range braced.FindAllStringSubmatch(fieldReference.ReplaceAllString(v.text, ""), -1) {
		inside := strings.TrimSpace(found[1])
		for _, snippet := range p.Get("snippets").Items() {
			if strings.EqualFold(snippet.Key, inside) || isPattern(snippet.Key) && c.match(snippet, snippet.Key, inside) != nil {
				return true
			}
		}
		kind, _, _ := strings.Cut(inside, " ")
		names = append(names, kind)
	}
	return slices.ContainsFunc(names, func(name string) bool {
		ofComponent, _ := c.lookUp("components", name)
		ofSymbol, _ := c.lookUp("symbols", name)
		return ofComponent == p.name || ofSymbol == p.name || strings.HasPrefix(name, p.name+"/${")
	})
}

func valuesWithin(text string) (values []string) {
	for _, found := range inlineValue.FindAllStringSubmatch(text, -1) {
		values = append(values, found[1])
	}
	return values
}

// mention is a path that a file gives. One that holds fields may lead to many files.
type mention struct {
	written string
	files   []string
}

// mentions finds the pictures and fonts that a string names, whether they are drawn now or not.
func (c *Card) mentions(v *Value) (found []mention) {
	for _, written := range append(valuesWithin(v.text), v.text) {
		m := mention{written: written}
		for _, pattern := range c.patternsOf(written) {
			m.files = append(m.files, c.assetsLike(v.withText(pattern))...)
		}
		drawn := slices.IndexFunc(c.assets, func(asset link) bool { return asset.File == v.File && asset.text == written })
		if m.files == nil && drawn >= 0 { // it has an extension of its own
			m.files = []string{c.assets[drawn].target}
		}
		if m.files != nil {
			found = append(found, m)
		}
	}
	return found
}

// anything stands, in a pattern, for a field that may have any value.
const anything = "\x00"

// patternsOf lists what some text can become, once each of its fields has one of its options.
func (c *Card) patternsOf(text string) (patterns []string) {
	const mostFields = 3 // in a path; more would multiply beyond reason
	references := fieldReference.FindAllStringSubmatch(text, -1)
	if len(references) > mostFields {
		return []string{fieldReference.ReplaceAllString(text, anything)}
	}
	patterns = []string{text}
	for _, reference := range references {
		var longer []string
		for _, value := range c.optionsOf(reference[1]) {
			for _, pattern := range patterns {
				longer = append(longer, strings.Replace(pattern, reference[0], value, 1))
			}
		}
		patterns = longer
	}
	return patterns
}

func (c *Card) optionsOf(reference string) (values []string) {
	const mostOptions = 40
	name, member, isMember := strings.Cut(reference, ".")
	field := c.fields.find(name)
	if field == nil || field.Options == nil || len(field.Options) > mostOptions {
		return []string{anything}
	}
	if !isMember {
		return field.Options
	}
	for _, option := range field.declaration.Get("options").Items() {
		values = append(values, option.Get(member).Text())
	}
	return values
}

// assetsLike lists the pictures and fonts that a pattern stands for, from the file that wrote it.
func (c *Card) assetsLike(pattern *Value) []string {
	extension := filename.Ext(strings.TrimSpace(pattern.text))
	if !slices.Contains(PictureExtensions, extension) && !slices.Contains(FontExtensions, extension) {
		return nil
	}
	name := path.Join(path.Dir(pattern.File), slashed(pattern.text))
	for _, p := range c.plugins {
		if rest, ok := strings.CutPrefix(pattern.text, "@"+p.name+"/"); ok {
			name = path.Join(p.dir, path.Clean("/"+rest))
		}
	}
	if vfs.IsAbsolute(slashed(pattern.text)) || !vfs.IsInside(name) {
		return nil
	}
	return slices.DeleteFunc(c.namesLike(name), func(name string) bool { return c.Files.Kind(name) != vfs.File })
}

func (l *Library) namesLike(pattern string) (names []string) {
	if !strings.Contains(pattern, anything) {
		name, _ := l.Files.Resolve(pattern)
		return []string{name}
	}
	quoted := regexp.QuoteMeta(filename.Fold(path.Base(pattern)))
	like := regexp.MustCompile("^" + strings.ReplaceAll(quoted, anything, ".*") + "$")
	for _, dir := range l.namesLike(path.Dir(pattern)) {
		for _, entry := range l.list(dir) {
			if like.MatchString(filename.Fold(entry.Name)) {
				names = append(names, path.Join(dir, entry.Name))
			}
		}
	}
	return names
}
