package importer

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/npm"
	"github.com/playsite/playsite/site/tools/output"
)

func onDisk(path string) opener {
	return func() (io.ReadCloser, error) { return os.Open(path) }
}

// readFolder adds the files of a folder on disk, under a name. It follows the links that stay
// inside the input, but none within another, which could go round for ever.
func (e *entry) readFolder(from, dir string, linked bool) error {
	children, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	for _, child := range children {
		name := path.Join(dir, child.Name())
		full := filepath.Join(from, child.Name())
		isPackages := child.Name() == npm.Folder
		if isLeftOut(child.Name()) || isPackages && e.inPlace || strings.HasSuffix(name, npm.Folder+"/.bin") {
			continue
		}
		info, err := os.Stat(full)
		isLink := child.Type()&fs.ModeSymlink != 0
		switch {
		case isLink && (err != nil || !output.Inside(e.input, full) || info.IsDir() && (linked || leadsUp(full))):
			e.leaveLink(name)
			continue
		case err != nil:
		case isPackages && isFromPnpm(full):
			err = e.readLinkedPackages(name)
		case info.IsDir():
			err = e.readFolder(full, name, linked || isLink)
		case info.Mode().IsRegular():
			e.files[name] = onDisk(full)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// leadsUp reports whether a folder is a link to one above it.
func leadsUp(dir string) bool { return output.Inside(dir, filepath.Dir(dir)) }

func (e *entry) leaveLink(name string) {
	if !e.inPlace {
		e.warnf("link", "'%s' is a link that cannot be followed inside this %s, and is left out", name, e.Kind)
	}
}

// readLonePage takes a page that was named alone, with the files that it names and
// those that share its name, as an engine's export has them.
func (e *entry) readLonePage() error {
	content, err := os.ReadFile(e.input)
	if err != nil {
		return err
	}
	e.files["index.html"] = inMemory(content)
	lone, err := e.readPage("index.html")
	if err != nil {
		return err
	}
	dir := filepath.Dir(e.input)
	wanted := lone.loaded()
	neighbours, _ := os.ReadDir(dir) // the page alone may be readable
	stem := filename.Stem(filepath.Base(e.input))
	for _, neighbour := range neighbours {
		if name := neighbour.Name(); strings.HasPrefix(name, stem+".") && !bundle.IsPage(name) && !isZip(name) {
			wanted = append(wanted, name)
		}
	}
	for _, name := range wanted {
		full := filepath.Join(dir, name)
		info, err := os.Stat(full)
		if err == nil && info.Mode().IsRegular() && fs.ValidPath(name) && output.Inside(dir, full) && !isIndex(name) {
			e.files[name] = onDisk(full)
		}
	}
	if len(e.files) > 1 && !e.inPlace {
		e.guess("files", strings.Join(e.files.names(), " "))
	}
	return nil
}
