package bundle

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unsafe"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/npm"
)

var assetExtensions = strings.Fields(`.png .apng .jpg .jpeg .jfif .gif .svg .ico .cur .bmp .webp .avif .jxl
	.mp4 .webm .mov .ogg .mp3 .wav .flac .aac .opus .m4a .vtt .woff .woff2 .eot .ttf .otf .webmanifest .pdf .txt
	.glb .hdr .exr .ktx2`)

// isAsset recognises a file of which an import gives the address.
func isAsset(name string) bool { return slices.Contains(assetExtensions, filename.Ext(name)) }

func canLoad(name string) bool {
	ext := filename.Ext(name)
	return IsScript(name) || ext == ".css" || ext == ".json" || ext == "" && npm.IsInstalled(name)
}

func quote(text string) string { return string(jsondoc.Quote(text)) }

func (r *run) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	if args.Namespace == "file" {
		return api.OnLoadResult{}, errors.New("this import cannot be followed; write its path as one string or one template")
	}
	code, loader, err := r.contents(args.Namespace, args.Path)
	if err != nil {
		r.report(diag.From(args.Path, err))
	}
	if err != nil || code == "" && loader == api.LoaderNone {
		code = "module.exports = {}" // which has any export, so that its importers have no errors of their own
	}
	// Should esbuild look for files itself, as it does for a computed import, it finds no folder.
	nowhere := filepath.Join(os.DevNull, path.Dir(args.Path))
	return api.OnLoadResult{Contents: &code, Loader: loader, ResolveDir: nowhere}, nil
}

func (r *run) contents(space, name string) (code string, loader api.Loader, err error) {
	isStyle, at := filename.Ext(name) == ".css", diag.File(name)
	var exported string
	switch space {
	case emptySpace:
		return "", api.LoaderNone, nil
	case entrySpace:
		for _, start := range r.starts {
			code += "import " + quote(start) + ";\n"
		}
		return code, api.LoaderJS, nil
	case sourceSpace:
		return r.source(name)
	case "raw":
		code, err = r.task.Text(name)
		exported = quote(code)
	case "inline":
		if !isStyle {
			data, err := r.task.Media(name)
			return string(data), api.LoaderDataURL, err
		}
		exported = quote(string(r.styles(name, r.fromBase).Contents))
	case publicSpace:
		exported = r.located(name, "")
	case "url":
		exported = r.located(r.publishFile(name, reference{}, at), "")
	case "init":
		exported = "imports => WebAssembly.instantiateStreaming(fetch(" + r.located(r.addAsset(name), "") + "), imports)" +
			".then(made => made.instance)"
	case "worker-url":
		exported = r.located(r.worker(name, worker, false, at), "")
	default:
		class := map[string]string{"worker": "Worker", "sharedworker": "SharedWorker"}[space]
		address := r.located(r.worker(name, worker, true, at), "")
		exported = "function (options) { return new " + class + "(" + address + `, { ...options, type: "module" }) }`
	}
	return "export default " + exported, api.LoaderJS, err
}

// publishFile gives the address of a file that a browser will load by itself.
func (r *run) publishFile(name string, ref reference, at diag.Position) string {
	isRun := ref.loader == worker || ref.loader == serviceWorker || ref.loader == worklet
	switch {
	case filename.Ext(name) == ".css":
		return addressOf(r.styles(name, fromAssets))
	case IsSource(r.task.Reader, name), IsScript(name) && (isRun || r.importsOthers(name)):
		return r.worker(name, ref.loader, ref.isModule, at)
	}
	return r.addAsset(name)
}

// importsOthers tells the author's own module, which would not run as a copy, from a script such as a decoder.
func (r *run) importsOthers(name string) bool {
	if npm.IsInstalled(name) {
		return false
	}
	compiled, err := scan([]byte(r.document(name).text))
	return err == nil && slices.ContainsFunc(compiled.references, func(ref reference) bool { return ref.kind == imported })
}

// text takes a package's script as it is, for one may hold WebAssembly, or any other bytes, in a string.
func (r *run) text(name string) (string, error) {
	if !npm.IsInstalled(name) || !IsScript(name) {
		return r.task.Text(name)
	}
	data, err := r.task.ReadFile(name)
	return unsafe.String(unsafe.SliceData(data), len(data)), err // they are ours alone, and may be megabytes to copy
}

func (r *run) source(name string) (string, api.Loader, error) {
	d, isInline := r.inline[name]
	if !isInline {
		text, err := r.text(name)
		if err != nil {
			return "", api.LoaderNone, err
		}
		d = document{name, text}
	}
	isOwn := !npm.IsInstalled(name)
	if isOwn && !isInline {
		r.noteSource(name)
	}
	switch ext := filename.Ext(name); {
	case strings.HasSuffix(name, ".module.css"):
		return d.text, api.LoaderLocalCSS, nil
	case ext == ".css":
		return d.text, api.LoaderCSS, nil
	case ext == ".json":
		return d.text, api.LoaderJSON, nil
	case !isOwn && codeLoaders[ext] == api.LoaderNone: // nearly all of a bundle's bytes, which are best parsed only once
		code := d.text
		if !r.verbatim {
			code = withoutDocumentation(code)
		}
		if !mayNameFiles(code) {
			return code, api.LoaderJS, nil
		}
	}
	compiled := r.translator.translate(d)
	if compiled == nil {
		return "", api.LoaderNone, nil
	}
	return (&rewriter{run: r, document: d, script: compiled, isOwn: isOwn}).rewrite(), api.LoaderJS, nil
}

// Each pattern starts with a fixed text, which is what makes it quick.
var fileNamings = func() (patterns []*regexp.Regexp) {
	const computedPath = "\\(\\s*(/\\*.*?\\*/\\s*)?(`\\.|[\"']\\.[^\"'\\n]*[\"']\\s*\\+)"
	for _, pattern := range []string{`import\.meta\.(url\s*,?\s*\)|glob)`, "import" + computedPath, "require" + computedPath} {
		patterns = append(patterns, regexp.MustCompile(pattern))
	}
	return patterns
}()

// mayNameFiles reports whether a package's code may name a file other than by a plain import.
func mayNameFiles(code string) bool {
	return slices.ContainsFunc(fileNamings, func(pattern *regexp.Regexp) bool { return pattern.MatchString(code) })
}
