package placeholder

import (
	"cmp"
	"hash/crc32"
	"image"
	"image/color"
	"math"
	"strings"
)

// Picture is an image of the neutral theme.
type Picture struct {
	Shape string
	Label string
	Size  image.Point
}

var usualSizes = map[string]image.Point{
	"backdrop": {1920, 1080}, "frame": {1000, 620}, "shade": {1000, 620}, "bar": {1200, 150}, "wheel": {800, 800},
	"pointer": {160, 200}, "button": {256, 256}, "symbol": {512, 512},
}

// For is the picture for a key, at a size or, if that is zero, its shape's usual one.
// A logo spells the game's title.
func For(key, shape, title string, size image.Point) Picture {
	label := labelOf(key)
	if shape == "logo" && canWrite(title) {
		label = title
	}
	return Picture{
		Shape: cmp.Or(shape, "sign"),
		Label: label,
		Size:  cmp.Or(size, usualSizes[shape], image.Pt(800, 500)),
	}
}

// labelOf leaves out a key's group and its usual state: ui.spin.idle gives SPIN.
func labelOf(key string) string {
	key = strings.TrimSuffix(key, ".idle")
	key = strings.TrimSuffix(key, ".default")
	words := strings.Split(key, ".")
	if len(words) > 1 {
		words = words[1:]
	}
	return strings.ToUpper(strings.Join(words, " "))
}

// symbolMargin is a little over what the checklist asks of artists.
const symbolMargin = 0.07

// Drawn is a box outside which the picture is clear.
func (p Picture) Drawn() image.Rectangle {
	whole := image.Rectangle{Max: p.Size}
	if p.Shape == "symbol" {
		side := float64(min(p.Size.X, p.Size.Y))
		return whole.Inset(int(symbolMargin*side) - 1) // with a pixel for the soft edge
	}
	return whole
}

// frameEdge is how thick the frame is, as a part of its shorter side.
const frameEdge = 0.025

// Opening is the clear window in the middle of a frame. Other pictures have none.
func (p Picture) Opening() image.Rectangle {
	if p.Shape != "frame" {
		return image.Rectangle{}
	}
	side := float64(min(p.Size.X, p.Size.Y))
	return image.Rectangle{Max: p.Size}.Inset(int(math.Ceil(frameEdge * side)))
}

var (
	gold  = color.NRGBA{214, 178, 94, 255}
	slate = color.NRGBA{38, 42, 56, 255}
	dusk  = color.NRGBA{58, 66, 92, 255}
	night = color.NRGBA{16, 18, 26, 255}
	white = color.NRGBA{244, 241, 232, 255}
	// Symbols differ in colour as well as in label, so that wins can be seen on spinning reels.
	tiles = []color.NRGBA{
		{64, 104, 160, 255}, {56, 128, 104, 255}, {156, 76, 84, 255}, {116, 84, 160, 255},
		{164, 104, 48, 255}, {48, 124, 144, 255}, {148, 72, 132, 255},
	}
)

// tileOf chooses a symbol's colour. The symbols of a series, such as H1 and H2, take one colour after another.
func tileOf(label string) color.NRGBA {
	series := strings.TrimRight(label, "0123456789")
	last := label[len(label)-1]
	number := crc32.ChecksumIEEE([]byte(series)) + uint32(last)
	return tiles[number%uint32(len(tiles))]
}

// Draw draws the picture at a size, which a preview may make smaller than the true one.
func (p Picture) Draw(size image.Point) *image.NRGBA {
	c := newCanvas(size)
	side := min(c.width, c.height)
	plate := func(inset, radius, edge float64, fill color.NRGBA) {
		c.box(inset, radius, gold)
		c.box(inset+edge, radius-edge, fill)
	}
	switch p.Shape {
	case "backdrop":
		c.gradient(dusk, night)
	case "poster":
		c.gradient(dusk, night)
		c.text("PLACEHOLDER", 0.8, gold)
	case "logo":
		c.text(p.Label, 0.9, gold)
	case "shade":
		c.box(0, side*0.04, color.NRGBA{16, 18, 26, 200})
	case "frame":
		plate(0, side*0.06, side*frameEdge, color.NRGBA{})
	case "bar", "panel":
		plate(side*0.02, side*0.15, side*0.025, slate)
	case "symbol":
		plate(side*symbolMargin, side*0.16, side*0.02, tileOf(p.Label))
		c.text(p.Label, 0.68, white)
	case "button":
		plate(side*0.03, side*0.47, side*0.045, slate)
		c.text(p.Label, 0.66, white)
	case "wheel":
		plate(side*0.01, side*0.49, side*0.025, slate)
		c.fill(tiles[0], func(x, y float64) float64 {
			const wedges = 6
			radius := math.Hypot(x, y)
			toRim := radius - side*0.45
			toWedge := math.Sin(wedges*math.Atan2(y, x)) * radius / wedges
			return max(toRim, toWedge)
		})
	case "pointer":
		c.fill(gold, func(x, y float64) float64 { // a triangle that points down
			toTop := -y - c.height*0.45
			toSide := math.Abs(x) + (y/c.height-0.45)*c.width/2
			return max(toTop, toSide)
		})
	default:
		plate(side*0.02, side*0.08, side*0.015, slate)
		c.text(p.Label, 0.8, white)
	}
	return c.NRGBA
}
