package site

import (
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/schemas"
	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/jsondoc"
	"github.com/playsite/playsite/site/source"
	"github.com/playsite/playsite/site/task"
	"github.com/playsite/playsite/site/view"
)

const settingsFile = "site.json"

var settingsSchema = schemas.Load("site")

// loadSettings reads site.json. After an error it gives the defaults, so that the
// rest of the portal is still checked.
func loadSettings(t *task.Task, baseURL string) view.Site {
	site := view.Site{Title: view.Text{"": "Playsite"}, Languages: []string{"en"}}
	if name := t.Find(".", settingsFile); name != "" {
		if root, ok := t.JSON(name, settingsSchema, &site); ok && site.Logo != "" {
			site.Logo = publishLogo(t, root.Get("logo"))
		}
	}
	if baseURL != "" {
		site.BaseURL = baseURL
	}
	if base, err := url.Parse(site.BaseURL); err != nil {
		t.Report(diag.File(settingsFile).Errorf("invalid-value", "'baseURL' is not a valid address: %v", errors.Unwrap(err)))
	} else if site.BaseURL != "" {
		site.BaseURL = strings.TrimRight(base.String(), "/") + "/"
	}
	return site
}

func publishLogo(t *task.Task, field *jsondoc.Node) string {
	written := path.Join(".", field.Text())
	for _, name := range []string{written, path.Join(staticFolder, written)} {
		if !t.IsFile(name) || source.Private(name) {
			continue
		}
		if !slices.Contains([]string{".svg", ".png", ".jpg", ".jpeg", ".webp"}, source.Ext(name)) {
			t.Report(field.Pos().Errorf("invalid-value", "'logo' must be an SVG, PNG, JPEG or WebP file, not %s", field.Describe()))
			return ""
		}
		sum, _, err := t.Sum(name)
		if err != nil {
			t.Report(diag.From(name, err))
			return ""
		}
		published := task.AssetPath("logo"+source.Ext(name), sum)
		t.Copy(published, name)
		return published
	}
	t.Report(field.Pos().Errorf("missing-file", "logo %s not found in the portal folder", field.Describe()))
	return ""
}
