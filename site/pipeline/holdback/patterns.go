package holdback

import (
	"path"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"
	"golang.org/x/text/unicode/norm"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/filename"
)

// Patterns override what is held back, or hold back more. They are written as in .gitignore.
type Patterns struct {
	Include []string `json:"include"`
	Exclude []string `json:"exclude"`
}

// List matches names in the portal against patterns as .gitignore has them. The zero List matches none.
type List struct {
	matcher *gitignore.Matcher
	written []pattern
}

type pattern struct{ dir, text string }

// Add adds patterns that were written in a folder.
func (l *List) Add(dir string, patterns ...string) {
	for _, text := range patterns {
		if l.matcher == nil {
			l.matcher = gitignore.New("")
		}
		if rest, fromHere := strings.CutPrefix(text, "./"); fromHere {
			text = "/" + rest
		}
		l.written = append(l.written, pattern{dir, text})
		l.matcher.AddPatterns([]byte(composed(text)), scopeOf(dir))
	}
}

// scopeOf is a folder as the matcher names it.
func scopeOf(dir string) string {
	if dir == "." {
		return ""
	}
	return composed(dir)
}

// composed spells accents as they are typed. A Mac may spell them apart in a file's name, and Git there allows for that.
func composed(text string) string { return norm.NFC.String(text) }

// Matches reports whether a pattern matches a name, or a folder above it.
func (l *List) Matches(name string, folder bool) bool {
	return l.matcher != nil && l.matcher.MatchPath(composed(name), folder)
}

// namesExactly reports whether a pattern is the very path of a file.
func (l *List) namesExactly(name string) bool {
	return slices.ContainsFunc(l.written, func(p pattern) bool { return path.Join(p.dir, p.text) == name })
}

// leadsInto reports whether a pattern spells out its way through a folder.
func (l *List) leadsInto(folder string) bool {
	return slices.ContainsFunc(l.written, func(p pattern) bool {
		return strings.Contains("/"+p.text, "/"+path.Base(folder)+"/")
	})
}

// ignores is the .gitignore files in and under one folder, read as they are needed.
type ignores struct {
	reader  *source.Reader
	top     string
	matcher *gitignore.Matcher
	read    map[string]bool
}

func newIgnores(r *source.Reader, top string) *ignores {
	return &ignores{r, top, gitignore.New(""), map[string]bool{}}
}

func (i *ignores) match(name string, folder bool) gitignore.MatchResult {
	if i == nil {
		return gitignore.MatchResult{}
	}
	i.load(path.Dir(name))
	if folder {
		name += "/"
	}
	return i.matcher.MatchDetail(filename.Fold(name))
}

func (i *ignores) load(dir string) {
	if i.read[dir] || !filename.Contains(i.top, dir) {
		return
	}
	i.read[dir] = true
	i.load(path.Dir(dir)) // first, since later patterns win
	if name := path.Join(dir, ".gitignore"); i.reader.IsFile(name) {
		text, _ := i.reader.Text(name) // a comment in another encoding does no harm, as in Git
		// Git on a Mac or on Windows minds no letter case, and what it ignores there must not be published.
		i.matcher.AddPatternsWithSource([]byte(filename.Fold(text)), filename.Fold(scopeOf(dir)), name)
	}
}
