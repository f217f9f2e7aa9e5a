package model

import (
	"encoding/json"
	"slices"

	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Edit puts a value in a file, under some keys. With no value it removes
// what is there, and any object that this leaves empty.
type Edit struct {
	Keys  []string        `json:"keys"`
	Value json.RawMessage `json:"value"`
}

// ParseWritten reads a file just as it is written, with nothing checked or inherited.
func ParseWritten(name, text string) (*Value, error) {
	root, err := jsondoc.Parse(name, text)
	if err != nil {
		return nil, err
	}
	if root.Kind != jsondoc.Object {
		return nil, root.Pos().Errorf("invalid-value", "The document must be an object, not %s", root.Describe())
	}
	return fromNode(root, name), nil
}

// Edited sets a file out again after some edits. Its members keep their order and their spelling.
func Edited(name, text string, edits ...Edit) ([]byte, error) {
	root, err := ParseWritten(name, text)
	if err != nil {
		return nil, err
	}
	for _, edit := range edits {
		var value *Value
		if edit.Value != nil {
			node, err := jsondoc.Parse(name, string(edit.Value))
			if err != nil {
				return nil, err
			}
			value = fromNode(node, name)
		}
		root = root.with(edit.Keys, value)
	}
	if root == nil {
		root = new(Value).object("")
	}
	return root.indented(), nil
}

// with is a copy of v that has a value under some keys, or nil if nothing is left of it.
func (v *Value) with(keys []string, value *Value) *Value {
	if len(keys) == 0 {
		return value
	}
	if !v.IsObject() {
		v = new(Value).object("")
	}
	members := slices.Clone(v.items)
	old := v.Get(keys[0])
	place := slices.Index(members, old)
	switch inner := old.with(keys[1:], value); {
	case inner == nil && old != nil:
		members = slices.Delete(members, place, place+1)
	case old != nil:
		members[place] = inner.named(old.Key)
	case inner != nil:
		members = append(members, inner.named(keys[0]))
	}
	if len(members) == 0 {
		return nil
	}
	return v.withItems(members)
}

// At follows some keys down from v.
func (v *Value) At(keys ...string) *Value {
	for _, key := range keys {
		v = v.Get(key)
	}
	return v
}
