package view

import (
	"slices"

	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/digest"
)

// Tile is an item of a grid, as partials/card.html draws it. Templates call it a card.
type Tile struct {
	_       struct{} `cbor:",toarray"`
	Path    string   // of its page, from the language's root
	Title   string
	Text    string
	Image   string // from the site's root; drawn at 380x180
	Image2x string // the same at 760x360
	Emoji   string // shown when there is no image, or it fails to load
	Hue     int    // of the emoji's background, from HueOf
	Badges  []string
	Date    date.Date // shown if it is set
	Rank    int       // its place in a ranking, from 1, or 0
	Draft   bool
	Eager   bool // it is in view when the page opens, so its image must not wait
}

// Shelf is a section's row on the home page, in one language.
type Shelf struct {
	Lang  string
	Name  string // a name from the menu: its heading is the string "menu.<name>", and it leads to <name>/
	Total int
	Unit  string // what Total counts, in English and in the singular, for the terminal
	Cards []Tile
	// What the home page shows above the shelves.
	Featured, Newest []Tile
}

// featuredFirst is its featured tiles, then the others that it shows.
func (s Shelf) featuredFirst() []Tile {
	others := slices.DeleteFunc(slices.Clone(s.Cards), func(tile Tile) bool {
		return slices.ContainsFunc(s.Featured, func(featured Tile) bool { return featured.Path == tile.Path })
	})
	return slices.Concat(s.Featured, others)
}

// InLanguage picks the shelves of one language.
func InLanguage(shelves []Shelf, lang string) []Shelf {
	return slices.DeleteFunc(slices.Clone(shelves), func(shelf Shelf) bool { return shelf.Lang != lang })
}

// Home is the data of home.html.
type Home []Shelf

// Featured picks three tiles to decorate the top of the page: with a picture if it can, and
// from the first shelf, then from those furthest out of view.
func (h Home) Featured() []Tile {
	const featured = 3
	shelves := slices.Clone(h)
	if len(shelves) > 1 {
		slices.Reverse(shelves[1:])
	}
	var firsts, others, plain []Tile
	for _, shelf := range shelves {
		hasFirst := false
		for _, tile := range shelf.featuredFirst() {
			tile.Eager = true
			switch {
			case tile.Image == "":
				plain = append(plain, tile)
			case hasFirst:
				others = append(others, tile)
			default:
				firsts = append(firsts, tile)
				hasFirst = true
			}
		}
	}
	tiles := slices.Concat(firsts, others, plain)
	return tiles[:min(len(tiles), featured)]
}

// Chosen is the tiles that their authors feature, from every shelf.
func (h Home) Chosen() (tiles []Tile) {
	for _, shelf := range h {
		tiles = append(tiles, shelf.Featured...)
	}
	return tiles
}

// Newest is a row of the latest releases, from every shelf.
func (h Home) Newest() (tiles []Tile) {
	const row = 4
	for _, shelf := range h {
		tiles = append(tiles, shelf.Newest...)
	}
	slices.SortStableFunc(tiles, func(a, b Tile) int { return date.NewestFirst(a.Date, b.Date) })
	return tiles[:min(len(tiles), row)]
}

// HueOf picks one of the theme's background colours for an id.
func HueOf(id string) int {
	const hues = 12
	return int(digest.Of([]byte(id))[0]) % hues
}
