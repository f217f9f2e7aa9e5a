package links

import (
	"bytes"
	"html"
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/html"
)

var addressAttributes = map[string]bool{"href": true, "src": true, "srcset": true, "poster": true}

// Tag is a start tag of an HTML page.
type Tag struct {
	Name       string
	Attributes []Attribute
	Body       string // of a script
	BodyOffset int
}

// Attribute has its value decoded. Start and End span the value as it is written.
type Attribute struct {
	Name, Value string
	Start, End  int
}

// Get is the value of an attribute, or "".
func (t Tag) Get(name string) string {
	for _, attribute := range t.Attributes {
		if attribute.Name == name {
			return attribute.Value
		}
	}
	return ""
}

// Addresses lists the addresses in an attribute, if it is of a kind that holds any.
func Addresses(attribute, value string) []string {
	switch attribute {
	case "href", "src", "poster":
		return []string{value}
	case "srcset":
		var addresses []string
		for candidate := range strings.SplitSeq(value, ",") {
			if fields := strings.Fields(candidate); len(fields) > 0 && !strings.Contains(value, "data:") {
				addresses = append(addresses, fields[0])
			}
		}
		return addresses
	}
	return nil
}

// Readdressed is an attribute's value with each of its addresses changed.
func Readdressed(attribute, value string, change func(address string) string) string {
	var changed strings.Builder
	for _, address := range Addresses(attribute, value) {
		before, after, _ := strings.Cut(value, address)
		changed.WriteString(before + change(address))
		value = after
	}
	return changed.String() + value
}

// Tags finds the scripts of a page, and the tags that name an address.
func Tags(page []byte) []Tag {
	input := parse.NewInputBytes(bytes.Clone(page)) // the lexer lower-cases in place
	tokens := lexer.NewLexer(input)
	var tags []Tag
	var tag Tag
	inScript := false
	for {
		kind, data := tokens.Next()
		switch kind {
		case lexer.ErrorToken:
			return tags
		case lexer.StartTagToken:
			tag = Tag{Name: string(tokens.Text())}
		case lexer.AttributeToken:
			switch name := tokens.AttrKey(); {
			case tag.Name == "script", tag.Name == "link", addressAttributes[string(name)]:
				tag.Attributes = append(tag.Attributes, attribute(string(name), tokens.AttrVal(), input.Offset()))
			}
		case lexer.StartTagCloseToken, lexer.StartTagVoidToken:
			inScript = tag.Name == "script"
			if inScript || len(tag.Attributes) > 0 {
				tags = append(tags, tag)
			}
		case lexer.TextToken:
			if inScript {
				last := &tags[len(tags)-1]
				last.Body, last.BodyOffset = string(data), input.Offset()-len(data)
			}
		case lexer.EndTagToken:
			inScript = false
		}
	}
}

func attribute(name string, value []byte, end int) Attribute {
	if len(value) >= 2 && (value[0] == '"' || value[0] == '\'') {
		value, end = value[1:len(value)-1], end-1
	}
	return Attribute{name, html.UnescapeString(string(value)), end - len(value), end}
}

// InPage collects the local links of a generated page, to be blamed on a file.
func InPage(blame, path string, page []byte) Set {
	set := Set{File: blame}
	seen := map[string]bool{}
	for _, tag := range Tags(page) {
		for _, attribute := range tag.Attributes {
			for _, address := range Addresses(attribute.Name, attribute.Value) {
				if name, _, ok := Local(address); ok && !seen[name] {
					seen[name] = true
					set.Targets = append(set.Targets, Resolve(path, name))
				}
			}
		}
	}
	return set
}
