// Package view turns data into the portal's pages: templates, interface strings,
// styles and scripts.
package view

import (
	"net/url"
	"strings"

	"github.com/playsite/playsite/site/tools/i18n"
)

// Site is the portal's settings, from site.json.
type Site struct {
	Title       i18n.Text `json:"title"`
	Description i18n.Text `json:"description"`
	BaseURL     string    `json:"baseURL"` // ends in a slash, or is empty
	Languages   []string  `json:"languages"`
	RepoURL     string    `json:"repoURL"`
	Logo        string    `json:"logo"` // the published file
	Accent      string    `json:"accent"`
}

// BasePath is the path under which the site is published, with a slash at each end.
func (s Site) BasePath() string {
	if base, err := url.Parse(s.BaseURL); err == nil && base.Path != "" {
		return base.EscapedPath()
	}
	return "/"
}

// Root is the folder of a language's pages: "" for the first, else "<code>/".
func (s Site) Root(lang string) string {
	if lang == s.Languages[0] {
		return ""
	}
	return strings.ToLower(lang) + "/"
}
