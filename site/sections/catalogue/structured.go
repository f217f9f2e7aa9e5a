package catalogue

import (
	"cmp"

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
	Author      *person   `json:"author,omitempty"`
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
		Name: page.Title, Description: page.Description, URL: page.Canonical(), Version: m.Version, Keywords: m.Tags}
	if e.Entry.Place.Kind == Game {
		data.Type, data.Category = []string{"VideoGame", "WebApplication"}, "GameApplication"
	}
	if page.Image != "" {
		data.Image = cmp.Or(page.Absolute(page.Image), page.File(page.Image))
	}
	if m.Author != "" {
		data.Author = &person{"Person", m.Author}
	}
	if m.Players != nil {
		data.Players = &quantity{"QuantitativeValue", m.Players.Min, m.Players.Max}
	}
	return data
}
