package importer

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/npm"
)

var (
	// buildFolders are where projects put what is played, the likeliest first.
	buildFolders = strings.Fields("dist build builds out output export exports release webgl html5 html web www bin public docs")
	// sourceFolders may hold pages, but no game of their own.
	sourceFolders = strings.Fields(`src source app lib libs vendor node_modules assets static addons library packages
		test tests examples templates tools scripts doc coverage`)
)

func isBuildFolder(name string) bool { return slices.Contains(buildFolders, strings.ToLower(name)) }

func isProjectFolder(name string) bool {
	return isBuildFolder(name) || slices.Contains(sourceFolders, strings.ToLower(name))
}

func isIndex(name string) bool {
	return bundle.IsPage(name) && strings.EqualFold(filename.Stem(name), "index")
}

func isZip(name string) bool { return filename.Ext(name) == ".zip" }

// isAside recognises what lies among entries without being one.
func isAside(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") || name == npm.Folder
}

// listing is what a folder holds that could be played.
type listing struct {
	all      []string // folders, zips and pages
	folders  []string // those that hold a page or a zip, other than a project's usual ones
	zips     int
	pages    []string
	others   int // files, other than pictures, and a project's usual folders
	hasIndex bool
	hasBuild bool
}

// inputsIn gives the path itself or, for a folder of several entries, each of them.
func (p *portal) inputsIn(path string) []string {
	l := p.list(path)
	if !p.isKindFolder(path) && !l.isCollection() {
		if l.hasIndex || l.pages != nil || l.hasBuild || len(l.folders) != 1 {
			return []string{path}
		}
		// One folder with a README beside it is a project and its build, unless it holds many.
		if inner := p.inputsIn(l.folders[0]); len(inner) > 1 || l.others == 0 {
			return inner
		}
		return []string{path}
	}
	var inputs []string
	for _, inner := range l.all {
		if p.isKindFolder(path) {
			inputs = append(inputs, inner)
		} else {
			inputs = append(inputs, p.inputsIn(inner)...)
		}
	}
	return inputs
}

func (l listing) isCollection() bool {
	entries := len(l.folders) + l.zips
	switch {
	case l.hasIndex:
		return false
	case l.hasBuild: // a project may keep a release or two beside its build
		return entries > 2
	case l.pages == nil:
		return entries > 1 || l.zips == 1
	case entries > 2 || l.zips > 1:
		return true
	}
	return l.others == 0 && len(l.pages)+l.zips > 1 && !l.pagesGoTogether()
}

var pageName = regexp.MustCompile(`(?i)[^\s"'=/<>]+\.html?\b`)

// pagesGoTogether tells the pages of one game, which name one another, from games of one page each.
func (l listing) pagesGoTogether() bool {
	return slices.ContainsFunc(l.pages, func(page string) bool {
		content, _ := os.ReadFile(page) // a failure shows when it is imported
		for _, name := range pageName.FindAll(content, -1) {
			if other := filepath.Join(filepath.Dir(page), string(name)); other != page && slices.Contains(l.pages, other) {
				return true
			}
		}
		return sidePage.MatchString(filepath.ToSlash(page))
	})
}

func (p *portal) list(dir string) listing {
	var l listing
	children, _ := os.ReadDir(dir) // a file has none, and a failure shows when it is opened
	l.hasIndex = slices.ContainsFunc(children, func(child fs.DirEntry) bool { return isIndex(child.Name()) })
	if l.hasIndex && !p.isKindFolder(dir) {
		return l
	}
	for _, child := range children {
		name, path := child.Name(), filepath.Join(dir, child.Name())
		info, err := os.Stat(path)
		switch {
		case err != nil, isAside(name):
			continue
		case info.IsDir():
			// A link may lead back up, and the portal may lie among its inputs.
			if leadsUp(path) || isSameFile(path, p.Portal) {
				continue
			}
			l.addFolder(path)
		case isZip(name), isOtherArchive(name):
			l.zips++
		case bundle.IsPage(name):
			l.pages = append(l.pages, path)
		case slices.Contains(pictureExtensions, filename.Ext(name)):
			continue
		default:
			l.others++
			continue
		}
		l.all = append(l.all, path)
	}
	return l
}

func (l *listing) addFolder(path string) {
	switch name := filepath.Base(path); {
	case isBuildFolder(name):
		l.hasBuild = l.hasBuild || holds(path, bundle.IsPage)
	case isProjectFolder(name):
		l.others++
	case holds(path, bundle.IsPage) || holds(path, isZip):
		l.folders = append(l.folders, path)
	}
}

// holds reports whether a folder has a certain kind of file, at any depth.
func holds(dir string, wanted func(name string) bool) (found bool) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, child fs.DirEntry, err error) error {
		switch {
		case err != nil, name == ".":
		case child.IsDir() && isAside(child.Name()):
			return fs.SkipDir
		case !child.IsDir() && wanted(name):
			found = true
			return fs.SkipAll
		}
		return nil
	})
	return found
}

func isSameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}
