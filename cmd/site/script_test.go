package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"site": main}) }

// TestScripts runs the real command as the scripts in testdata say.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// nowhere DIR PATTERN checks that no file under a folder has a pattern in its name or its content.
			"nowhere": func(ts *testscript.TestScript, _ bool, args []string) {
				pattern := regexp.MustCompile(args[1])
				ts.Check(fs.WalkDir(os.DirFS(ts.MkAbs(args[0])), ".", func(name string, entry fs.DirEntry, err error) error {
					if err == nil && !entry.IsDir() && pattern.MatchString(name+ts.ReadFile(filepath.Join(args[0], name))) {
						ts.Fatalf("%s has %s", name, pattern)
					}
					return err
				}))
			},
			// sparse FILE SIZE makes a large file quickly.
			"sparse": func(ts *testscript.TestScript, _ bool, args []string) {
				size, _ := strconv.ParseInt(args[1], 10, 64)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), nil, 0o644))
				ts.Check(os.Truncate(ts.MkAbs(args[0]), size))
			},
			// exits CODE COMMAND... checks the exact exit code.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				err := ts.Exec(args[1], args[2:]...)
				if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
					ts.Fatalf("got %v, want exit status %s", err, args[0])
				}
			},
		},
	})
}
