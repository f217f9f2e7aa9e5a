package scene

import "slices"

// Group is items that are drawn together on a clear ground, and then act as one: the
// result is blurred, then masked, and then takes the opacity and clips of the Item that holds it, and its blend.
type Group struct {
	Items []Item // from back to front
	Blur  Point  // the standard deviations of a Gaussian blur, across and down
	Mask  *Mask
	Blend Blend // with what lies under it, within the group or the scene that holds it

	IsShadow bool // so it casts none, or shadows within shadows would double at each step
}

// Mask lets a group show only as far as the mask's own items are opaque.
type Mask struct {
	Items       []Item
	ByLightness bool // they must also be light: black hides, and white shows
}

// Blend is how colours mix with those under them, by its name in CSS. Normal covers them.
type Blend string

// The blends that CSS, PDF and Photoshop share.
const (
	Normal     Blend = ""
	Multiply   Blend = "multiply"
	Screen     Blend = "screen"
	Overlay    Blend = "overlay"
	Darken     Blend = "darken"
	Lighten    Blend = "lighten"
	ColorDodge Blend = "color-dodge"
	ColorBurn  Blend = "color-burn"
	HardLight  Blend = "hard-light"
	SoftLight  Blend = "soft-light"
	Difference Blend = "difference"
	Exclusion  Blend = "exclusion"
	Hue        Blend = "hue"
	Saturation Blend = "saturation"
	Color      Blend = "color"
	Luminosity Blend = "luminosity"
)

// Blends lists them all but Normal.
var Blends = []Blend{
	Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight, Difference, Exclusion,
	Hue, Saturation, Color, Luminosity,
}

// Fade gives some items at an opacity, without letting them show through each other.
func Fade(items []Item, opacity float64) []Item {
	if opacity == 1 || len(items) == 0 {
		return items
	}
	if lone := items[0]; len(items) == 1 && lone.Glyphs == nil { // glyphs may overlap
		lone.Opacity *= opacity
		return []Item{lone}
	}
	return []Item{{Group: &Group{Items: items}, Opacity: opacity}}
}

// HoldsBlend reports whether one of the group's own items has a blend, and so needs the clear ground.
func (g Group) HoldsBlend() bool {
	return slices.ContainsFunc(g.Items, func(item Item) bool { return item.Group != nil && item.Group.Blend != Normal })
}

// IsBlurred reports whether it has a blur either way.
func (g Group) IsBlurred() bool { return g.Blur.X+g.Blur.Y > 0 }

// IsPlain reports whether, at full opacity, the group looks the same as its items drawn one by one.
func (g Group) IsPlain() bool {
	return !g.IsBlurred() && g.Mask == nil && g.Blend == Normal && !g.HoldsBlend()
}

func (g Group) transformed(m Matrix) Group {
	g.Items = Transform(g.Items, m)
	g.Blur = m.Spread(g.Blur)
	if g.Mask != nil {
		g.Mask = &Mask{Transform(g.Mask.Items, m), g.Mask.ByLightness}
	}
	return g
}

func (m *Mask) items() []Item {
	if m == nil {
		return nil
	}
	return m.Items
}
