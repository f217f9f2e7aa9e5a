package layout

import (
	"cmp"
	"fmt"
	"image/color"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/typeset"
)

func fontSize(c *model.Component, box scene.Rect) float64 { return max(c.Get("size").Length(box.H), 1) }

func (b *builder) text(c *model.Component, box scene.Rect) []scene.Item {
	said := texts(c)
	if said == nil {
		return nil
	}
	size := fontSize(c, box)
	text := b.shapeText(c, size)
	for i := range b.passages {
		if b.passages[i].Component == c.ID {
			b.passages[i].at = scene.Point{X: box.X, Y: box.Y}
		}
	}
	block, fits := text.Fit(b.roomOf(c, box), size, c.Get("minSize").Length(size))
	if !fits {
		b.card.Warn(said[0], "overflow", "%s does not fit, even at the least size of %.3g; shorten it, or lower 'minSize'",
			b.subject(c, said[0]), block.Size)
	}
	for _, r := range text.Missing {
		holder := holderOf(r, said)
		b.card.Warn(holder, "missing-glyph", "%s has '%c' (%U), which its font lacks", b.subject(c, holder), r, r)
	}
	for _, r := range text.Colourless {
		holder := holderOf(r, said)
		b.card.Warn(holder, "missing-glyph", "%s has '%c' (%U), whose colours its font keeps as COLRv1 or SVG, which are not drawn",
			b.subject(c, holder), r, r)
	}
	return block.Draw(typeset.Alignment(c.Get("align").Text()), inkOf(c, box))
}

// holderOf is the text that has a character, or else the first, since it may have come from a snippet.
func holderOf(r rune, said []*model.Value) *model.Value {
	i := slices.IndexFunc(said, func(v *model.Value) bool { return strings.ContainsRune(v.Text(), r) })
	return said[max(i, 0)]
}

