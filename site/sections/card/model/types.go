package model

import (
	"slices"

	"github.com/playsite/playsite/site/sections/card/typeset"
)

// Type declares a kind of component. The checks, the schema, the reference page and
// the editor's form are all made from it.
type Type struct {
	Name    string  `json:"name"`
	Doc     string  `json:"doc"`
	Params  []Param `json:"params"`
	Example string  `json:"-"` // a component of this type in JSON, to fill a box of 360 by 200

	draw *Value // the component that a plugin's type stands for
}

// Attributes are the parameters that every component has.
var Attributes = slices.Concat(placement, effects)

var placement = []Param{
	{Name: "x", Kind: KindLength, Default: number(0),
		Doc: "Distance from the left of what holds it. A length is in pixels, or as in 50%, 12mm, 0.5in or 9pt."},
	{Name: "y", Kind: KindLength, Default: number(0), Doc: "Distance from the top of what holds it."},
	{Name: "width", Kind: KindLength, Max: farthest,
		Doc: "By default it reaches the right of what holds it; in a row, it is as wide as its content."},
	{Name: "height", Kind: KindLength, Max: farthest,
		Doc: "By default it reaches the bottom of what holds it; in a column, it is as tall as its content."},
	{Name: "z", Kind: KindNumber, Default: number(0),
		Doc: "A higher one is drawn in front. Equals are drawn in the order written, a parent's first."},
	{Name: "opacity", Kind: KindNumber, Max: 1, Default: number(1), Doc: "From 0, invisible, to 1."},
	{Name: "rotation", Kind: KindNumber, Default: number(0), Doc: "Degrees clockwise about its centre."},
	{Name: "visible", Kind: KindFlag, Default: flag(true),
		Doc: "Whether it is drawn. ${a} draws it if that field has a value; !${a}, ${a} == b and ${a} >= 3 also work."},
	{Name: "grow", Kind: KindNumber, Max: farthest, Default: number(0),
		Doc: "In a row or a column, its share of the room that the others leave."},
}

// effects give way to a plugin's own parameter of the same name.
var effects = []Param{
	{Name: "repeat", Kind: kindInteger, Max: MaxRepeat, Default: number(1), Doc: "In a row or a column, how many times it is drawn."},
	{Name: "bleed", Kind: KindFlag, Default: flag(false),
		Doc: "Whether each of its sides that touches the card's edge goes on to the edge of the bleed."},
	choice("flip", "Mirrors it.", "none", "none", "horizontal", "vertical", "both"),
	{Name: "mask", Kind: kindMask,
		Doc: "A picture's path, or a component, through which it shows: by its alpha or, if it is opaque, by its lightness."},
	choice("blend", "How its colours mix with those under it, as in CSS.", "normal",
		"normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn",
		"hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color", "luminosity"),
	{Name: "shadow", Kind: kindRecord, Members: shadowParams,
		Doc: "The shadow that it casts, such as {\"x\": 4, \"y\": 4, \"blur\": 8, \"fill\": \"#0008\"}."},
}

var shadowParams = []Param{
	{Name: "x", Kind: KindLength, absolute: true, Doc: "How far it lies to the right."},
	{Name: "y", Kind: KindLength, absolute: true, Doc: "How far it lies below."},
	{Name: "blur", Kind: KindLength, absolute: true, Max: 500, Doc: "The width of its soft edge."},
	{Name: "fill", Kind: KindPaint, Doc: "Its colour; by default, black at half strength."},
}

func isAttribute(member *Value) bool {
	_, found := findParam(Attributes, member.Key)
	return found
}

// passesOn reports whether a member of a component of this type goes to the component that the type stands for.
func (t Type) passesOn(member *Value) bool {
	_, isEffect := findParam(effects, member.Key)
	_, isOwn := findParam(t.Params, member.Key)
	return isAttribute(member) && (!isEffect || !isOwn)
}

var gradientParams = []Param{
	{Name: "gradient", Kind: kindList, Min: 2, Max: 64, Item: &Param{Kind: kindColour}, Doc: "The colours, in order."},
	{Name: "stops", Kind: kindList, Min: 2, Max: 64, Item: &Param{Kind: KindNumber, Max: 1},
		Doc: "Where each colour lies, from 0 to 1. By default they are evenly spread."},
	{Name: "angle", Kind: KindNumber, Doc: "Its direction in degrees: 90 is to the right, and 180, the default, is downwards."},
	{Name: "radial", Kind: KindFlag, Doc: "Whether it spreads from the centre instead."},
}

