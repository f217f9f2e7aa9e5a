package bundle

import "github.com/tdewolff/parse/v2/js"

// stringOf gives the literal of a string, with its quotes, or nil for any other expression.
func stringOf(expression js.IExpr) []byte {
	switch e := expression.(type) {
	case *js.LiteralExpr:
		if e.TokenType == js.StringToken {
			return e.Data
		}
	case *js.TemplateExpr:
		if e.Tag == nil && len(e.List) == 0 {
			return e.Tail
		}
	}
	return nil
}

// partsOf lists the fixed parts of a template, with their delimiters.
func partsOf(template *js.TemplateExpr) (parts [][]byte) {
	for _, part := range template.List {
		parts = append(parts, part.Value)
	}
	return append(parts, template.Tail)
}

// lastToken is c in a.b.c, or nil if the expression is no name.
func lastToken(expression js.IExpr) []byte {
	switch e := expression.(type) {
	case *js.DotExpr:
		return lastToken(e.Y)
	case *js.Var:
		return e.Name()
	case *js.LiteralExpr:
		return e.Data
	case js.LiteralExpr:
		return e.Data
	}
	return nil
}

func lastName(expression js.IExpr) string { return string(lastToken(expression)) }

// receiverOf is a.b in a.b.c, or nil.
func receiverOf(expression js.IExpr) js.IExpr {
	if member, ok := expression.(*js.DotExpr); ok {
		return member.X
	}
	return nil
}

// isMeta recognises a member of import.meta.
func isMeta(expression js.IExpr, member string) bool {
	_, ok := receiverOf(expression).(*js.ImportMetaExpr)
	return ok && lastName(expression) == member
}

// locatedBy gives x in the arguments (x, import.meta.url), or nil.
func locatedBy(args []js.Arg) js.IExpr {
	if len(args) == 2 && isMeta(args[1].Value, "url") {
		return args[0].Value
	}
	return nil
}

func property(object *js.ObjectExpr, name string) js.IExpr {
	for _, p := range object.List {
		if p.Name != nil && string(p.Name.Literal.Data) == name {
			return p.Value
		}
	}
	return nil
}
