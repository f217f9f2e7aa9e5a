package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func manual(t *testing.T) map[string]string {
	names, _ := filepath.Glob("../docs/*.md")
	pages := map[string]string{}
	for _, name := range append(names, "../README.md") {
		text, err := os.ReadFile(name)
		sitetest.Must(t, err)
		pages[name] = string(text)
	}
	return pages
}

// An example whose fence names a file, as in ```json site.json, is part of its page's portal.
func TestExamplesInTheManualPassCheck(t *testing.T) {
	example := regexp.MustCompile("(?ms)^```\\w+ (\\S+)\n(.*?)^```$")
	checked := 0
	for name, text := range manual(t) {
		portal := sitetest.New(t, "")
		files := example.FindAllStringSubmatch(text, -1)
		for _, file := range files {
			portal.Write(file[1], []byte(file[2]))
		}
		checked += len(files)
		if output, err := exec.Command(binary, "check", portal.Dir, "--strict", "--cache", portal.CacheDir).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", name, err, output)
		}
	}
	if checked == 0 {
		t.Error("no example was found")
	}
}

func TestLinksInTheManual(t *testing.T) {
	pages := manual(t)
	for name, text := range pages {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`).FindAllStringSubmatch(regexp.MustCompile("(?s)```.*?```|`[^`\n]*`").ReplaceAllString(text, ""), -1) {
			target := name
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(name), link[1])
			}
			doc, _ := markdown.Render(target, pages[target], markdown.Options{})
			if _, err := os.Stat(target); err != nil || link[2] != "" && !strings.Contains(string(doc.HTML), `id="`+link[2]+`"`) {
				t.Errorf("%s: %s leads nowhere", name, link[0])
			}
		}
	}
}

// Every flag in a command's help is in the manual.
func TestTheManualHasEveryFlag(t *testing.T) {
	var all strings.Builder
	for _, text := range manual(t) {
		all.WriteString(text)
	}
	var visit func(args ...string)
	visit = func(args ...string) {
		help, err := exec.Command(binary, append(args, "--help")...).Output()
		sitetest.Must(t, err)
		usage, flags, _ := strings.Cut(string(help), "\nFlags:")
		for _, flag := range regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)`).FindAllStringSubmatch(flags, -1) {
			if !regexp.MustCompile(flag[1] + `[^\w-]`).MatchString(all.String()) {
				t.Errorf("site %s %s is not in the manual", strings.Join(args, " "), flag[1])
			}
		}
		_, commands, _ := strings.Cut(usage, "Available Commands:")
		for _, command := range regexp.MustCompile(`(?m)^  (\w+)`).FindAllStringSubmatch(commands, -1) {
			if command[1] != "completion" && command[1] != "help" {
				visit(append(slices.Clip(args), command[1])...)
			}
		}
	}
	visit()
}
