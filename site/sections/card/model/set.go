package model

import (
	"fmt"
	"path"
	"slices"
	"strings"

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
	IsOneCard          bool // its cards are the faces of its one entry
	Entries            []Entry
	Sets               []Set
}

// Entry is one physical card, with one face or several.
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
	log := &sheetLog{read: map[string]bool{}, stems: map[string]bool{}}
	set := l.readSet(dir, drafts, log)
	l.Problems = append(l.Problems, log.unread()...)
	return set
}

func (l *Library) readSet(dir string, drafts bool, log *sheetLog) Set {
	levels := l.levelsOf(dir)
	settings := levels[len(levels)-1].settings
	r := setReader{Library: l, drafts: drafts, log: log, owners: map[string]string{}}
	r.set = Set{
		ID:          Slug(path.Base(dir)),
		Dir:         dir,
		Title:       settings.Get("title").Words(),
		Description: settings.Get("description").Words(),
		Draft:       settings.Get("draft").Flag(),
	}
	if settings.Get("data").Texts() != nil {
		r.addNamedSheets()
	} else {
		r.usual = l.sheetsOf(dir)
	}
	for _, entry := range l.sorted(dir) {
		r.addEntry(entry)
	}
	for _, id := range l.inheritedIDs(levels) {
		if r.owners[id] == "" {
			r.addCard(inheritedRef(levels[len(levels)-1], id))
		}
	}
	if faces := facesOf(levels); faces != nil {
		l.join(&r.set, faces)
	}
	return r.set
}

// sorted lists a folder by name, with numbers in their order.
func (l *Library) sorted(dir string) []vfs.Entry {
	entries := l.list(dir)
	keys := make(map[string]string, len(entries))
	for _, entry := range entries {
		keys[entry.Name] = filename.SortKey(filename.Stem(entry.Name))
	}
	slices.SortStableFunc(entries, func(a, b vfs.Entry) int { return strings.Compare(keys[a.Name], keys[b.Name]) })
	return entries
}

// cardOf finds the card that is a JSON file, or that has a folder of its own.
func (l *Library) cardOf(dir string, entry vfs.Entry) (Ref, bool) {
	name := path.Join(dir, entry.Name)
	if entry.Kind == vfs.File {
		return FileRef(name), filename.Ext(name) == ".json" && !strings.EqualFold(entry.Name, SetFile)
	}
	if entry.Kind != vfs.Folder || IsReserved(entry.Name) {
		return Ref{}, false
	}
	file := l.findFile(name, CardFile)
	return FileRef(file), file != ""
}

// setReader gathers what is in one folder.
type setReader struct {
	*Library
	set    Set
	drafts bool
	usual  []sheetName // whose cards are listed where its name falls
	log    *sheetLog
	owners map[string]string // what has each id
}

func (r *setReader) addEntry(entry vfs.Entry) {
	name := path.Join(r.set.Dir, entry.Name)
	ref, isCard := r.cardOf(r.set.Dir, entry)
	switch {
	case isCard:
		r.addCard(ref)
	case entry.Kind == vfs.Refused:
		r.report(diag.File(name).Warnf("skipped", "'%s' %s; it is not published", entry.Name, entry.Why))
	case slices.Contains(r.usual, sheetName{file: name}) && !r.log.read[name]:
		r.addSheet(sheetName{file: name})
	case entry.Kind == vfs.File:
		r.log.meet(name)
	case !IsReserved(entry.Name):
		r.addFolder(name)
	}
}

func (r *setReader) addNamedSheets() {
	for _, sheet := range r.sheetsOf(r.set.Dir) {
		r.log.stems[filename.Stem(sheet.file)] = true
		r.addSheet(sheet)
	}
}

func (r *setReader) addSheet(sheet sheetName) {
	r.log.read[sheet.file] = true
	for _, row := range r.rows(r.set.Dir, sheet) {
		r.addCard(row)
	}
}

func (r *setReader) addCard(ref Ref) {
	if r.set.Dir == Folder {
		r.report(ref.Pos().Warnf("skipped", "This is in no set, so it is not published; move it into a folder under %s/", Folder))
		return
	}
	owner := ref.File
	if ref.Row != nil {
		owner = fmt.Sprint(ref.File, ":", ref.Pos().Line)
	}
	if r.claim(ref.ID, owner, ref.Pos()) {
		r.set.Entries = append(r.set.Entries, Entry{ref.ID, []Ref{ref}})
	}
}

// addFolder takes a set, or a card of several faces.
func (r *setReader) addFolder(dir string) {
	settings := r.settings(dir)
	if settings.Get("draft").Flag() && !r.drafts {
		for _, sheet := range r.quiet().sheetsOf(dir) { // which may lie in a set that is published
			r.log.read[sheet.file] = true
		}
		return
	}
	inner := r.readSet(dir, r.drafts, r.log)
	isSet := settings != nil || inner.Entries != nil || inner.Sets != nil
	if !isSet || !r.claim(inner.ID, dir, diag.File(dir)) {
		return
	}
	if inner.IsOneCard && r.set.Dir != Folder {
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

// join turns a set into one card of several faces.
func (l *Library) join(s *Set, faces []*Value) {
	whole := Entry{ID: s.ID}
	for _, face := range faces {
		i := slices.IndexFunc(s.Entries, func(e Entry) bool { return e.ID == Slug(face.text) && len(e.Faces) == 1 })
		if i < 0 {
			l.report(face.Pos().Errorf("unknown-face", "This set has no card '%s'", face.text))
			return
		}
		whole.Faces = append(whole.Faces, s.Entries[i].Faces[0])
		s.Entries = slices.Delete(s.Entries, i, i+1)
	}
	for _, other := range s.Entries {
		at := other.Faces[0].Pos()
		l.report(at.Warnf("skipped", "This is not one of the faces that %s names, so it is not published", SetFile))
	}
	s.IsOneCard = true
	s.Entries = []Entry{whole}
	s.Sets = nil
}

// Walk calls visit for the set and then each one within it, with its folder relative to this one's.
func (s Set) Walk(visit func(set Set, folder string)) {
	visit(s, "")
	for _, inner := range s.Sets {
		inner.Walk(func(set Set, folder string) { visit(set, inner.ID+"/"+folder) })
	}
}

// numberOf gives a card's place in its set, from 1, and the set's size. A card in no set is the first of one.
func (l *Library) numberOf(ref Ref) (index, count int) {
	dir := ref.dir()
	if IsBuiltin(dir) || dir == Folder || IsReserved(path.Base(dir)) {
		return 1, 1
	}
	quiet := l.quiet() // the set reports its own problems
	if facesOf(quiet.levelsOf(dir)) != nil && path.Dir(dir) != Folder {
		dir = path.Dir(dir)
	}
	entries := quiet.Set(dir, false).Entries
	for i, entry := range entries {
		if slices.ContainsFunc(entry.Faces, ref.is) {
			return i + 1, len(entries)
		}
	}
	return 1, 1
}
