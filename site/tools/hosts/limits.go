package hosts

import (
	"cmp"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
)

// The hosts' limits, from their documentation.
const (
	cloudflareFiles            = 20_000
	cloudflareFileSize         = 25 << 20
	cloudflareRules            = 100
	cloudflareHeaderLine       = 2000
	cloudflareRedirectLine     = 1000
	cloudflareStaticRedirects  = 2000
	cloudflareDynamicRedirects = 100
	netlifyFolderFiles         = 54_000
	githubSiteSize             = 1 << 30
)

// Upload is a built site, as a host would be given it.
type Upload struct {
	Files    []task.File
	BasePath string // decoded
	Isolated []string
	Headers  string // the whole of _headers
	// The portal's own files in static/, where it has them.
	OwnHeaders, OwnRedirects Text
}

// Text is a file and its content.
type Text struct{ Name, Content string }

// Checks finds, by a host's name, what it would refuse or get wrong.
var Checks = map[string]func(Upload) []diag.Problem{"cloudflare": checkCloudflare, "netlify": checkNetlify, "github": checkGitHub}

// Names lists the hosts that can be checked.
func Names() []string { return slices.Sorted(maps.Keys(Checks)) }

var wholeSite = diag.File("site.json")

func placeOf(file task.File) diag.Position { return diag.File(cmp.Or(file.Source, wholeSite.File)) }

func checkCloudflare(u Upload) (problems []diag.Problem) {
	const ledger = 1 // the output folder's list of files is uploaded with them
	if count := len(u.Files) + ledger; count > cloudflareFiles {
		problems = append(problems, wholeSite.Errorf("host-limit", "The site has %d files, and Cloudflare's free plan takes at most %d", count, cloudflareFiles))
	}
	for _, file := range u.Files {
		if file.Size > cloudflareFileSize {
			problems = append(problems, placeOf(file).Errorf("host-limit",
				"/%s is %.1f MiB, and Cloudflare takes at most %d MiB a file", file.Path, float64(file.Size)/(1<<20), cloudflareFileSize>>20))
		}
	}
	return slices.Concat(problems, u.cloudflareHeaders(), u.cloudflareRedirects())
}

func (u Upload) cloudflareHeaders() (problems []diag.Problem) {
	if all, _ := ParseHeaders(HeadersFile, u.Headers); len(all) > cloudflareRules {
		problems = append(problems, diag.File(cmp.Or(u.OwnHeaders.Name, wholeSite.File)).Errorf("host-limit",
			"_headers has %d rules, and Cloudflare reads only the first %d; each entry with crossOriginIsolated takes one or two", len(all), cloudflareRules))
	}
	problems = append(problems, longLines(u.OwnHeaders, cloudflareHeaderLine)...)
	own, _ := ParseHeaders(u.OwnHeaders.Name, u.OwnHeaders.Content)
	own = own.merged()
	for i, rule := range own {
		if strings.Count(rule.Pattern, "*") > 1 {
			problems = append(problems, rule.At.Errorf("host-limit", "Cloudflare skips a rule with more than one '*'"))
		}
		if short, isPage := strings.CutSuffix(rule.Pattern, ".html"); isPage {
			short = strings.TrimSuffix(short, "index")
			if !slices.ContainsFunc(own, func(other HeaderRule) bool { return other.Pattern == short }) {
				problems = append(problems, rule.At.Warnf("host-differs", "Cloudflare serves a page without its '.html', so this rule has no effect there; give '%s' the same", short))
			}
		}
		for _, earlier := range own[:i] {
			problems = append(problems, u.joinedHeaders(earlier, rule)...)
		}
	}
	return problems
}

func (u Upload) joinedHeaders(earlier, later HeaderRule) (problems []diag.Problem) {
	for name := range later.Set {
		if earlier.Set[name] != nil && !slices.Contains(later.Unset, name) && u.servesAny(earlier.Matches, later.Matches) {
			problems = append(problems, later.At.Warnf("host-differs",
				"Cloudflare joins this rule's %s to that of line %d; to replace it, start this rule with '! %[1]s'", name, earlier.At.Line))
		}
	}
	return problems
}

// servesAny reports whether some address of the site passes all of the tests.
func (u Upload) servesAny(tests ...func(path string) bool) bool {
	for _, file := range u.Files {
		for _, address := range AddressesOf(file.Path) {
			if !slices.ContainsFunc(tests, func(passes func(string) bool) bool { return !passes(u.BasePath + address) }) {
				return true
			}
		}
	}
	return false
}

func longLines(file Text, limit int) (problems []diag.Problem) {
	for _, l := range linesOf(file.Name, file.Content) {
		if len(l.text) > limit {
			problems = append(problems, l.at.Errorf("host-limit", "This line has %d bytes, and Cloudflare skips one of more than %d", len(l.text), limit))
		}
	}
	return problems
}

