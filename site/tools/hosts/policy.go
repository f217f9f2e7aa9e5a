package hosts

import (
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"
)

// Policy is what the generated pages may run and load, beside the site's own files.
type Policy struct {
	Scripts []string // those written in the pages
	Origins []string
	Styles  bool // they may be written in the pages, as widgets from other sites do
}

// String is the Content-Security-Policy. Frames are freer than the rest, since the
// policy of the player's page also decides where its game may go and what it may download.
func (p Policy) String() string {
	var hashes []string
	for _, script := range p.Scripts {
		hash := sha256.Sum256([]byte(script))
		hashes = append(hashes, "'sha256-"+base64.StdEncoding.EncodeToString(hash[:])+"'")
	}
	directive := func(name string, others ...string) string {
		return strings.Join(slices.Concat([]string{name, "'self'"}, others, p.Origins), " ")
	}
	directives := []string{
		directive("default-src"),
		directive("script-src", hashes...),
		directive("img-src", "data:", "blob:"),
		directive("frame-src", "https:", "blob:"),
		"object-src 'none'",
		"base-uri 'none'",
		directive("form-action"),
	}
	if p.Styles {
		directives = append(directives, directive("style-src", "'unsafe-inline'"))
	}
	return strings.Join(directives, "; ")
}
