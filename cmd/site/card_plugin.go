package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/scenejson"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/output"
)

// pluginPrefix starts the name of a program that adds a format. Only this command runs one: no build can reach this file.
const pluginPrefix = "site-render-"

var pluginName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)

// outsideFormat is the scene, or a format that a program on the PATH makes of it. firstPath tells which portal is in use.
func (f *renderFlags) outsideFormat(name, firstPath string) (render.Format, error) {
	if name == scenejson.Format.Name {
		return scenejson.Format, nil
	}
	program, err := exec.LookPath(pluginPrefix + name)
	if err != nil || !pluginName.MatchString(name) {
		return render.Format{}, usagef("--format must be one of %s, not '%s', since the PATH has no program %s%s%s",
			strings.Join(renderFormats(), ", "), name, pluginPrefix, name, diag.DidYouMean(name, renderFormats()))
	}
	portal := f.dir
	if portal == "" {
		portal = portalAround(firstPath, f.resolve())
	}
	// A portal may be someone else's, and neither a link in it nor a link to it makes its programs ours.
	for _, place := range []string{program, filepath.Dir(program)} {
		if output.Inside(realOrSame(portal), realOrSame(place)) {
			return render.Format{}, usagef("%s is in the portal folder, whose programs are never run; install it elsewhere", program)
		}
	}
	if f.timeout <= 0 {
		return render.Format{}, usagef("--timeout must be a time such as 30s, not %v", f.timeout)
	}
	return render.Format{Name: name, Extension: "." + name, Renderer: &plugin{program: program, timeout: f.timeout}}, nil
}

func realOrSame(path string) string {
	if real, err := output.RealPath(path); err == nil {
		return real
	}
	return path
}

// plugin is a program that reads a scene, and writes a file.
type plugin struct {
	program string
	timeout time.Duration
	hung    atomic.Bool // so that a set of cards does not wait for it once for each
}

const (
	maxPluginOutput    = 1 << 30
	maxPluginComplaint = 2000
)

func (p *plugin) Render(s *scene.Scene, o render.Options) ([]byte, error) {
	name := filepath.Base(p.program)
	tooSlow := fmt.Errorf("%s was stopped after %v; allow it more with --timeout", name, p.timeout)
	if p.hung.Load() {
		return nil, tooSlow
	}
	input, err := scenejson.Format.Render(s, o)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), p.timeout)
	defer cancel()
	file, complaint := &capped{limit: maxPluginOutput}, &capped{limit: maxPluginComplaint}
	cmd := exec.CommandContext(ctx, p.program)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(input), file, complaint
	cmd.WaitDelay = time.Second // for a child that it leaves holding its output

	switch err := cmd.Run(); {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		p.hung.Store(true)
		return nil, tooSlow
	case err != nil:
		return nil, fmt.Errorf("%s failed (%w)%s", name, err, complaint.quoted())
	case file.over:
		return nil, fmt.Errorf("%s wrote more than the limit of %d MB", name, maxPluginOutput>>20)
	case len(file.data) == 0:
		return nil, fmt.Errorf("%s wrote nothing%s", name, complaint.quoted())
	}
	return file.data, nil
}

// capped keeps the start of what is written to it.
type capped struct {
	data  []byte
	limit int
	over  bool
}

func (c *capped) Write(data []byte) (int, error) {
	room := c.limit - len(c.data)
	c.over = c.over || len(data) > room
	c.data = append(c.data, data[:min(len(data), room)]...)
	return len(data), nil
}

// quoted is a clause to end a message with, on one line.
func (c *capped) quoted() string {
	words := strings.Fields(string(c.data))
	if len(words) == 0 {
		return ""
	}
	return ": " + strings.Join(words, " ")
}
