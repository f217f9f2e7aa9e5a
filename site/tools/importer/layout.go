package importer

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/npm"
)

// sidePage matches the pages that come with a game without being it.
var sidePage = regexp.MustCompile(`(?i)(^|[./_-])(offline|404|readme|credits|licen[cs]e|help|about|template)\.html?$`)

// findPage settles the folder to publish, and the page to play in it.
func (e *entry) findPage() error {
	var pages []string
	for _, name := range e.files.names() {
		if bundle.IsPage(name) && !npm.IsInstalled(name) && !strings.Contains("/"+name, "/.") {
			pages = append(pages, name)
		}
	}
	if pages == nil {
		return e.errorf("no-page", "There is no HTML page in this; export it for the web, and import that")
	}
	slices.SortStableFunc(pages, e.byLikelihood)
	best := pages[0]
	if built := e.builtPage(pages); built != "" {
		best = built
	}
	played, err := e.readPage(best)
	if err != nil {
		return err
	}
	e.root, e.page = path.Dir(best), played

	if best == pages[0] && len(pages) > 1 && e.byLikelihood(best, pages[1]) == 0 {
		if other := path.Dir(pages[1]); other != e.root && !isProjectFolder(firstFolder(best)) {
			return e.errorf("several-pages", "This holds several %ss, such as '%s' and '%s'; import their folders", e.Kind, e.root, other)
		}
	}
	if e.root != "." {
		e.guess("publish", e.root)
	}
	if name := path.Base(best); !strings.EqualFold(name, "index.html") {
		e.manifest.Page = name
	}
	if !isIndex(path.Base(best)) && len(pages) > 1 {
		e.guess("page", path.Base(best))
	}
	return nil
}

func firstFolder(name string) string {
	first, _, _ := strings.Cut(path.Dir(name), "/")
	return strings.ToLower(first)
}

func (e *entry) byLikelihood(a, b string) int { return slices.Compare(e.rank(a), e.rank(b)) }

// rank is lowest for the page that is likeliest to be the one to play.
func (e *entry) rank(name string) []int {
	unless := func(good bool) int {
		if good {
			return 0
		}
		return 1
	}
	folder, base := firstFolder(name), path.Base(name)
	build := slices.Index(buildFolders, folder)
	isDocs := folder == "docs" // as often a manual as a site for GitHub Pages
	return []int{
		unless(!sidePage.MatchString(name)),
		unless(folder == "." && isIndex(base)),
		unless(build >= 0 && !isDocs),
		unless(folder == "."),
		unless(!slices.Contains(sourceFolders, folder)),
		unless(build >= 0),
		build,
		strings.Count(name, "/"),
		unless(isIndex(base)),
		unless(slug(strings.TrimSuffix(base, path.Ext(base))) == slug(e.label)),
		unless(slices.Contains([]string{"game.html", "play.html", "main.html"}, strings.ToLower(base))),
	}
}

// builtPage is the page that an npm project has built from its own, or "". One whose addresses start
// at the host's root cannot be played in a portal, so the project's source is bundled instead.
func (e *entry) builtPage(pages []string) string {
	if e.files.find(".", "package.json") == "" || path.Dir(pages[0]) != "." {
		return ""
	}
	for _, dir := range []string{"dist", "build"} {
		name := e.files.find(dir, "index.html")
		if name == "" {
			continue
		}
		if built, err := e.readPage(name); err == nil && !built.needsHostRoot() {
			return name
		}
	}
	return ""
}
