package importer

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/npm"
	"github.com/playsite/playsite/site/tools/output"
	"github.com/playsite/playsite/site/tools/starter"
)

// IsID reports whether a text can be an id or a tag.
var IsID = regexp.MustCompile(`^[a-z0-9-]{1,100}$`).MatchString

// portal is where entries go, and which ids it has.
type portal struct {
	Options
	taken   map[string]string // id → the file or folder that had it before this run
	claimed map[string]bool   // the ids of this run's inputs
}

func openPortal(options Options) *portal {
	p := &portal{Options: options, taken: map[string]string{}, claimed: map[string]bool{}}
	for _, folder := range []string{"games", "tools"} {
		children, _ := os.ReadDir(filepath.Join(p.Portal, folder)) // a new portal has neither
		for _, child := range children {
			id := strings.ToLower(child.Name())
			if folder == "tools" && filename.Ext(id) == ".json" {
				id = filename.Stem(id)
			}
			if p.taken[id] == "" || folder != p.kindFolder() {
				p.taken[id] = path.Join(folder, child.Name())
			}
		}
	}
	return p
}

func (p *portal) kindFolder() string { return p.Kind + "s" }

func (p *portal) isKindFolder(dir string) bool {
	return isSameFile(dir, filepath.Join(p.Portal, p.kindFolder()))
}

func (p *portal) otherKindHas(id string) bool {
	return p.taken[id] != "" && path.Dir(p.taken[id]) != p.kindFolder()
}

// claim finds an entry its id, or finds that the portal has it already. Inputs of one run that want
// the same id are numbered. An id that was taken before is not: the input may be a new version of that entry.
func (p *portal) claim(e *entry, wanted string) (string, error) {
	obstacle := ""
	id := wanted
	for n := 2; p.taken[id] != "" || p.claimed[id]; n++ {
		if p.holds(id, e) {
			p.claimed[id] = true
			e.result.Outcome, e.result.Folder = Present, path.Join(p.kindFolder(), id)
			e.result.Problems = nil // they were reported when it was imported
			return id, nil
		}
		if obstacle == "" && !p.claimed[id] {
			obstacle = p.taken[id]
		}
		id = fmt.Sprint(wanted, "-", n)
	}
	if obstacle != "" {
		return "", e.errorf("in-the-way", "%s already exists, with other files, and is unchanged; "+
			"delete it to replace it, or rename this to have both", filepath.Join(p.Portal, obstacle))
	}
	p.claimed[id] = true
	e.result.Folder = path.Join(p.kindFolder(), id)
	return id, nil
}

// holds reports whether the entry with an id has an input's files, less those that its owner is expected to edit.
func (p *portal) holds(id string, e *entry) bool {
	for name, open := range e.files {
		if name == e.manifestName() || isThumbnail(name) || strings.EqualFold(name, "readme.md") || npm.IsInstalled(name) {
			continue
		}
		there, _, err := digest.OfFile(filepath.Join(p.Portal, p.kindFolder(), id, name))
		if err != nil {
			return false
		}
		if sum, err := open.sum(); err != nil || sum != there {
			return false
		}
	}
	return true
}

func (p *portal) addManifest(e *entry, to files, name, id string) error {
	e.manifest.ID = id
	if e.root != "." {
		e.manifest.Publish = e.root
	}
	for _, held := range e.page.heldCode() {
		e.manifest.Include = append(e.manifest.Include, path.Join(e.root, held))
	}
	if _, err := os.Stat(filepath.Join(p.Portal, starter.SchemaFolder, p.Kind+".schema.json")); err == nil {
		e.manifest.Schema = starter.Schema(path.Join(p.kindFolder(), name), p.Kind)
	}
	data, err := e.manifest.bytes()
	to[name] = inMemory(data)
	return err
}

// write adds files under games/ or tools/, all or none.
func (p *portal) write(e *entry, added files) error {
	e.result.Outcome = Imported
	if p.DryRun {
		return nil
	}
	_, err := output.Folder{Dir: filepath.Join(p.Portal, p.kindFolder())}.Write(func(add func(output.File) error) error {
		for name, open := range added {
			if err := add(output.File{Name: name, Open: open}); err != nil {
				return err
			}
		}
		return nil
	})
	switch {
	case isZipDamage(err):
		return e.errorf("bad-zip", "This zip is damaged, or packed in a rare way; unzip it and import the folder")
	case err != nil:
		return e.errorf("unwritable", "This is not imported: %v", err)
	}
	return nil
}
