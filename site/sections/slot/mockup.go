package slot

import "math/rand/v2"

// mockup is the pictures of a game at rest.
type mockup struct {
	Layers   map[string]Preview // by key
	Reels    [][]Preview
	Controls []Preview // on the bet bar
	Ways     []string
}

func (d *Delivery) mockup() mockup {
	m := mockup{Layers: map[string]Preview{}, Ways: []string{"landscape", "portrait"}}
	var symbols []Preview
	for _, a := range d.Assets {
		if a.Preview.Image == "" {
			continue
		}
		if m.Layers[a.Key] = a.Preview; a.Spec.Atlas && a.Required && a.State != "" && a.Base == "" && len(a.Or) == 0 {
			symbols = append(symbols, a.Preview)
		}
	}
	for _, key := range []string{"ui.info.default", "ui.plaque.default", "ui.plaque.default", "ui.sound.default"} {
		if control, ok := m.Layers[key]; ok {
			m.Controls = append(m.Controls, control)
		}
	}
	if len(symbols) == 0 {
		return m
	}
	// Every symbol shows once before any repeats, in an order that looks spun.
	rand.New(rand.NewPCG(1, 7)).Shuffle(len(symbols), func(i, j int) { symbols[i], symbols[j] = symbols[j], symbols[i] })
	grid := d.Manifest.Grid
	m.Reels = make([][]Preview, grid.Reels)
	for i := range grid.Reels * grid.Rows {
		m.Reels[i/grid.Rows] = append(m.Reels[i/grid.Rows], symbols[i%len(symbols)])
	}
	return m
}
