package hosts

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
)

// Revalidate is the Cache-Control of every file whose name holds no hash.
const Revalidate = "public, max-age=0, must-revalidate"

const immutable = "public, max-age=31536000, immutable"

// Site is what decides the headers. Its paths are from the site's root, and sorted.
type Site struct {
	BasePath string
	Policy   Policy   // of the generated pages
	Pages    []string // the generated pages
	Others   []string // all other files
	Isolated []string // files, and folders with a final slash, that need cross-origin isolation
}

// address is one of the paths at which a host serves a file.
type address struct {
	path, file     string
	page, isolated bool
}

// runsCode reports whether the file may be a page or a worker, on which a policy has any effect.
func (a address) runsCode() bool {
	return slices.Contains([]string{".html", ".htm", ".xhtml", ".js", ".mjs"}, filename.Ext(a.file))
}

func (a address) isHashed() bool { return strings.HasPrefix(a.file, task.AssetFolder+"/") }

// AddressesOf lists the paths at which hosts serve a file: a folder shows its index.html, and
// x stands for x.html, to which Cloudflare even redirects.
func AddressesOf(file string) []string {
	if folder, isIndex := links.FolderOf(file); isIndex {
		return []string{file, folder}
	}
	if short, isPage := strings.CutSuffix(file, ".html"); isPage {
		return []string{file, short}
	}
	return []string{file}
}

func (site Site) addresses() (all []address) {
	for i, file := range slices.Concat(site.Pages, site.Others) {
		isolated := site.isIsolated(file)
		for _, path := range AddressesOf(file) {
			all = append(all, address{path, file, i < len(site.Pages), isolated})
		}
	}
	slices.SortFunc(all, func(a, b address) int { return strings.Compare(a.path, b.path) })
	return all
}

func (site Site) isIsolated(file string) bool {
	next, found := slices.BinarySearch(site.Isolated, file)
	if found || next == 0 {
		return found
	}
	before := site.Isolated[next-1]
	return strings.HasSuffix(before, "/") && strings.HasPrefix(file, before)
}

// header is one of ours. Addresses that neither need it nor must be spared get it or not, whichever takes fewer rules.
type header struct {
	name, value  string
	needs, spare func(address) bool
}

func (site Site) headers() []header {
	isolated := func(a address) bool { return a.isolated }
	notIsolated := func(a address) bool { return !a.isolated && a.runsCode() }
	return []header{
		{"X-Content-Type-Options", "nosniff", func(address) bool { return true }, func(address) bool { return false }},
		{"Cache-Control", immutable, address.isHashed, func(a address) bool { return !a.isHashed() }},
		{"Cache-Control", Revalidate, func(a address) bool { return !a.isHashed() && a.file != ".nojekyll" }, address.isHashed},
		{"Content-Security-Policy", site.Policy.String(), func(a address) bool { return a.page }, func(a address) bool {
			return !a.page && (a.runsCode() || a.isHashed())
		}},
		{"Cross-Origin-Opener-Policy", "same-origin", isolated, notIsolated},
		{"Cross-Origin-Embedder-Policy", "require-corp", isolated, notIsolated},
	}
}

// Headers gives the text of _headers: our rules, with the portal's own.
//
// Hosts disagree on what it means to set a header twice, so where the portal's rules set one
// of ours, ours steps around those addresses. And Cloudflare keeps only the last block for
// a path, so each path has one.
func Headers(site Site, theirs HeaderRules) string {
	base, _ := url.PathUnescape(site.BasePath)
	g := generator{base, site.addresses(), site.headers(), theirs}
	blocks := g.blocks(false)
	if len(blocks) > cloudflareRules {
		blocks = g.blocks(true)
	}
	var text strings.Builder
	for _, b := range blocks {
		text.WriteString(b.pattern + "\n  " + strings.Join(b.lines, "\n  ") + "\n")
	}
	return text.String()
}

type generator struct {
	base      string // decoded
	addresses []address
	headers   []header
	theirs    HeaderRules
}

type block struct {
	pattern string
	lines   []string
}

// blocks gives up being easy to read, if it is to be compact.
func (g generator) blocks(compact bool) (blocks []block) {
	ours := map[string][]string{}
	for _, h := range g.headers {
		for _, p := range g.patternsFor(h, compact) {
			written := p.written(g.base)
			ours[written] = append(ours[written], h.name+": "+h.value)
		}
	}
	var own []block
	for _, rule := range g.theirs.merged() {
		path := normalised(rule.Pattern)
		own = append(own, block{rule.Pattern, slices.Concat(rule.lines, ours[path])})
		delete(ours, path)
	}
	for _, written := range slices.Sorted(maps.Keys(ours)) {
		blocks = append(blocks, block{written, ours[written]})
	}
	return append(blocks, own...)
}

func (g generator) patternsFor(h header, compact bool) []pattern {
	rivals := slices.DeleteFunc(slices.Clone(g.theirs), func(rule HeaderRule) bool { return !rule.decides(h.name) })
	var wanted, spared []string
	for _, a := range g.addresses {
		taken := slices.ContainsFunc(rivals, func(rule HeaderRule) bool { return rule.Matches(g.base + a.path) })
		if taken || h.spare(a) {
			spared = append(spared, a.path)
		} else if h.needs(a) {
			wanted = append(wanted, a.path)
		}
	}
	switch {
	case h.value == Revalidate && compact:
		return nil // hosts send it unasked
	case h.value == Revalidate:
		return topLevel(cover("", wanted, spared, nextName))
	case compact:
		return shareFirstName(cover("", wanted, spared, nextLetter), spared)
	}
	return cover("", wanted, spared, nextName)
}
