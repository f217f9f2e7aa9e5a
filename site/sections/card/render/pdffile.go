package render

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/digest"
)

// pdfFile is the syntax of PDF: numbered objects, and the table that finds them. An
// object that is added twice is stored once, so cards share their frames and glyphs.
type pdfFile struct {
	out     bytes.Buffer
	offsets []int
	known   map[digest.Sum]object
}

// object is a reference to an object of the file.
type object int

func (o object) String() string { return fmt.Sprintf("%d 0 R", int(o)) }

func newPDFFile() *pdfFile {
	f := &pdfFile{known: map[digest.Sum]object{}}
	f.out.WriteString("%PDF-1.7\n%\xe2\xe3\xcf\xd3\n") // the second line tells programs that the file is binary
	return f
}

// reserve numbers an object that is written later.
func (f *pdfFile) reserve() object {
	f.offsets = append(f.offsets, 0)
	return object(len(f.offsets))
}

// put writes an object that was reserved.
func (f *pdfFile) put(o object, format string, args ...any) {
	f.offsets[o-1] = f.out.Len()
	fmt.Fprintf(&f.out, "%d 0 obj\n", int(o))
	fmt.Fprintf(&f.out, format, args...)
	f.out.WriteString("\nendobj\n")
}

// once gives the object that a key stands for, and has it written if it is new.
func (f *pdfFile) once(key []byte, write func(object)) object {
	sum := digest.Of(key)
	if f.known[sum] == 0 {
		f.known[sum] = f.reserve()
		write(f.known[sum])
	}
	return f.known[sum]
}

// add stores a dictionary, given its entries.
func (f *pdfFile) add(format string, args ...any) object {
	entries := fmt.Appendf(nil, format, args...)
	return f.once(entries, func(o object) { f.put(o, "<<%s>>", entries) })
}

// stream stores data, and compresses it unless its entries name a filter.
func (f *pdfFile) stream(entries string, data []byte) object {
	sum := digest.Of(data)
	return f.once(append([]byte(entries), sum[:]...), func(o object) {
		if !strings.Contains(entries, "/Filter") {
			entries += "/Filter/FlateDecode"
			data = deflate(func(w io.Writer) { _, _ = w.Write(data) })
		}
		f.put(o, "<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
	})
}

// grouping is how a form meets what lies under it.
type grouping string

const (
	ungrouped grouping = ""                                              // each of its parts does so alone
	grouped   grouping = "/Group<</S/Transparency/CS/DeviceRGB>>"        // as a whole
	isolated  grouping = "/Group<</S/Transparency/CS/DeviceRGB/I true>>" // as a whole, which is drawn on a clear ground
)

// form stores some content for use in other content.
func (f *pdfFile) form(c *content, bounds scene.Rect, group grouping) object {
	entries := fmt.Sprintf("/Subtype/Form/BBox[%s]/Resources%s%s", corners(bounds), c.resources(), group)
	return f.stream(entries, c.Bytes())
}

// finish ends the file with its table of objects, and gives all of it.
func (f *pdfFile) finish(catalogue object, title string) []byte {
	titleUTF16 := bigEndian(utf16.Encode([]rune(title)))
	info := f.add("/Title<FEFF%X>/Producer(Playsite)", titleUTF16)
	tableStart := f.out.Len()
	tableSize := len(f.offsets) + 1 // with object 0, which is never used
	fmt.Fprintf(&f.out, "xref\n0 %d\n0000000000 65535 f \n", tableSize)
	for _, offset := range f.offsets {
		fmt.Fprintf(&f.out, "%010d 00000 n \n", offset)
	}
	fmt.Fprintf(&f.out, "trailer\n<</Size %d/Root %v/Info %v>>\n", tableSize, catalogue, info)
	fmt.Fprintf(&f.out, "startxref\n%d\n%%%%EOF\n", tableStart)
	return f.out.Bytes()
}

func corners(r scene.Rect) string { return numbers(3, r.X, r.Y, r.X+r.W, r.Y+r.H) }

// content is drawing instructions, with the objects that they name.
type content struct {
	bytes.Buffer
	used map[object]string // the kind of resource that each one is
}

func (c *content) printf(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

// resourceKinds is the kind of object that each instruction takes.
var resourceKinds = map[string]string{"Do": "XObject", "gs": "ExtGState", "sh": "Shading"}

// use writes an instruction that takes an object.
func (c *content) use(o object, instruction string) {
	if c.used == nil {
		c.used = map[object]string{}
	}
	c.used[o] = resourceKinds[instruction]
	c.printf("/O%d %s", int(o), instruction)
}

// place draws a form or an image through a matrix.
func (c *content) place(o object, m scene.Matrix) {
	c.printf("q %s cm", matrix(m))
	c.use(o, "Do")
	c.printf("Q")
}

// pathOperators is what follows each step's coordinates.
var pathOperators = [...]string{scene.Move: " m\n", scene.Line: " l\n", scene.Curve: " c\n", scene.Close: "h\n"}

// path writes a path, and the instruction that fills, strokes or clips by it.
func (c *content) path(path scene.Path, instruction string) {
	for _, segment := range path {
		c.WriteString(coordinates(segment))
		c.WriteString(pathOperators[segment.Op])
	}
	c.printf("%s", instruction)
}

// resources is the dictionary of the objects that the content names, by kind.
func (c *content) resources() string {
	objects := slices.Sorted(maps.Keys(c.used))
	kinds := slices.Sorted(maps.Values(c.used))
	var out strings.Builder
	for _, kind := range slices.Compact(kinds) {
		out.WriteString("/" + kind + "<<")
		for _, o := range objects {
			if c.used[o] == kind {
				fmt.Fprintf(&out, "/O%d %v", int(o), o)
			}
		}
		out.WriteString(">>")
	}
	return "<<" + out.String() + ">>"
}