func (b *builder) roomOf(c *model.Component, box scene.Rect) typeset.Room {
	room := typeset.Room{Rect: box, Down: share(c.Get("valign")), Condense: c.Get("condense").Number()}
	for _, id := range c.Get("avoid").Texts() {
		if !b.card.HasComponent(id.Text()) {
			b.card.Warn(id, "unknown-component", "The card has no component '%s' to avoid", id.Text())
		}
		for _, other := range b.card.Components {
			if strings.EqualFold(other.ID, id.Text()) {
				room.Avoid = append(room.Avoid, place(other, b.scene.Bounds()))
			}
		}
	}
	return room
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
func (b *builder) subject(c *model.Component, v *model.Value) string {
	name := c.ID
	if len(v.Fields) > 0 {
		name = v.Fields[0]
	}
	return fmt.Sprintf("In the card '%s', '%s'", b.card.ID, name)
}

type shapedKey struct {
	component *model.Component
	size      float64
}

// shapeText shapes a component's text. The size matters only to its inline components.
func (b *builder) shapeText(c *model.Component, size float64) *typeset.Text {
	if known, ok := b.shaped[shapedKey{c, size}]; ok {
		return known
	}
	b.passages = slices.DeleteFunc(b.passages, func(p Passage) bool { return p.Component == c.ID })
	var style typeset.Style
	if c.Get("bold").Flag() {
		style |= typeset.Bold
	}
	if c.Get("italic").Flag() {
		style |= typeset.Italic
	}
	var pieces []typeset.Piece
	for i, v := range texts(c) {
		w := writer{builder: b, holder: c, origin: v, size: size}
		if v == c.Get("flavour") {
			pieces = append(pieces, typeset.Piece{Rule: i > 0})
			style |= typeset.Italic
		}
		w.write(v, style, 0)
		pieces = append(pieces, w.pieces...)
		if b.inlineDepth == 0 {
			b.passages = append(b.passages, Passage{Component: c.ID, Fields: v.Fields, Spans: w.spans})
		}
	}
	options := typeset.Options{
		Families:   b.families(c.Get("font")),
		Weight:     c.Get("weight").Number(),
		Lang:       b.card.Lang,
		Tracking:   c.Get("tracking").Number(),
		LineHeight: 1,
		Hang:       c.Get("hang").Flag(),
	}
	if c.Type.Name == "textbox" {
		options.Wrap = true
		options.LineHeight = c.Get("lineHeight").Number()
		options.Gap = c.Get("paragraphGap").Number()
	}
	text := typeset.Shape(pieces, options)
	b.shaped[shapedKey{c, size}] = text
	return text
}

// writer expands the markup and the snippets of one value.
type writer struct {
	*builder
	holder *model.Component
	origin *model.Value
	size   float64
	fills  []*scene.Paint // those that are open, innermost last
	pieces []typeset.Piece
	spans  []typeset.Span
}

func (w *writer) write(v *model.Value, style typeset.Style, nesting int) {
	if !w.spend(&w.textBytes, model.MaxText, v, "text") {
		return
	}
	text := v.Text()
	if nesting == 0 {
		text = strings.TrimSpace(text)
	}
	for _, span := range typeset.Markup(text) {
		span.Style = styleWithin(span.Style, style)
		if !span.Braced {
			w.pieces = append(w.pieces, typeset.Piece{Text: span.Text, Style: span.Style, Fill: w.fill()})
			w.spans = append(w.spans, span)
			continue
		}
		if w.changeFill(span.Text) {
			continue
		}
		switch component, more := w.card.ExpandBraces(span.Text, w.origin, w.holder, nesting); {
		case more != nil:
			w.write(more, span.Style, nesting+1)
		case component != nil:
			w.pieces = append(w.pieces, typeset.Piece{Inline: w.inline(component)})
			span.Text = spoken(span.Text)
			if span.Text != "" {
				w.spans = append(w.spans, span)
			}
		}
	}
}

// fillMark matches {fill=red} and {/fill}, also under the names that people know from elsewhere.
var fillMark = regexp.MustCompile(`(?i)^\s*(?:(?:fill|colou?r)\s*=\s*(\S+)|/(?:fill|colou?r))\s*$`)

// changeFill opens or closes a colour, and reports whether that is what some braces do.
func (w *writer) changeFill(inside string) bool {
	mark := fillMark.FindStringSubmatch(inside)
	switch {
	case mark == nil:
		return false
	case mark[1] == "":
		w.fills = w.fills[:max(len(w.fills)-1, 0)]
		return true
	}
	fill := w.fill()
	if colour, ok := scene.ParseColour(mark[1]); ok {
		fill = &scene.Paint{Colour: colour}
	} else {
		w.card.Fail(w.origin, "invalid-value", "In {%s}, '%s' is not a colour such as #3a7bd5 or gold", inside, mark[1])
	}
	w.fills = append(w.fills, fill)
	return true
}

// fill is the colour that is open, or nil.
func (w *writer) fill() *scene.Paint {
	if len(w.fills) == 0 {
		return nil
	}
	return w.fills[len(w.fills)-1]
}

// styleWithin is one style inside another: bold stays bold, and italic within italic is upright.
func styleWithin(inner, outer typeset.Style) typeset.Style {
	bold := (inner | outer) & typeset.Bold
	italic := (inner ^ outer) & typeset.Italic
	return bold | italic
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
	w.inlineDepth++
	defer func(around color.NRGBA) {
		w.inlineDepth--
		w.textColour = around
	}(w.textColour)
	if fill := cmp.Or(w.fill(), new(paint(w.holder.Get("fill"), square))); fill.Stops == nil {
		w.textColour = fill.Colour
	}
	box := scene.Rect{W: lengthOr(c.Get("width"), square.W, 0), H: lengthOr(c.Get("height"), square.H, square.H)}
	if box.W == 0 {
		box.W = w.lengthOf(c, across, scene.Rect{W: box.H, H: square.H})
	}
	box.X = bearing*w.size + c.Get("x").Length(square.W)
	box.Y = overshoot*w.size - box.H + c.Get("y").Length(square.H)
	items := scene.Transform(w.nested(c, box), scene.Scale(1/w.size, 1/w.size))
	return &typeset.Inline{Items: items, Advance: max(box.X+box.W, 0)/w.size + bearing, Ascent: -box.Y / w.size}
}

// plain is some text on one line, without its marks.
func plain(spans []typeset.Span) string {
	var text strings.Builder
	for _, span := range spans {
		if span.Braced && fillMark.MatchString(span.Text) {
			continue
		}
		if span.Braced {
			span.Text = "{" + span.Text + "}"
		}
		text.WriteString(span.Text)
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

// Plain is the passage on one line, without its marks.
func (p Passage) Plain() string { return plain(p.Spans) }
