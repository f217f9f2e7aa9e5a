package catalogue

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/clipperhouse/uax29/v2/graphemes"

	"github.com/playsite/playsite/schemas"
	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/view"
)

// Manifest is a game.json or a tool's JSON. The schemas describe its fields.
type Manifest struct {
	ID                  string                 `json:"id"`
	Name                string                 `json:"name"`
	Description         string                 `json:"description"`
	Tags                []string               `json:"tags"`
	Players             *Players               `json:"players,omitempty"`
	Type                string                 `json:"type,omitempty"`
	Author              string                 `json:"author,omitempty"`
	Icon                string                 `json:"icon,omitempty"`
	Version             string                 `json:"version,omitempty"`
	Translations        map[string]Translation `json:"translations,omitempty"`
	Language            string                 `json:"language,omitempty"`
	Entry               string                 `json:"entry,omitempty"`
	Engine              string                 `json:"engine,omitempty"`
	DefaultConfig       json.RawMessage        `json:"defaultConfig,omitempty"`
	Controls            Controls               `json:"controls,omitempty"`
	Orientation         string                 `json:"orientation,omitempty"`
	MinWidth            int                    `json:"minWidth,omitempty"`
	MinHeight           int                    `json:"minHeight,omitempty"`
	CrossOriginIsolated bool                   `json:"crossOriginIsolated,omitempty"`
	Draft               bool                   `json:"draft,omitempty"`
	Bots                *Bots                  `json:"bots,omitempty"`
	Publish             string                 `json:"publish,omitempty"`
	Page                json.RawMessage        `json:"page,omitempty"` // a file's name, or false
	Storage             string                 `json:"storage,omitempty"`
	Featured            bool                   `json:"featured,omitempty"`
	Date                date.Date              `json:"date,omitempty"`
	Authors             []string               `json:"authors,omitempty"`
	Screenshots         []Resource             `json:"screenshots,omitempty"`
	Video               string                 `json:"video,omitempty"`
	Downloads           []Resource             `json:"downloads,omitempty"`
	Links               []Resource             `json:"links,omitempty"`
	License             string                 `json:"license,omitempty"`
	Aliases             []string               `json:"aliases,omitempty"`
	RawParams           json.RawMessage        `json:"params,omitempty"`
}

// Players is how many can play a game.
type Players struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

// Translation is an entry's words in one language.
type Translation struct {
	Name        string                 `json:"name,omitempty"`
	Description string                 `json:"description,omitempty"`
	Bots        map[string]Translation `json:"bots,omitempty"` // by their names
}

// Bots is a game's computer opponents.
type Bots struct {
	Default   string `json:"default,omitempty"`
	Available []Bot  `json:"available"`
}

// Bot is one computer opponent.
type Bot struct {
	Name        string `json:"name"`
	File        string `json:"file"`
	Difficulty  string `json:"difficulty,omitempty"`
	Description string `json:"description,omitempty"`
}

// Controls is the ways to play. In JSON, one alone is a string.
type Controls []string

// UnmarshalJSON accepts a string or a list.
func (c *Controls) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(c))
}

// MarshalJSON writes one control as a string.
func (c Controls) MarshalJSON() ([]byte, error) {
	if len(c) == 1 {
		return json.Marshal(c[0])
	}
	return json.Marshal([]string(c))
}

// Params is the author's own settings, for templates.
func (m Manifest) Params() map[string]any { return view.DecodeParams(m.RawParams) }

// In is the manifest with its name, its description and its bots in a language.
func (m Manifest) In(lang string) Manifest {
	if len(m.Translations) == 0 {
		return m
	}
	own := Translation{Name: m.Name, Description: m.Description}
	m.Name, m.Description = m.translate(lang, own, func(words Translation) Translation { return words })
	if m.Bots == nil {
		return m
	}
	m.Bots = &Bots{m.Bots.Default, slices.Clone(m.Bots.Available)}
	for i, bot := range m.Bots.Available {
		own := Translation{Name: bot.Name, Description: bot.Description}
		name, description := m.translate(lang, own, func(words Translation) Translation { return words.Bots[bot.Name] })
		m.Bots.Available[i].Name, m.Bots.Available[i].Description = name, description
	}
	return m
}

// translate chooses between something's own words, and those that pick finds for it in each translation.
func (m Manifest) translate(lang string, own Translation, pick func(Translation) Translation) (name, description string) {
	names, descriptions := i18n.Text{"": own.Name}, i18n.Text{"": own.Description}
	for code, translation := range m.Translations {
		words := pick(translation)
		if words.Name != "" {
			names[code] = words.Name
		}
		if words.Description != "" {
			descriptions[code] = words.Description
		}
	}
	return names.In(lang), descriptions.In(lang)
}

var manifestSchemas = map[Kind]*jsondoc.Schema{Game: schemas.Load("game"), Tool: schemas.Load("tool")}

// declaredCode is the code that a manifest names.
type declaredCode struct {
	inPlace      bool // its folder and its page are there
	files        []string
	missingEntry *diag.Problem // holds unless the page is found to start from other TypeScript
}

// readManifest reports all that is wrong with a manifest at once, so its rules
// look at the document even when the schema has refused it.
func readManifest(t *task.Task, place Place) (manifest Manifest, root *jsondoc.Node, code declaredCode, ok bool) {
	root, ok = t.JSON(place.Manifest, manifestSchemas[place.Kind], &manifest)
	code.inPlace = checkPage(t, place, root)
	if root == nil {
		return manifest, nil, code, false
	}
	r := rules{task: t, place: place, root: root, code: code}
	ok = r.checkID() && ok
	r.checkPlayers()
	r.checkBots()
	r.checkEngine()
	r.checkEntry()
	manifest.Date = r.date()
	if icon := root.Get("icon"); icon != nil && !isOneGrapheme(icon.Text()) {
		t.Report(icon.Pos().Warnf("invalid-value", "'icon' must be one emoji, not %s", icon.Describe()))
		manifest.Icon = ""
	}
	seen := map[string]bool{}
	manifest.Tags = slices.DeleteFunc(manifest.Tags, func(tag string) bool {
		repeated := seen[tag]
		seen[tag] = true
		return repeated
	})
	return manifest, root, r.code, ok
}

