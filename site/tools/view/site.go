// Package view turns data into the portal's pages: templates, interface strings,
// styles and scripts.
package view

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/i18n"
)

// Site is the portal's settings, from site.json.
type Site struct {
	Title       i18n.Text            `json:"title"`
	Description i18n.Text            `json:"description"`
	BaseURL     string               `json:"baseURL"` // ends in a slash, or is empty
	Languages   []string             `json:"languages"`
	RepoURL     string               `json:"repoURL"`
	Logo        string               `json:"logo"` // the published file
	Accent      string               `json:"accent"`
	Image       string               `json:"image"` // the published picture for link previews, if the base URL is known
	Tags        map[string]i18n.Text `json:"tags"`
	Allow       []string             `json:"allow"` // origins that pages may load from
	RawParams   json.RawMessage      `json:"params"`
}

// Allows reports whether pages may load from an address on another site.
func (s Site) Allows(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	origin := strings.ToLower(cmp.Or(parsed.Scheme, "https") + "://" + parsed.Host)
	return slices.ContainsFunc(s.Allow, func(allowed string) bool {
		matches, _ := path.Match(allowed, origin)
		return matches
	})
}

// TagLabel is what a tag is called in a language.
func (s Site) TagLabel(tag, lang string) string {
	labels := s.Tags[tag]
	if choice, own := i18n.Best(lang, slices.Sorted(maps.Keys(labels))); own {
		return labels[choice]
	}
	return tag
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

// Params is the owner's own settings, for templates.
func (s Site) Params() map[string]any { return DecodeParams(s.RawParams) }

// DecodeParams keeps numbers as they were written, where a float would print a long id with an exponent.
func DecodeParams(raw json.RawMessage) (params map[string]any) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	_ = decoder.Decode(&params) // there may be none
	return params
}
