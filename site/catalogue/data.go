package catalogue

import (
	"encoding/json"

	"github.com/playsite/playsite/site/task"
)

// dataFile is the catalogue for other programs.
const dataFile = "data/catalogue.json"

type listed struct {
	Manifest
	Path      string `json:"path"`
	Thumbnail string `json:"thumbnail,omitempty"`
}

func writeData(t *task.Task, entries []*Entry) {
	byKind := map[Kind][]listed{Game: {}, Tool: {}}
	for _, entry := range entries {
		kind := entry.Place.Kind
		byKind[kind] = append(byKind[kind], listed{entry.Manifest, entry.Place.address(), entry.Thumbnail.Path})
	}
	data, err := json.Marshal(struct {
		Version string   `json:"version"`
		Tools   []listed `json:"tools"`
		Games   []listed `json:"games"`
	}{"1.0", byKind[Tool], byKind[Game]})
	if err != nil {
		panic(err) // it was all read from JSON
	}
	t.Write(dataFile, data)
}
