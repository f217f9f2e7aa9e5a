package svg

import (
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"regexp"
	"strings"

	"github.com/playsite/playsite/site/tools/textfile"
)

const svgSpace, linkSpace = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"

// document is a file's elements, with its style sheets applied.
type document struct {
	root    *element
	all     []*element
	ids     map[string]*element
	measure func(picture []byte) (image.Point, error)
	warnings
}

type element struct {
	name     string            // "" for an editor's own elements, which draw nothing
	values   map[string]string // its attributes and its styles
	text     []byte
	line     int
	parent   *element
	children []*element
}

func readDocument(data []byte) (*document, error) {
	// Illustrator may save Latin-1, but all that is drawn is ASCII, which is read well in any case.
	text, _ := textfile.Decode("", data)
	text = strings.ToValidUTF8(text, "?")
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }

	doc := &document{ids: map[string]*element{}}
	open := []*element{{}}
	for len(open) > 1 || doc.root == nil {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil, errors.New("is not an SVG picture")
		} else if err != nil {
			return nil, fmt.Errorf("is damaged: %w", err)
		}
		holder := open[len(open)-1]
		switch token := token.(type) {
		case xml.Directive:
			decoder.Entity, err = entitiesOf(string(token), text)
		case xml.ProcInst:
			if token.Target == "xml-stylesheet" {
				doc.warn(&element{line: line}, "A style sheet in another file is not read")
			}
		case xml.StartElement:
			open = append(open, doc.add(token, holder, line))
			err = doc.check(len(open) - 1)
		case xml.CharData:
			holder.text = append(holder.text, token...)
		case xml.EndElement:
			open = open[:len(open)-1]
		}
		if err != nil {
			return nil, err
		}
	}
	return doc, doc.applyStyles()
}

func (doc *document) add(start xml.StartElement, holder *element, line int) *element {
	e := &element{values: map[string]string{}, line: line}
	if start.Name.Space == svgSpace || start.Name.Space == "" {
		e.name = start.Name.Local
	}
	for _, a := range start.Attr {
		isOldLink := (a.Name.Space == linkSpace || a.Name.Space == "xlink") && e.values[a.Name.Local] == ""
		if a.Name.Space == "" || isOldLink {
			e.values[a.Name.Local] = strings.TrimSpace(a.Value)
		}
	}
	if id := e.values["id"]; id != "" && doc.ids[id] == nil {
		doc.ids[id] = e
	}
	if doc.root == nil {
		doc.root = e
	} else {
		e.parent = holder
		holder.children = append(holder.children, e)
	}
	doc.all = append(doc.all, e)
	return e
}

func (doc *document) check(depth int) error {
	switch {
	case doc.root.name != "svg":
		return errors.New("is not an SVG picture")
	case depth > maxDepth:
		return errTooDeep
	case len(doc.all) > maxElements:
		return overLimit(maxElements, "elements")
	}
	return nil
}

var entityDeclaration = regexp.MustCompile(`<!ENTITY\s+(\S+)\s+(?:"([^"&<]*)"|'([^'&<]*)')`)

// entitiesOf takes the entities that stand for plain text, as Illustrator's do, and refuses any other.
func entitiesOf(doctype, text string) (map[string]string, error) {
	declared := entityDeclaration.FindAllStringSubmatch(doctype, -1)
	if len(declared) < strings.Count(doctype, "<!ENTITY") {
		return nil, errors.New("has an entity that stands for a file, markup or another entity, which is not read")
	}
	entities := map[string]string{}
	for _, parts := range declared {
		entities[parts[1]] = parts[2] + parts[3]
	}
	if len(entities) == 0 {
		return nil, nil
	}
	size := len(text)
	for rest := range strings.SplitSeq(text, "&") {
		name, _, _ := strings.Cut(rest, ";")
		size += len(entities[name])
	}
	if size > maxBytes {
		return nil, fmt.Errorf("is over the limit of %d MB for an SVG, once its entities are written out", maxBytes/1_000_000)
	}
	return entities, nil
}

// hasText reports whether there are any words within the element.
func (e *element) hasText() bool {
	for _, child := range e.children {
		if child.hasText() {
			return true
		}
	}
	return strings.TrimSpace(string(e.text)) != ""
}
