package hosts

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/playsite/playsite/site/links"
)

// pattern is one address, or all those that start in one way.
type pattern struct {
	path     string
	prefix   bool
	anyFirst bool // the path follows any one name at the top of the site
}

// written is escaped, so that no file's name can be read as a wildcard or as another line.
func (p pattern) written(base string) string {
	text := links.Escape(base)
	if p.anyFirst {
		text += ":top/"
	}
	text += links.Escape(p.path)
	if p.prefix {
		text += "*"
	}
	return text
}

// step gives the length of the next piece of what is left of an address.
type step func(rest string) int

func nextName(rest string) int {
	if slash := strings.IndexByte(rest, '/'); slash >= 0 {
		return slash + 1
	}
	return len(rest)
}

func nextLetter(rest string) int {
	_, size := utf8.DecodeRuneInString(rest)
	return size
}

// cover finds few patterns that hold all of wanted and none of spared.
// Both are sorted, and all their addresses start with start.
func cover(start string, wanted, spared []string, next step) (patterns []pattern) {
	switch {
	case len(wanted) == 0:
		return nil
	case len(spared) == 0 && len(wanted) == 1 && !strings.HasSuffix(start, "/"):
		return []pattern{{path: wanted[0]}}
	case len(spared) == 0 && (start == "" || strings.HasSuffix(start, "/")):
		return []pattern{{path: start, prefix: true}}
	case len(spared) == 0:
		return []pattern{{path: sharedStart(wanted[0], wanted[len(wanted)-1]), prefix: true}}
	}
	for len(wanted) > 0 {
		first := wanted[0]
		longer := first[:len(start)+next(first[len(start):])]
		if longer == first && !strings.HasSuffix(first, "/") || longer == start {
			patterns = append(patterns, pattern{path: first})
			wanted = wanted[1:]
			continue
		}
		inside := startingWith(longer, wanted)
		patterns = append(patterns, cover(longer, inside, startingWith(longer, spared), next)...)
		wanted = wanted[len(inside):]
	}
	return patterns
}

func sharedStart(a, b string) string {
	for i, letter := range a {
		if !strings.HasPrefix(b[i:], string(letter)) {
			return a[:i]
		}
	}
	return a
}

func startingWith(start string, sorted []string) []string {
	from, _ := slices.BinarySearch(sorted, start)
	to := from
	for to < len(sorted) && strings.HasPrefix(sorted[to], start) {
		to++
	}
	return sorted[from:to]
}

// topLevel keeps the patterns for whole names at the top of the site.
func topLevel(patterns []pattern) []pattern {
	return slices.DeleteFunc(patterns, func(p pattern) bool {
		return nextName(p.path) < len(p.path) || !p.prefix && strings.HasSuffix(p.path, "/")
	})
}

// shareFirstName makes one pattern of those that differ only in their first name, such as
// games/x/* and catalogue/x/*, where that takes in nothing to be spared.
func shareFirstName(patterns []pattern, spared []string) (shared []pattern) {
	var sparedRests []string
	for _, path := range spared {
		if _, rest, inFolder := strings.Cut(path, "/"); inFolder {
			sparedRests = append(sparedRests, rest)
		}
	}
	slices.Sort(sparedRests)

	alike := map[pattern][]pattern{}
	for _, p := range patterns {
		_, rest, _ := strings.Cut(p.path, "/")
		general := pattern{rest, p.prefix, true}
		alike[general] = append(alike[general], p)
	}
	general := slices.DeleteFunc(slices.Collect(maps.Keys(alike)), func(g pattern) bool {
		return g.path == "" || len(alike[g]) == 1 || len(startingWith(g.path, sparedRests)) > 0
	})
	for _, p := range patterns {
		_, rest, _ := strings.Cut(p.path, "/")
		covered := slices.ContainsFunc(general, func(g pattern) bool { return g.path == rest || g.prefix && strings.HasPrefix(rest, g.path) })
		if !covered {
			shared = append(shared, p)
		}
	}
	for _, g := range general {
		within := slices.ContainsFunc(general, func(other pattern) bool { return other != g && other.prefix && strings.HasPrefix(g.path, other.path) })
		if !within {
			shared = append(shared, g)
		}
	}
	return shared
}
