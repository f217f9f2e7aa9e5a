package rules

import (
	_ "embed"
	"slices"

	"github.com/playsite/playsite/schemas"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Slot says where a type of item is worn.
type Slot struct {
	ItemType string
	Slots    []string
}

var (
	slotsSchema = schemas.Load("equipment-slots")

	//go:embed equipment-slots.json
	defaultSlots string
)

// loadSlots reads the portal's table, or else keeps the rows of ours that the game has ids for.
func (g *Game) loadSlots(file File) {
	isDefault := file.Name == ""
	if isDefault {
		file = File{Name: slotsFile, Text: defaultSlots}
	}
	for _, row := range g.parse(file, slotsSchema).Items() {
		known := g.byID[row.Key] != nil
		if row.Kind != jsondoc.Array || isDefault && !known {
			continue
		}
		if !known {
			g.report(row.KeyPos().Warnf("unknown-id", "No vocabulary has the id '%s'", row.Key))
		}
		slot := Slot{ItemType: row.Key}
		for _, id := range row.Children {
			slot.Slots = append(slot.Slots, id.Text())
		}
		g.Slots = append(g.Slots, slot)
	}
}

// SlotsOf lists where a type of item is worn.
func (g *Game) SlotsOf(itemType string) []string {
	if i := slices.IndexFunc(g.Slots, func(slot Slot) bool { return slot.ItemType == itemType }); i >= 0 {
		return g.Slots[i].Slots
	}
	return nil
}
