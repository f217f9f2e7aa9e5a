package model

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
)

// Ref is where a card is written: a JSON file, or a row of a sheet.
type Ref struct {
	ID, File string
	Row      []Cell
	Blank    []string // the fields that its row leaves empty
	Set      string   // the folder of a row's set, since the sheet may lie elsewhere

	// Once a card has asked for these, it can be laid out again without reading its set.
	Index, Count int
}

func (r Ref) is(other Ref) bool { return r.ID == other.ID && r.File == other.File }

// dir is the folder of the set that holds the card.
func (r Ref) dir() string { return cmp.Or(r.Set, path.Dir(home(r.File))) }

// FileRef is the card in a JSON file.
func FileRef(file string) Ref {
	return Ref{ID: Slug(filename.Stem(path.Base(home(file)))), File: file}
}

// home is the file or folder that is named after a card.
func home(file string) string {
	if strings.EqualFold(path.Base(file), CardFile) {
		return path.Dir(file)
	}
	return file
}

// Pos is where the card starts.
func (r Ref) Pos() diag.Position {
	if len(r.Row) > 0 {
		return r.Row[0].At
	}
	return diag.File(r.File)
}

// String names the card for people.
func (r Ref) String() string {
	if r.Row != nil {
		return r.File + "#" + r.ID
	}
	return r.File
}

// At finds the card that a path stands for, with or without its .json.
func (l *Library) At(name string) (Ref, bool) {
	dir, base := path.Dir(name), path.Base(name)
	if filename.Ext(name) != ".json" {
		base += ".json"
	}
	if file := l.findFile(dir, base); file != "" && !strings.EqualFold(base, SetFile) {
		return FileRef(file), true
	}
	if file := l.findFile(name, CardFile); file != "" {
		return FileRef(file), true
	}
	return l.unwritten(dir, Slug(path.Base(name)))
}

// unwritten finds a card that has no file of its own: a row of a sheet, or a card of a set template.
func (l *Library) unwritten(dir, id string) (Ref, bool) {
	if l.Files.Kind(dir) != vfs.Folder {
		return Ref{}, false
	}
	quiet := l.quiet() // the set may have nothing to do with what is looked for
	for _, sheet := range quiet.sheetsOf(dir) {
		for _, row := range l.rows(dir, sheet) {
			if row.ID == id {
				return row, true
			}
		}
	}
	levels := quiet.levelsOf(dir)
	if slices.Contains(quiet.inheritedIDs(levels), id) {
		return inheritedRef(levels[len(levels)-1], id), true
	}
	return Ref{}, false
}

// find follows a card's "parent" or "back".
func (l *Library) find(v *Value) (Ref, bool) {
	places, reachable := l.placesFor(v)
	if !reachable {
		return Ref{}, false
	}
	for _, place := range places {
		if ref, ok := l.At(place); ok {
			return ref, true
		}
	}
	name := slashed(v.text)
	if slices.Contains(l.SetTemplates(v.File), name) {
		l.report(v.Pos().Errorf("unknown-parent", "'%s' is a set template; name it in the 'extends' of a %s", name, SetFile))
		return Ref{}, false
	}
	hint := suggest(name, l.Templates(v.File))
	l.report(v.Pos().Errorf("unknown-parent", "There is no template or card '%s'%s", v.text, hint))
	return Ref{}, false
}

// placesFor lists where a path or a name may lead. It reports a path that is out of reach.
func (l *Library) placesFor(v *Value) (places []string, reachable bool) {
	name := slashed(v.text)
	if isPath(name) {
		place, reachable := l.locate(v)
		if !reachable {
			l.report(v.Pos().Errorf("outside", outsidePortal, v.text))
		}
		return []string{place}, reachable
	}
	for _, place := range l.placesOf(name, v.File) {
		resolved, _ := l.Files.Resolve(place) // what is out of reach is not found
		places = append(places, resolved)
	}
	return places, true
}

// placesOf lists where a name that a file gives is looked for: among templates, then among cards.
func (l *Library) placesOf(name, file string) (places []string) {
	for _, dir := range above(file) {
		places = append(places, path.Join(dir, TemplatesFolder, name))
	}
	for _, p := range l.findPlugins(file) {
		if rest, ok := strings.CutPrefix(name, p.name+"/"); ok {
			places = append(places, path.Join(p.dir, TemplatesFolder, rest))
		}
	}
	places = append(places, path.Join(path.Dir(home(file)), name))
	for _, dir := range above(file) {
		places = append(places, path.Join(dir, name))
	}
	return places
}

