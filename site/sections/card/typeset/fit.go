package typeset

import (
	"cmp"
	"math"

	"github.com/go-text/typesetting/shaping"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// Block is text broken into lines at one size, in pixels.
type Block struct {
	Size, Width, Height float64 // the width is that of its longest line, with what that line must leave free

	text  *Text
	room  Room
	top   float64 // how far down its room it starts
	lines []line
}

type line struct {
	paragraph       *paragraph
	runs            shaping.Line
	span            span
	width, baseline float64
	rule            float64 // how far down the rule above it lies, if it has one
	endsParagraph   bool
}

// span is the stretch of a room's width in which a line lies.
type span struct{ left, width float64 }

// Room is where text goes.
type Room struct {
	scene.Rect
	Down     float64      // where the text lies in the height: 0 at the top, and 1 at the bottom
	Condense float64      // the least share of its width to which a line is squeezed before it shrinks; 0 for none
	Avoid    []scene.Rect // what lines keep clear of
}

// Fit finds the largest size, down to a floor, at which the text fits a room.
// If there is none it gives the text at the floor.
func (t *Text) Fit(room Room, size, floor float64) (block *Block, fits bool) {
	const precision = 0.1
	block = t.set(room, size, shaping.Never)
	if block.fits() {
		return block, true
	}
	floor = min(floor, size)
	block = t.set(room, floor, shaping.Never)
	if !block.fits() {
		block = t.set(room, floor, shaping.WhenNecessary) // breaking a word is the last resort
		return block, block.fits()
	}
	tooLarge := size
	for tooLarge-block.Size > precision {
		if middle := t.set(room, (tooLarge+block.Size)/2, shaping.Never); middle.fits() {
			block = middle
		} else {
			tooLarge = middle.Size
		}
	}
	return block, true
}

func (b *Block) fits() bool {
	const slack = 0.01
	return b.Width*cmp.Or(b.room.Condense, 1) <= b.room.W+slack && b.top+b.Height <= b.room.H+slack
}

// Break sets the text at one size, in lines no wider than width where it can.
func (t *Text) Break(width, size float64) *Block {
	return t.lines(Room{Rect: scene.Rect{W: width}}, 0, size, shaping.Never)
}

// set breaks the text into lines, and places them in the room's height. What they must avoid
// depends on that place, and may add lines, so the text is tried higher up until it fits.
func (t *Text) set(room Room, size float64, policy shaping.LineBreakPolicy) *Block {
	const tries = 3
	b := t.lines(Room{Rect: room.Rect, Condense: room.Condense}, 0, size, policy)
	b.top = max(room.H-b.Height, 0) * room.Down
	if room.Avoid == nil {
		return b
	}
	for range tries {
		b = t.lines(room, max(room.H-b.Height, 0)*room.Down, size, policy)
		if b.fits() || b.top == 0 {
			return b
		}
	}
	return t.lines(room, 0, size, policy)
}

func (t *Text) lines(room Room, top, size float64, policy shaping.LineBreakPolicy) *Block {
	const rulePadding = 0.2 // in ems
	b := &Block{Size: size, text: t, room: room, top: top}
	for i := range t.paragraphs {
		p := &t.paragraphs[i]
		rule := 0.0
		if i > 0 {
			b.Height += t.options.Gap * size
		}
		if p.ruled {
			rule = b.Height + rulePadding*size
			b.Height += (2*rulePadding + t.options.Gap) * size
		}
		first := len(b.lines)
		b.addParagraph(p, policy)
		b.lines[first].rule = rule
		b.lines[len(b.lines)-1].endsParagraph = true
	}
	for _, l := range b.lines {
		taken := 0.0
		if !math.IsInf(room.W, 0) {
			taken = room.W - l.span.width
		}
		b.Width = max(b.Width, l.width+taken)
	}
	return b
}

// addLine puts a line under those so far.
func (b *Block) addLine(l line) {
	const capHeight = 0.66 // in ems
	// Capitals are centred in their line, whatever spacing the font asks for.
	ascent := (b.text.options.LineHeight + capHeight) / 2
	descent := (b.text.options.LineHeight - capHeight) / 2
	for _, run := range l.runs {
		l.width += fromFixed(run.Advance) * b.Size / em
		if inline := l.paragraph.characters[run.Runes.Offset].inline; inline != nil {
			ascent = max(ascent, inline.Ascent)
		}
	}
	l.baseline = b.Height + ascent*b.Size
	b.Height = l.baseline + descent*b.Size
	b.lines = append(b.lines, l)
}

// nextSpan is the widest stretch that the next line has free. It moves down past what leaves no useful one.
func (b *Block) nextSpan() span {
	const margin, narrowest = 0.25, 4 // in ems
	for {
		left, right := 0.0, b.room.W
		top := b.room.Y + b.top + b.Height
		bottom := top + b.text.options.LineHeight*b.Size
		past := math.Inf(1)
		for _, box := range b.room.Avoid {
			from, to := box.X-b.room.X-margin*b.Size, box.X+box.W-b.room.X+margin*b.Size
			if box.Y >= bottom || box.Y+box.H <= top+1e-6 || from >= right || to <= left {
				continue
			}
			past = min(past, box.Y+box.H-top)
			if from-left >= right-to {
				right = from
			} else {
				left = to
			}
		}
		if math.IsInf(past, 0) || right-left >= narrowest*b.Size {
			return span{left, right - left}
		}
		b.Height += past
	}
}
