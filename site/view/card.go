package view

import (
	"slices"

	"github.com/playsite/playsite/site/cache"
)

// Card is a tile in a grid, as partials/card.html draws it.
type Card struct {
	Path    string // of its page, from the language's root
	Title   string
	Text    string
	Image   string // from the site's root; drawn at 380x180
	Image2x string // the same at 760x360
	Emoji   string // shown when there is no image, or it fails to load
	Hue     int    // of the emoji's tile, from HueOf
	Badges  []string
	Draft   bool
	Eager   bool // it is in view when the page opens, so its image must not wait
}

// Shelf is a section's row on the home page, in one language.
type Shelf struct {
	Lang  string
	Name  string // a name from the menu: its heading is the string "menu.<name>", and it leads to <name>/
	Total int
	Unit  string // what Total counts, in English and in the singular, for the terminal
	Cards []Card
}

// Home is the data of home.html.
type Home []Shelf

// Featured picks three cards to decorate the top of the page: with a picture if it can, and
// from the first shelf, then from those furthest out of view.
func (h Home) Featured() []Card {
	var firsts, others, plain []Card
	for i := range h {
		taken := len(firsts)
		for _, card := range h[(len(h)-i)%len(h)].Cards {
			switch card.Eager = true; {
			case card.Image == "":
				plain = append(plain, card)
			case len(firsts) == taken:
				firsts = append(firsts, card)
			default:
				others = append(others, card)
			}
		}
	}
	cards := slices.Concat(firsts, others, plain)
	return cards[:min(len(cards), 3)]
}

// HueOf picks one of the theme's twelve tile colours for an id.
func HueOf(id string) int { return int(cache.SumOf([]byte(id))[0]) % 12 }
