package e2e

import (
	"encoding/json"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func TestRendererPlugins(t *testing.T) {
	portal := sitetest.New(t, `
-- site.json --
{}
-- cards/s/fox.json --
{"width": 40, "height": 20, "fields": {"title": "Fox"}, "components": {
	"ground": {"type": "shape", "fill": "red"},
	"art": {"type": "image", "src": "art.png", "x": 20, "opacity": 0.5}}}
-- bin/site-render-own --
#!/bin/sh
echo ran
`)
	portal.Write("cards/s/art.png", sitetest.PNG(20, 20, color.White))
	sitetest.Must(t, os.Chmod(portal.Path("bin/site-render-own"), 0o755))
	manual, err := os.ReadFile("../docs/cards-plugins.md")
	sitetest.Must(t, err)
	_, example, _ := strings.Cut(string(manual), "```js\n")
	example, _, _ = strings.Cut(example, "```")
	programs, out := t.TempDir(), t.TempDir()
	for name, script := range map[string]string{
		"txt":   example,
		"fails": "#!/bin/sh\necho half; echo out of ink >&2; exit 3",
		"hangs": "#!/bin/sh\nexec sleep 600",
		"mute":  "#!/bin/sh\n",
	} {
		sitetest.Must(t, os.WriteFile(filepath.Join(programs, "site-render-"+name), []byte(script), 0o755))
	}
	sitetest.Must(t, os.Symlink(portal.Path("bin/site-render-own"), filepath.Join(programs, "site-render-linked")))
	render := func(flags ...string) (string, error) {
		cmd := exec.Command(binary, append([]string{"card", "render", "s", "--out", out, "--cache", portal.CacheDir}, flags...)...)
		cmd.Dir = portal.Dir
		cmd.Env = append(os.Environ(), "PATH="+programs+":"+portal.Path("bin")+":"+os.Getenv("PATH"))
		said, err := cmd.CombinedOutput()
		return string(said), err
	}

	for flags, want := range map[string]string{
		"-f fails":                 "site-render-fails failed (exit status 3): out of ink",
		"-f hangs --timeout 200ms": "site-render-hangs was stopped after 200ms",
		"-f mute":                  "site-render-mute wrote nothing",
		"-f own":                   "is in the portal folder",
		"-f linked":                "is in the portal folder",
		"-f pgn":                   "no program site-render-pgn",
	} {
		said, err := render(strings.Fields(flags)...)
		if left, _ := filepath.Glob(filepath.Join(out, "fox.*")); err == nil || !strings.Contains(said, want) || left != nil {
			t.Errorf("%s gives %v and %v:\n%s", flags, err, left, said)
		}
	}

	if said, err := render("-f", "txt,scene"); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	if listed, _ := os.ReadFile(filepath.Join(out, "fox.txt")); string(listed) != "Fox, 40 by 20\n- ground\n- art\n" {
		t.Errorf("the manual's plugin wrote %q", listed)
	}
	written, _ := os.ReadFile(filepath.Join(out, "fox.scene.json"))
	for _, want := range []string{
		`{"version":1,"title":"Fox","width":40,"height":20,"dpi":300,"scale":1,"bleed":0,"layers":[{"type":"group","name":"ground"`,
		`"path":"M 40 20 L 0 20 L 0 0 L 40 0 Z"`, `"paint":{"colour":"#ff0000ff"}`, `"opacity":0.5`, `"picture":0,"crop":[0,0,20,20],"matrix":[20,0,0,20,20,0]`,
		`"pictures":[{"type":"image/png","width":20,"height":20,"data":"iVBOR`,
	} {
		if !json.Valid(written) || !strings.Contains(string(written), want) {
			t.Errorf("the scene lacks %s:\n%s", want, written)
		}
	}
}
