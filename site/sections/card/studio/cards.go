package studio

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/diag"
)

type listedCard struct {
	Path string `json:"path"`
	Set  string `json:"set"` // its folder, or "" for a template
	ID   string `json:"id"`
}

func listCards(r request) (Answer, error) {
	library := r.library()
	cards := []listedCard{}
	for _, set := range r.sets() {
		cards = append(cards, editableIn(set)...)
	}
	for _, name := range library.Templates(sampleFile) {
		if ref, ok := library.Template(name); ok {
			cards = append(cards, listedCard{Path: ref.File, ID: name})
		}
	}
	cards = slices.DeleteFunc(cards, func(card listedCard) bool { return !r.isOwn(card.Path) })
	return reply(statusOK, cards)
}

// editableIn lists the faces that have a file of their own.
func editableIn(set model.Set) (cards []listedCard) {
	for _, entry := range set.Entries {
		for _, face := range entry.Faces {
			if face.Row == nil {
				cards = append(cards, listedCard{Path: face.File, Set: set.Dir, ID: entry.NameOf(face)})
			}
		}
	}
	return cards
}

// listTemplates names those that a new card of a set can start from.
func listTemplates(r request) (Answer, error) {
	file, err := r.sampleIn(r.Query["set"])
	if err != nil {
		return Answer{}, err
	}
	return reply(statusOK, r.templatesFor(file))
}

// sampleIn names a card that is in no file, in a set or in none.
func (r request) sampleIn(set string) (string, error) {
	if set == "" {
		return sampleFile, nil
	}
	_, err := r.setAt(set)
	return path.Join(set, path.Base(sampleFile)), err
}

func (s Studio) templatesFor(file string) []string {
	library := s.library()
	names := append([]string{}, library.Templates(file)...)
	if s.Visit == nil {
		return names
	}
	isWithheld := func(name string) bool {
		ref, shared := library.Template(name)
		return shared && !s.isOwn(ref.File)
	}
	return slices.Concat([]string{}, s.Visit.Offered, slices.DeleteFunc(names, isWithheld))
}

// blankCard is the start of a card that has no template. Its empty parent sets aside its set's.
const blankCard = `{
	"parent": "",
	"expose": {"title": {"label": {"en": "Title", "fr": "Titre"}}},
	"components": {
		"ground": {"type": "shape", "fill": "white"},
		"heading": {"type": "text", "text": "${title}", "x": "8%", "y": "6%", "width": "84%", "height": "10%", "size": "70%", "z": 10}
	}
}`

// starter is the text of a new card at a file.
func (s Studio) starter(file, parent, title string) ([]byte, error) {
	text := []byte(blankCard)
	if parent != "" {
		text, _ = model.Edited(file, "{}", setting(parent, "parent")) // it is an object
	}
	if title == "" {
		return text, nil
	}
	return s.titled(file, text, title)
}

// titled gives a card a title, in the field that its template has for one.
func (s Studio) titled(file string, text []byte, title string) ([]byte, error) {
	library := s.Engine.Workshop(vfs.Unsaved(s.Files, file, text)).Library()
	card := library.Resolve(model.FileRef(file))
	if card == nil {
		return nil, invalid(library.Problems...)
	}
	has := func(name string) bool {
		return slices.ContainsFunc(card.Fields, func(f model.Field) bool { return strings.EqualFold(f.Name, name) })
	}
	field := "title"
	if has("name") && !has(field) {
		field = "name"
	}
	written, err := library.Text(file)
	if err != nil {
		return nil, invalid(diag.From(file, err))
	}
	return model.Edited(file, written, setting(title, "fields", field))
}

func (r request) title() (string, error) {
	title := strings.TrimSpace(r.Query["title"])
	if title == "" {
		return "", Refuse(statusBadRequest, "This needs a 'title'")
	}
	return title, nil
}

// freeID is an id for a title that nothing in a folder has, be it a file, a folder or a row of a sheet.
func (s Studio) freeID(dir, title string, except ...string) string {
	taken := []string{"set", "card", model.TemplatesFolder, model.PluginsFolder}
	for _, entry := range s.library().Set(dir, true).Entries {
		taken = append(taken, entry.ID)
	}
	entries, _ := s.Files.List(dir) // what cannot be listed cannot be written either
	for _, entry := range entries {
		taken = append(taken, model.Slug(entry.Name), model.FileRef(entry.Name).ID)
	}
	const roomForNumber = 54 // of the letters that an id keeps
	id := model.Slug(title)
	stem := string([]rune(id)[:min(len([]rune(id)), roomForNumber)])
	for number := 2; slices.Contains(taken, id) && !slices.Contains(except, id); number++ {
		id = model.Slug(fmt.Sprintf("%s %d", stem, number))
	}
	return id
}

