// Package jsondoc reads the JSON that people write. It keeps every value's
// position, and words syntax and schema problems in the author's terms.
package jsondoc

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/playsite/playsite/site/tools/diag"
)

// Kind is a JSON type, worded for messages.
type Kind string

// The JSON types.
const (
	Null    Kind = "null"
	Boolean Kind = "true or false"
	Number  Kind = "a number"
	String  Kind = "text"
	Array   Kind = "a list"
	Object  Kind = "an object"
)

// Node is a value in a document. A nil Node is an absent value: Get, Items,
// Text and Value accept one, so that look-ups can be chained.
type Node struct {
	Kind     Kind
	Key      string  // its name, in an object
	Children []*Node // an object's members or a list's items, as written

	scalar            any
	parent            *Node
	file              *file
	offset, keyOffset int
}

type file struct{ name, text string }

// Get finds an object's member, and with more keys that member's member.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		if n == nil || n.Kind != Object {
			return nil
		}
		i := slices.IndexFunc(n.Children, func(child *Node) bool { return child.Key == key })
		if i < 0 {
			return nil
		}
		n = n.Children[i]
	}
	return n
}

// Items is the node's children.
func (n *Node) Items() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// Text is the node's value if it is a string, else "".
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	text, _ := n.scalar.(string)
	return text
}

// Value is the node as encoding/json would decode it, with numbers as json.Number.
func (n *Node) Value() any {
	switch {
	case n == nil:
		return nil
	case n.Kind == Object:
		members := make(map[string]any, len(n.Children))
		for _, child := range n.Children {
			members[child.Key] = child.Value()
		}
		return members
	case n.Kind == Array:
		items := make([]any, len(n.Children))
		for i, child := range n.Children {
			items[i] = child.Value()
		}
		return items
	}
	return n.scalar
}

// MarshalJSON writes the node with its members in their written order.
func (n *Node) MarshalJSON() ([]byte, error) { return n.appendJSON(nil), nil }

func (n *Node) appendJSON(out []byte) []byte {
	brackets, nested := map[Kind]string{Object: "{}", Array: "[]"}[n.Kind]
	if !nested {
		scalar, _ := json.Marshal(n.scalar) // it was read from JSON
		return append(out, scalar...)
	}
	out = append(out, brackets[0])
	for i, child := range n.Children {
		if i > 0 {
			out = append(out, ',')
		}
		if n.Kind == Object {
			out = append(out, Quote(child.Key)...)
			out = append(out, ':')
		}
		out = child.appendJSON(out)
	}
	return append(out, brackets[1])
}

// Decode fills a struct from the node. Check it against a schema first, since
// errors from here are not worded for authors.
func (n *Node) Decode(into any) error {
	if err := json.Unmarshal(n.appendJSON(nil), into); err != nil {
		return n.Pos().Errorf("invalid-value", "A value here is out of range or of the wrong type")
	}
	return nil
}

// Pos is where the value starts.
func (n *Node) Pos() diag.Position { return diag.At(n.file.name, n.file.text, n.offset) }

// KeyPos is where the member's name starts.
func (n *Node) KeyPos() diag.Position { return diag.At(n.file.name, n.file.text, n.keyOffset) }

// Field names the node for a message, as in bots.available[0].file.
func (n *Node) Field() string {
	switch {
	case n.parent == nil:
		return ""
	case n.parent.Kind == Array:
		return n.parent.Field() + "[" + strconv.Itoa(slices.Index(n.parent.Children, n)) + "]"
	}
	return n.parent.member(n.Key)
}

func (n *Node) member(key string) string {
	if n.parent == nil {
		return key
	}
	return n.Field() + "." + key
}

// Describe words a value briefly, for a message.
func (n *Node) Describe() string {
	switch n.Kind {
	case String:
		if runes := []rune(n.Text()); len(runes) > 60 {
			return "'" + string(runes[:60]) + "…'"
		}
		return "'" + n.Text() + "'"
	case Number, Boolean:
		return fmt.Sprint(n.scalar)
	}
	return string(n.Kind)
}

// Remove takes the node out of its document.
func (n *Node) Remove() {
	if n.parent != nil {
		n.parent.Children = slices.DeleteFunc(slices.Clone(n.parent.Children), func(child *Node) bool { return child == n })
	}
}

// Quote writes a text as a JSON string.
func Quote(text string) []byte {
	data, _ := json.Marshal(text) // any string can be
	return data
}
