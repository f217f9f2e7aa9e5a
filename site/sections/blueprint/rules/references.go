package rules

import (
	"slices"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Library is the blueprints that another may name.
type Library interface {
	Names() []string
	// Read gives a blueprint, which is nil if it is not JSON.
	Read(name string) (root *jsondoc.Node, found bool)
}

// Marker is the field that every blueprint has, or "".
func (r *Rules) Marker() string { return r.Shapes[r.Types[r.Root].Shape].Switch }

// IsBlueprint recognises a whole blueprint among other values.
func (r *Rules) IsBlueprint(n *jsondoc.Node) bool {
	return r.Marker() != "" && n.Get(r.Marker()) != nil
}

// IsItem reports whether a blueprint is one that another can hold, unlike a creature.
func (r *Rules) IsItem(root *jsondoc.Node) bool {
	return r.ShapeOf(r.Types[r.Item], root).Open != notAnItem
}

// HasReferences reports whether some field may name another blueprint.
func (r *Rules) HasReferences() bool {
	for _, t := range r.Types {
		if slices.Contains(t.Of, referenceType) {
			return true
		}
	}
	return false
}

// ReferenceFault is the fault of naming a blueprint in another, or "". The names in it are its own affair.
func (r *Rules) ReferenceFault(root *jsondoc.Node) string {
	isGrave := func(f Finding) bool { return f.Severity == diag.Error || IsUnchecked(f.Code()) }
	switch {
	case root != nil && !r.IsItem(root):
		return notAnItem
	case root == nil, slices.ContainsFunc(r.Check(root, nil), isGrave):
		return faultyReference
	}
	return ""
}

// Recognises reports whether some JSON is likely to be one of the game's blueprints, and not one of its templates.
func (r *Rules) Recognises(root *jsondoc.Node) bool {
	shape := r.ShapeOf(r.Types[r.Root], root)
	isPlaceholder := func(field Field) bool { return root.Get(field.Name).Text() == field.Type }
	return r.IsBlueprint(root) && shape.Switch != r.Marker() && !slices.ContainsFunc(shape.Fields, isPlaceholder)
}
