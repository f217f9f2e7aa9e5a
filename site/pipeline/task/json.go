package task

import (
	"encoding/json"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// JSON reads a file, checks it against a schema and, if it has no error, decodes
// it. Problems are reported; the document is nil only if it could not be parsed.
func (t *Task) JSON(name string, schema *jsondoc.Schema, into any) (root *jsondoc.Node, ok bool) {
	root, problems := schema.Load(t, name, into)
	t.Report(problems...)
	return root, !diag.Fail(problems, false)
}

// WriteJSON is a task that publishes plain data at a path.
func WriteJSON(r *Runner, path string, value any) {
	Do(r, "json", path, jsonFile{path, value}, writeJSON)
}

type jsonFile struct {
	Path  string
	Value any
}

func writeJSON(t *Task, file jsonFile) {
	data, err := json.Marshal(file.Value)
	if err != nil {
		panic(err) // it is plain data
	}
	t.Write(file.Path, data)
}
