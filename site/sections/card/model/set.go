package model

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
)

// Set is a folder of cards, and of further sets.
type Set struct {
	ID, Dir            string
	Title, Description map[string]string // by language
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
	s := Set{ID: Slug(path.Base(dir)), Dir: dir, Title: settings.Get("title").Words(), Description: settings.Get("description").Words(), Draft: settings.Get("draft").Flag()}
	owners := map[string]string{}
	claim := func(id, owner string, at diag.Position) bool {
		if other, taken := owners[id]; taken {
			l.report(at.Errorf("clash", "'%s' and '%s' would both have the id '%s'", other, owner, id))
			return false
		}
		owners[id] = owner
		return true
	}
	add := func(refs ...Ref) {
		for _, ref := range refs {
			if dir == Folder {
				l.report(ref.Pos().Warnf("skipped", "This is in no set, so it is not published; move it into a folder under %s/", Folder))
			} else if claim(ref.ID, ref.String(), ref.Pos()) {
				s.Entries = append(s.Entries, Entry{ref.ID, []Ref{ref}})
			}
		}
	}
	for _, entry := range slices.SortedStableFunc(slices.Values(l.list(dir)), func(a, b source.Entry) int { return naturalOrder(a.Name, b.Name) }) {
		name := path.Join(dir, entry.Name)
		switch {
		case entry.Kind == source.Refused:
			l.report(diag.File(name).Warnf("skipped", "'%s' %s; it is not published", entry.Name, entry.Why))
		case strings.EqualFold(entry.Name, SheetFile):
			add(l.rows(name)...)
		case entry.Kind == source.File:
			if filename.Ext(name) == ".json" && !strings.EqualFold(entry.Name, SetFile) {
				add(FileRef(name))
			}
		case isReserved(entry.Name):
		case l.findFile(name, CardFile) != "":
			add(FileRef(l.findFile(name, CardFile)))
		case drafts || !l.settings(name).Get("draft").Flag():
			inner := l.Set(name, drafts)
			shown := inner.Entries != nil || inner.Sets != nil || l.settings(name) != nil
			if !shown || !claim(inner.ID, name, diag.File(name)) {
				continue
			}
			if inner.DoubleFaced && dir != Folder {
				s.Entries = append(s.Entries, inner.Entries...)
			} else {
				s.Sets = append(s.Sets, inner)
			}
		}
	}
	if faces := settings.Get("faces").Items(); faces != nil {
		l.pair(&s, faces)
	}
	return s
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
		both.Faces, s.Entries = append(both.Faces, s.Entries[i].Faces[0]), slices.Delete(s.Entries, i, i+1)
	}
	for _, other := range s.Entries {
		l.report(other.Faces[0].Pos().Warnf("skipped", "This is not one of the two faces that %s names, so it is not published", SetFile))
	}
	s.DoubleFaced, s.Entries, s.Sets = true, []Entry{both}, nil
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
func naturalOrder(a, b string) int {
	key := func(name string) string {
		return digits.ReplaceAllStringFunc(strings.ToLower(filename.Stem(name)), func(n string) string { return strings.Repeat("0", max(12-len(n), 0)) + n })
	}
	return strings.Compare(key(a), key(b))
}

var deviceName = regexp.MustCompile(`^(con|prn|aux|nul|com[0-9]|lpt[0-9])$`)

// Slug turns a name into an id that is safe as a file name and in an address, on any system.
func Slug(name string) string {
	const longest = 60
	plain := norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r == '\'' || r == '’' || r >= '\u0300' && r <= '\u036f': // accents, once they are set apart
			return -1
		case r == '_' || unicode.In(r, unicode.L, unicode.N, unicode.M):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFD.String(name)))
	runes := []rune(strings.Join(strings.Fields(plain), "-"))
	id := cmp.Or(strings.Trim(string(runes[:min(len(runes), longest)]), "-_"), "card")
	if deviceName.MatchString(id) { // Windows keeps these names for itself
		id += "-card"
	}
	return id
}
