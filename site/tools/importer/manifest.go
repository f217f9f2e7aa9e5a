package importer

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/starter"
)

// manifest is the fields that an import can fill, in the order in which they are written.
type manifest struct {
	Schema              string   `json:"$schema,omitzero"`
	ID                  string   `json:"id"`
	Name                string   `json:"name"`
	Description         string   `json:"description"`
	Author              string   `json:"author,omitzero"`
	Authors             []string `json:"authors,omitzero"`
	Date                string   `json:"date,omitzero"`
	Tags                []string `json:"tags"`
	Players             *Players `json:"players,omitzero"`
	Type                string   `json:"type,omitzero"`
	Video               string   `json:"video,omitzero"`
	Publish             string   `json:"publish,omitzero"`
	Page                string   `json:"page,omitzero"`
	Include             []string `json:"include,omitzero"`
	MinWidth            int      `json:"minWidth,omitzero"`
	MinHeight           int      `json:"minHeight,omitzero"`
	CrossOriginIsolated bool     `json:"crossOriginIsolated,omitzero"`
	Storage             string   `json:"storage"`
}

// Players is how many can play a game.
type Players struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

func (m manifest) bytes() ([]byte, error) {
	data, err := json.Marshal(m, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return append(data, '\n'), err
}

// isManifest tells one of ours from a game's own file of the same name.
func isManifest(root *jsondoc.Node) bool {
	hasOurs := root.Get("tags") != nil || root.Get("players") != nil
	return root.Get("id").Text() != "" && root.Get("name") != nil && hasOurs
}

// describe fills the manifest from the README, the engine's export, the page and package.json, in that order.
func (e *entry) describe() {
	readme, export := e.readReadme(), e.recognise()
	project := e.files.json(e.files.find(".", "package.json"))
	m := &e.manifest

	titles := []string{readme.Title, readme.heading, export.name, e.page.title(), e.page.meta("og:title"), packageTitle(project)}
	for _, title := range titles {
		m.Name = cmp.Or(m.Name, nameIn(title, e.label))
	}
	isSure := m.Name != "" && sharesAWord(m.Name, e.label)
	m.Name = shorten(cmp.Or(m.Name, starter.Title(e.label), e.Kind), maxNameLength)
	if !isSure {
		e.guess("name", m.Name)
	}

	descriptions := []string{
		readme.Description, readme.summary, e.page.meta("description"), e.page.meta("og:description"), project.Get("description").Text(),
	}
	for _, description := range descriptions {
		m.Description = cmp.Or(m.Description, shorten(oneLine(description), maxDescriptionLength))
	}
	if m.Description == "" {
		m.Description = m.Name
		e.guess("description", "its name")
	}

	e.credit(
		readme.setting("authors"), readme.setting("author"), packageAuthors(project),
		[]string{e.page.meta("author")}, []string{export.author}, splitNames(readme.credit),
	)
	m.Date, m.Tags, m.Storage = readme.Date.Day(), e.Tags, "own"
	if videos := readme.setting("video"); len(videos) > 0 && strings.HasPrefix(videos[0], "https://") {
		m.Video = videos[0]
	}
	m.MinWidth, m.MinHeight, m.CrossOriginIsolated = export.size.X, export.size.Y, export.threads
	if e.Kind == "game" {
		e.describePlay(export)
	}
	e.result.Name, e.result.Engine = m.Name, export.engine
	e.readmeFiles = readme.pictures
	e.findCover(readme, export)
}

// describePlay fills the two fields that a game must have, and that no file tells.
func (e *entry) describePlay(export export) {
	m := &e.manifest
	m.Players, m.Type = e.Players, e.Type
	if m.Players == nil {
		m.Players = &Players{1, 1}
		e.guess("players", "1")
	}
	if m.Type == "" {
		m.Type = "real-time"
		if export.turnBased {
			m.Type = "turn-based"
		}
		e.guess("type", m.Type)
	}
}

// contact matches the e-mail address and the site that npm lets follow a name. They are not for publishing.
var contact = regexp.MustCompile(`<[^>]*>|\([^)]*[@/][^)]*\)|\S+@\S+\.\w+`)

// credit takes the first list that names someone.
func (e *entry) credit(lists ...[]string) {
	for _, list := range lists {
		var names []string
		for _, name := range list {
			if name = oneLine(contact.ReplaceAllString(name, "")); name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		switch len(names) {
		case 0:
			continue
		case 1:
			e.manifest.Author = names[0]
		default:
			e.manifest.Authors = names
		}
		return
	}
}

func packageTitle(project *jsondoc.Node) string {
	unscoped := path.Base(project.Get("name").Text())
	return cmp.Or(project.Get("displayName").Text(), project.Get("productName").Text(), starter.Title(unscoped))
}

func packageAuthors(project *jsondoc.Node) (names []string) {
	people := append([]*jsondoc.Node{project.Get("author")}, project.Get("contributors").Items()...)
	for _, person := range people {
		names = append(names, cmp.Or(person.Text(), person.Get("name").Text()))
	}
	return names
}
