package slot

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/view"
	"github.com/playsite/playsite/site/tools/words"
)

// themePage is the data of slot/theme.html.
type themePage struct {
	Delivery
	Verdict    verdictView
	Overall    Progress
	Sections   []section
	StrayFiles []fileRow
	Languages  []fileRow
	MathRow    fileRow
	Limits     string // whose they are
	Modes      []modeView
	GameRow    fileRow
	Passed     []string
	Mockup     mockup
	ToDo       string
}

// verdictView is a Readiness in words.
type verdictView struct {
	Ready bool
	Areas []areaView
	Notes []string
}

type areaView struct {
	ID        string
	Obstacles []string
}

func viewVerdict(w words.Words, r Readiness) verdictView {
	messages := func(remarks []diag.Problem) (all []string) {
		for _, remark := range remarks {
			all = append(all, w.Message(remark))
		}
		return all
	}
	v := verdictView{Ready: r.Ready(), Notes: messages(r.Notes)}
	for _, area := range areas {
		v.Areas = append(v.Areas, areaView{area, messages(r.In(area))})
	}
	return v
}

// section is a category, with its items.
type section struct {
	ID, Title string
	Progress
	Groups   []group // those that are required or delivered
	Optional []group
}

// group is an item, whose states go side by side.
type group struct {
	Title string
	Rows  []row
}

type row struct {
	Asset
	Title, Wanted, Seen, Fallback string
	FoundName                     string // if it is not the expected one
	Messages                      []string
	Preview                       Preview
}

// TakesFiles reports whether a file may be dropped on the row. The studio's logo is the portal's, and an example has no true key.
func (r row) TakesFiles() bool { return r.Key != studioKey && !r.Open }

type fileRow struct {
	Name, Detail string
	Required     bool
	Status       Status
	Messages     []string
}

type pageParams struct {
	Lang     string
	Delivery Delivery
	Previews map[string]Preview // by key
	Mockup   mockup
	Cover    string
	Poster   string
}

func renderTheme(t *task.Task, p pageParams) {
	d := p.Delivery
	page := view.Page{
		Template:    "slot/theme.html",
		Lang:        p.Lang,
		Path:        d.Path() + "/",
		Title:       d.Manifest.Name,
		Description: d.Manifest.Description.In(p.Lang),
		Image:       p.Cover,
		Poster:      p.Poster,
		Data:        themePageOf(view.Words(t, p.Lang), d, p.Previews, p.Mockup),
	}
	view.Render(t, page)

	findable := page.Findable("kind.slot")
	findable.Tags = search.Words(append([]string{d.ID}, d.Manifest.Features...)...)
	t.Index(findable)
}

func themePageOf(w words.Words, d Delivery, previews map[string]Preview, m mockup) themePage {
	p := themePage{
		Delivery: d,
		Verdict:  viewVerdict(w, d.Readiness),
		Limits:   DescribeLimits(w, d),
		GameRow:  fileRow{Status: frontEndVerdict(d.FrontEnd).Status, Messages: d.Describe(w, "", d.FrontEnd.Problems)},
		Passed:   d.localAll(d.PassedOn),
		Overall:  d.Progress(""),
		MathRow:  fileRow{Status: d.Math.Status, Messages: d.Describe(w, d.Math.Index, d.Math.Problems)},
		Mockup:   m,
		ToDo:     toDo(w, d),
	}
	for _, category := range d.Categories {
		if s := sectionOf(w, d, category, previews); len(s.Groups)+len(s.Optional) > 0 {
			p.Sections = append(p.Sections, s)
		}
	}
	for _, stray := range d.Strays {
		p.StrayFiles = append(p.StrayFiles, strayRow(w, d.Place, stray))
	}
	for _, locale := range d.Locales {
		p.Languages = append(p.Languages, localeRow(w, d.Place, locale))
	}
	for _, mode := range d.Math.Modes {
		p.Modes = append(p.Modes, viewMode(w, mode, d.Math.Checks, d.Manifest.Approval))
	}
	return p
}

func sectionOf(w words.Words, d Delivery, category checklist.Category, previews map[string]Preview) section {
	var rows []row
	for _, a := range d.withStudio() {
		if a.Category == category.ID && a.Shown() {
			rows = append(rows, assetRow(w, d.Place, a, previews[a.Key]))
		}
	}
	s := section{ID: category.ID, Title: category.TitleIn(w.Lang), Progress: d.Progress(category.ID)}
	for _, g := range groupsOf(rows) {
		if slices.ContainsFunc(g.Rows, func(r row) bool { return r.Required || len(r.Files) > 0 }) {
			s.Groups = append(s.Groups, g)
		} else {
			s.Optional = append(s.Optional, g)
		}
	}
	return s
}

func groupsOf(rows []row) (groups []group) {
	for i, r := range rows {
		if i == 0 || r.Group != rows[i-1].Group {
			groups = append(groups, group{Title: r.Title})
		}
		last := &groups[len(groups)-1]
		last.Rows = append(last.Rows, r)
	}
	return groups
}

func assetRow(w words.Words, place Place, a Asset, preview Preview) row {
	r := row{
		Asset:    a,
		Title:    titleOf(w, a.Row),
		Wanted:   describeWanted(w, a.Row),
		Seen:     describeFound(w, a.Finding),
		Fallback: describeFallback(w, a.Entry),
		Messages: place.Describe(w, a.File, a.Problems),
		Preview:  preview,
	}
	if a.IsComposed() {
		r.Fallback = w.Say("slot.fallback.composed")
	}
	if found := place.Local(a.File); len(a.Files) > 0 && found != path.Join(AssetsFolder, a.Name) {
		r.FoundName = found
	}
	return r
}

func titleOf(w words.Words, r checklist.Row) string {
	if r.Key == studioKey {
		return w.Say("slot.studio")
	}
	title := cmp.Or(r.Title.In(w.Lang), r.Group)
	// Numbered items, such as the low symbols, share a title.
	lastPart := r.Group[strings.LastIndexByte(r.Group, '.')+1:]
	isNumbered := strings.Trim(lastPart, "0123456789") == ""
	if isNumbered && !r.Open && len(r.Title) > 0 {
		title += " " + strings.TrimPrefix(lastPart, "0")
	}
	return title
}

func strayRow(w words.Words, place Place, stray checklist.Stray) fileRow {
	name := cmp.Or(place.Local(stray.File), "?")
	return fileRow{Name: name, Status: Invalid, Messages: []string{w.Message(stray.Problem)}}
}

func localeRow(w words.Words, place Place, l Locale) fileRow {
	r := fileRow{
		Name:     place.Local(l.File),
		Required: l.Lang == english,
		Status:   l.Status,
		Messages: place.Describe(w, l.File, l.Problems),
	}
	if l.Status.Usable() {
		r.Detail = w.Count("slot.texts", l.Texts)
	}
	return r
}
