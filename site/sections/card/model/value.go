// Package model reads cards, templates, sets and plugins, and merges them into
// one tree of components in which every value knows where it came from.
package model

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Value is a piece of JSON with its origin. It never changes. A nil Value is an
// absent one, which its methods accept.
type Value struct {
	Key    string // its name, in an object
	Kind   jsondoc.Kind
	File   string   // the file that wrote it, to which an asset is relative; "" for a default
	Fields []string // the fields through which it came

	text      string // a string, or the spelling of a number or a boolean
	plain     string // for a cell: how we spell the number that its sheet spells in its own way
	items     []*Value
	template  *template // for text into which fields were put
	isUnset   bool      // it is a 0 that counts as no
	hadUnit   bool      // it was written in millimetres or the like, and is now in pixels
	at, keyAt func() diag.Position
}

func fromNode(n *jsondoc.Node, file string) *Value {
	v := &Value{Key: n.Key, Kind: n.Kind, File: file, at: n.Pos, keyAt: n.KeyPos}
	for _, child := range n.Children {
		v.items = append(v.items, fromNode(child, file))
	}
	if v.isScalar() {
		v.text = fmt.Sprint(n.Value())
	}
	return v
}

func (v *Value) isScalar() bool {
	return v.Kind == jsondoc.String || v.Kind == jsondoc.Number || v.Kind == jsondoc.Boolean
}

// IsObject reports whether the value has named members.
func (v *Value) IsObject() bool { return v != nil && v.Kind == jsondoc.Object }

// Items is a list's items or an object's members, as written.
func (v *Value) Items() []*Value {
	if v == nil {
		return nil
	}
	return v.items
}

// Texts is the items of a list, or else the value itself unless it is empty.
func (v *Value) Texts() []*Value {
	if v.Text() != "" {
		return []*Value{v}
	}
	return v.Items()
}

// Get finds a member, whatever its letter case, since spreadsheets' headers vary in it.
func (v *Value) Get(key string) *Value {
	for _, member := range v.Items() {
		if strings.EqualFold(member.Key, key) {
			return member
		}
	}
	return nil
}

// Text is a string, or the spelling of a number.
func (v *Value) Text() string {
	if v == nil {
		return ""
	}
	return v.text
}

// Flag is false for nothing, and for words such as "no", so that a field can show a component by having a value.
func (v *Value) Flag() bool {
	text := strings.ToLower(strings.TrimSpace(v.Text()))
	return len(v.Items()) > 0 || text != "" && !slices.Contains(noWords, text)
}

// The words for a flag, with those that spreadsheets write in other languages.
var (
	yesWords = []string{"true", "yes", "oui", "vrai", "wahr", "verdadero"}
	noWords  = []string{"false", "no", "non", "faux", "falsch", "falso"}
)

// Words is some text by language, under "" if it is the same in all.
func (v *Value) Words() map[string]string {
	words := map[string]string{}
	for _, member := range v.Items() {
		words[member.Key] = member.text
	}
	if v.Text() != "" {
		words[""] = v.text
	}
	return words
}

// Pos is where the value is written, or no position for a default.
func (v *Value) Pos() diag.Position {
	if v == nil || v.at == nil {
		return diag.Position{}
	}
	return v.at()
}

func (v *Value) keyPos() diag.Position {
	if v.keyAt == nil {
		return v.Pos()
	}
	return v.keyAt()
}

// describe is the value as a message quotes it.
func (v *Value) describe() string {
	if v.isScalar() {
		return fmt.Sprintf("'%.60s'", v.text)
	}
	return string(v.Kind)
}

// named is a copy of v under another key.
func (v *Value) named(key string) *Value {
	renamed := *v
	renamed.Key = key
	return &renamed
}

// withText is a string with the same origin as v.
func (v *Value) withText(text string) *Value {
	other := v.withItems(nil)
	other.Kind = jsondoc.String
	other.text = text
	other.plain = ""
	other.template = nil
	other.isUnset = false
	return other
}

// withItems is a copy of v with other items.
func (v *Value) withItems(items []*Value) *Value {
	other := *v
	other.items = items
	return &other
}

// object is an object with the same origin as v.
func (v *Value) object(key string, members ...*Value) *Value {
	other := v.withItems(members)
	other.Key = key
	other.Kind = jsondoc.Object
	other.text = ""
	return other
}

// filter keeps some of an object's members.
func (v *Value) filter(keep func(member *Value) bool) *Value {
	kept := make([]*Value, 0, len(v.items))
	for _, member := range v.items {
		if keep(member) {
			kept = append(kept, member)
		}
	}
	return v.withItems(kept)
}

// rewrite replaces the strings in a value.
func (v *Value) rewrite(replace func(*Value) *Value) *Value {
	if v.Kind == jsondoc.String {
		return replace(v)
	}
	if v.items == nil {
		return v
	}
	items := make([]*Value, len(v.items))
	for i, item := range v.items {
		items[i] = item.rewrite(replace)
	}
	return v.withItems(items)
}

// merge lays one value over another. Objects merge member by member, and anything
// else is replaced. A component that changes type keeps only its attributes.
func merge(under, over *Value) *Value {
	if over == nil {
		return under
	}
	if !under.IsObject() || !over.IsObject() {
		return over
	}
	if changesType(under, over) {
		under = under.filter(isAttribute)
	}
	members := slices.Clone(under.items)
	places := make(map[string]int, len(members))
	for i, member := range members {
		places[strings.ToLower(member.Key)] = i
	}
	for _, member := range over.items {
		if i, has := places[strings.ToLower(member.Key)]; has {
			members[i] = merge(members[i], member).named(members[i].Key)
		} else {
			members = append(members, member)
		}
	}
	return over.withItems(members)
}

func changesType(under, over *Value) bool {
	if over.Key == "fields" { // a field may be called type, as a creature's is
		return false
	}
	was, is := under.Get("type").Text(), over.Get("type").Text()
	return was != "" && is != "" && was != is
}

// MarshalJSON writes the value with its members in their written order.
func (v *Value) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	v.write(&out)
	return out.Bytes(), nil
}

func (v *Value) write(out *bytes.Buffer) {
	switch v.Kind {
	case jsondoc.String:
		writeQuoted(out, v.text)
	case jsondoc.Null:
		out.WriteString("null")
	case jsondoc.Object:
		out.WriteByte('{')
		v.writeItems(out)
		out.WriteByte('}')
	case jsondoc.Array:
		out.WriteByte('[')
		v.writeItems(out)
		out.WriteByte(']')
	default:
		out.WriteString(v.text)
	}
}

func (v *Value) writeItems(out *bytes.Buffer) {
	for i, item := range v.items {
		if i > 0 {
			out.WriteByte(',')
		}
		if v.IsObject() {
			writeQuoted(out, item.Key)
			out.WriteByte(':')
		}
		item.write(out)
	}
}

// writeQuoted leaves < > and & as they are, since people edit the files that we write.
func writeQuoted(out *bytes.Buffer, text string) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text)    // a buffer takes everything
	out.Truncate(out.Len() - 1) // the encoder ends with a line break
}

// indented is the value as the content of a file.
func (v *Value) indented() []byte {
	var compact, out bytes.Buffer
	v.write(&compact)
	_ = json.Indent(&out, compact.Bytes(), "", "  ") // we have just written it
	return append(out.Bytes(), '\n')
}
