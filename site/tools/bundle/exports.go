package bundle

import "github.com/tdewolff/parse/v2/js"

func (s *script) export(n *js.ExportStmt) {
	if n.Module != nil {
		s.add(imported, n.Module).names = importedNames(n.List)
	}
	if n.Default {
		s.exports = append(s.exports, "default")
		return
	}
	for _, alias := range n.List {
		s.exports = append(s.exports, string(alias.Binding))
		s.exportsAll = s.exportsAll || string(alias.Binding) == "*"
	}
	switch declared := n.Decl.(type) {
	case *js.FuncDecl:
		s.exportName(declared.Name)
	case *js.ClassDecl:
		s.exportName(declared.Name)
	case *js.VarDecl:
		for _, element := range declared.List {
			if name, ok := element.Binding.(*js.Var); ok {
				s.exportName(name)
			} else {
				s.exportsAll = true // destructuring: assume any name
			}
		}
	}
}

func (s *script) exportName(name *js.Var) {
	if name != nil { // the parser lets 'export class {}' through
		s.exports = append(s.exports, string(name.Name()))
	}
}

func importedNames(aliases []js.Alias) []string {
	var names []string
	for _, alias := range aliases {
		name := alias.Name
		if name == nil {
			name = alias.Binding
		}
		if name != nil && string(name) != "*" {
			names = append(names, string(name))
		}
	}
	return names
}
