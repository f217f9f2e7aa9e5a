//go:build !js

package jsondoc

import "github.com/playsite/playsite/site/tools/diag"

// Load reads a file, checks it and, if it has no error, decodes it. The document is nil only if it could not be parsed.
func (s *Schema) Load(files Files, name string, into any) (*Node, []diag.Problem) {
	root, err := Read(files, name)
	if err != nil {
		return nil, []diag.Problem{diag.From(name, err)}
	}
	problems := s.Check(root)
	if diag.Fail(problems, false) {
		return root, problems
	}
	if err := root.Decode(into); err != nil {
		problems = append(problems, diag.From(name, err))
	}
	return root, problems
}
