package slot

import (
	"path"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/placeholder"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/picture"
)

// The two files that programs read, in a theme's folder.
const (
	AssetsName = "assets.json"
	ReportName = "report.json"
)

// publishGameFiles publishes all that a game loads of a theme, bar the pictures that have to be drawn.
func publishGameFiles(r *task.Runner, d Delivery) {
	r.Report(d.Problems()...)
	task.WriteJSON(r, d.Path(AssetsName), d.Entries(true))
	task.WriteJSON(r, d.Path(ReportName), reportOf(d))
	task.Do(r, "slot-files", d.Path(), d, writeGameFiles)
}

func publishPictures(r *task.Runner, plans []picture.Plan) {
	task.Each(r, plans, func(plan picture.Plan) { plan.Publish(r) })
}

func writeGameFiles(t *task.Task, d Delivery) {
	for _, a := range d.withStudio() {
		switch {
		case a.delivered():
			copyDelivered(t, d.Place, a.Finding)
		case a.Entry.Fallback == neutral && a.Entry.Type == media.Audio:
			t.Write(d.Path(a.Entry.File), placeholder.Sound(a.Placeholder))
		}
	}
	for _, locale := range d.Locales {
		if locale.Status.Usable() {
			CopyAsUTF8(t, d.Path(locale.Published()), locale.File)
		}
	}
	for _, page := range d.Atlas {
		t.Write(d.Path(page.JSON), page.Layout.JSON(path.Base(page.Image), 1))
	}
	for _, file := range d.PassedOn {
		t.Copy(file, file)
	}
}

func copyDelivered(t *task.Task, place Place, f Finding) {
	for _, file := range append([]string{f.File}, f.Beside...) {
		switch {
		case !isJSON(file):
			t.Copy(place.Path(place.Local(file)), file)
		case !f.Spec.Sheet:
			CopyAsUTF8(t, file, file)
		}
	}
	if f.Spec.Sheet {
		CopyAsUTF8(t, f.SheetFile, f.SheetFile)
	}
}

// CopyAsUTF8 publishes a JSON file in the one encoding that a game can read, however it was saved.
func CopyAsUTF8(t *task.Task, path, file string) {
	text, err := t.Text(file)
	if err != nil {
		t.Report(diag.From(file, err))
		return
	}
	t.Write(path, []byte(text))
}
