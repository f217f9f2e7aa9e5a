package slot

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/frontend"
	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

const studioKey = "brand.studio"

// plan is what a theme's manifest and the names of its files tell.
type plan struct {
	Manifest      Manifest
	ManifestFile  string
	Categories    []checklist.Category
	Rows          []checklist.Row
	Strays        []checklist.Stray
	PassedOn      []string
	StakeApproval mathpack.Approval // whatever the theme and the portal say
	StudioName    string
	Studio        checklist.Row // its logo
	Licences      []string
	Locales       localeRules
}

// readPlan gives nil for a theme whose manifest has errors.
func readPlan(t *task.Task, place Place) *plan {
	brief, problems := ReadBrief(t.Reader, place)
	t.Report(problems...)
	if brief == nil {
		return nil
	}
	list, m := brief.List, brief.Manifest

	files, studioLogos := listAssets(t, place, list.StudioLogo)
	rows, strays := list.Sort(brief.Game(), files)
	passedOn, strays := passOn(t, place, list.PassOn, strays)
	strays = append(strays, misplaced(t, place.Path())...)
	for _, stray := range strays {
		t.Report(stray.Problem)
	}
	t.Report(checkSettings(brief.root.Get("assets"), rows)...)

	locales := localeRules{Folder: place.Path(localesFolder), Languages: list.Languages}
	if m.Social {
		locales.Restricted = list.Restricted
	}
	return &plan{
		Manifest:      m,
		ManifestFile:  brief.File,
		Categories:    list.Categories,
		Rows:          rows,
		Strays:        strays,
		PassedOn:      passedOn,
		StakeApproval: checklist.Load().Approval,
		StudioName:    list.StudioLogo,
		Studio:        studioRow(studioLogos),
		Licences:      listLicences(t, place),
		Locales:       locales,
	}
}

// listAssets sets apart the studio's logo, which a theme may have in place of the one that all share.
func listAssets(t *task.Task, place Place, logoName string) (files, logos []string) {
	for _, file := range t.Walk(place.Path(AssetsFolder), filename.IsPrivate) {
		if strings.EqualFold(path.Base(file), logoName) {
			logos = append(logos, file)
		} else {
			files = append(files, file)
		}
	}
	if shared := t.Find(Folder, logoName); shared != "" && logos == nil {
		logos = []string{shared}
	}
	return files, logos
}

// passOn takes out of the stray files those that the checklist declares, bar any that a site never publishes.
func passOn(t *task.Task, place Place, patterns []string, strays []checklist.Stray) (files []string, rest []checklist.Stray) {
	if len(patterns) == 0 {
		return nil, strays
	}
	dir := place.Path(AssetsFolder)
	var declared holdback.List
	declared.Add(dir, patterns...)
	published := holdback.Select(t, holdback.Scope{Folder: dir, Address: dir})
	for _, stray := range strays {
		if declared.Matches(stray.File, false) && !holdback.IsWorkingFile(stray.File) && published.Ask(stray.File) == nil {
			files = append(files, stray.File)
		} else {
			rest = append(rest, stray)
		}
	}
	return files, rest
}

func studioRow(files []string) checklist.Row {
	return checklist.Row{
		Key:      studioKey,
		Group:    studioKey,
		Category: "branding",
		Spec:     checklist.Spec{Type: checklist.Type{Formats: []string{"png"}}, Size: []int{512, 512}, Alpha: true},
		Listed:   true,
		Engine:   true,
		Files:    files,
	}
}

func listLicences(t *task.Task, place Place) (files []string) {
	for _, folder := range []string{"licenses", "licences"} {
		files = append(files, t.Walk(place.Path(SourcesFolder, folder), filename.IsPrivate)...)
	}
	return files
}

// misplaced finds art and working files that lie elsewhere in a theme's folder.
func misplaced(t *task.Task, dir string) (strays []checklist.Stray) {
	skip := func(name string) bool {
		return filename.IsPrivate(name) || slices.Contains([]string{AssetsFolder, MathFolder, frontend.Folder}, name)
	}
	for _, file := range t.Walk(dir, skip) {
		switch {
		case holdback.IsWorkingFile(file):
			strays = append(strays, checklist.Stray{File: file, Problem: checklist.WorkingFileProblem(file)})
		case media.KindOf(checklist.FormatOf(file)) != "":
			problem := phrase.Of("stray.misplaced").Warning(diag.File(file), "stray-file")
			strays = append(strays, checklist.Stray{File: file, Problem: problem})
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
			hint := cmp.Or(diag.DidYouMean(node.Key, keys), "; a key looks like 'frame.reels'")
			problems = append(problems, node.KeyPos().Warnf("unknown-field", "The theme has no asset '%s'%s", node.Key, hint))
		}
	}
	return problems
}
