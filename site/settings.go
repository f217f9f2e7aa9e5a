package site

import (
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// SettingsFile holds the portal's settings.
const SettingsFile = "site.json"

// Setting is a section's own part of the settings, or nil. The pipeline reports what is wrong with its form.
func Setting(r *source.Reader, key string) *jsondoc.Node {
	root, _ := jsondoc.Read(r, r.Find(".", SettingsFile))
	return root.Get(key)
}