func (u Upload) cloudflareRedirects() []diag.Problem {
	problems := longLines(u.OwnRedirects, cloudflareRedirectLine)
	redirects, _ := ParseRedirects(u.OwnRedirects.Name, u.OwnRedirects.Content)
	static, dynamic := 0, 0
	for _, r := range redirects {
		// From the first rule with a wildcard on, all count as dynamic.
		if dynamic > 0 || strings.Contains(r.From, "*") || placeholder.MatchString(r.From) {
			dynamic++
		} else {
			static++
		}
		switch {
		case static == cloudflareStaticRedirects+1 && dynamic == 0, dynamic == cloudflareDynamicRedirects+1:
			problems = append(problems, r.At.Errorf("host-limit", "Cloudflare skips the rules from here on: it takes %d plain ones, and then %d from the first with a wildcard",
				cloudflareStaticRedirects, cloudflareDynamicRedirects))
		case !r.suitsCloudflare():
			problems = append(problems, r.At.Errorf("host-limit",
				"Cloudflare skips this rule: it takes one '*', a path to start from, a 3xx status or a local 200, and no '!', query or condition"))
		case u.servesAny(r.matcher.MatchString):
			problems = append(problems, r.At.Warnf("host-differs", "Cloudflare follows this rule even where there is a file, and so hides a part of the site"))
		}
	}
	return problems
}

func (r Redirect) suitsCloudflare() bool {
	localRewrite := r.Status == http.StatusOK && r.To[0] == '/'
	plain := !r.Forced && !r.conditional && len(r.query) == 0
	return plain && r.From[0] == '/' && strings.Count(r.From, "*") <= 1 && (localRewrite || !r.IsRewrite())
}

func checkNetlify(u Upload) (problems []diag.Problem) {
	inFolder, byPath := map[string]int{}, map[string]bool{}
	for _, file := range u.Files {
		byPath[file.Path] = true
	}
	for _, file := range u.Files {
		dir := path.Dir(file.Path)
		inFolder[dir]++
		if inFolder[dir] == netlifyFolderFiles+1 {
			problems = append(problems, placeOf(file).Errorf("host-limit", "/%s has more files than the %d that Netlify takes in one folder", dir, netlifyFolderFiles))
		}
		if strings.ContainsAny(file.Path, "#?") {
			problems = append(problems, placeOf(file).Errorf("host-limit", "Netlify refuses a file with '#' or '?' in its name, as in /%s", file.Path))
		}
		if short, isPage := strings.CutSuffix(file.Path, ".html"); isPage && byPath[short+"/index.html"] {
			problems = append(problems, placeOf(file).Warnf("host-differs", "On Netlify /%s hides the page at /%s/; rename one of them", file.Path, short))
		}
	}
	own, _ := ParseHeaders(u.OwnHeaders.Name, u.OwnHeaders.Content)
	for _, rule := range own {
		if rule.Pattern[0] != '/' {
			problems = append(problems, rule.At.Errorf("host-limit", "Netlify takes only a path here, and would add these headers to the rule before"))
		}
	}
	return problems
}

func checkGitHub(u Upload) (problems []diag.Problem) {
	var size int64
	for _, file := range u.Files {
		size += file.Size
	}
	if size > githubSiteSize {
		problems = append(problems, wholeSite.Errorf("host-limit", "The site weighs %d MB, and GitHub Pages takes at most %d", size>>20, githubSiteSize>>20))
	}
	for _, own := range []Text{u.OwnHeaders, u.OwnRedirects} {
		if own.Name != "" {
			problems = append(problems, diag.File(own.Name).Warnf("host-differs", "GitHub Pages does not read this file"))
		}
	}
	for _, file := range u.Files {
		folder := strings.TrimSuffix(file.Path, "index.html")
		if file.Source != "" && slices.Contains(u.Isolated, folder) {
			problems = append(problems, placeOf(file).Warnf("host-differs", "GitHub Pages cannot send the headers for crossOriginIsolated, so this gets no SharedArrayBuffer"))
		}
	}
	return problems
}

// Encoding gives the Content-Encoding that a compressed file of a Unity export needs, or "".
// Any other compressed file is for its game to unpack.
func Encoding(name string) string {
	ext := path.Ext(name)
	inner := strings.TrimSuffix(name, ext)
	isUnitys := slices.ContainsFunc([]string{".js", ".wasm", ".data", ".symbols.json"}, func(end string) bool { return strings.HasSuffix(inner, end) })
	if !isUnitys || path.Base(path.Dir(name)) != "Build" {
		return ""
	}
	return map[string]string{".gz": "gzip", ".br": "br"}[ext]
}
