package slot

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/schemas"
	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// The folders of a theme.
const (
	assetsFolder   = "assets"
	localesFolder  = "locales"
	MathFolder     = "math"
	FrontEndFolder = "frontend"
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
	Symbols     struct{ Low, High int }
	Grid        struct{ Reels, Rows int }
	Draft       bool
	InProgress  bool
	Social      bool
	Settings    map[string]Settings `json:"assets"`
	Approval    mathpack.Approval
}

// Settings is what a game must know of an asset, but cannot read from its file.
type Settings struct {
	FPS     float64        `json:"fps,omitempty"`
	Borders map[string]int `json:"borders,omitempty"`
	Chroma  []int          `json:"chroma,omitempty"`
}

// plan is what a theme's manifest and the names of its files tell.
type plan struct {
	Manifest     Manifest
	ManifestFile string
	Categories   []checklist.Category
	Rows         []checklist.Row
	Strays       []checklist.Stray
	StudioName   string
	Studio       []string // the logo's file, if there is one
	Licences     []string
	Locales      localeRules
}

// readPlan gives nil for a theme whose manifest has errors.
func readPlan(t *task.Task, id string) *plan {
	dir := path.Join(Folder, id)
	if !themeID.MatchString(id) {
		t.Report(diag.File(dir).Errorf("invalid-id", "A theme's folder gives its files their prefix, so its name must be lower-case letters and digits, joined by - or _"))
		return nil
	}
	list := readChecklist(t)
	p := plan{ManifestFile: t.Find(dir, manifestName), Categories: list.Categories, StudioName: list.StudioLogo}
	m := &p.Manifest
	m.Name, m.Social, m.Approval = id, true, list.Approval
	m.Symbols.Low, m.Symbols.High, m.Grid.Reels, m.Grid.Rows = 5, 4, 5, 3
	root, ok := t.JSON(p.ManifestFile, manifestSchema, m)
	if root == nil {
		return nil
	}
	problems := list.CheckFeatures(root.Get("features"))
	if t.Report(problems...); !ok || diag.Fail(problems, false) {
		return nil
	}

	var files []string
	for _, file := range t.Walk(path.Join(dir, assetsFolder), filename.IsPrivate) {
		if strings.EqualFold(path.Base(file), list.StudioLogo) {
			p.Studio = append(p.Studio, file)
		} else {
			files = append(files, file)
		}
	}
	if shared := t.Find(Folder, list.StudioLogo); p.Studio == nil && shared != "" {
		p.Studio = []string{shared}
	}
	p.Rows, p.Strays = list.Sort(checklist.Game{ID: id, Features: m.Features, Low: m.Symbols.Low, High: m.Symbols.High}, files)
	p.Strays = append(p.Strays, misplaced(t, dir)...)
	t.Report(checkSettings(root.Get("assets"), p.Rows)...)

	for _, folder := range []string{"licenses", "licences"} {
		p.Licences = append(p.Licences, t.Walk(path.Join(dir, "art-src", folder), filename.IsPrivate)...)
	}
	if p.Locales.Languages = list.Languages; m.Social {
		p.Locales.Restricted = list.Restricted
	}
	return &p
}

// readChecklist gives our checklist with the portal's changes, unless those have errors.
func readChecklist(t *task.Task) *checklist.Checklist {
	list := checklist.Load()
	name := t.Find(Folder, "checklist.json")
	if name == "" {
		return list
	}
	if root, ok := t.JSON(name, checklistSchema, &struct{}{}); ok {
		problems := list.Extend(root)
		if t.Report(problems...); diag.Fail(problems, false) {
			return checklist.Load()
		}
	}
	return list
}

// misplaced finds art and working files that lie elsewhere in a theme's folder.
func misplaced(t *task.Task, dir string) (strays []checklist.Stray) {
	skip := func(name string) bool {
		return filename.IsPrivate(name) || slices.Contains([]string{assetsFolder, MathFolder, FrontEndFolder}, name)
	}
	for _, file := range t.Walk(dir, skip) {
		switch {
		case holdback.IsWorkingFile(file):
			strays = append(strays, checklist.Stray{File: file, Problem: checklist.WorkingFileProblem(file)})
		case media.KindOf(checklist.FormatOf(file)) != "":
			strays = append(strays, checklist.Stray{File: file, Problem: diag.File(file).Warnf("stray-file", "This file is not used; a delivery goes in assets/, and a working file in art-src/")})
		}
	}
	return strays
}

func checkSettings(settings *jsondoc.Node, rows []checklist.Row) (problems []diag.Problem) {
	var keys []string
	for _, row := range rows {
		keys = append(keys, row.Key)
	}
	for _, node := range settings.Items() {
		if !slices.Contains(keys, node.Key) {
			problems = append(problems, node.KeyPos().Warnf("unknown-field", "The theme has no asset '%s'%s", node.Key, cmp.Or(diag.DidYouMean(node.Key, keys), "; a key looks like 'frame.reels'")))
		}
	}
	return problems
}