var fontParams = []Param{
	{Name: typeset.StyleNames[0], Kind: KindText, Doc: "The font file for plain text."},
	{Name: typeset.StyleNames[typeset.Bold], Kind: KindText, Doc: "The font file for bold text."},
	{Name: typeset.StyleNames[typeset.Italic], Kind: KindText, Doc: "The font file for italic text."},
	{Name: typeset.StyleNames[typeset.Bold|typeset.Italic], Kind: KindText, Doc: "The font file for bold italic text."},
}

func choice(name, doc, byDefault string, options ...string) Param {
	return Param{Name: name, Kind: KindChoice, Options: options, Default: word(byDefault), Doc: doc}
}

func inkParams(fill, strokeDoc string) []Param {
	return []Param{
		{Name: "fill", Kind: KindPaint, Default: word(fill),
			Doc: "A colour, \"none\", or a gradient such as {\"gradient\": [\"gold\", \"#c33\"], \"angle\": 90}."},
		{Name: "stroke", Kind: KindPaint, Default: word("none"), Doc: "The colour or gradient of its outline."},
		{Name: "strokeWidth", Kind: KindLength, Max: 1000, Default: number(2), absolute: true, Doc: strokeDoc},
	}
}

func textParams(kind Kind, valign string) []Param {
	return slices.Concat([]Param{
		{Name: "text", Kind: kind, Doc: "What it says, with **bold**, *italic*, {fill=red}colour{/fill} and {snippets}."},
		{Name: "font", Kind: KindFont, Default: word(typeset.BuiltinFamilies[0]),
			Doc: "serif, sans, a font file, or an object of files: regular, bold, italic, boldItalic. " +
				"In a list, each fills the gaps of those before."},
		{Name: "weight", Kind: KindNumber, Min: 1, Max: 1000, Default: number(400),
			Doc: "The weight of a variable font: 400 is regular, and bold text is at least 700."},
		{Name: "size", Kind: KindLength, Min: 1, Max: MaxSide, Default: number(32),
			Doc: "The font's size, if the text fits. A percentage is of the component's height."},
		{Name: "minSize", Kind: KindLength, Min: 1, Max: MaxSide, Default: word("50%"),
			Doc: "The least to which it shrinks before a warning. A percentage is of size."},
		{Name: "bold", Kind: KindFlag, Default: flag(false), Doc: "Whether all of it is bold."},
		{Name: "italic", Kind: KindFlag, Default: flag(false),
			Doc: "Whether all of it is italic; *stars* then set a word upright."},
		choice("align", "Where each line lies. start is the side from which it is read.", "start",
			"start", "end", "left", "center", "right", "justify"),
		choice("valign", "Where the text lies in its height.", valign, "top", "middle", "bottom"),
		{Name: "tracking", Kind: KindNumber, Min: -0.5, Max: 5, Default: number(0),
			Doc: "Extra space between letters, in font sizes."},
	}, inkParams("#000000", "The width of the outline around the letters."))
}

var (
	radiusParam = Param{Name: "radius", Kind: KindLength, Max: farthest, Default: number(0),
		Doc: "Rounds its corners. A percentage is of its shorter side."}
	tintParam     = Param{Name: "tint", Kind: KindPaint, Doc: "A colour or a gradient, in which its whole shape is painted."}
	childrenParam = Param{Name: "components", Kind: KindComponents, Doc: "What it holds, by id. They merge by id like a card's own."}
	paddingParam  = Param{Name: "padding", Kind: KindLength, Max: farthest, Default: number(0), Doc: "Room left inside each edge."}
	flowParams    = []Param{
		childrenParam, paddingParam,
		{Name: "gap", Kind: KindLength, Default: number(0), Doc: "Room between one component and the next."},
		choice("justify", "Where the components gather, if none grows.", "start", "start", "center", "end", "between"),
		choice("align", "Where a component that does not fill the other direction lies in it.", "center", "start", "center", "end"),
	}
)

