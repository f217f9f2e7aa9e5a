package model

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
)

// Set is a folder of cards, and of further sets.
type Set struct {
	ID, Dir            string
	Title, Description i18n.Text
	Draft              bool
	DoubleFaced        bool // the set is its one entry
	Entries            []Entry
	Sets               []Set
}

// Entry is one physical card, with one face or two.
type Entry struct {
	ID    string
	Faces []Ref
}

// NameOf is what the files of one of its faces are called.
func (e Entry) NameOf(face Ref) string {
	if len(e.Faces) > 1 {
		return e.ID + "." + face.ID
	}
	return e.ID
}

// Sets reads all the sets of the portal.
func (l *Library) Sets(drafts bool) []Set { return l.Set(Folder, drafts).Sets }

// settings is a folder's set.json, or nil.
func (l *Library) settings(dir string) *Value {
	if file := l.findFile(dir, SetFile); file != "" && dir != Folder {
		return l.read(file, setFormat)
	}
	return nil
}

// Set reads a folder. The drafts within it are left out, unless they are wanted.
func (l *Library) Set(dir string, drafts bool) Set {
	settings := l.settings(dir)
	r := setReader{Library: l, drafts: drafts, owners: map[string]string{}}
	r.set = Set{
		ID:          Slug(path.Base(dir)),
		Dir:         dir,
		Title:       settings.Get("title").Words(),
		Description: settings.Get("description").Words(),
		Draft:       settings.Get("draft").Flag(),
	}
	entries := l.list(dir)
	slices.SortStableFunc(entries, func(a, b vfs.Entry) int { return naturalOrder(a.Name, b.Name) })
	for _, entry := range entries {
		r.addEntry(entry)
	}
	if faces := settings.Get("faces").Items(); faces != nil {
		l.pair(&r.set, faces)
	}
	return r.set
}

// setReader gathers what is in one folder.
type setReader struct {
	*Library
	set    Set
	drafts bool
	owners map[string]string // what has each id
}

func (r *setReader) addEntry(entry vfs.Entry) {
	name := path.Join(r.set.Dir, entry.Name)
	switch {
	case entry.Kind == vfs.Refused:
		r.report(diag.File(name).Warnf("skipped", "'%s' %s; it is not published", entry.Name, entry.Why))
	case strings.EqualFold(entry.Name, SheetFile):
		for _, row := range r.rows(name) {
			r.addCard(row)
		}
	case entry.Kind == vfs.File:
		if filename.Ext(name) == ".json" && !strings.EqualFold(entry.Name, SetFile) {
			r.addCard(FileRef(name))
		}
	case !IsReserved(entry.Name):
		r.addFolder(name)
	}
}

func (r *setReader) addCard(ref Ref) {
	if r.set.Dir == Folder {
		r.report(ref.Pos().Warnf("skipped", "This is in no set, so it is not published; move it into a folder under %s/", Folder))
		return
	}
	if r.claim(ref.ID, ref.String(), ref.Pos()) {
		r.set.Entries = append(r.set.Entries, Entry{ref.ID, []Ref{ref}})
	}
}

// addFolder takes a card that has a folder of its own, or a set.
func (r *setReader) addFolder(dir string) {
	if file := r.findFile(dir, CardFile); file != "" {
		r.addCard(FileRef(file))
		return
	}
	settings := r.settings(dir)
	if settings.Get("draft").Flag() && !r.drafts {
		return
	}
	inner := r.Set(dir, r.drafts)
	isSet := settings != nil || inner.Entries != nil || inner.Sets != nil
	if !isSet || !r.claim(inner.ID, dir, diag.File(dir)) {
		return
	}
	if inner.DoubleFaced && r.set.Dir != Folder {
		r.set.Entries = append(r.set.Entries, inner.Entries...)
	} else {
		r.set.Sets = append(r.set.Sets, inner)
	}
}

// claim takes an id for a card or a set, or reports that another has it.
func (r *setReader) claim(id, owner string, at diag.Position) bool {
	if other, taken := r.owners[id]; taken {
		r.report(at.Errorf("clash", "'%s' and '%s' would both have the id '%s'", other, owner, id))
		return false
	}
	r.owners[id] = owner
	return true
}

// pair turns a set into one double-faced card.
func (l *Library) pair(s *Set, faces []*Value) {
	both := Entry{ID: s.ID}
	for _, face := range faces {
		i := slices.IndexFunc(s.Entries, func(e Entry) bool { return e.ID == Slug(face.text) && len(e.Faces) == 1 })
		if i < 0 {
			l.report(face.Pos().Errorf("unknown-face", "This set has no card '%s'", face.text))
			return
		}
		both.Faces = append(both.Faces, s.Entries[i].Faces[0])
		s.Entries = slices.Delete(s.Entries, i, i+1)
	}
	for _, other := range s.Entries {
		at := other.Faces[0].Pos()
		l.report(at.Warnf("skipped", "This is not one of the two faces that %s names, so it is not published", SetFile))
	}
	s.DoubleFaced = true
	s.Entries = []Entry{both}
	s.Sets = nil
}

// Walk calls visit for the set and then each one within it, with its folder relative to this one's.
func (s Set) Walk(visit func(set Set, folder string)) {
	visit(s, "")
	for _, inner := range s.Sets {
		inner.Walk(func(set Set, folder string) { visit(set, inner.ID+"/"+folder) })
	}
}

var digits = regexp.MustCompile(`[0-9]+`)

// naturalOrder puts card-2 before card-10.
func naturalOrder(a, b string) int { return strings.Compare(sortKey(a), sortKey(b)) }

// sortKey pads a name's numbers to one length.
func sortKey(name string) string {
	const length = 12
	pad := func(number string) string { return strings.Repeat("0", max(length-len(number), 0)) + number }
	return digits.ReplaceAllStringFunc(strings.ToLower(filename.Stem(name)), pad)
}

var deviceName = regexp.MustCompile(`^(con|prn|aux|nul|com[0-9]|lpt[0-9])$`)

// Slug turns a name into an id that is safe as a file name and in an address, on any system.
func Slug(name string) string {
	const longest = 60
	accentsApart := norm.NFD.String(name)
	plain := norm.NFC.String(strings.Map(inSlug, accentsApart))
	runes := []rune(strings.Join(strings.Fields(plain), "-"))
	id := strings.Trim(string(runes[:min(len(runes), longest)]), "-_")
	if deviceName.MatchString(id) { // Windows keeps these names for itself
		return id + "-card"
	}
	return cmp.Or(id, "card")
}

// inSlug gives what a character becomes: a space between words, or -1 for nothing.
func inSlug(r rune) rune {
	isAccent := r >= '\u0300' && r <= '\u036f'
	switch {
	case r == '\'' || r == '’' || isAccent:
		return -1
	case r == '_' || unicode.In(r, unicode.L, unicode.N, unicode.M):
		return unicode.ToLower(r)
	}
	return ' '
}
