// Package e2e tests the real command, and its pages in a real Chromium.
package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/playsite/playsite/site/tools/hosts"
)

var (
	scratch string // lasts for the whole run
	binary  string // the site command
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "playsite-e2e-"); err != nil {
		panic(err)
	}
	binary = filepath.Join(scratch, "site")
	code := 1
	if out, err := compile(); err != nil {
		fmt.Fprintf(os.Stderr, "%v\n%s", err, out)
	} else {
		code = m.Run()
	}
	closeBrowser()
	_ = os.RemoveAll(scratch)
	os.Exit(code)
}

// compile makes the command as the Makefile does, with the card engine for browsers.
func compile() (messages []byte, err error) {
	if messages, err := exec.Command("../scripts/engine.sh").CombinedOutput(); err != nil {
		return messages, err
	}
	return exec.Command("go", "build", "-tags", buildTags, "-o", binary, "../cmd/site").CombinedOutput()
}

// build runs `site build` on a portal folder, and gives the output folder.
func build(portal string, flags ...string) (string, error) {
	work, err := os.MkdirTemp(scratch, "build-")
	if err != nil {
		return "", err
	}
	out := filepath.Join(work, "public")
	args := append([]string{"build", portal, "--out", out, "--cache", filepath.Join(work, "cache")}, flags...)
	if output, err := exec.Command(binary, args...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("site build: %w\n%s", err, output)
	}
	return out, nil
}

// host serves a folder as a static host would, under a sub-path, and gives its address.
// It follows _headers, so every page is tested under its Content-Security-Policy.
func host(t *testing.T, dir string) string {
	text, _ := os.ReadFile(filepath.Join(dir, hosts.HeadersFile))
	rules, _ := hosts.ParseHeaders(hosts.HeadersFile, string(text))
	files := http.StripPrefix("/arcade/", http.FileServer(http.Dir(dir)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		path := r.URL.Path
		if !strings.HasPrefix(string(text), "/arcade/") { // it was built for the root
			path = strings.TrimPrefix(path, "/arcade")
		}
		maps.Copy(w.Header(), rules.For(path))
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/arcade/"
}

// publish builds a portal folder and hosts it.
func publish(t *testing.T, portal string, flags ...string) string {
	t.Helper()
	out, err := build(portal, flags...)
	if err != nil {
		t.Fatal(err)
	}
	return host(t, out)
}

var buildDemo = sync.OnceValues(func() (string, error) {
	return build("../content", "--strict", "--base-url", "https://example.org/arcade/")
})

// demo hosts the demo portal, which is built once for all tests.
func demo(t *testing.T) string {
	t.Helper()
	out, err := buildDemo()
	if err != nil {
		t.Fatal(err)
	}
	return host(t, out)
}
