package slot

import "math/rand/v2"

// mockup is the pictures of a game at rest.
type mockup struct {
	Layers   map[string]Preview // by key
	Reels    [][]Preview
	Controls []Preview // on the bet bar
	Ways     []string
}

var betBarKeys = []string{"ui.info.default", "ui.plaque.default", "ui.plaque.default", "ui.sound.default"}

func mockupOf(assets []Asset, previews map[string]Preview, grid Grid) mockup {
	m := mockup{Layers: map[string]Preview{}, Ways: []string{"landscape", "portrait"}}
	var symbols []Preview
	for _, a := range assets {
		preview := previews[a.Key]
		if preview.Image == "" {
			continue
		}
		m.Layers[a.Key] = preview
		if isSymbolAtRest(a) {
			symbols = append(symbols, preview)
		}
	}
	for _, key := range betBarKeys {
		if control, ok := m.Layers[key]; ok {
			m.Controls = append(m.Controls, control)
		}
	}
	m.Reels = fillReels(symbols, grid)
	return m
}

func isSymbolAtRest(a Asset) bool {
	isFirstState := a.State != "" && a.Base == ""
	return a.Spec.Atlas && a.Required && isFirstState && len(a.Or) == 0
}

// fillReels shows every symbol once before any repeats, in an order that looks spun.
func fillReels(symbols []Preview, grid Grid) [][]Preview {
	if len(symbols) == 0 {
		return nil
	}
	fixedSeed := rand.NewPCG(1, 7)
	order := rand.New(fixedSeed).Perm(len(symbols))
	reels := make([][]Preview, grid.Reels)
	for cell := range grid.Reels * grid.Rows {
		reel := cell / grid.Rows
		reels[reel] = append(reels[reel], symbols[order[cell%len(order)]])
	}
	return reels
}
