package npm

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Manifest is the name of a package's own description.
const Manifest = "package.json"

// Package is a folder, and what its package.json says if it has one.
type Package struct {
	Dir  string
	root *jsondoc.Node
	err  error
}

func (p *Package) manifest() string { return path.Join(p.Dir, Manifest) }

func (r *Resolver) packageAt(dir string) *Package {
	read, _ := r.packages.LoadOrStore(dir, sync.OnceValue(func() *Package { return r.readPackage(dir) }))
	return read.(func() *Package)()
}

func (r *Resolver) readPackage(dir string) *Package {
	p := &Package{Dir: dir}
	if r.reader.IsFile(p.manifest()) {
		p.root, p.err = jsondoc.Read(r.reader, p.manifest())
	}
	return p
}

// Owner is the nearest package above a file, even if its package.json cannot be read.
func (r *Resolver) Owner(name string) *Package {
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		if p := r.packageAt(dir); p.root != nil || p.err != nil || dir == "." || path.Base(dir) == Folder {
			return p
		}
	}
}

// Err says why its package.json cannot be read.
func (p *Package) Err() error { return p.err }

// Needs reports whether the package cannot do without another.
func (p *Package) Needs(name string) bool { return p.root.Get("dependencies", name) != nil }

// Lists reports whether installing the package brings another.
func (p *Package) Lists(name string) bool {
	return p.Needs(name) || p.root.Get("devDependencies", name) != nil
}

// IsPure reports whether the package says that one of its files may be left out when none of its exports is used.
func (p *Package) IsPure(name string) bool {
	declared := p.root.Get("sideEffects")
	if declared == nil || declared.Kind != jsondoc.Array {
		return declared.Value() == false
	}
	return !slices.ContainsFunc(declared.Items(), func(item *jsondoc.Node) bool {
		pattern := item.Text()
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		return doublestar.MatchUnvalidated(path.Clean(pattern), strings.TrimPrefix(name, p.Dir+"/"))
	})
}

// replacement is what the package has browsers load in place of another package: "" for nothing.
func (p *Package) replacement(specifier string) (other string, replaced bool) {
	value := p.root.Get("browser", specifier)
	return value.Text(), value != nil
}

// fileReplacement is the same for one of its own files.
func (p *Package) fileReplacement(name string) (other string, replaced bool) {
	for _, item := range p.root.Get("browser").Items() {
		key := path.Join(p.Dir, item.Key)
		if key == name || strings.Contains(item.Key, "/") && key == filename.Stem(name) {
			return item.Text(), true
		}
	}
	return "", false
}

// pick looks a path up in 'exports' or 'imports'. It gives "" if that offers nothing.
func pick(table *jsondoc.Node, wanted string, use Use) string {
	items := table.Items()
	hasPaths := len(items) > 0 && strings.IndexAny(items[0].Key, ".#") == 0
	if !hasPaths {
		if wanted != "." {
			return ""
		}
		return choose(table, use)
	}
	keys := make([]string, len(items))
	for i, item := range items {
		keys[i] = item.Key
	}
	key, star := BestMatch(keys, wanted)
	return strings.ReplaceAll(choose(table.Get(key), use), "*", star)
}

// choose goes down a target's conditions, in the order written.
func choose(target *jsondoc.Node, use Use) string {
	met := []string{"browser", "module", "production", "default", string(use)}
	for _, item := range target.Items() {
		if target.Kind == jsondoc.Object && !slices.Contains(met, item.Key) {
			continue
		}
		if chosen := choose(item, use); chosen != "" || item.Kind == jsondoc.Null {
			return chosen
		}
	}
	return target.Text()
}

// BestMatch picks, among keys that may each hold one *, the one that fits a path most
// closely, and gives what the * stands for. The key is "" if none fits.
func BestMatch(keys []string, wanted string) (best, star string) {
	if slices.Contains(keys, wanted) {
		return wanted, ""
	}
	longest := -1
	for _, key := range keys {
		before, after, hasStar := strings.Cut(key, "*")
		rest, starts := strings.CutPrefix(wanted, before)
		middle, ends := strings.CutSuffix(rest, after)
		isCloser := len(before) > longest || len(before) == longest && len(key) > len(best)
		if hasStar && starts && ends && isCloser {
			best, star, longest = key, middle, len(before)
		}
	}
	return best, star
}

var nodeModules = strings.Fields(`assert async_hooks buffer child_process cluster console constants crypto dgram dns domain
	events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
	string_decoder timers tls tty url util v8 vm worker_threads zlib`)

// IsBuiltIn reports whether an import names a part of Node, which no browser has.
func IsBuiltIn(specifier string) bool {
	name, _ := Split(specifier)
	return strings.HasPrefix(name, "node:") || slices.Contains(nodeModules, name)
}
