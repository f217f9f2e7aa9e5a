package hosts

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/playsite/playsite/site/tools/links"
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

// afterFirstName is what a path has under the folder at the top of the site.
func afterFirstName(path string) string {
	_, rest, _ := strings.Cut(path, "/")
	return rest
}

// holds reports whether a pattern takes in all that another does, their first names aside.
func (p pattern) holds(other pattern) bool {
	return p == other || p.prefix && strings.HasPrefix(other.path, p.path)
}

// shareFirstName makes one pattern of those that differ only in their first name, such as games/x/*
// and catalogue/x/*, where that takes in nothing to be spared and nothing that another pattern has.
func shareFirstName(patterns []pattern, spared []string) (shared []pattern) {
	generalOf := func(p pattern) pattern { return pattern{afterFirstName(p.path), p.prefix, true} }
	alike := map[pattern]int{}
	for _, p := range patterns {
		alike[generalOf(p)]++
	}
	for general, count := range alike {
		takesSpared := func(path string) bool { return general.holds(generalOf(pattern{path: path})) }
		isWider := func(p pattern) bool { return generalOf(p) != general && generalOf(p).holds(general) }
		if count > 1 && general.path != "" && !slices.ContainsFunc(patterns, isWider) && !slices.ContainsFunc(spared, takesSpared) {
			shared = append(shared, general)
		}
	}
	generals := slices.Clone(shared)
	for _, p := range patterns {
		if !slices.ContainsFunc(generals, func(general pattern) bool { return general.holds(generalOf(p)) }) {
			shared = append(shared, p)
		}
	}
	return shared
}
