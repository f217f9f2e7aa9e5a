package view

import (
	"bytes"
	"cmp"
	"fmt"
	"html/template"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/static"
)

const (
	// EarlyScript is put inline in every page, to set the theme before the first paint.
	EarlyScript = "site/early.ts"
	mainStyle   = "site/site.css"
	defaultLogo = "site/logo.svg"
)

// browsers are the oldest that our styles and scripts are compiled for.
var browsers = []api.Engine{
	{Name: api.EngineChrome, Version: "123"}, {Name: api.EngineFirefox, Version: "128"}, {Name: api.EngineSafari, Version: "18"},
}

// sharedAssets are those of every page.
var sharedAssets = []string{mainStyle, "site/site.ts"}

type assetParams struct {
	Name   string
	Accent string
}

// publishAsset publishes one of our own files under static/, and gives its path.
func publishAsset(t *task.Task, p assetParams) string {
	name := strings.ReplaceAll(strings.TrimPrefix(p.Name, "site/"), "/", "-")
	switch filename.Ext(name) {
	case ".ts":
		return t.WriteAsset(filename.Stem(name)+".js", Compile(p.Name, api.FormatESModule))
	case ".css":
		style := Compile(p.Name, api.FormatDefault)
		if p.Accent != "" {
			style = fmt.Appendf(style, ":root{--brand:%s}", p.Accent)
		}
		return t.WriteAsset(name, style)
	}
	data, err := static.FS.ReadFile(p.Name)
	if err != nil {
		panic(err)
	}
	return t.WriteAsset(name, data)
}

func compileEarly(*task.Task, task.None) template.JS {
	script := Compile(EarlyScript, api.FormatIIFE)
	return template.JS(bytes.TrimSpace(script)) // our own code
}

// Compile bundles a script or a stylesheet of ours, with all that it imports.
func Compile(name string, format api.Format) []byte {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{name}, Bundle: true, Format: format, Charset: api.CharsetUTF8,
		Engines:          browsers,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		Plugins: []api.Plugin{{Name: "static", Setup: readEmbedded}},
	})
	if len(result.Errors) > 0 {
		panic(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	return result.OutputFiles[0].Contents
}

func readEmbedded(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		if args.Kind == api.ResolveCSSURLToken {
			return api.OnResolveResult{Path: args.Path, External: true}, nil
		}
		name := path.Join(path.Dir(args.Importer), args.Path)
		return api.OnResolveResult{Path: filename.Stem(name) + cmp.Or(path.Ext(name), ".ts"), Namespace: "static"}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		data, err := static.FS.ReadFile(args.Path)
		loaders := map[string]api.Loader{".ts": api.LoaderTS, ".css": api.LoaderCSS}
		return api.OnLoadResult{Contents: new(string(data)), Loader: loaders[path.Ext(args.Path)]}, err
	})
}
