package layout

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/memo"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/typeset"
	"github.com/playsite/playsite/site/tools/digest"
)

func fontSize(c *model.Component, box scene.Rect) float64 { return max(c.Get("size").Length(box.H), 1) }

func (a *artist) text(c *model.Component, box scene.Rect) []scene.Item {
	said := texts(c)
	if said == nil {
		return nil
	}
	size := fontSize(c, box)
	text := a.shapeText(c, size)
	for i := range a.passages {
		if a.passages[i].Component == c.ID {
			a.passages[i].at = scene.Point{X: box.X, Y: box.Y}
		}
	}
	block, fits := text.Fit(box.W, box.H, size, c.Get("minSize").Length(size))
	if !fits {
		a.card.Warn(said[0], "overflow", "%s does not fit, even at the least size of %.3g; shorten it, or lower 'minSize'", a.subject(c, said[0]), block.Size)
	}
	for _, r := range text.Missing {
		holder := said[max(slices.IndexFunc(said, func(v *model.Value) bool { return strings.ContainsRune(v.Text(), r) }), 0)]
		a.card.Warn(holder, "missing-glyph", "%s has '%c' (%U), which its font lacks", a.subject(c, holder), r, r)
	}
	return block.Draw(box, share(c.Get("align")), share(c.Get("valign")), ink(c, box))
}

// texts is a component's text and its flavour, as far as it has them.
func texts(c *model.Component) (said []*model.Value) {
	for _, name := range []string{"text", "flavour"} {
		if v := c.Get(name); strings.TrimSpace(v.Text()) != "" {
			said = append(said, v)
		}
	}
	return said
}

// subject names some text for a message, by its field if it came through one.
func (a *artist) subject(c *model.Component, v *model.Value) string {
	name := c.ID
	if len(v.Fields) > 0 {
		name = v.Fields[0]
	}
	return fmt.Sprintf("In the card '%s', '%s'", a.card.ID, name)
}

type shapedKey struct {
	component *model.Component
	size      float64
}

// shapeText shapes a component's text. The size matters only to its inline components.
func (a *artist) shapeText(c *model.Component, size float64) *typeset.Text {
	if known, ok := a.shaped[shapedKey{c, size}]; ok {
		return known
	}
	a.passages = slices.DeleteFunc(a.passages, func(p Passage) bool { return p.Component == c.ID })
	var style typeset.Style
	if c.Get("bold").Flag() {
		style |= typeset.Bold
	}
	if c.Get("italic").Flag() {
		style |= typeset.Italic
	}
	var pieces []typeset.Piece
	for i, v := range texts(c) {
		w := writer{artist: a, holder: c, origin: v, size: size}
		if v == c.Get("flavour") {
			pieces, style = append(pieces, typeset.Piece{Rule: i > 0}), style|typeset.Italic
		}
		w.write(v, style, 0)
		if pieces = append(pieces, w.pieces...); a.inlines == 0 {
			a.passages = append(a.passages, Passage{Component: c.ID, Fields: v.Fields, Spans: w.spans})
		}
	}
	options := typeset.Options{Family: a.family(c.Get("font")), Lang: a.card.Lang, Tracking: c.Get("tracking").Number(), LineHeight: 1}
	if c.Type.Name == "textbox" {
		options.Wrap, options.LineHeight, options.Gap = true, c.Get("lineHeight").Number(), c.Get("paragraphGap").Number()
	}
	text := typeset.Shape(pieces, options)
	a.shaped[shapedKey{c, size}] = text
	return text
}

// writer expands the markup and the snippets of one value.
type writer struct {
	*artist
	holder *model.Component
	origin *model.Value
	size   float64
	pieces []typeset.Piece
	spans  []typeset.Span
}

