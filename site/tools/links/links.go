// Package links works out where the site's addresses lead, and checks that
// something is there.
package links

import (
	"net/url"
	"path"
	"strings"
)

// Local splits an address on this site into its decoded path and what follows
// (query and fragment). It is false for other sites and for the page itself.
func Local(address string) (name, suffix string, ok bool) {
	address, suffix = CutSuffix(strings.TrimSpace(address))
	address = strings.ReplaceAll(address, `\`, "/") // as browsers do
	first, _, _ := strings.Cut(address, "/")
	if address == "" || strings.HasPrefix(address, "//") || strings.Contains(first, ":") {
		return "", "", false
	}
	if decoded, err := url.PathUnescape(address); err == nil {
		address = decoded
	}
	return address, suffix, true
}

// CutSuffix parts an address from its query and fragment.
func CutSuffix(address string) (path, suffix string) {
	if i := strings.IndexAny(address, "?#"); i >= 0 {
		return address[:i], address[i:]
	}
	return address, ""
}

// Resolve gives the path, from the root, that a local name has when written in
// the file or folder from. Folders end in a slash, and the root is "".
func Resolve(from, name string) string {
	dir, _ := path.Split(from)
	if strings.HasPrefix(name, "/") {
		dir = ""
	}
	target := path.Join(".", dir, name)
	switch base := path.Base(name); {
	case target == ".":
		return ""
	case strings.HasSuffix(name, "/") || base == "." || base == "..":
		return target + "/"
	}
	return target
}

// Relative is the address by which the file or folder from reaches the path to.
func Relative(from, to string) string {
	dir, _ := path.Split(from)
	up := 0
	for !strings.HasPrefix(to, dir) {
		dir, _ = path.Split(dir[:len(dir)-1])
		up++
	}
	if address := strings.Repeat("../", up) + Escape(to[len(dir):]); address != "" {
		return address
	}
	return "./"
}

// Escape percent-encodes a path, so that no file name can be read as anything else.
func Escape(name string) string {
	return strings.ReplaceAll((&url.URL{Path: name}).EscapedPath(), ":", "%3A")
}

// FolderOf gives the folder whose address shows a file, if that is an index.html.
func FolderOf(file string) (string, bool) {
	dir, ok := strings.CutSuffix(file, "index.html")
	return dir, ok && (dir == "" || strings.HasSuffix(dir, "/"))
}

// IsRemote reports whether an address is on another site.
func IsRemote(address string) bool {
	lower := strings.ToLower(strings.ReplaceAll(address, `\`, "/"))
	return strings.HasPrefix(lower, "//") || strings.HasPrefix(lower, "http:") || strings.HasPrefix(lower, "https:")
}
