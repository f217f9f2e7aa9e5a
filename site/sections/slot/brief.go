package slot

import (
	"regexp"

	"github.com/playsite/playsite/schemas"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

var (
	manifestSchema  = schemas.Load("slot")
	checklistSchema = schemas.Load("slot-checklist")
	themeID         = regexp.MustCompile(`^[a-z0-9]+([_-][a-z0-9]+)*$`)
)

// Manifest is slot.json.
type Manifest struct {
	Name        string
	Description i18n.Text
	Features    []string
	Symbols     Symbols
	Grid        Grid
	Draft       bool
	InProgress  bool
	Social      bool
	Settings    map[string]Settings `json:"assets"`
	Approval    mathpack.Approval
}

// Symbols is how many of each rank a game has.
type Symbols struct{ Low, High int }

// UsualSymbols is what a game has unless it says otherwise.
var UsualSymbols = Symbols{Low: 5, High: 4}

// Grid is the size of a game's board.
type Grid struct{ Reels, Rows int }

// Settings is what a game must know of an asset, but cannot read from its file.
type Settings struct {
	FPS     float64        `json:"fps,omitempty"`
	Borders map[string]int `json:"borders,omitempty"`
	Chroma  []int          `json:"chroma,omitempty"`
}

// Brief is what is asked of a theme: its manifest, and the portal's checklist.
type Brief struct {
	Place
	Manifest Manifest
	File     string // the manifest's; "" for a theme that has yet to be started
	List     *checklist.Checklist
	root     *jsondoc.Node
}

// Game is what decides the theme's rows.
func (b *Brief) Game() checklist.Game {
	return checklist.Game{ID: b.ID, Features: b.Manifest.Features, Low: b.Manifest.Symbols.Low, High: b.Manifest.Symbols.High}
}

// ReadBrief gives nil for a theme whose name or manifest has errors.
func ReadBrief(r *source.Reader, place Place) (*Brief, []diag.Problem) {
	if !themeID.MatchString(place.ID) {
		return nil, []diag.Problem{diag.File(place.Path()).Errorf("invalid-id",
			"A theme's folder gives its files their prefix, so its name must be lower-case letters and digits, joined by - or _")}
	}
	list, ofList := readChecklist(r)
	b := &Brief{Place: place, File: r.Find(place.Path(), manifestName), List: list, Manifest: Manifest{
		Name:     place.ID,
		Symbols:  UsualSymbols,
		Grid:     Grid{Reels: 5, Rows: 3},
		Social:   true,
		Approval: list.Approval,
	}}
	if b.File == "" {
		return b, ofList
	}
	var problems []diag.Problem
	b.root, problems = manifestSchema.Load(r, b.File, &b.Manifest)
	problems = append(problems, list.CheckFeatures(b.root.Get("features"))...)
	if diag.Fail(problems, false) {
		b = nil
	}
	return b, append(ofList, problems...)
}

// readChecklist gives our checklist with the portal's changes, unless those have errors.
func readChecklist(r *source.Reader) (*checklist.Checklist, []diag.Problem) {
	list := checklist.Load()
	name := r.Find(Folder, "checklist.json")
	if name == "" {
		return list, nil
	}
	root, problems := checklistSchema.Load(r, name, &struct{}{})
	if !diag.Fail(problems, false) {
		problems = append(problems, list.Extend(root)...)
	}
	if diag.Fail(problems, false) {
		return checklist.Load(), problems
	}
	return list, problems
}
