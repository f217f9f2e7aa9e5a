package catalogue

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"math"
	"path"
	"slices"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/picture"
)

const (
	screenshotFolder = "screenshots"
	maxScreenshots   = 100 // as in the schema
	notShown         = "it is not shown"
)

// The boxes that a screenshot is reduced to fit: on the entry's page, and in the viewer.
var smallBox, largeBox = image.Pt(720, 540), image.Pt(1920, 1440)

// Screenshot is a picture of an entry.
type Screenshot struct {
	Original     picture.Original // none for a GIF, which may move and so is published as it is
	Label        i18n.Text
	Small, Large Picture
}

// Picture is a published image.
type Picture struct {
	Path          string // from the site's root
	Width, Height int
}

func (r extrasReader) screenshots(list *jsondoc.Node) (shots []Screenshot) {
	if list == nil {
		return r.screenshotsInFolder()
	}
	for _, item := range list.Items() {
		var written Resource
		if item.Decode(&written) != nil {
			continue // the schema has said so
		}
		if item.Kind == jsondoc.Object {
			item = item.Get("file")
		}
		if file, problem := r.find("screenshot", item); problem != nil {
			r.task.Report(problem.AsWarning())
		} else if shot, ok := r.inspect(file); ok {
			shot.Label = written.Label
			shots = append(shots, shot)
		}
	}
	return shots
}

// screenshotsInFolder passes over what is held back, since no one has asked for it by name.
func (r extrasReader) screenshotsInFolder() (shots []Screenshot) {
	t := r.task
	for _, name := range r.place.screenshotFiles(t) {
		location, published := site.Locate(t, name)
		if !published {
			continue
		}
		selection := holdback.Select(t, location.Scope)
		if selection.Ask(name) != nil || selection.IsReleased(name) {
			continue
		}
		if len(shots) == maxScreenshots {
			t.Report(diag.File(name).Warnf("limit", "Only the first %d screenshots are shown", maxScreenshots))
			break
		}
		if shot, ok := r.inspect(locatedFile{location, name}); ok {
			shots = append(shots, shot)
		}
	}
	return shots
}

func (p Place) screenshotFiles(t *task.Task) (names []string) {
	if p.oneFile() {
		return nil
	}
	entries, _ := t.List(p.Folder) // publishing the folder reports a failure
	for _, entry := range entries {
		if folder := path.Join(p.Folder, entry.Name); filename.Fold(entry.Name) == screenshotFolder && !t.IsFile(folder) {
			names = append(names, t.Walk(folder, filename.IsPrivate)...)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return filename.Ext(name) != ".gif" && !slices.Contains(thumbnailExtensions, filename.Ext(name))
	})
	slices.SortStableFunc(names, filename.Compare)
	return names
}

func (r extrasReader) inspect(file locatedFile) (Screenshot, bool) {
	if filename.Ext(file.name) == ".gif" {
		data, _ := r.task.ReadFile(file.name) // inspecting it reports a failure
		if header, err := gif.DecodeConfig(bytes.NewReader(data)); err == nil {
			whole := Picture{r.publish(file), header.Width, header.Height}
			return Screenshot{Small: whole, Large: whole}, true
		}
	}
	original := picture.Inspect(r.task, file.name, notShown)
	return Screenshot{Original: original}, original.Name != ""
}

// publishScreenshots leaves out any that turns out not to decode.
func publishScreenshots(r *task.Runner, id string, stored []Screenshot) (shots []Screenshot) {
	for i, shot := range stored {
		if shot.Original.Name == "" || shot.publish(r, fmt.Sprintf("%s/%s-%d", screenshotFolder, id, i+1)) {
			shots = append(shots, shot)
		}
	}
	return shots
}

func (s *Screenshot) publish(r *task.Runner, name string) bool {
	small, large := within(smallBox, s.Original.Size), within(largeBox, s.Original.Size)
	versions := []picture.Version{{Name: picture.InAssets(name), Size: large, Quality: imaging.Quality}}
	if small != large {
		versions = append(versions, picture.Version{Name: picture.InAssets(name + "-small"), Size: small, Quality: imaging.Quality})
	}
	plan := picture.New(r, name, s.Original, versions...)
	s.Large = Picture{plan.Paths[0], large.X, large.Y}
	s.Small = Picture{plan.Paths[len(versions)-1], small.X, small.Y}
	return plan.Publish(r)
}

// within reduces a size to fit a box, and never enlarges it.
func within(box, size image.Point) image.Point {
	scale := min(float64(box.X)/float64(size.X), float64(box.Y)/float64(size.Y), 1)
	scaled := func(length int) int { return max(int(math.Round(float64(length)*scale)), 1) }
	return image.Pt(scaled(size.X), scaled(size.Y))
}
