package catalogue

import (
	"cmp"

	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/view"
)

// structured is an entry in the terms of schema.org.
type structured struct {
	Context     string    `json:"@context"`
	Type        []string  `json:"@type"`
	Name        string    `json:"name"`
	Description string    `json:"description"`
	URL         string    `json:"url,omitempty"`
	Image       string    `json:"image,omitempty"`
	Category    string    `json:"applicationCategory"`
	Version     string    `json:"softwareVersion,omitempty"`
	Keywords    []string  `json:"keywords,omitempty"`
	Author      any       `json:"author,omitempty"` // one person, or a list
	Published   date.Date `json:"datePublished,omitempty"`
	License     string    `json:"license,omitempty"`
	Screenshots []string  `json:"screenshot,omitempty"`
	Players     *quantity `json:"numberOfPlayers,omitempty"`
}

type person struct {
	Type string `json:"@type"`
	Name string `json:"name"`
}

type quantity struct {
	Type string `json:"@type"`
	Min  int    `json:"minValue"`
	Max  int    `json:"maxValue"`
}

// Structured is the page's JSON-LD.
func (e EntryPage) Structured(page *view.Context) any {
	m := e.Entry.Manifest
	data := structured{Context: "https://schema.org", Type: []string{"WebApplication"}, Category: "UtilitiesApplication",
		Name: page.Title, Description: page.Description, URL: page.Canonical(), Version: m.Version}
	data.Keywords = labelsOf(m.Tags, page.Site(), page.Lang)
	if e.Entry.Place.Kind == Game {
		data.Type, data.Category = []string{"VideoGame", "WebApplication"}, "GameApplication"
	}
	if e.Address == "" {
		data.Type[len(data.Type)-1] = "SoftwareApplication"
	}
	if page.Image != "" {
		data.Image = cmp.Or(page.Absolute(page.Image), page.File(page.Image))
	}
	data.Published, data.License = m.Date, m.License
	for _, shot := range e.Entry.Screenshots {
		data.Screenshots = append(data.Screenshots, cmp.Or(page.Absolute(shot.Large.Path), page.File(shot.Large.Path)))
	}
	var people []person
	for _, author := range e.Entry.Authors {
		people = append(people, person{"Person", author.Name})
	}
	if len(people) == 1 {
		data.Author = people[0]
	} else if len(people) > 1 {
		data.Author = people
	}
	if m.Players != nil {
		data.Players = &quantity{"QuantitativeValue", m.Players.Min, m.Players.Max}
	}
	return data
}
