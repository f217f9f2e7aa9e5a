//go:build unix

package e2e

import (
	"fmt"
	"image/color"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/playsite/playsite/site/tools/sitetest"
)

// workshop is a portal that is built again and again into one folder, while things go wrong.
type workshop struct {
	*sitetest.Portal
	t   *testing.T
	out string
}

func newWorkshop(t *testing.T) *workshop {
	w := &workshop{sitetest.New(t, ""), t, filepath.Join(t.TempDir(), "public")}
	w.revise(0)
	return w
}

// revise changes every entry, and which entries there are.
func (w *workshop) revise(version int) {
	w.Remove("tools")
	for i := version; i < version+12; i++ {
		w.Add(fmt.Sprintf(`-- tools/t%d/tool.json --
{"id": "t%[1]d", "name": "T", "description": "Version %d", "tags": []}
-- tools/t%[1]d/README.md --
Version %[2]d
-- tools/t%[1]d/index.html --
%[3]s`, i, version, strings.Repeat(fmt.Sprint(version, " "), 100_000)))
		w.Write(fmt.Sprintf("tools/t%d/thumb.png", i), sitetest.PNG(38, 18, color.Gray{uint8(i)}))
	}
}

func (w *workshop) command() *exec.Cmd {
	return exec.Command(binary, "build", w.Dir, "--out", w.out, "--cache", w.CacheDir)
}

func (w *workshop) build() {
	w.t.Helper()
	if output, err := w.command().CombinedOutput(); err != nil {
		w.t.Errorf("%v\n%s", err, output)
	}
}

func (w *workshop) cold() map[string]string {
	out, err := build(w.Dir)
	sitetest.Must(w.t, err)
	return contentsOf(w.t, out)
}

func (w *workshop) wantNextBuildEqualsCold() {
	w.t.Helper()
	w.build()
	if !maps.Equal(contentsOf(w.t, w.out), w.cold()) {
		w.t.Error("the output differs from a cold build's")
	}
}

func contentsOf(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	sitetest.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			files[name] = string(data)
		}
		return err
	}))
	return files
}

func TestUnchangedBuildWritesNothing(t *testing.T) {
	w := newWorkshop(t)
	w.build()
	stamps := func() (all []any) {
		sitetest.Must(t, filepath.Walk(w.out, func(name string, info fs.FileInfo, err error) error {
			all = append(all, name, info.ModTime().UnixNano())
			return err
		}))
		return all
	}
	before := stamps()
	w.build()
	if fmt.Sprint(stamps()) != fmt.Sprint(before) {
		t.Error("the output folder was touched")
	}
}

func TestKilledBuilds(t *testing.T) {
	w := newWorkshop(t)
	start := time.Now()
	w.build()
	usual, r := time.Since(start), rand.New(rand.NewPCG(7, 7))
	for version := 1; version <= 6; version++ {
		old := contentsOf(t, w.out)
		w.revise(version)
		whole := w.cold()
		for range 3 {
			cmd := w.command()
			sitetest.Must(t, cmd.Start())
			time.Sleep(time.Duration(r.Int64N(int64(usual))))
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
			for name, content := range contentsOf(t, w.out) {
				if !strings.HasPrefix(name, ".playsite-") && content != old[name] && content != whole[name] {
					t.Fatalf("%s is neither the old file nor the new", name)
				}
			}
		}
		w.build()
		if !maps.Equal(contentsOf(t, w.out), whole) {
			t.Fatal("the output differs from a cold build's")
		}
	}
}

func TestDamagedCache(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"cut":   func(data []byte) []byte { return data[:len(data)/2] },
		"empty": func([]byte) []byte { return nil },
		"flipped": func(data []byte) []byte {
			data[len(data)/2] ^= 1
			return data
		},
	} {
		for _, pattern := range []string{"*.index", "*.pack"} {
			t.Run(name+" "+pattern, func(t *testing.T) {
				w := newWorkshop(t)
				w.build()
				files, _ := filepath.Glob(filepath.Join(w.CacheDir, pattern))
				data, err := os.ReadFile(files[0])
				sitetest.Must(t, err)
				sitetest.Must(t, os.WriteFile(files[0], damage(data), 0o644))
				sitetest.Must(t, os.RemoveAll(w.out))
				w.wantNextBuildEqualsCold()
			})
		}
	}
}

func TestBuildsAtOnce(t *testing.T) {
	w := newWorkshop(t)
	for version := range 3 {
		w.revise(version)
		var builds sync.WaitGroup
		for range 3 {
			builds.Go(w.build)
		}
		builds.Wait()
		if !maps.Equal(contentsOf(t, w.out), w.cold()) {
			t.Fatal("the output differs from a cold build's")
		}
	}
	w.wantNextBuildEqualsCold()
}

func TestFilesChangeDuringABuild(t *testing.T) {
	w := newWorkshop(t)
	cmd := w.command()
	var output strings.Builder
	cmd.Stderr = &output
	sitetest.Must(t, cmd.Start())
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	for edit := 0; ; edit++ {
		select {
		case err := <-done:
			if err != nil && !strings.Contains(output.String(), "changed during the build") {
				t.Errorf("%v\n%s", err, &output)
			}
			w.wantNextBuildEqualsCold()
			return
		case <-time.After(time.Millisecond):
			w.Write("tools/t3/README.md", fmt.Append(nil, "Edit ", edit))
		}
	}
}

// A limit on file size makes writes fail part-way, as a full disk does.
func TestFailedWritesChangeNothing(t *testing.T) {
	w := newWorkshop(t)
	w.build()
	before := contentsOf(t, w.out)
	w.revise(1)
	w.Write("static/big.bin", make([]byte, 8<<20))
	for _, blocks := range []string{"20", "4000"} { // the cache fails, then the output
		output, err := exec.Command("sh", append([]string{"-c", `ulimit -f $0 && exec "$@"`, blocks}, w.command().Args...)...).CombinedOutput()
		if err == nil || !strings.Contains(string(output), "site: error: cannot write") || !maps.Equal(contentsOf(t, w.out), before) {
			t.Errorf("with %s blocks: %v\n%s", blocks, err, output)
		}
	}
	w.wantNextBuildEqualsCold()
}

func TestUnreadableFiles(t *testing.T) {
	w := newWorkshop(t)
	cmd := exec.Command(binary, "check", w.Dir, "--cache", w.CacheDir)
	if os.Geteuid() == 0 { // who can read anything
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		for _, dir := range []string{scratch, filepath.Dir(w.Dir), w.Dir} {
			sitetest.Must(t, os.Chmod(dir, 0o755))
		}
		sitetest.Must(t, os.Chown(w.CacheDir, 65534, 65534))
	}
	for _, name := range []string{"tools/t1/README.md", "tools/t2"} {
		sitetest.Must(t, os.Chmod(w.Path(name), 0))
	}
	output, err := cmd.CombinedOutput()
	for _, name := range []string{"tools/t1/README.md", "tools/t2"} {
		if err == nil || !strings.Contains(string(output), name+":1:1: error: Cannot read this: permission denied") {
			t.Errorf("%s: %v\n%s", name, err, output)
		}
		sitetest.Must(t, os.Chmod(w.Path(name), 0o755))
	}
	w.wantNextBuildEqualsCold()
}
