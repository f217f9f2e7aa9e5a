package bundle

import (
	"encoding/json"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
)

// run is one run of esbuild: for a page's modules, a stylesheet or a worker.
type run struct {
	*builder
	name    string              // of its output, less the hash
	starts  []string            // the modules that it runs, in order
	inline  map[string]document // those of them that are written in a page
	imports []string            // the names in its page's import map
	parents []string            // the workers that lead to it

	// Addresses start from the project's root in the site. These lead there:
	fromBase string // from the page or the worker, against which a browser resolves plain strings
	fromSelf string // from the output

	format   api.Format
	split    bool
	verbatim bool // packages keep their documentation
}

// fromAssets leads to the root from a file in the folder of assets.
const fromAssets = "../"

// child is a run for something that a browser loads apart.
func (r *run) child(name string, format api.Format) *run {
	return &run{
		builder: r.builder, name: filename.Stem(path.Base(name)), starts: []string{name}, format: format,
		parents: append(slices.Clone(r.parents), name), fromBase: fromAssets, fromSelf: fromAssets,
	}
}

// environment is all of import.meta.env. Nothing comes from the machine, or from a .env file.
func (r *run) environment() map[string]any {
	return map[string]any{"MODE": "production", "PROD": true, "DEV": false, "SSR": false, "BASE_URL": r.fromBase}
}

func (r *run) definitions() map[string]string {
	values := map[string]any{
		"import.meta.env": r.environment(), "process.env": map[string]any{"NODE_ENV": "production"},
		"process.env.NODE_ENV": "production",
	}
	for name, value := range r.environment() {
		values["import.meta.env."+name] = value
	}
	definitions := map[string]string{"import.meta.hot": "undefined"}
	for name, value := range values {
		data, _ := json.Marshal(value) // they are plain
		definitions[name] = string(data)
	}
	if r.format == api.FormatIIFE {
		definitions["import.meta.url"] = "location.href"
	}
	return definitions
}

// An entry's name ends in a dash and its hash, and a chunk's in a dot and its hash.
var entryName = regexp.MustCompile(`-[0-9A-Z]{8}\.(js|css)$`)

// compile gives the run's own outputs by their extensions, and adds its chunks to the project. It gives none after an error.
func (r *run) compile() map[string]api.OutputFile {
	options := api.BuildOptions{
		EntryPointsAdvanced: []api.EntryPoint{{InputPath: entryPoint, OutputPath: r.name}},
		Plugins:             []api.Plugin{{Name: "portal", Setup: r.setUp}},
		Outdir:              assetFolder, EntryNames: "[name]-[hash]", ChunkNames: "[name].[hash]",
		Bundle: true, Splitting: r.split, Format: r.format, Platform: api.PlatformBrowser, Target: api.ES2022,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, Charset: api.CharsetASCII,
		LegalComments: api.LegalCommentsEndOfFile, Define: r.definitions(), TsconfigRaw: "{}",
		Supported: map[string]bool{"import-attributes": true},
	}
	if r.Maps {
		options.Sourcemap, options.SourcesContent = api.SourceMapExternal, api.SourcesContentExclude
	}
	result := api.Build(options)
	if showsEmptying(result) {
		r.verbatim = true
		result = api.Build(options)
	}
	for _, message := range result.Errors {
		r.report(r.problem(message))
	}

	files, own := map[string]api.OutputFile{}, map[string]api.OutputFile{}
	for _, file := range result.OutputFiles {
		file.Path = filepath.Base(file.Path)
		files[file.Path] = file
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		ext := path.Ext(name)
		if ext == ".map" {
			continue
		}
		hash := filename.Stem(name)[len(filename.Stem(name))-hashLength:]
		o := output{data: files[name].Contents, mark: hash + ext}
		if ext == ".js" {
			o.sourceMap = files[name+".map"].Contents
		}
		r.add(assetFolder+name, o)
		if entryName.MatchString(name) {
			own[ext] = files[name]
		}
	}
	return own
}

const hashLength = 8

// addressOf is where one of a run's outputs is, from the root. It is "" for one that the run did not make.
func addressOf(file api.OutputFile) string {
	if file.Path == "" {
		return ""
	}
	return assetFolder + file.Path
}

// problem places one of esbuild's errors in the file as it was written, though esbuild may have seen it translated.
func (r *run) problem(message api.Message) diag.Problem {
	text := strings.ReplaceAll(message.Text, `"`+sourceSpace+":", `"`)
	at := message.Location
	if at == nil || !strings.HasPrefix(at.File, sourceSpace+":") {
		return diag.File(r.document(r.starts[0]).name).Errorf("bundle", "%s", text)
	}
	d := r.document(strings.TrimPrefix(at.File, sourceSpace+":"))
	lines := strings.Split(d.text, "\n")
	if at.Line <= len(lines) && strings.TrimSuffix(lines[at.Line-1], "\r") == at.LineText {
		return d.position(at).Errorf("bundle", "%s", text)
	}
	token := at.LineText[min(at.Column, len(at.LineText)):min(at.Column+at.Length, len(at.LineText))]
	return d.find(strings.Trim(token, `"`)).Errorf("bundle", "%s", text)
}

// document reads a module. Whoever loads it reports a failure.
func (r *run) document(name string) document {
	if d, found := r.inline[name]; found {
		return d
	}
	text, _ := r.text(name)
	return document{name, text}
}

// styles bundles a stylesheet, whose addresses will be read from some folder.
func (r *run) styles(name, toRoot string) api.OutputFile {
	child := r.child(name, api.FormatESModule)
	child.fromSelf = toRoot
	return child.compile()[".css"]
}

// worker bundles code that a browser loads by address, and gives that address from the root.
func (r *run) worker(name string, by loader, isModule bool, at diag.Position) string {
	if slices.Contains(r.parents, name) {
		r.report(at.Errorf("bundle",
			"'%s' starts itself, which a bundle cannot do; start it again with new Worker(location.href)", name))
		return ""
	}
	format := api.FormatIIFE // which runs as a classic script and as a module alike
	if isModule || by == worklet {
		format = api.FormatESModule
	}
	child := r.child(name, format)
	if by != serviceWorker {
		return addressOf(child.compile()[".js"])
	}
	// A service worker controls the pages of its own folder, and is known by its address.
	child.fromBase, child.fromSelf = "./", "./"
	return r.add(child.name+".js", output{data: child.compile()[".js"].Contents})
}

// literal is a string of JavaScript that leads from a module's output to an address.
func (r *run) literal(address, suffix string) string {
	return strconv.Quote(r.fromSelf + links.Escape(address) + suffix)
}

// located is an expression for the full form of an address.
func (r *run) located(address, suffix string) string {
	return "new URL(" + r.literal(address, suffix) + ",import.meta.url).href"
}