func isOneGrapheme(text string) bool {
	parts := graphemes.FromString(text)
	return parts.Next() && !parts.Next()
}

// rules is the checks that a schema cannot express.
type rules struct {
	task  *task.Task
	place Place
	root  *jsondoc.Node
	code  declaredCode
}

func (r *rules) checkID() bool {
	id := r.root.Get("id")
	switch {
	case id.Text() == "":
		return false
	case id.Text() != r.place.Name:
		holder := "folder"
		if r.place.oneFile() {
			holder = "file"
		}
		r.task.Report(id.Pos().Errorf("id-mismatch", "id %s must be the same as the %s's name, '%s'",
			id.Describe(), holder, r.place.Name))
		return false
	case r.place.Duplicate != "":
		r.task.Report(id.Pos().Errorf("duplicate-id", "Duplicate id %s: %s has it too", id.Describe(), r.place.Duplicate))
	}
	return true
}

func (r *rules) date() date.Date {
	field := r.root.Get("date")
	day, ok := date.Parse(strings.TrimSpace(field.Text()))
	if field != nil && !ok {
		r.task.Report(field.Pos().Warnf("invalid-date",
			"'date' must be a date such as %s, not %s; it is ignored", date.Example, field.Describe()))
	}
	return day
}

func (r *rules) checkPlayers() {
	var players Players
	if n := r.root.Get("players"); n != nil && n.Decode(&players) == nil && players.Min > players.Max && players.Max > 0 {
		r.task.Report(n.Get("min").Pos().Errorf("players", "players.min (%d) > players.max (%d)", players.Min, players.Max))
	}
}

func (r *rules) checkBots() {
	var names []string
	for _, bot := range r.root.Get("bots", "available").Items() {
		r.declare("bot file", bot.Get("file"))
		if name := bot.Get("name"); name.Text() != "" && slices.Contains(names, name.Text()) {
			r.task.Report(name.Pos().Warnf("duplicate-bot", "Two bots are called %s", name.Describe()))
		}
		names = append(names, bot.Get("name").Text())
	}
	if chosen := r.root.Get("bots", "default"); chosen.Text() != "" && !slices.Contains(names, chosen.Text()) {
		hint := diag.DidYouMean(chosen.Text(), names)
		r.task.Report(chosen.Pos().Errorf("unknown-bot", "bots.default %s is not an available bot%s", chosen.Describe(), hint))
	}
	for _, translation := range r.root.Get("translations").Items() {
		for _, bot := range translation.Get("bots").Items() {
			if !slices.Contains(names, bot.Key) {
				hint := diag.DidYouMean(bot.Key, names)
				r.task.Report(bot.KeyPos().Warnf("unknown-bot", "No bot is called '%s', so its translation is ignored%s", bot.Key, hint))
			}
		}
	}
}

// checkEngine lets a default engine be absent, for many games keep their code elsewhere.
func (r *rules) checkEngine() {
	language := r.root.Get("language")
	switch folder := r.place.Root; {
	case r.root.Get("engine") != nil:
		r.declare("engine", r.root.Get("engine"))
	case r.place.Kind != Game || language.Text() != "typescript":
	case r.task.IsFile(folder + "/engine.ts"):
		r.code.files = append(r.code.files, folder+"/engine.ts")
	case r.task.IsFile(folder + "/engine.js"):
		r.task.Report(language.Pos().Warnf("engine-fallback",
			"language is 'typescript' but engine.ts not found, falling back to engine.js"))
	}
}

func (r *rules) checkEntry() {
	const standard = "src/main.ts"
	language := r.root.Get("language")
	switch name := path.Join(r.place.Root, standard); {
	case r.root.Get("entry") != nil:
		r.declare("entry", r.root.Get("entry"))
	case r.place.Kind != Tool || language.Text() != "typescript":
	case r.task.IsFile(name):
		r.code.files = append(r.code.files, name)
	default:
		r.code.missingEntry = new(language.Pos().Errorf("missing-file", "entry '%s' not found", standard))
	}
}

func (r *rules) isHeld(name string) bool {
	scope := libScope
	if filename.Contains(r.place.Folder, name) {
		scope = r.place.scope(r.task.Reader)
	}
	return holdback.Select(r.task, scope).Ask(name) != nil
}

// declare checks that a field names a file that can be published.
func (r *rules) declare(role string, field *jsondoc.Node) {
	if field.Text() == "" {
		return // the schema has said so
	}
	name := path.Join(r.place.Folder, field.Text())
	inReach := filename.Contains(r.place.Root, name) || filename.Contains(libFolder, name)
	if path.IsAbs(field.Text()) || !inReach || r.isHeld(name) {
		r.task.Report(field.Pos().Errorf("unpublished-file", "%s %s must be a published file in %s/ or %s/",
			role, field.Describe(), r.place.Root, libFolder))
		return
	}
	if found := layoutOf(r.task.Reader).Find(name); found != "" {
		r.code.files = append(r.code.files, found)
		return
	}
	hint := diag.DidYouMean(field.Text(), r.place.files(r.task))
	r.task.Report(field.Pos().Errorf("missing-file", "%s %s not found%s", role, field.Describe(), hint))
}
