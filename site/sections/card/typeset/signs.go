package typeset

import (
	"sync"

	"github.com/playsite/playsite/site/sections/card/scene"
)

const (
	spade   = "M50 2C66 26 94 40 94 61A20 20 0 0 1 56 72Q57 88 68 98H32Q43 88 44 72A20 20 0 0 1 6 61C6 40 34 26 50 2Z"
	heart   = "M50 97C36 74 5 56 5 29A23 23 0 0 1 50 23A23 23 0 0 1 95 29C95 56 64 74 50 97Z"
	diamond = "M50 0Q66 28 89 50Q66 72 50 100Q34 72 11 50Q34 28 50 0Z"
	club    = "M36 40A21 21 0 1 1 64 40A21 21 0 1 1 55 69Q56 87 68 98H32Q44 87 45 69A21 21 0 1 1 36 40Z"
	star    = "M50 0L62 36H100L69 59L81 96L50 73L19 96L31 59L0 36H38Z"
	tick    = "M4 58L16 47L37 70Q58 30 88 4L97 12Q62 52 40 97Z"
	cross   = "M20 8L50 39L80 8L92 20L61 50L92 80L80 92L50 61L20 92L8 80L39 50L8 20Z"
	disc    = "M50 8A42 42 0 0 1 50 92A42 42 0 0 1 50 8Z"
	square  = "M10 10H90V90H10Z"
)

// signs are the characters that games need and most fonts lack, each in a square of 100.
var signs = sync.OnceValue(func() map[rune]*Inline {
	const side, bearing, overshoot, pen = 0.74, 0.05, 0.04, 7 // the pen is in the square's units, and the rest in ems
	solid := map[rune]string{
		'♠': spade, '♥': heart, '❤': heart, '♦': diamond, '♣': club, '★': star, '⭐': star,
		'✓': tick, '✔': tick, '✗': cross, '✘': cross, '✕': cross, '●': disc, '■': square,
	}
	hollow := map[rune]string{
		'♤': spade, '♡': heart, '♢': diamond, '♧': club, '☆': star,
		'○': disc, '□': square, '☐': square,
	}
	scale := side * em / 100
	inLine := scene.Matrix{scale, 0, 0, scale, bearing * em, (overshoot - side) * em}
	all := map[rune]*Inline{}
	add := func(r rune, path scene.Path) {
		all[r] = &Inline{outline: new(path.Transform(inLine)), Advance: side + 2*bearing}
	}
	for r, data := range solid {
		path, _ := scene.ParsePath(data) // it is valid
		add(r, path)
	}
	for r, data := range hollow {
		path, _ := scene.ParsePath(data)
		add(r, path.Stroke(pen))
	}
	return all
})