func (w *writer) write(v *model.Value, style typeset.Style, nesting int) {
	if !w.spend(&w.written, model.MaxText, v, "text") {
		return
	}
	text := v.Text()
	if nesting == 0 {
		text = strings.TrimSpace(text)
	}
	for _, span := range typeset.Markup(text) {
		span.Style = (span.Style|style)&typeset.Bold | (span.Style^style)&typeset.Italic
		if !span.Braced {
			w.pieces, w.spans = append(w.pieces, typeset.Piece{Text: span.Text, Style: span.Style}), append(w.spans, span)
			continue
		}
		switch component, more := w.card.Braces(span.Text, w.origin, w.holder, nesting); {
		case more != nil:
			w.write(more, span.Style, nesting+1)
		case component != nil:
			w.pieces = append(w.pieces, typeset.Piece{Inline: w.inline(component)})
			if span.Text = spoken(span.Text); span.Text != "" {
				w.spans = append(w.spans, span)
			}
		}
	}
}

var namedInline = regexp.MustCompile(`\b(?:name|text|symbol)(?:=|"\s*:\s*"?)(?:[\w-]+/)?([^\s",]+)`)

// spoken is what stands for some braces in the card's real text: a snippet's name, or what an inline component shows.
func spoken(inside string) string {
	if !strings.ContainsAny(inside, `="`) {
		return inside
	}
	if found := namedInline.FindStringSubmatch(inside); found != nil {
		return found[1]
	}
	return ""
}

// inline draws a component in a square that is about as tall as the letters, and stands on the baseline as they do.
func (w *writer) inline(c *model.Component) *typeset.Inline {
	const side, overshoot, bearing = 0.86, 0.1, 0.035 // in ems
	square := scene.Rect{W: side * w.size, H: side * w.size}
	w.inlines++
	defer func() { w.inlines-- }()
	box := scene.Rect{H: lengthOr(c.Get("height"), square.H, square.H)}
	if box.W = lengthOr(c.Get("width"), square.W, 0); box.W == 0 {
		box.W = w.lengthOf(c, across, scene.Rect{W: box.H, H: square.H})
	}
	box.X, box.Y = bearing*w.size+c.Get("x").Length(square.W), overshoot*w.size-box.H+c.Get("y").Length(square.H)
	items := scene.Transform(w.nested(c, box), scene.Scale(1/w.size, 1/w.size))
	return &typeset.Inline{Items: items, Advance: max(box.X+box.W, 0)/w.size + bearing, Ascent: -box.Y / w.size}
}

// plain is some text on one line, without its marks.
func plain(spans []typeset.Span) string {
	var text strings.Builder
	for _, span := range spans {
		if span.Braced {
			span.Text = "{" + span.Text + "}"
		}
		text.WriteString(span.Text)
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

// Plain is the passage on one line, without its marks.
func (p Passage) Plain() string { return plain(p.Spans) }

var fonts = memo.Table[digest.Sum, *typeset.Font]{Budget: 32}

// family loads a font parameter. One that cannot be loaded gives way to a built-in one.
func (a *artist) family(v *model.Value) typeset.Family {
	if slices.Contains(typeset.Keywords, v.Text()) {
		return typeset.Builtin(v.Text())
	}
	if !v.IsObject() && !strings.Contains(v.Text(), ".") {
		a.card.Warn(v, "missing-asset", "There is no font '%s'; use %s or a font file, since the system's fonts are never used", v.Text(), strings.Join(typeset.Keywords, ", "))
		return typeset.Builtin(typeset.Keywords[0])
	}
	var own [len(typeset.StyleNames)]*typeset.Font
	for style, name := range typeset.StyleNames {
		file := v.Get(name)
		if style == 0 && !v.IsObject() {
			file = v
		}
		if file.Text() != "" {
			own[style], _, _ = load(a.card, file, &fonts, typeset.Parse)
		}
	}
	if own[0] == nil {
		return typeset.Builtin(typeset.Keywords[0])
	}
	return func(style typeset.Style) *typeset.Font { return own[style] }
}
