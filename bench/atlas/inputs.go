package main

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/tools/imaging"
)

const demo = "content/slots/stargazer"

// writeInputs lays out the demo's symbols for the peer, for a portal with nothing
// else, and in the whole theme. They become PNG, since the peer reads no WebP.
func writeInputs(peer, alone, whole string) error {
	theme := filepath.Join("portal", "slots", "stargazer")
	if err := os.CopyFS(filepath.Join(whole, theme), os.DirFS(demo)); err != nil {
		return err
	}
	files := map[string][]byte{
		filepath.Join(peer, "package.json"):                       []byte("{}"),
		filepath.Join(peer, "pack.mjs"):                           []byte(peerScript),
		filepath.Join(alone, theme, "slot.json"):                  []byte(`{"features": ["wild", "freespins"], "inProgress": true}`),
		filepath.Join(alone, "portal", "slots", "checklist.json"): symbolsOnly(),
	}
	symbols, _ := filepath.Glob(filepath.Join(whole, theme, "assets", "*_symbol_*"))
	for _, symbol := range symbols {
		data, err := os.ReadFile(symbol)
		if err != nil {
			return err
		}
		if err := os.Remove(symbol); err != nil {
			return err
		}
		if filepath.Ext(symbol) == ".json" {
			continue
		}
		// The wild's sprite sheet gives way to a still, cut from its middle.
		img, err := imaging.Cover(data, 512, 512)
		if err != nil {
			return err
		}
		name := strings.Replace(strings.TrimSuffix(filepath.Base(symbol), ".webp"), "_sheet", "", 1) + ".png"
		still, err := imaging.EncodePNG(img)
		if err != nil {
			return err
		}
		files[filepath.Join(peer, "raw", "symbols{tps}", name)] = still
		files[filepath.Join(alone, theme, "assets", name)] = still
		files[filepath.Join(whole, theme, "assets", name)] = still
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, files[name], 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// symbolsOnly is a checklist that asks for nothing else, so that no placeholder is drawn.
func symbolsOnly() []byte {
	var items []map[string]any
	for _, item := range checklist.Load().Items {
		if item.Category != "symbols" {
			items = append(items, map[string]any{"key": item.Key, "required": false, "features": []string{}, "unlisted": true})
		}
	}
	data, _ := json.Marshal(map[string]any{"items": items}) // plain data
	return data
}
