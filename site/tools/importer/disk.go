package importer

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/output"
)

func onDisk(path string) opener {
	return func() (io.ReadCloser, error) { return os.Open(path) }
}

// readFolder adds the files under one of the input's folders. It follows the links that stay
// inside the input, but none within another, which could go round for ever.
func (e *entry) readFolder(dir string, linked bool) error {
	children, err := os.ReadDir(filepath.Join(e.input, dir))
	if err != nil {
		return err
	}
	for _, child := range children {
		name := path.Join(dir, child.Name())
		full := filepath.Join(e.input, name)
		if isLitter(child.Name()) || e.leavesPackages(name) {
			continue
		}
		info, err := os.Stat(full)
		isLink := child.Type()&fs.ModeSymlink != 0
		switch {
		case isLink && (err != nil || !output.Inside(e.input, full) || info.IsDir() && (linked || leadsUp(full))):
			e.leaveLink(name)
		case err != nil:
			return err
		case info.IsDir():
			if err := e.readFolder(name, linked || isLink); err != nil {
				return err
			}
		case info.Mode().IsRegular():
			e.files[name] = onDisk(full)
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

// leavesPackages reports whether a folder is of npm's, and not to be copied. Packages that
// pnpm installed find one another through links, which a copy would lose.
func (e *entry) leavesPackages(name string) bool {
	if strings.HasSuffix(name, "node_modules/.bin") {
		return true
	}
	if path.Base(name) != "node_modules" {
		return false
	}
	_, err := os.Stat(filepath.Join(e.input, name, ".pnpm"))
	if err == nil && !e.inPlace {
		e.warnf("packages", "'%s' is made of links, and is left out; run 'pnpm install' in the copy", name)
	}
	return err == nil || e.inPlace
}

// readLonePage takes a page that was named alone, with the files that it names and
// those that share its name, as an engine's export has them.
func (e *entry) readLonePage() error {
	content, err := os.ReadFile(e.input)
	if err != nil {
		return err
	}
	e.files["index.html"] = inMemory(content)
	dir := filepath.Dir(e.input)
	wanted := loadedBy(content)
	neighbours, _ := os.ReadDir(dir) // the page alone may be readable
	stem := filename.Stem(filepath.Base(e.input))
	for _, neighbour := range neighbours {
		if name := neighbour.Name(); strings.HasPrefix(name, stem+".") && !isHTML(name) && !isZip(name) {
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
