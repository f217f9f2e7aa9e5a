package hosts

import (
	"path"
	"regexp"
)

var unityFile = regexp.MustCompile(`(^|/)Build/[^/]*\.(js|wasm|data|symbols\.json)\.(gz|br)$`)

// Encoding gives the Content-Encoding that a compressed file of a Unity export needs, or "".
// Any other compressed file is for its game to unpack.
func Encoding(name string) string {
	encoding := map[string]string{".gz": "gzip", ".br": "br"}[path.Ext(name)]
	if encoding == "" || !unityFile.MatchString(name) {
		return ""
	}
	return encoding
}
