package intake

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/output"
	"github.com/playsite/playsite/site/tools/starter"
	"github.com/playsite/playsite/site/tools/words"
)

// theme is a theme's folder, and what is about to be written in it. Its names are from that folder.
type theme struct {
	*slot.Brief
	portal, dir string // on disk
	game        checklist.Game
	present     map[string][]string // the files of each key
	passOn      holdback.List
	pending     map[string]output.File
	obsolete    map[string]digest.Sum // replaced by a file of another name
}

// mostSymbols is how many of each rank a new theme may be given.
const mostSymbols = 12

func openTheme(tree *source.Tree, brief *slot.Brief) (*theme, error) {
	dir, err := output.RealPath(tree.Path(brief.Path()))
	if err != nil {
		return nil, err
	}
	if !output.Inside(tree.Path(slot.Folder), dir) || !output.Inside(tree.Path("."), dir) {
		return nil, BadRequest{fmt.Errorf("%s is a link to a folder outside the portal's %s/", brief.Path(), slot.Folder)}
	}
	t := &theme{Brief: brief, portal: tree.Path("."), dir: dir, game: brief.Game()}
	t.present, t.pending, t.obsolete = map[string][]string{}, map[string]output.File{}, map[string]digest.Sum{}
	if brief.File == "" {
		t.game.Low, t.game.High = mostSymbols, mostSymbols
	}
	t.passOn.Add(".", brief.List.PassOn...)

	var files []string
	err = fs.WalkDir(os.DirFS(dir), slot.AssetsFolder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !filename.IsPrivate(name) {
			files = append(files, name)
		}
		return err
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	rows, _ := brief.List.Sort(t.game, files)
	for _, row := range rows {
		t.present[row.Key] = row.Files
	}
	return t, nil
}

func (t *theme) has(row checklist.Row) bool { return len(t.present[row.Key]) > 0 }

// passedOnAs gives the name in assets/ of a file that the checklist declares. It keeps the folders from the one declared.
func (t *theme) passedOnAs(f file) (name string, isDeclared bool) {
	if holdback.IsWorkingFile(f.name) {
		return "", false
	}
	parts := strings.Split(f.name, "/")
	for i := range slices.Backward(parts) {
		if name := path.Join(parts[i:]...); t.passOn.Matches(name, false) && !filename.IsPrivate(name) {
			return name, true
		}
	}
	return "", false
}

func (t *theme) onDisk(name string) file { return file{path: filepath.Join(t.dir, name), name: name} }

// sumOf is that of what is at a name, or soon will be. It is zero if nothing is.
func (t *theme) sumOf(name string) digest.Sum {
	if pending, isPending := t.pending[name]; isPending {
		return pending.Sum
	}
	sum, _, _ := digest.OfFile(t.onDisk(name).path)
	return sum
}

// place decides what becomes of a job's files, and readies the writing.
func (t *theme) place(j *job, replace bool) Outcome {
	o := Outcome{Source: j.label, Key: j.row.Key, State: Added, Notes: j.notes}
	fail := func(err error) Outcome {
		o.State, o.Notes = Failed, []words.Phrase{explain(err)}
		return o
	}
	if j.failed != nil {
		return fail(j.failed)
	}
	o.Faults = judge(j)
	if diag.Fail(o.Faults, false) {
		o.State = Failed
		return o
	}

	var changed []output.File
	var inTheWay []string
	for i, m := range j.made {
		name, rivals := t.nameFor(j.row, m.name)
		if i == 0 {
			o.File = name
		}
		f := output.Bytes(name, m.data)
		f.Replaces = t.sumOf(name)
		if f.Replaces != f.Sum {
			changed, inTheWay = append(changed, f), append(inTheWay, rivals...)
		}
	}
	switch {
	case len(changed) == 0:
		o.State, o.Notes, o.Faults = Unchanged, nil, nil
		return o
	case len(inTheWay) > 0 && !replace:
		o.State, o.Notes, o.Faults = Exists, []words.Phrase{phrase.Of("add.exists", inTheWay[0])}, nil
		return o
	}
	if err := t.keepAll(j, inTheWay); err != nil {
		return fail(err)
	}
	for _, f := range changed {
		t.pending[f.Name] = f
	}
	for _, old := range inTheWay {
		if _, isReplaced := t.pending[old]; !isReplaced {
			t.obsolete[old] = t.sumOf(old)
		}
	}
	return o
}

// judge holds what was made to the checklist, as a build will.
func judge(j *job) []diag.Problem {
	asset := j.made[0]
	if !slices.Contains(j.row.Spec.Formats, checklist.FormatOf(asset.name)) {
		return nil
	}
	facts, _, err := media.Probe(asset.data)
	if err != nil {
		return []diag.Problem{media.Explain(err).Error(diag.File(asset.name), "asset-damaged")}
	}
	return j.row.Spec.Judge(asset.name, facts)
}

// nameFor is where a new file goes, and the files there are that it would take the place of.
func (t *theme) nameFor(row checklist.Row, made string) (name string, rivals []string) {
	format := checklist.FormatOf(made)
	isBeside := func(format string) bool { return slices.Contains(row.Spec.Beside, format) }
	name = path.Join(slot.AssetsFolder, made)
	for _, old := range t.present[row.Key] {
		if oldFormat := checklist.FormatOf(old); oldFormat == format || !isBeside(oldFormat) && !isBeside(format) {
			rivals = append(rivals, old)
		}
	}
	if t.sumOf(name) != (digest.Sum{}) && !slices.Contains(rivals, name) {
		rivals = append(rivals, name)
	}
	return name, rivals
}

// keepAll readies for art-src/ a job's originals, and the files that it replaces.
func (t *theme) keepAll(j *job, replaced []string) error {
	for _, original := range j.originals {
		isKept := j.passAs != "" || output.Inside(t.onDisk(slot.SourcesFolder).path, original.path)
		if isKept {
			continue
		}
		if err := t.keep(original, "."); err != nil {
			return err
		}
	}
	for _, name := range replaced {
		if err := t.keep(file{path: t.onDisk(name).path, name: path.Base(name)}, "replaced"); err != nil {
			return err
		}
	}
	return nil
}

// keep never replaces: another version goes in a numbered folder, under the name by which other files may know it.
func (t *theme) keep(f file, folder string) error {
	sum, _, err := digest.OfFile(f.path)
	if err != nil {
		return phrase.AsError(phrase.Of("as-is", err))
	}
	name := path.Join(slot.SourcesFolder, folder, f.name)
	for version := 2; t.sumOf(name) != (digest.Sum{}); version++ {
		if t.sumOf(name) == sum {
			return nil
		}
		name = path.Join(slot.SourcesFolder, folder, strconv.Itoa(version), f.name)
	}
	t.pending[name] = output.File{Name: name, Sum: sum, Open: func() (io.ReadCloser, error) { return os.Open(f.path) }}
	return nil
}

// write puts all that is pending in place, or none of it. With some symbols, it then starts the theme.
func (t *theme) write(symbols *slot.Symbols) error {
	folder := output.Folder{Dir: t.dir, Durable: true}
	_, err := folder.Write(func(add func(output.File) error) error {
		for _, f := range t.pending {
			if err := add(f); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		err = folder.Discard(t.obsolete)
	}
	if err != nil || symbols == nil {
		return err
	}
	first := starter.Slot(t.ID, symbols.Low, symbols.High)
	maps.DeleteFunc(first, func(name string, _ []byte) bool { return t.onDisk(t.Local(name)).exists() })
	return first.Write(t.portal)
}
