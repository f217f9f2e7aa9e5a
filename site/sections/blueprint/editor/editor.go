// Package editor is the HTTP API by which the builder saves a blueprint into the portal, under site serve.
package editor

import (
	"net/http"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/editing"
)

// API answers for the files that isBlueprint recognises.
func API(look func() *source.Tree, isBlueprint func(portal *source.Reader, name string) bool) http.Handler {
	desk := &editing.Desk{
		Look:  look,
		Owns:  isBlueprint,
		Owned: "a JSON file under " + rules.Folder + "/items/, or one that 'blueprints.items' matches",
	}
	mux := http.NewServeMux()
	mux.Handle("GET /file", desk.Handler(0, desk.Open))
	mux.Handle("PUT /file", desk.Handler(rules.MaxSize, desk.Save))
	return mux
}

// Version is what the builder must send to replace a file whose content has this sum.
func Version(sum digest.Sum) string { return editing.ETag(sum) }
