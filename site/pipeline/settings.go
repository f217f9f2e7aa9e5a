package pipeline

import (
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/schemas"
	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/sitewide"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/i18n"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/picture"
	"github.com/playsite/playsite/site/tools/view"
)

var settingsSchema = schemas.Load("site")

// Settings is site.json.
type Settings struct {
	view.Site
	holdback.Patterns
	Accept []Acceptance     `json:"accept"`
	Poster picture.Original // the file that 'image' names
}

var defaultSettings = Settings{Site: view.Site{Title: i18n.Text{"": "Playsite"}, Languages: []string{"en"}}}

// LoadSettings reads site.json. After an error it gives the defaults, so that the
// rest of the portal is still checked. A base URL, if one is given, replaces the file's.
func LoadSettings(r *task.Runner, baseURL string) Settings {
	if settings := task.Run(r, "settings", site.SettingsFile, baseURL, readSettings); settings.Languages != nil {
		return settings
	}
	return defaultSettings
}

// Settings is for a command that builds nothing, and leaves the problems of site.json to one that does.
func (p *Portal) Settings() Settings { return LoadSettings(p.Runner(p.Tree()), "") }

func readSettings(t *task.Task, baseURL string) Settings {
	settings := defaultSettings
	settings.Languages = slices.Clone(settings.Languages)
	if name := t.Find(".", site.SettingsFile); name != "" {
		root, ok := t.JSON(name, settingsSchema, &settings)
		if ok && settings.Logo != "" {
			settings.Logo = publishLogo(t, root.Get("logo"))
		}
		if ok && settings.Image != "" {
			settings.Poster = findPoster(t, root.Get("image"))
		}
	}
	for i, origin := range settings.Allow {
		settings.Allow[i] = strings.ToLower(strings.TrimSuffix(origin, "/"))
	}
	if baseURL != "" {
		settings.BaseURL = baseURL
	}
	if base, err := url.Parse(settings.BaseURL); err != nil {
		t.Report(diag.File(site.SettingsFile).Errorf("invalid-value", "'baseURL' is not a valid address: %v", errors.Unwrap(err)))
	} else if settings.BaseURL != "" {
		settings.BaseURL = strings.TrimRight(base.String(), "/") + "/"
	}
	return settings
}

// findFile finds the file that a setting names, from the portal folder or from static/. It reports one that is missing.
func findFile(t *task.Task, field *jsondoc.Node) (name string, found bool) {
	written := path.Join(".", field.Text())
	for _, name := range []string{written, path.Join(sitewide.Static.Name, written)} {
		name = t.Actual(name)
		if t.IsFile(name) && !filename.IsPrivate(name) {
			return name, true
		}
	}
	t.Report(field.Pos().Errorf("missing-file", "%s %s not found in the portal folder", field.Key, field.Describe()))
	return "", false
}

func publishLogo(t *task.Task, field *jsondoc.Node) string {
	name, found := findFile(t, field)
	if !found {
		return ""
	}
	if !slices.Contains([]string{".svg", ".png", ".jpg", ".jpeg", ".webp"}, filename.Ext(name)) {
		t.Report(field.Pos().Errorf("invalid-value", "'logo' must be an SVG, PNG, JPEG or WebP file, not %s", field.Describe()))
		return ""
	}
	data, err := t.Media(name)
	if err != nil {
		t.Report(diag.From(name, err))
		return ""
	}
	return t.WriteAsset("logo"+filename.Ext(name), data)
}

func findPoster(t *task.Task, field *jsondoc.Node) picture.Original {
	name, found := findFile(t, field)
	if !found {
		return picture.Original{}
	}
	return picture.Inspect(t, name, "the site's title is drawn instead")
}
