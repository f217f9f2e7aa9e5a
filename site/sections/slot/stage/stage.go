// Package stage lays a theme out as a game. The page's mock-up and the export's screenshots both follow its Layout.
package stage

import (
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// Theme is what decides a layout.
type Theme struct {
	Pictures    map[string]Picture // by key
	Symbols     []string           // the keys of those that fill the reels, without their state
	Reels, Rows int
	Features    []string
}

// Layout is a game at rest, and where all that it may show goes.
type Layout struct {
	Screens  []Screen   `json:"screens"`
	Symbols  []string   `json:"symbols"`
	Board    [][]string `json:"board"` // by reel, then row
	Features []string   `json:"features"`
}

// Screen is one orientation. It is drawn in the order of its fields.
type Screen struct {
	Name          string              `json:"name"`
	Box           Box                 `json:"box"`
	Backdrop      []Sprite            `json:"backdrop,omitempty"`
	BonusBackdrop []Sprite            `json:"bonusBackdrop,omitempty"` // in its place, during free spins
	Under         []Sprite            `json:"under,omitempty"`
	Board         Box                 `json:"board"`
	Over          []Sprite            `json:"over,omitempty"`
	Buttons       []Sprite            `json:"buttons,omitempty"` // in their default state
	Caption       Box                 `json:"caption"`           // on a plaque
	Banners       map[string][]Sprite `json:"banners"`           // by key; each is shown alone, for a while
}

// plan is the room that an orientation gives to each thing.
type plan struct {
	name                                        string
	screen, logo, board, bar, spin, buy, banner Box
}

// The sizes are those for which the art is made.
var plans = []plan{
	{
		name: "landscape", screen: Box{0, 0, 1920, 1080},
		logo: Box{560, 12, 800, 170}, board: Box{400, 252, 1120, 612}, bar: Box{360, 940, 1200, 130},
		spin: Box{1620, 600, 264, 264}, buy: Box{36, 660, 290, 204}, banner: Box{410, 200, 1100, 700},
	},
	{
		name: "portrait", screen: Box{0, 0, 1080, 1920},
		logo: Box{60, 80, 960, 300}, board: Box{76, 470, 928, 820}, bar: Box{10, 1750, 1060, 150},
		spin: Box{380, 1390, 320, 320}, buy: Box{40, 1450, 290, 204}, banner: Box{30, 470, 1020, 820},
	},
}

// thickestFrame is the room that the plans leave around the board.
const thickestFrame = 64

var bannerKeys = []string{"bonus.freespins.intro", "bonus.freespins.total", "fx.bigwin", "fx.megawin", "fx.epicwin"}

// LayOut gives both orientations.
func LayOut(t Theme) Layout {
	l := Layout{Symbols: append([]string{}, t.Symbols...), Board: t.boardAtRest(), Features: append([]string{}, t.Features...)}
	for _, p := range plans {
		l.Screens = append(l.Screens, t.screen(p))
	}
	return l
}

// picture is that of the first of some keys which has one.
func (t Theme) picture(keys ...string) Picture {
	for _, key := range keys {
		if p := t.Pictures[key]; p.exists() {
			p.Key = key
			return p
		}
	}
	return Picture{}
}

func (t Theme) screen(p plan) Screen {
	cell := min(p.board.W/t.Reels, p.board.H/t.Rows)
	size := image.Pt(cell*t.Reels, cell*t.Rows)
	board := Box{p.board.X + (p.board.W-size.X)/2, p.board.Y + (p.board.H-size.Y)/2, size.X, size.Y}
	controls, buttons, caption := t.controls(p.bar)
	s := Screen{
		Name:          p.name,
		Box:           p.screen,
		Backdrop:      slices.Concat(t.picture("bg.base."+p.name).covering(p.screen), t.parallax(p.screen)),
		BonusBackdrop: t.picture("bonus.freespins.bg."+p.name, "bg.base."+p.name).covering(p.screen),
		Under:         slices.Concat(t.reelsBackground(p.name, board), t.cells(board, cell)),
		Board:         board,
		Over: slices.Concat(
			t.frame(p.name, board),
			t.picture("frame.title."+p.name, "frame.title").within(p.logo),
			t.picture("brand.logo").within(p.logo),
			t.betBar(p.name, p.bar),
			controls,
		),
		Buttons: slices.Concat(buttons, t.picture("ui.spin.default").within(p.spin), t.picture("ui.bonusbuy.default").within(p.buy)),
		Caption: caption,
		Banners: map[string][]Sprite{"video.bonus.intro": t.picture("video.bonus.intro").covering(p.screen)},
	}
	for _, key := range bannerKeys {
		s.Banners[key] = t.picture(key).within(p.banner)
	}
	return s
}

func (t Theme) parallax(screen Box) (sprites []Sprite) {
	for _, key := range slices.Sorted(maps.Keys(t.Pictures)) {
		if number, isLayer := strings.CutPrefix(key, "bg.layer."); isLayer && !strings.Contains(number, ".") {
			sprites = append(sprites, t.picture(key).covering(screen)...)
		}
	}
	return sprites
}

// reelsBackground fills the board, unless it was drawn on the frame's own canvas, and so goes where the frame does.
func (t Theme) reelsBackground(orientation string, board Box) []Sprite {
	background, frame := t.picture("reels.bg"), t.picture("frame.reels."+orientation, "frame.reels")
	if background.IsPadded && background.Size == frame.Size {
		frame.Key = background.Key
		return frame.around(board, thickestFrame)
	}
	return background.filling(board, 1)
}

func (t Theme) cells(board Box, cell int) (sprites []Sprite) {
	for reel := range t.Reels {
		left := board.X + reel*cell
		for row := range t.Rows {
			sprites = append(sprites, t.picture("reels.cell").stretched(Box{left, board.Y + row*cell, cell, cell})...)
		}
		if divider := t.picture("frame.reeldivider"); divider.exists() && reel > 0 {
			width := min(max(divider.Size.X*board.H/divider.Size.Y, 1), cell/4)
			sprites = append(sprites, divider.stretched(Box{left - width/2, board.Y, width, board.H})...)
		}
	}
	return sprites
}

func (t Theme) frame(orientation string, board Box) []Sprite {
	if whole := t.picture("frame.reels."+orientation, "frame.reels"); whole.exists() {
		return whole.around(board, thickestFrame)
	}
	top, bottom := t.picture("frame.reels.top"), t.picture("frame.reels.bottom")
	left, right := t.picture("frame.reels.left", "frame.reels.sides"), t.picture("frame.reels.right", "frame.reels.sides")
	thickness := func(across, along, length int) int { return min(max(across*length/max(along, 1), 1), thickestFrame) }
	rim := Insets{Left: thickness(left.Size.X, left.Size.Y, board.H), Right: thickness(right.Size.X, right.Size.Y, board.H)}
	wide := board.grown(rim)
	rim.Top, rim.Bottom = thickness(top.Size.Y, top.Size.X, wide.W), thickness(bottom.Size.Y, bottom.Size.X, wide.W)

	rightSide := right.stretched(Box{board.X + board.W, board.Y, rim.Right, board.H})
	for i := range rightSide {
		rightSide[i].Mirrored = right.Key == left.Key
	}
	return slices.Concat(
		left.stretched(Box{wide.X, board.Y, rim.Left, board.H}),
		rightSide,
		top.stretched(Box{wide.X, board.Y - rim.Top, wide.W, rim.Top}),
		bottom.stretched(Box{wide.X, board.Y + board.H, wide.W, rim.Bottom}),
	)
}

func (t Theme) betBar(orientation string, bar Box) []Sprite {
	if whole := t.picture("frame.betbar." + orientation); whole.exists() {
		return whole.filling(bar, ratio(bar.H, whole.Size.Y))
	}
	socket := t.picture("frame.betbar.socket")
	middle := min(socket.Size.X*bar.H/max(socket.Size.Y, 1), bar.W/2)
	side := (bar.W - middle) / 2
	return slices.Concat(
		t.picture("frame.betbar.left").stretched(Box{bar.X, bar.Y, side, bar.H}),
		socket.stretched(Box{bar.X + side, bar.Y, bar.W - 2*side, bar.H}),
		t.picture("frame.betbar.right").stretched(Box{bar.X + bar.W - side, bar.Y, side, bar.H}),
	)
}

// controls puts a button at each end of the bet bar, and three plaques between them.
func (t Theme) controls(bar Box) (plaques, buttons []Sprite, caption Box) {
	const count, gap = 3, 16
	side, edge := bar.H*3/5, bar.H/3
	top := bar.Y + (bar.H-side)/2
	buttons = slices.Concat(
		t.picture("ui.info.default").within(Box{bar.X + edge, top, side, side}),
		t.picture("ui.sound.default").within(Box{bar.X + bar.W - edge - side, top, side, side}),
	)
	start := bar.X + edge + side + gap
	step := (bar.W - 2*(edge+side) - gap) / count
	plaque := t.picture("ui.plaque.default")
	for i := range count {
		room := Box{start + i*step, top, step - gap, side}
		if plaque.exists() && !plaque.isSliced() {
			room = room.holding(plaque.Size)
		}
		plaques = append(plaques, plaque.filling(room, ratio(side, plaque.Size.Y))...)
		if i == count/2 {
			caption = room
		}
	}
	return plaques, buttons, caption
}

// boardAtRest shows every symbol once before any repeats, in an order that looks spun.
func (t Theme) boardAtRest() [][]string {
	reels := [][]string{}
	if len(t.Symbols) == 0 {
		return reels
	}
	fixedSeed := rand.New(rand.NewPCG(1, 7))
	var order []int
	for range t.Reels {
		var reel []string
		for range t.Rows {
			if len(order) == 0 {
				order = fixedSeed.Perm(len(t.Symbols))
			}
			reel, order = append(reel, t.Symbols[order[0]]), order[1:]
		}
		reels = append(reels, reel)
	}
	return reels
}

// AtRest lists all that a screen shows before anything is pressed, from the back.
func (t Theme) AtRest(l Layout, s Screen) []Sprite {
	sprites := slices.Concat(s.Backdrop, s.Under)
	cell := s.Board.W / t.Reels
	for reel, symbols := range l.Board {
		for row, symbol := range symbols {
			room := Box{s.Board.X + reel*cell, s.Board.Y + row*cell, cell, cell}
			sprites = append(sprites, t.picture(symbol+".idle").within(room)...)
		}
	}
	return slices.Concat(sprites, s.Over, s.Buttons)
}