// Types are the components that the engine draws itself. A plugin's are made of these.
var Types = []Type{
	{
		Name: "text", Doc: "One line of text, which shrinks to fit.",
		Params: append(textParams(KindText, "middle"),
			Param{Name: "condense", Kind: KindNumber, Min: 0.3, Max: 1, Default: number(1),
				Doc: "How narrow its letters may become before it shrinks, as a share of their width."}),
		Example: `{"type": "text", "text": "Royal *Flush* {star}", "size": 56, "bold": true, "align": "center", "fill": "#8c2f39"}`,
	},
	{
		Name: "textbox", Doc: "Text that wraps into lines, and shrinks to fit.",
		Params: append(textParams(KindLines, "top"),
			Param{Name: "flavour", Kind: KindLines, Doc: "More text, in italics under a thin line, which shrinks with the rest."},
			Param{Name: "lineHeight", Kind: KindNumber, Min: 0.5, Max: 10, Default: number(1.15),
				Doc: "From one line to the next, in font sizes."},
			Param{Name: "paragraphGap", Kind: KindNumber, Max: 10, Default: number(0.3),
				Doc: "Extra room after a line break, in font sizes."},
			Param{Name: "hang", Kind: KindFlag, Default: flag(false),
				Doc: "Whether the lines of a paragraph that starts with a bullet or a dash line up after it."},
			Param{Name: "avoid", Kind: kindTexts,
				Doc: "The id of one of the card's own components, or a list of them, that its lines keep clear of."}),
		Example: `{"type": "textbox", "text": "**Haggle.** Pay 2{coin}, then take any card from the market.",
			"flavour": "Everything has a price."}`,
	},
	{
		Name: "image", Doc: "A PNG, JPEG, WebP or SVG picture.",
		Params: []Param{
			{Name: "src", Kind: KindImage, Doc: "Its file, relative to the file that names it, or @plugin/file."},
			choice("fit", "cover fills the box and crops the rest, contain shows it all, stretch distorts it.",
				"cover", "cover", "contain", "stretch"),
			{Name: "crop", Kind: kindList, Min: 4, Max: 4, Item: &Param{Kind: KindLength, Max: farthest},
				Doc: "The part to use: [x, y, width, height] in the picture's pixels, or percentages."},
			{Name: "focusX", Kind: KindNumber, Max: 1, Default: number(0.5),
				Doc: "The point that cover keeps in view, from 0 at the left to 1."},
			{Name: "focusY", Kind: KindNumber, Max: 1, Default: number(0.5), Doc: "The same, from 0 at the top to 1."},
			radiusParam, tintParam,
		},
		Example: `{"type": "image", "src": "@board/meadow.webp", "focusY": 0.4, "radius": 24}`,
	},
	{
		Name: "shape", Doc: "A rectangle or an ellipse, which can frame another component.",
		Params: slices.Concat([]Param{choice("shape", "Its form.", "rectangle", "rectangle", "ellipse"), radiusParam},
			inkParams("none", "The width of its outline, which lies inside the box."),
			[]Param{{Name: "content", Kind: KindComponent, Doc: "A component drawn over the fill, and cut to the shape."}}),
		Example: `{"type": "shape", "radius": 32, "fill": {"gradient": ["gold", "#d9480f"], "angle": 135},
			"stroke": "#5c1a00", "strokeWidth": 6}`,
	},
	{
		Name: "symbol", Doc: "A drawing that is sharp at any size: a plugin's symbol, an SVG file, or your own path.",
		Params: slices.Concat([]Param{
			{Name: "name", Kind: KindText, Doc: "A symbol from a plugin, such as star, or an SVG file."},
			{Name: "src", Kind: KindImage,
				Doc: "An SVG file, in place of a name. The fill is its currentColor, and paints one that is all black."},
			{Name: "path", Kind: KindLines, Doc: "SVG path data, in place of a name."},
			{Name: "viewBox", Kind: kindList, Min: 4, Max: 4, Item: &Param{Kind: KindNumber},
				Doc: "The part of the path's space to show: [x, y, width, height]. By default [0, 0, 100, 100]."},
			choice("fit", "contain keeps its proportions, stretch fills the box.", "contain", "contain", "stretch"),
			tintParam,
		}, inkParams("#000000", "The width of the pen that follows the path, in the path's units.")),
		Example: `{"type": "symbol", "name": "shield", "fill": "#4dabf7", "stroke": "#1c3f6e", "strokeWidth": 5}`,
	},
	{
		Name: "row", Doc: "Components from left to right. One that grows gives way to the others.", Params: flowParams,
		Example: `{"type": "row", "gap": 12, "components": {
			"title": {"type": "text", "text": "A title that gives way", "size": 44, "grow": 1},
			"cost": {"type": "text", "text": "{2}{u}{r}", "size": 44}}}`,
	},
	{
		Name: "column", Doc: "Components from top to bottom.", Params: flowParams,
		Example: `{"type": "column", "gap": 10, "components": {
			"icon": {"type": "symbol", "name": "heart", "fill": "crimson", "grow": 1},
			"caption": {"type": "text", "text": "Heal 3", "align": "center"}}}`,
	},
	{
		Name: "group", Doc: "Components that are placed within one box, and move and turn together.",
		Params: []Param{childrenParam, paddingParam},
		Example: `{"type": "group", "rotation": -8, "padding": 44, "components": {
			"stamp": {"type": "shape", "stroke": "crimson", "strokeWidth": 6, "radius": 14},
			"word": {"type": "text", "text": "DRAFT", "size": 64, "bold": true, "align": "center", "fill": "crimson"}}}`,
	},
}
