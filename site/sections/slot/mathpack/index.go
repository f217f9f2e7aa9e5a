// Package mathpack verifies a Stake Engine math package, and works out its statistics.
//
// A package is index.json and, for each mode, a books file and a lookup table.
// Both are streamed: memory grows by only the eight bytes of each book's id.
package mathpack

import (
	"io"
	"path"
	"slices"

	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// IndexName is the file that lists the modes.
const IndexName = "index.json"

// Mode is one way to play, as the index gives it.
type Mode struct {
	Name    string  `json:"name"`
	Cost    float64 `json:"cost"`    // of a round, in base bets
	Events  string  `json:"events"`  // the books file
	Weights string  `json:"weights"` // the lookup table
}

var indexSchema = jsondoc.NewSchema([]byte(`{
	"type": "object", "required": ["modes"], "additionalProperties": false,
	"properties": {"modes": {"type": "array", "minItems": 1, "maxItems": 200, "items": {
		"type": "object", "required": ["name", "cost", "events", "weights"], "additionalProperties": false,
		"properties": {
			"name": {"type": "string", "minLength": 1, "maxLength": 100},
			"cost": {"type": "number", "minimum": 0.001},
			"events": {"type": "string", "pattern": "^[^/\\\\:]+\\.jsonl\\.zstd?$",
				"patternErrorMessage": "must be the name of a file beside the index, ending in .jsonl.zst"},
			"weights": {"type": "string", "pattern": "^[^/\\\\:]+\\.csv$",
				"patternErrorMessage": "must be the name of a file beside the index, ending in .csv"}
		}}}}}`))

// ReadIndex gives the modes whose files are among those beside the index.
func ReadIndex(root *jsondoc.Node, files []string) ([]Mode, []diag.Problem) {
	problems := indexSchema.Check(root)
	if diag.Fail(problems, false) {
		return nil, problems
	}
	var modes []Mode
	named := map[string]bool{}
	for _, node := range root.Get("modes").Items() {
		before := len(problems)
		var mode Mode
		if err := node.Decode(&mode); err != nil {
			problems = append(problems, diag.From(IndexName, err))
		}
		if named[mode.Name] {
			problems = append(problems, phrase.Of("index.mode-twice", mode.Name).Error(node.Get("name").Pos(), "math-index"))
		}
		named[mode.Name] = true
		for _, file := range []*jsondoc.Node{node.Get("events"), node.Get("weights")} {
			if name := file.Text(); !slices.Contains(files, name) {
				absent := phrase.WithHint(phrase.Of("index.no-file", name), name, files)
				problems = append(problems, absent.Error(file.Pos(), "math-index"))
			}
		}
		if len(problems) == before {
			modes = append(modes, mode)
		}
	}
	return modes, problems
}

// Files is where a math package is read from.
type Files interface {
	CheckPulled(name string) error
	Open(name string) (io.ReadCloser, error)
}

// open refuses the stand-in that Git LFS leaves, which is how large books often arrive.
func open(files Files, dir, name string) (io.ReadCloser, error) {
	name = path.Join(dir, name)
	if err := files.CheckPulled(name); err != nil {
		return nil, err
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, diag.From(name, err)
	}
	return file, nil
}
