package catalogue

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/view"
)

const (
	manyPlayers   = 8 // the last choice of players stands for this many or more
	offeredTags   = 12
	tilesPerShard = 16
)

const tileShards task.Shards = "cards/shard.json"

// label is something that a filter can ask of an entry. In an address it is filter=value.
type label struct{ filter, value string }

func (l label) compare(other label) int {
	return cmp.Or(strings.Compare(l.filter, other.filter), strings.Compare(l.value, other.value))
}

// labels is all that the filters know of an entry, so the browser needs no rules of its own.
func (e *Entry) labels() []label {
	m := &e.Manifest
	labels := append(make([]label, 0, 12), label{"kind", string(e.Place.Kind)})
	if m.Players != nil {
		for count := min(m.Players.Min, manyPlayers); count <= min(m.Players.Max, manyPlayers); count++ {
			labels = append(labels, label{"players", strconv.Itoa(count)})
		}
	}
	if m.Type != "" {
		labels = append(labels, label{"type", m.Type})
	}
	for i, control := range m.Controls {
		if !slices.Contains(m.Controls[:i], control) {
			labels = append(labels, label{"controls", control})
		}
	}
	if m.Bots != nil && len(m.Bots.Available) > 0 {
		labels = append(labels, label{"bots", "yes"})
	}
	for _, tag := range m.Tags {
		labels = append(labels, label{"tag", tag})
	}
	return labels
}

// Choice is one value of a filter, and how many entries have it.
type Choice struct {
	Value string
	Count int
}

// Filters is what a list offers before its script has loaded anything.
type Filters struct {
	Menus    map[string][]Choice // by filter: players, type and controls, where some entry has one
	Bots     bool
	Tags     []Choice // the commonest
	MoreTags bool
}

func filtersOf(items []*item, ownTag string) Filters {
	counts := map[label]int{}
	for _, item := range items {
		for _, label := range item.labels {
			counts[label]++
		}
	}
	f := Filters{Menus: map[string][]Choice{}}
	for _, label := range slices.SortedFunc(maps.Keys(counts), label.compare) {
		choice := Choice{label.value, counts[label]}
		switch label.filter {
		case "kind":
		case "bots":
			f.Bots = true
		case "tag":
			if label.value != ownTag {
				f.Tags = append(f.Tags, choice)
			}
		default:
			f.Menus[label.filter] = append(f.Menus[label.filter], choice)
		}
	}
	slices.SortStableFunc(f.Tags, func(a, b Choice) int { return b.Count - a.Count })
	f.MoreTags = len(f.Tags) > offeredTags
	f.Tags = f.Tags[:min(len(f.Tags), offeredTags)]
	return f
}

// filterData is what a browser loads to filter the whole catalogue. The tiles are apart,
// ready drawn, so it loads only those that it shows and they follow the portal's template.
type filterData struct {
	File        string   `json:"file"`
	Cards       []string `json:"cards"`
	PerFile     int      `json:"perFile"`
	OfferedTags int      `json:"offeredTags"`
	Labels      []string `json:"labels"`
	IDs         []string `json:"ids"`
	Entries     [][]int  `json:"entries"` // each one's labels, by number
}

func publishFilters(b *site.Build, items []*item, lang string) {
	data := filterData{File: tileShards.Pattern(), PerFile: tilesPerShard, OfferedTags: offeredTags,
		Labels: []string{}, IDs: make([]string, len(items)), Entries: make([][]int, len(items))}
	numbers := map[label]int{}
	for i, item := range items {
		data.IDs[i], data.Entries[i] = item.id, make([]int, len(item.labels))
		for j, label := range item.labels {
			if _, known := numbers[label]; !known {
				numbers[label] = len(data.Labels)
				data.Labels = append(data.Labels, label.filter+"="+label.value)
			}
			data.Entries[i][j] = numbers[label]
		}
	}
	shards := slices.Collect(slices.Chunk(items, tilesPerShard))
	data.Cards = task.Map(b.Runner, shards, func(items []*item) string {
		return task.Run(b.Runner, "tiles "+lang, items[0].tile.Path, tileShard{lang, tilesOf(items)}, writeTiles)
	})
	file := "data/filters." + strings.ToLower(lang) + ".json"
	task.Do(b.Runner, "filters", file, filterFile{file, data}, writeFilters)
}

type filterFile struct {
	Path string
	Data filterData
}

func writeFilters(t *task.Task, file filterFile) { t.Write(file.Path, compactJSON(file.Data)) }

type tileShard struct {
	Lang  string
	Tiles []view.Tile
}

// writeTiles gives the shard's hash.
func writeTiles(t *task.Task, shard tileShard) string {
	drawn := make([]string, len(shard.Tiles))
	for i, tile := range shard.Tiles {
		drawn[i] = view.Fragment(t, view.Page{Template: "partials/card.html", Lang: shard.Lang, Data: tile})
	}
	return tileShards.Write(t, compactJSON(drawn))
}

// compactJSON leaves markup unescaped.
func compactJSON(value any) []byte {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // it holds only strings and numbers
	}
	return data.Bytes()
}