// Template finds a template by the name that any card of the portal could give it.
func (l *Library) Template(name string) (Ref, bool) {
	anyCard := &Value{File: path.Join(Folder, SetFile)}
	return l.quiet().find(anyCard.withText(name))
}

func isPath(name string) bool { return strings.HasPrefix(name, ".") || vfs.IsAbsolute(name) }

// suggest is diag.DidYouMean for names that may start with a plugin's.
func suggest(name string, candidates []string) string {
	var short []string
	for _, candidate := range candidates {
		if path.Base(candidate) == name {
			return "; did you mean '" + candidate + "'?"
		}
		short = append(short, path.Base(candidate))
	}
	return diag.DidYouMean(name, append(short, candidates...))
}

// Templates lists the names of the templates that a file can take as its parent.
func (l *Library) Templates(file string) []string {
	return l.templatesWhere(file, func(place string) bool {
		_, isCard := l.At(place)
		return isCard
	})
}

func (l *Library) templatesWhere(file string, wanted func(place string) bool) (names []string) {
	add := func(prefix, dir string) {
		for _, entry := range l.list(path.Join(dir, TemplatesFolder)) {
			if wanted(path.Join(dir, TemplatesFolder, entry.Name)) {
				names = append(names, prefix+strings.TrimSuffix(entry.Name, ".json"))
			}
		}
	}
	for _, dir := range above(file) {
		add("", dir)
	}
	for _, p := range l.findPlugins(file) {
		add(p.name+"/", p.dir)
	}
	return names
}

// setsOf lists what each set that a card is in says to it, outermost first.
func (l *Library) setsOf(ref Ref) (layers []layer) {
	id := ref.ID
	for _, dir := range above(path.Join(ref.dir(), id)) {
		if dir == Folder || IsReserved(path.Base(dir)) || l.findFile(dir, CardFile) != "" {
			break
		}
		layers = append(l.layersOf(l.levelsOf(dir), id), layers...)
		id = ""
	}
	return layers
}

// IsReserved recognises the folders that hold no cards of a set.
func IsReserved(folder string) bool { return folder == TemplatesFolder || folder == PluginsFolder }

// layer is one of the files that are merged into a card.
type layer struct {
	*Value
	ref Ref // of the card or template; none for a set
}

// layers lists what is merged into a card, first to last: its parent's layers, its
// sets, and itself. A set that a descendant is also in is left for that descendant.
func (l *Library) layers(ref Ref, descendants []string, later []layer) ([]layer, bool) {
	own := l.readRef(ref)
	if own == nil {
		return nil, false
	}
	sets := l.setsOf(ref)
	parent := own.Get("parent")
	for _, set := range slices.Backward(sets) {
		if parent == nil {
			parent = set.Get("parent")
		}
	}
	all, ok := l.inherited(ref, parent, descendants, slices.Concat(later, sets))
	if !ok {
		return nil, false
	}
	for _, set := range sets {
		if !slices.ContainsFunc(later, func(other layer) bool { return other.File == set.File && other.ref.is(set.ref) }) {
			all = append(all, set)
		}
	}
	return append(all, layer{own, ref}), true
}

// inherited lists the layers of a card's parent, if it has one.
func (l *Library) inherited(ref Ref, parent *Value, descendants []string, later []layer) ([]layer, bool) {
	if parent.Text() == "" {
		return nil, true
	}
	next, ok := l.find(parent)
	if !ok {
		return nil, false
	}
	if next.String() == ref.String() && parent.File != ref.File {
		return nil, true // a set may make one of its cards the parent of the rest
	}
	chain := append(slices.Clone(descendants), ref.String())
	if start := slices.Index(chain, next.String()); start >= 0 {
		circle := strings.Join(chain[start:], " → ")
		l.report(parent.Pos().Errorf("cycle", "The parents go round in a circle: %s → %s", circle, next))
		return nil, false
	}
	if len(chain) > MaxChain {
		l.report(parent.Pos().Errorf("limit", "'%s' has more parents above it than the limit of %d", chain[0], MaxChain))
		return nil, false
	}
	return l.layers(next, chain, later)
}

func (l *Library) readRef(ref Ref) *Value {
	if ref.Row == nil {
		return l.read(ref.File, cardFormat)
	}
	return checker{report: l.report}.record(rowValue(ref), cardFormat.params, "")
}
