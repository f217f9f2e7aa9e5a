package render

import (
	"math"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// blends is what each blend is called in a PDF and in a PSD, and how it mixes.
// The formulas are those that PDF and CSS specify.
var blends = map[scene.Blend]struct {
	pdf, psd string
	mix      mixer
}{
	scene.Normal:     {"Normal", "norm", nil},
	scene.Multiply:   {"Multiply", "mul ", eachChannel(multiply)},
	scene.Screen:     {"Screen", "scrn", eachChannel(screen)},
	scene.Overlay:    {"Overlay", "over", eachChannel(func(own, under float64) float64 { return hardLight(under, own) })},
	scene.Darken:     {"Darken", "dark", eachChannel(math.Min)},
	scene.Lighten:    {"Lighten", "lite", eachChannel(math.Max)},
	scene.ColorDodge: {"ColorDodge", "div ", eachChannel(dodge)},
	scene.ColorBurn:  {"ColorBurn", "idiv", eachChannel(func(own, under float64) float64 { return 1 - dodge(1-own, 1-under) })},
	scene.HardLight:  {"HardLight", "hLit", eachChannel(hardLight)},
	scene.SoftLight:  {"SoftLight", "sLit", eachChannel(softLight)},
	scene.Difference: {"Difference", "diff", eachChannel(func(own, under float64) float64 { return math.Abs(own - under) })},
	scene.Exclusion:  {"Exclusion", "smud", eachChannel(func(own, under float64) float64 { return own + under - 2*own*under })},
	scene.Hue:        {"Hue", "hue ", func(own, under channels) channels { return own.asSaturatedAs(under).asLightAs(under) }},
	scene.Saturation: {"Saturation", "sat ", func(own, under channels) channels { return under.asSaturatedAs(own).asLightAs(under) }},
	scene.Color:      {"Color", "colr", func(own, under channels) channels { return own.asLightAs(under) }},
	scene.Luminosity: {"Luminosity", "lum ", func(own, under channels) channels { return under.asLightAs(own) }},
}

// channels is red, green and blue, each from 0 to 1.
type channels [3]float64

// channelsOf undoes a packed colour's premultiplication by some alpha.
func channelsOf(colour, alpha uint32) (c channels) {
	for i := range c {
		c[i] = min(float64(uint8(colour>>(8*i)))/float64(alpha), 1)
	}
	return c
}

// mixer gives what an opaque colour becomes on an opaque one under it.
type mixer func(own, under channels) channels

// blended is the colour to lay over another. It is mixed as far as that one is opaque.
func blended(colour, under uint32, mix mixer) uint32 {
	alpha, underAlpha := colour>>24, under>>24
	if alpha == 0 || underAlpha == 0 {
		return colour
	}
	own := channelsOf(colour, alpha)
	mixed := mix(own, channelsOf(under, underAlpha))
	result := alpha << 24
	for i := range own {
		value := own[i] + (mixed[i]-own[i])*float64(underAlpha)/255
		result |= toByte(value) << (8 * i)
	}
	return premultiplied(result)
}

func eachChannel(mix func(own, under float64) float64) mixer {
	return func(own, under channels) channels {
		return channels{mix(own[0], under[0]), mix(own[1], under[1]), mix(own[2], under[2])}
	}
}

func multiply(own, under float64) float64 { return own * under }

func screen(own, under float64) float64 { return own + under - own*under }

func dodge(own, under float64) float64 {
	if under == 0 {
		return 0
	}
	return min(under/(1-own), 1)
}

func hardLight(own, under float64) float64 {
	if own <= 0.5 {
		return multiply(2*own, under)
	}
	return screen(2*own-1, under)
}

func softLight(own, under float64) float64 {
	if own <= 0.5 {
		return under - (1-2*own)*under*(1-under)
	}
	lightest := math.Sqrt(under)
	if under <= 0.25 {
		lightest = ((16*under-12)*under + 4) * under
	}
	return under + (2*own-1)*(lightest-under)
}

// lightnessWeights is how much of a colour's lightness each channel gives.
var lightnessWeights = channels{0.3, 0.59, 0.11}

func (c channels) lightness() float64 {
	return c[0]*lightnessWeights[0] + c[1]*lightnessWeights[1] + c[2]*lightnessWeights[2]
}

func (c channels) ends() (least, most float64) { return min(c[0], c[1], c[2]), max(c[0], c[1], c[2]) }

// asLightAs makes the colour greyer too, if a channel would otherwise leave its range.
func (c channels) asLightAs(other channels) channels {
	from, to := c.lightness(), other.lightness()
	least, most := c.ends()
	kept := 1.0 // of each channel's distance from grey
	if below := from - least; below > to {
		kept = to / below
	}
	if above := most - from; above > 1-to {
		kept = min(kept, (1-to)/above)
	}
	for i := range c {
		c[i] = to + (c[i]-from)*kept
	}
	return c
}

func (c channels) asSaturatedAs(other channels) channels {
	least, most := c.ends()
	if least == most {
		return channels{}
	}
	otherLeast, otherMost := other.ends()
	for i := range c {
		c[i] = (c[i] - least) * (otherMost - otherLeast) / (most - least)
	}
	return c
}
