package model

import "slices"

// format declares the members of one kind of file.
type format struct {
	name   string
	params []Param
	hint   string // for a member that is not among them
}

// declarations is how a template declares each field, and a plugin each parameter.
var declarations = &Param{Kind: kindRecord, Members: []Param{
	{Name: "kind", Kind: KindChoice, Doc: "The sort of value that it takes; by default, text.", Options: []string{
		string(KindText), string(KindLines), string(KindNumber), string(KindLength), string(KindFlag),
		string(KindPaint), string(KindImage), string(KindFont), string(KindComponent), string(KindComponents)}},
	{Name: "label", Kind: kindWords, Doc: "Its name for people: text, or text by language."},
	{Name: "doc", Kind: KindText, Doc: "What it is for."},
	{Name: "default", Kind: kindAny, Doc: "Its value when none is given."},
	{Name: "options", Kind: kindAny,
		Doc: "The values allowed: a list, or an object whose members hold values to use as ${name.member}."},
	{Name: "from", Kind: KindText,
		Doc: "Another field. When this one has no value, it takes the first option whose 'match' pattern is found in that field."},
}}

var snippetsParam = Param{
	Name: "snippets", Kind: kindTable,
	Doc: "What {name} stands for in text: a component, or more text. " +
		"A name that starts with ^ is a pattern, whose groups are ${1}, ${2}...",
}

var cardFormat = format{name: "card", hint: "; a template's fields go inside 'fields'", params: []Param{
	{Name: "parent", Kind: KindText, Doc: "The template or card to start from, such as base, mtg/creature or ./other.json."},
	{Name: "fields", Kind: kindTable, Doc: "Values for the fields that the templates expose, such as title."},
	{Name: "components", Kind: KindComponents,
		Doc: "Components by id. One with an inherited id is merged into it, and null removes it."},
	{Name: "width", Kind: KindLength, Min: 1, Max: MaxSide, Default: number(750), absolute: true,
		Doc: "In pixels, or as in 63mm or 2.5in."},
	{Name: "height", Kind: KindLength, Min: 1, Max: MaxSide, Default: number(1050), absolute: true,
		Doc: "In pixels, or as in 88mm or 3.5in."},
	{Name: "outline", Kind: KindText, Default: word("rectangle"),
		Doc: "The line along which it is cut: rectangle, ellipse, hexagon, or SVG path data in its pixels."},
	{Name: "dpi", Kind: KindNumber, Min: 10, Max: 4800, Default: number(300),
		Doc: "Pixels to the inch, which gives the size in print."},
	{Name: "lang", Kind: KindText, Doc: "The language of the text, such as fr, which turns on French spacing."},
	{Name: "quantity", Kind: kindInteger, Max: MaxQuantity, Default: number(1),
		Doc: "How many copies are printed. It is not taken from a parent."},
	{Name: "back", Kind: KindText, Doc: "The template or card to print on the other side, named as a parent is."},
	{Name: "expose", Kind: kindTable, Item: declarations, Doc: "Declares fields, which components use as ${name}."},
	snippetsParam,
}}

var setFormat = format{name: "set", params: slices.Concat([]Param{
	{Name: "title", Kind: kindWords, Doc: "The set's name: text, or text by language."},
	{Name: "description", Kind: kindWords, Doc: "A sentence about it: text, or text by language."},
	{Name: "draft", Kind: KindFlag, Default: flag(false), Doc: "A draft is shown by site serve only."},
	{Name: "faces", Kind: kindList, Min: 2, Max: MaxFaces, Item: &Param{Kind: KindText},
		Doc: "The ids of some of its cards, which makes the set one card with those faces."},
	{Name: "data", Kind: kindTexts,
		Doc: "The CSV or XLSX file of its cards, or a list of them. game.xlsx#Spells is one tab. By default cards.csv or cards.xlsx."},
	{Name: "extends", Kind: KindText, Doc: "The set template to start from, such as mtg/double-faced."},
}, cardFormat.params)}

// pluginType is how a plugin declares each type of component.
var pluginType = &Param{Kind: kindRecord, Members: []Param{
	{Name: "doc", Kind: KindText, Doc: "What it is for."},
	{Name: "parameters", Kind: kindTable, Item: declarations, Doc: "Declares parameters, which 'draw' uses as ${name}."},
	{Name: "draw", Kind: KindComponent, Doc: "The component that it stands for."},
	{Name: "example", Kind: kindTable, Doc: "Parameters with which the reference page shows it."},
}}

var pluginFormat = format{name: "card-plugin", params: []Param{
	{Name: "description", Kind: KindText, Doc: "What the plugin is for."},
	{Name: "components", Kind: kindTable, Doc: "New types of component, made of others.", Item: pluginType},
	snippetsParam,
	{Name: "symbols", Kind: kindTable, Item: &Param{Kind: KindText},
		Doc: "By name: an SVG file, or SVG path data that is drawn in a square of 100."},
}}
