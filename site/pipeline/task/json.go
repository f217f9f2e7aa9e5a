package task

import (
	"encoding/json"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// JSON reads a file, checks it against a schema and, if it has no error, decodes
// it. Problems are reported; the document is nil only if it could not be parsed.
func (t *Task) JSON(name string, schema *jsondoc.Schema, into any) (root *jsondoc.Node, ok bool) {
	root, err := jsondoc.Read(t, name)
	if err != nil {
		t.Report(diag.From(name, err))
		return nil, false
	}
	problems := schema.Check(root)
	t.Report(problems...)
	if diag.Fail(problems, false) {
		return root, false
	}
	if err := root.Decode(into); err != nil {
		t.Report(diag.From(name, err))
		return root, false
	}
	return root, true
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
