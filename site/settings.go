package site

import (
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/schemas"
	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/holdback"
	"github.com/playsite/playsite/site/jsondoc"
	"github.com/playsite/playsite/site/source"
	"github.com/playsite/playsite/site/task"
	"github.com/playsite/playsite/site/view"
)

const settingsFile = "site.json"

var settingsSchema = schemas.Load("site")

// Settings is site.json.
type Settings struct {
	view.Site
	holdback.Patterns
	Accept []Acceptance `json:"accept"`
}

var defaultSettings = Settings{Site: view.Site{Title: view.Text{"": "Playsite"}, Languages: []string{"en"}}}

// LoadSettings reads site.json. After an error it gives the defaults, so that the
// rest of the portal is still checked. A base URL, if one is given, replaces the file's.
func LoadSettings(r *task.Runner, baseURL string) Settings {
	if settings := task.Run(r, "settings", settingsFile, baseURL, readSettings); settings.Languages != nil {
		return settings
	}
	return defaultSettings
}

// Settings is for a command that builds nothing, and leaves the problems of site.json to one that does.
func (p *Portal) Settings() Settings { return LoadSettings(p.Runner(p.Tree()), "") }

func readSettings(t *task.Task, baseURL string) Settings {
	site := defaultSettings
	site.Languages = slices.Clone(site.Languages)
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
		name = t.Actual(name)
		if !t.IsFile(name) || source.Private(name) {
			continue
		}
		if !slices.Contains([]string{".svg", ".png", ".jpg", ".jpeg", ".webp"}, source.Ext(name)) {
			t.Report(field.Pos().Errorf("invalid-value", "'logo' must be an SVG, PNG, JPEG or WebP file, not %s", field.Describe()))
			return ""
		}
		data, err := t.Media(name)
		if err != nil {
			t.Report(diag.From(name, err))
			return ""
		}
		return t.WriteAsset("logo"+source.Ext(name), data)
	}
	t.Report(field.Pos().Errorf("missing-file", "logo %s not found in the portal folder", field.Describe()))
	return ""
}
