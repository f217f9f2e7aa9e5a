// Package schemas holds the JSON Schemas of the files that people write. Every
// site publishes them under /schemas/, for editors.
package schemas

import (
	"embed"

	"github.com/playsite/playsite/site/tools/jsondoc"
)

// FS is the folder's content.
//
//go:embed *.schema.json
var FS embed.FS

// Load gives the schema in <name>.schema.json.
func Load(name string) *jsondoc.Schema {
	data, err := FS.ReadFile(name + ".schema.json")
	if err != nil {
		panic(err)
	}
	return jsondoc.NewSchema(data)
}
