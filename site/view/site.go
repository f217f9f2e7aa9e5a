// Package view turns data into the portal's pages: templates, interface strings,
// styles and scripts.
package view

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// Site is the portal's settings, from site.json.
type Site struct {
	Title       Text     `json:"title"`
	Description Text     `json:"description"`
	BaseURL     string   `json:"baseURL"` // ends in a slash, or is empty
	Languages   []string `json:"languages"`
	RepoURL     string   `json:"repoURL"`
	Logo        string   `json:"logo"` // the published file
	Accent      string   `json:"accent"`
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

// Text is some words by language code. In JSON it may also be one string for all.
type Text map[string]string

// In gives the words in a language, else the next best.
func (t Text) In(lang string) string {
	base, _, _ := strings.Cut(lang, "-")
	for _, key := range append([]string{lang, base, "", "en"}, slices.Sorted(maps.Keys(t))...) {
		if text, ok := t[key]; ok {
			return text
		}
	}
	return ""
}

// UnmarshalJSON accepts a string or an object.
func (t *Text) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*t = Text{"": text}
		return nil
	}
	*t = nil
	return json.Unmarshal(data, (*map[string]string)(t))
}
