package catalogue

import (
	"cmp"
	"encoding/json"
	"net/url"
	"path"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Resource is a screenshot, a download or a link, as a manifest gives it. In JSON, a file alone may be a string.
type Resource struct {
	File  string    `json:"file,omitempty"`
	URL   string    `json:"url,omitempty"`
	Label i18n.Text `json:"label,omitempty"`
}

// UnmarshalJSON accepts a string or an object.
func (r *Resource) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &r.File)
	}
	type fields Resource
	return json.Unmarshal(data, (*fields)(r))
}

// MarshalJSON writes a label that is for all languages as a string, as its author did.
func (r Resource) MarshalJSON() ([]byte, error) {
	written := struct {
		File  string `json:"file,omitempty"`
		URL   string `json:"url,omitempty"`
		Label any    `json:"label,omitempty"`
	}{File: r.File, URL: r.URL}
	if text, forAll := r.Label[""]; forAll && len(r.Label) == 1 {
		written.Label = text
	} else if len(r.Label) > 0 {
		written.Label = r.Label
	}
	return json.Marshal(written)
}

// Host is the site that an address is on, or the name that a mailto: address writes to.
func (r Resource) Host() string {
	address, err := url.Parse(r.URL)
	if err != nil {
		return r.URL
	}
	return cmp.Or(strings.TrimPrefix(address.Hostname(), "www."), address.Opaque)
}

// Title is the label in a language, else the name of the file or of the site.
func (r Resource) Title(lang string) string {
	_, name := path.Split(r.File)
	return cmp.Or(r.Label.In(lang), name, r.Host())
}

// Download is a file that an entry offers.
type Download struct {
	Resource
	Path string // from the site's root, unless it is on another site
	Size int64
}

// Extras is what an entry's page offers beside the entry itself.
type Extras struct {
	Screenshots []Screenshot `json:",omitempty"`
	Trailer     *Trailer     `json:",omitempty"`
	Downloads   []Download   `json:",omitempty"`
}

// extrasReader finds the files that a manifest names for its page.
type extrasReader struct {
	task  *task.Task
	place Place
}

func readExtras(t *task.Task, place Place, manifest *jsondoc.Node) Extras {
	r := extrasReader{t, place}
	return Extras{
		Screenshots: r.screenshots(manifest.Get("screenshots")),
		Trailer:     r.trailer(manifest.Get("video")),
		Downloads:   r.downloads(manifest.Get("downloads")),
	}
}

func (r extrasReader) downloads(list *jsondoc.Node) (downloads []Download) {
	for _, item := range list.Items() {
		var download Download
		if item.Decode(&download.Resource) != nil {
			continue // the schema has said so
		}
		if (download.File == "") == (download.URL == "") {
			r.task.Report(item.Pos().Errorf("invalid-value", "'%s' must have either a 'file' or a 'url'", item.Field()))
			continue
		}
		if download.File != "" {
			file, problem := r.find("download", item.Get("file"))
			if problem != nil {
				r.task.Report(*problem)
				continue
			}
			download.Path = r.publish(file)
			_, download.Size, _ = r.task.Sum(file.name) // publishing it reports a failure
		}
		downloads = append(downloads, download)
	}
	return downloads
}

// locatedFile is a file of the portal that may be published.
type locatedFile struct {
	site.Location
	name string
}

// find looks for the file that a field names, from the manifest's folder.
func (r extrasReader) find(role string, field *jsondoc.Node) (locatedFile, *diag.Problem) {
	t := r.task
	refuse := func(code, reason string) (locatedFile, *diag.Problem) {
		return locatedFile{}, new(field.Pos().Errorf(code, "%s %s %s", role, field.Describe(), reason))
	}
	written := strings.ReplaceAll(field.Text(), `\`, "/")
	name := t.Actual(path.Join(r.place.Folder, written))
	if !t.IsFile(name) {
		return refuse("missing-file", "not found"+diag.DidYouMean(written, r.place.files(t)))
	}
	location, published := site.Locate(t, name)
	if !published || location.Page {
		return refuse("unpublished-file", "is not a file that can be published; put it in "+r.place.Folder+"/")
	}
	if held := holdback.Select(t, location.Scope).Ask(name); held != nil {
		return refuse("unpublished-file", "is held back: "+held.Why)
	}
	return locatedFile{location, name}, nil
}

// publish gives the file's path. Most are published with their folder, or once a page links to them.
func (r extrasReader) publish(file locatedFile) string {
	if file.OnDemand {
		r.task.Copy(file.Path, file.name)
	}
	return file.Path
}

// files lists what is in the entry's folder, by the names that its manifest would use.
func (p Place) files(t *task.Task) (names []string) {
	for _, file := range t.Walk(p.Folder, filename.IsPrivate) {
		names = append(names, strings.TrimPrefix(file, p.Folder+"/"))
	}
	return names
}
