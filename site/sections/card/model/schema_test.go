package model_test

import (
	"bytes"
	"flag"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/plugins"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/sitetest"
)

var update = flag.Bool("update", false, "write the schemas again from the declarations")

func TestPublishedSchemasAreCurrent(t *testing.T) {
	for name, want := range model.Schemas() {
		file := "../../../../schemas/" + name
		if *update {
			sitetest.Must(t, os.WriteFile(file, want, 0o644))
		}
		if got, _ := os.ReadFile(file); !bytes.Equal(got, want) {
			t.Errorf("schemas/%s is out of date; run go test ./site/sections/card/model -update", name)
		}
	}
}

func validate(t *testing.T, file, text string) error {
	compiler := jsonschema.NewCompiler()
	compiler.LoadURL = func(address string) (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(model.Schemas()[path.Base(address)])), nil
	}
	name := map[string]string{"set.json": "card-set", "plugin.json": "card-plugin"}[path.Base(file)]
	if name == "" {
		name = "card"
	}
	root, err := jsondoc.Parse(file, text)
	sitetest.Must(t, err)
	return compiler.MustCompile("playsite:///" + name + ".schema.json").Validate(root.Value())
}

func TestSchemasAcceptOurFilesAndRefuseSlips(t *testing.T) {
	checked := 0
	for _, files := range []fs.FS{plugins.FS, os.DirFS("../../../../content/cards")} {
		sitetest.Must(t, fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(name, ".json") {
				text, _ := fs.ReadFile(files, name)
				if err := validate(t, name, string(text)); err != nil {
					t.Errorf("%s: %#v", name, err)
				}
				checked++
			}
			return err
		}))
	}
	if checked < 20 {
		t.Errorf("only %d files were found", checked)
	}
	for _, slip := range []string{
		`{"parnet": "a"}`,
		`{"width": 0}`,
		`{"components": {"a": {"type": "image", "fit": "cower"}}}`,
		`{"components": {"a": {"x": "left"}}}`,
	} {
		if validate(t, "set.json", slip) == nil || validate(t, "a.json", slip) == nil {
			t.Errorf("%s is accepted", slip)
		}
	}
}
