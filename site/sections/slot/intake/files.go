package intake

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/textfile"
)

// maxFiles keeps a wrong folder, such as a home folder, from being read through.
const maxFiles = 20_000

// file is one of the artist's.
type file struct {
	path    string // on disk, as it was given
	name    string // slash-separated, starting with the folder that was given, if one was
	part    string // the one frame, animation or sound of it that was asked for
	isNamed bool   // it was given itself, and not found in a folder
}

func (f file) format() string { return checklist.FormatOf(f.name) }

func (f file) stem() string { return filename.Stem(path.Base(f.name)) }

// folders is those that it lies in, the nearest first.
func (f file) folders() (names []string) {
	for dir := path.Dir(f.name); dir != "."; dir = path.Dir(dir) {
		names = append(names, path.Base(dir))
	}
	return names
}

// beside is another file of the same folder, whatever folder a name gives.
func (f file) beside(name string) file {
	name = path.Base(strings.ReplaceAll(name, `\`, "/"))
	return file{path: filepath.Join(filepath.Dir(f.path), name), name: path.Join(path.Dir(f.name), name)}
}

// exists is false for a link, which could lead anywhere.
func (f file) exists() bool {
	info, err := os.Lstat(f.path)
	return err == nil && info.Mode().IsRegular()
}

func (f file) read() ([]byte, error) {
	if info, err := os.Stat(f.path); err == nil && info.Size() > source.MaxFileSize {
		return nil, phrase.AsError(phrase.Of("add.heavy", source.MaxFileSize>>20))
	}
	data, err := os.ReadFile(f.path)
	if err != nil {
		return nil, phrase.AsError(phrase.Of("as-is", err))
	}
	return data, textfile.CheckPulled(f.path, data)
}

func (f file) text() (string, error) {
	data, err := f.read()
	if err != nil {
		return "", err
	}
	return textfile.Decode(f.path, data)
}

// listFiles gives the files that some paths name or hold, each once.
func listFiles(paths []string) (files []file, err error) {
	seen := map[string]bool{}
	add := func(f file) {
		if id := f.path + "#" + f.part; !seen[id] {
			seen[id] = true
			files = append(files, f)
		}
	}
	for _, given := range paths {
		given, part := splitPart(given)
		info, err := os.Stat(given)
		switch {
		case err != nil:
			return nil, fmt.Errorf("there is no file or folder at %s", given)
		case info.IsDir():
			err = walk(given, add)
		case info.Mode().IsRegular():
			add(file{path: given, name: filepath.Base(given), part: part, isNamed: true})
		default:
			err = fmt.Errorf("%s is neither a file nor a folder", given)
		}
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func splitPart(given string) (file, part string) {
	const mark = ".json#"
	if before, after, hasPart := strings.Cut(given, mark); hasPart {
		return filepath.Clean(before + ".json"), after
	}
	return filepath.Clean(given), ""
}

func walk(dir string, add func(file)) error {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	count := 0
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		isHidden := name != "." && (strings.HasPrefix(path.Base(name), ".") || slices.Contains(skippedFolders, path.Base(name)))
		switch {
		case err != nil:
			return fmt.Errorf("in %s: %w", dir, err)
		case isHidden && entry.IsDir():
			return fs.SkipDir
		case count > maxFiles:
			return fmt.Errorf("%s holds more than the limit of %d files", dir, maxFiles)
		case !isHidden && entry.Type().IsRegular():
			count++
			top := strings.TrimLeft(filepath.Base(absolute), `./\`)
			add(file{path: filepath.Join(dir, name), name: path.Join(top, name)})
		}
		return nil
	})
}

var skippedFolders = []string{"node_modules", "__MACOSX"}
