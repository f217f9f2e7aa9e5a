// Package filename takes apart the slash-separated names of a portal's files.
package filename

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Contains reports whether name is dir or lies under it.
func Contains(dir, name string) bool {
	rest, ok := strings.CutPrefix(name, dir)
	return dir == "." || ok && (rest == "" || rest[0] == '/')
}

// Ext is a name's extension in lower case, with its dot.
func Ext(name string) string { return strings.ToLower(path.Ext(name)) }

// IsVideo recognises the videos that browsers play.
func IsVideo(name string) bool {
	return slices.Contains([]string{".mp4", ".m4v", ".mov", ".webm", ".ogv"}, Ext(name))
}

// IsSound recognises the sounds that browsers play.
func IsSound(name string) bool {
	return slices.Contains([]string{".mp3", ".m4a", ".ogg", ".wav", ".flac"}, Ext(name))
}

// Stem is a name without its extension.
func Stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// Fold is the same for two names that some file system takes for one: those that differ
// only by letter case, or by how their accents are encoded.
func Fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// IsPrivate reports whether a name, or a folder above it, is of a kind that is
// never published: dotfiles, dependencies, tests and artists' working files.
func IsPrivate(name string) bool {
	for part := range strings.SplitSeq(strings.ToLower(name), "/") {
		switch {
		case strings.HasPrefix(part, ".") && part != ".",
			part == "node_modules", part == "__tests__", part == "__mocks__", part == "art-src",
			strings.Contains(part, ".test."), strings.Contains(part, ".spec."):
			return true
		}
	}
	return false
}

// IsLitter recognises, by its own name, what systems and editors leave behind.
func IsLitter(base string) bool {
	base = strings.ToLower(base)
	starts := func(prefix string) bool { return strings.HasPrefix(base, prefix) }
	ends := func(suffix string) bool { return strings.HasSuffix(base, suffix) }
	return slices.Contains(systemFiles, base) || starts("._") || starts(".#") || starts("~$") ||
		ends("~") || ends(".swp") || ends(".swo") || starts("#") && ends("#")
}

var systemFiles = []string{".ds_store", "thumbs.db", "desktop.ini", "__macosx", "icon\r"}

// BuildLedger is the ledger of a build's output.
const BuildLedger = "files"

// OfLedger is the file in which a command lists what it has written in a folder.
func OfLedger(ledger string) string { return ".playsite-" + ledger + ".json" }
