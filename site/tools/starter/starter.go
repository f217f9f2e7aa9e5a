// Package starter writes the first files of a portal, or of something in one.
// It never replaces a file.
package starter

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playsite/playsite/schemas"
	"github.com/playsite/playsite/site/tools/output"
)

// SchemaFolder is where a portal keeps copies of our schemas, so that editors
// complete its JSON files without a network.
const SchemaFolder = ".playsite/schemas"

// Files is the content of new files, by slash-separated name in the portal.
type Files map[string][]byte

// Names lists the files in order.
func (files Files) Names() []string { return slices.Sorted(maps.Keys(files)) }

// Write adds the files to the portal in dir, with the schemas that it lacks. If
// one of them exists or cannot be written, it leaves none.
func (files Files) Write(dir string) error {
	root, err := output.RealPath(dir)
	if err != nil {
		return err
	}
	all := missingSchemas(dir)
	for name, data := range files {
		// A folder such as games/ may be a link to another of the portal's.
		folder, _ := output.RealPath(filepath.Join(dir, path.Dir(name)))
		inner, err := filepath.Rel(root, folder)
		if err != nil || !filepath.IsLocal(inner) {
			return fmt.Errorf("%s is outside the portal; nothing was written", filepath.Join(dir, path.Dir(name)))
		}
		all[path.Join(filepath.ToSlash(inner), path.Base(name))] = data
	}
	return output.Folder{Dir: dir}.WriteAll(all)
}

func missingSchemas(dir string) Files {
	missing := Files{}
	names, _ := fs.Glob(schemas.FS, "*.json")
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, SchemaFolder, name)); err != nil {
			missing[path.Join(SchemaFolder, name)], _ = schemas.FS.ReadFile(name)
		}
	}
	return missing
}

// Schema is the "$schema" of a portal's file, for a schema such as "game".
func Schema(file, schema string) string {
	return strings.Repeat("../", strings.Count(file, "/")) + SchemaFolder + "/" + schema + ".schema.json"
}
