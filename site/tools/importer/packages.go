package importer

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/playsite/playsite/site/tools/npm"
	"github.com/playsite/playsite/site/tools/output"
)

// maxPackageDepth ends the nesting of two packages that each need another version of the other.
const maxPackageDepth = 12

func isFromPnpm(packages string) bool {
	_, err := os.Stat(filepath.Join(packages, ".pnpm"))
	return err == nil
}

// dependent is a project or a package, whose dependencies are links in a folder on disk.
type dependent struct{ name, links string }

// readLinkedPackages adds the packages that pnpm installed. They find one another through links, which
// a copy cannot have. So each goes at the top, as npm would put it, or else in the package that needs that version.
func (e *entry) readLinkedPackages(top string) error {
	placed := map[string]string{} // a package's name among the files → its real folder
	for queue := []dependent{{path.Dir(top), filepath.Join(e.input, top)}}; len(queue) > 0; queue = queue[1:] {
		user := queue[0]
		for _, id := range packagesIn(user.links) {
			name := path.Join(top, id)
			real, err := filepath.EvalSymlinks(filepath.Join(user.links, id))
			switch found := resolvePackage(placed, user.name, id); {
			case err != nil || !output.Inside(e.input, real) || strings.Count(user.name, npm.Folder) > maxPackageDepth:
				e.leaveLink(name)
				continue
			case found == real:
				continue
			case found != "":
				name = path.Join(user.name, npm.Folder, id)
			}
			placed[name] = real
			if err := e.readFolder(real, name, true); err != nil {
				return err
			}
			if beside, isStored := strings.CutSuffix(filepath.ToSlash(real), npm.Folder+"/"+id); isStored {
				queue = append(queue, dependent{name, beside + npm.Folder})
			}
		}
	}
	return nil
}

// packagesIn lists the packages in a folder, with those in a scope such as @pixi.
func packagesIn(dir string) (ids []string) {
	children, _ := os.ReadDir(dir) // the build names any that is then missing
	for _, child := range children {
		switch name := child.Name(); name[0] {
		case '.':
		case '@':
			for _, scoped := range packagesIn(filepath.Join(dir, name)) {
				ids = append(ids, name+"/"+scoped)
			}
		default:
			ids = append(ids, name)
		}
	}
	return ids
}

// resolvePackage is the real folder of the package that an import in a folder would find, or "".
func resolvePackage(placed map[string]string, from, id string) string {
	real := placed[path.Join(from, npm.Folder, id)]
	if real != "" || from == "." {
		return real
	}
	return resolvePackage(placed, path.Dir(from), id)
}
