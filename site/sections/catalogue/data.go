package catalogue

import (
	"github.com/playsite/playsite/site/pipeline/task"
)

// dataFile is the catalogue for other programs.
const dataFile = "data/catalogue.json"

type listed struct {
	*Manifest
	Path      string `json:"path"`
	Thumbnail string `json:"thumbnail,omitempty"`
}

type catalogueData struct {
	Version string   `json:"version"`
	Tools   []listed `json:"tools"`
	Games   []listed `json:"games"`
}

func publishData(r *task.Runner, entries []*Entry) {
	byKind := map[Kind][]listed{Game: {}, Tool: {}}
	for _, entry := range entries {
		kind := entry.Place.Kind
		byKind[kind] = append(byKind[kind], listed{&entry.Manifest, entry.Place.address(), entry.Thumbnail.Path})
	}
	task.WriteJSON(r, dataFile, catalogueData{"1.0", byKind[Tool], byKind[Game]})
}
