package catalogue

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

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

// Filters is what a list offers before its script has loaded anything. It has nothing that would leave the list as it is.
type Filters struct {
	Menus    map[string][]Choice // by filter: players, type and controls, where there is more than one value
	Bots     bool
	Tags     []Choice // the commonest
	MoreTags bool
}

func filtersOf(items []*item) Filters {
	counts := map[label]int{}
	for _, item := range items {
		for _, label := range item.labels {
			counts[label]++
		}
	}
	narrows := func(choice Choice) bool { return choice.Count < len(items) }
	f := Filters{Menus: map[string][]Choice{}}
	for _, label := range slices.SortedFunc(maps.Keys(counts), label.compare) {
		choice := Choice{label.value, counts[label]}
		switch label.filter {
		case "kind":
		case "bots":
			f.Bots = narrows(choice)
		case "tag":
			if narrows(choice) {
				f.Tags = append(f.Tags, choice)
			}
		default:
			f.Menus[label.filter] = append(f.Menus[label.filter], choice)
		}
	}
	maps.DeleteFunc(f.Menus, func(_ string, choices []Choice) bool {
		return len(choices) == 1 || !slices.ContainsFunc(choices, narrows)
	})
	slices.SortStableFunc(f.Tags, func(a, b Choice) int { return b.Count - a.Count })
	f.MoreTags = len(f.Tags) > offeredTags
	f.Tags = f.Tags[:min(len(f.Tags), offeredTags)]
	return f
}

// offers is the labels of the menus and switches, as a query.
func (f Filters) offers() string {
	query := url.Values{}
	for filter, choices := range f.Menus {
		for _, choice := range choices {
			query.Add(filter, choice.Value)
		}
	}
	if f.Bots {
		query.Add("bots", "yes")
	}
	return query.Encode()
}

// filterData is what a browser loads to filter the whole catalogue. The tiles are apart,
// ready drawn, so it loads only those that it shows and they follow the portal's template.
type filterData struct {
	File        string            `json:"file"`
	Cards       []string          `json:"cards"`
	PerFile     int               `json:"perFile"`
	OfferedTags int               `json:"offeredTags"`
	Labels      []string          `json:"labels"`
	IDs         []string          `json:"ids"`
	Entries     [][]int           `json:"entries"` // each one's labels, by number
	Newest      []int             `json:"newest"`  // the entries that have a date, by number
	TagLabels   map[string]string `json:"tagLabels"`
	Aliases     map[string]string `json:"aliases"` // the id that each former id has become
}

func (l *lister) filterData() filterData {
	data := filterData{
		File:        tileShards.Pattern(),
		PerFile:     tilesPerShard,
		OfferedTags: offeredTags,
		Labels:      []string{},
		IDs:         make([]string, len(l.items)),
		Entries:     make([][]int, len(l.items)),
		Newest:      []int{},
		TagLabels:   map[string]string{},
		Aliases:     map[string]string{},
	}
	labelNumbers, itemNumbers := map[label]int{}, map[*item]int{}
	for i, item := range l.items {
		itemNumbers[item] = i
		data.IDs[i], data.Entries[i] = item.entry.Manifest.ID, make([]int, len(item.labels))
		for j, label := range item.labels {
			if _, known := labelNumbers[label]; !known {
				labelNumbers[label] = len(data.Labels)
				data.Labels = append(data.Labels, label.filter+"="+label.value)
			}
			data.Entries[i][j] = labelNumbers[label]
		}
		for _, alias := range item.entry.Aliases {
			data.Aliases[alias.ID] = data.IDs[i]
		}
	}
	for _, item := range l.newest {
		if item.tile.Date != "" {
			data.Newest = append(data.Newest, itemNumbers[item])
		}
	}
	for _, tag := range l.tags() {
		if label := l.tagLabel(tag); label != tag {
			data.TagLabels[tag] = label
		}
	}
	return data
}

func (l *lister) publishFilters() {
	r, data := l.build.Runner, l.filterData()
	shards := slices.Collect(slices.Chunk(l.items, tilesPerShard))
	data.Cards = task.Map(r, shards, func(items []*item) string {
		return task.Run(r, "tiles "+l.lang, items[0].tile.Path, tileShard{l.lang, tilesOf(items)}, writeTiles)
	})
	file := "data/filters." + strings.ToLower(l.lang) + ".json"
	task.Do(r, "filters", file, filterFile{file, data}, writeFilters)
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