// addCard makes a card in the set that is named, or else in a new one.
func addCard(r request) (Answer, error) {
	title, err := r.title()
	if err != nil {
		return Answer{}, err
	}
	files := model.Files{}
	dir := r.Query["set"]
	if dir == "" {
		setTitle := cmp.Or(strings.TrimSpace(r.Query["newSet"]), title)
		dir = path.Join(model.Folder, r.freeID(model.Folder, setTitle))
		files[path.Join(dir, model.SetFile)], _ = model.Edited(dir, "{}", setting(setTitle, "title")) // it is an object
	} else if _, err := r.setAt(dir); err != nil {
		return Answer{}, err
	}
	file := path.Join(dir, r.freeID(dir, title)+".json")
	files[file], err = r.starter(file, r.Query["parent"], title)
	if err != nil {
		return Answer{}, err
	}
	return reply(statusCreated, map[string]string{"path": file}, additions(files, file)...)
}

// homeOf is the file or the folder that is named after a card.
func homeOf(file string) string {
	if hasOwnFolder(file) {
		return path.Dir(file)
	}
	return file
}

// filesOf lists a card's file, or all that is in its folder if it has one.
func (s Studio) filesOf(file string) []string {
	if hasOwnFolder(file) {
		return vfs.Walk(s.Files, path.Dir(file))
	}
	return []string{file}
}

// retitled is the request's card under a new title and an id, in the same set.
func (r request) retitled(id string) (files model.Files, file string, err error) {
	title, err := r.title()
	if err != nil {
		return nil, "", err
	}
	files = model.Files{}
	home := path.Join(path.Dir(homeOf(r.file)), id)
	file = home + ".json"
	if hasOwnFolder(r.file) {
		file = path.Join(home, model.CardFile)
		files, err = r.copies(path.Dir(r.file), home)
		delete(files, path.Join(home, path.Base(r.file)))
	}
	text := r.Body
	if err == nil && len(text) == 0 {
		text, err = r.library().ReadFile(r.file)
	}
	if err == nil {
		files[file], err = r.titled(r.file, text, title)
	}
	return files, file, err
}

// copies gives a folder's files under another's name.
func (s Studio) copies(from, to string) (model.Files, error) {
	files := model.Files{}
	for _, name := range vfs.Walk(s.Files, from) {
		data, err := s.library().ReadFile(name)
		if err != nil {
			return nil, err
		}
		files[to+strings.TrimPrefix(name, from)] = data
	}
	return files, nil
}

func copyCard(r request) (Answer, error) {
	files, file, err := r.retitled(r.freeID(path.Dir(homeOf(r.file)), r.Query["title"]))
	if err != nil {
		return Answer{}, err
	}
	return reply(statusCreated, map[string]string{"path": file}, additions(files, file)...)
}

func renameCard(r request) (Answer, error) {
	id := model.FileRef(r.file).ID
	if !r.isNamedByOthers() {
		id = r.freeID(path.Dir(homeOf(r.file)), r.Query["title"], id)
	}
	files, file, err := r.retitled(id)
	if err != nil {
		return Answer{}, err
	}
	changes := slices.Concat(removals(r.filesOf(r.file)), additions(files, file))
	return reply(statusOK, map[string]string{"path": file}, changes...)
}

// isNamedByOthers reports whether the request's card is a face, a parent or a back, which must keep its id.
func (r request) isNamedByOthers() bool {
	library := r.library()
	for _, set := range r.sets() {
		for _, entry := range set.Entries {
			for _, face := range entry.Faces {
				if face.File == r.file && len(entry.Faces) > 1 {
					return true
				}
				card := library.Resolve(face)
				if card == nil || face.File == r.file {
					continue
				}
				if back, _ := card.Back(); back.File == r.file || slices.Contains(card.Chain(), r.file) {
					return true
				}
			}
		}
	}
	return false
}

func removeCard(r request) (Answer, error) {
	return reply(statusOK, struct{}{}, removals(r.filesOf(r.file))...)
}

func removals(names []string) (changes []Change) {
	for _, name := range names {
		changes = append(changes, Change{Name: name})
	}
	return changes
}
