package bundle

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
)

const configName = "tsconfig.json"

// config is a tsconfig.json, with all that it extends merged in.
type config struct {
	name       string
	options    map[string]json.RawMessage
	covers     []string // the files and folders that it says it is for
	references []string
}

// configFor is the nearest configuration above a source, so that a source compiles the same whoever reaches it.
func (c *compiler) configFor(name string) config {
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		if file := path.Join(dir, configName); c.task.IsFile(file) {
			return c.projectOf(name, c.config(file))
		}
		if dir == "." {
			return config{}
		}
	}
}

// projectOf picks, among the projects that a configuration refers to, the one that a source is in.
func (c *compiler) projectOf(name string, nearest config) config {
	for _, reference := range nearest.references {
		project := c.config(reference)
		if slices.ContainsFunc(project.covers, func(place string) bool { return filename.Contains(place, name) }) {
			return project
		}
	}
	return nearest
}

func (c *compiler) config(name string) config {
	if known, ok := c.configs[name]; ok {
		return known
	}
	c.configs[name] = config{} // which ends a circle
	c.configs[name] = c.readConfig(name)
	return c.configs[name]
}

func (c *compiler) readConfig(name string) config {
	var written struct {
		Extends         any
		CompilerOptions map[string]json.RawMessage
		Include, Files  []string
		References      []struct{ Path string }
	}
	text, err := c.task.Text(name)
	if err == nil {
		err = parseConfig(name, text, &written)
	}
	if err != nil {
		c.task.Report(diag.From(name, err))
		return config{}
	}
	find := func(other string) string {
		found := c.findConfig(path.Dir(name), other)
		if found == "" {
			c.task.Report(diag.At(name, text, strings.Index(text, other)).Warnf("tsconfig",
				"'%s' is not in the portal, so the code is compiled without its options", other))
		}
		return found
	}

	merged := config{name: name, options: map[string]json.RawMessage{}}
	for _, base := range stringsIn(written.Extends) {
		if found := find(base); found != "" {
			maps.Copy(merged.options, c.config(found).options)
		}
	}
	maps.Copy(merged.options, written.CompilerOptions)
	for _, reference := range written.References {
		if found := c.findConfig(path.Dir(name), "./"+reference.Path); found != "" {
			merged.references = append(merged.references, found)
		}
	}
	if written.Include == nil && written.Files == nil {
		written.Include = []string{"."}
	}
	for _, pattern := range slices.Concat(written.Include, written.Files) {
		fixed, _, _ := strings.Cut(pattern, "*")
		merged.covers = append(merged.covers, path.Join(path.Dir(name), fixed))
	}
	return merged
}

// parseConfig allows comments and trailing commas, as TypeScript does.
func parseConfig(name, text string, into any) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	plain, err := hujson.Standardize([]byte(text + "\n"))
	if err != nil {
		at := diag.File(name)
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &at.Line, &at.Column)
		return at.Errorf("typescript", "Invalid JSON: %s", err.Error()[strings.LastIndex(err.Error(), ": ")+2:])
	}
	if json.Unmarshal(plain, into) != nil {
		return diag.File(name).Errorf("typescript",
			"'compilerOptions' must be an object, and 'include', 'files' and 'references' must be lists")
	}
	return nil
}

// stringsIn reads a value that is one text or a list of them.
func stringsIn(value any) (texts []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case []any:
		for _, item := range value {
			texts = append(texts, stringsIn(item)...)
		}
	}
	return texts
}

// findConfig follows a path, or a package's name, from a folder. It gives "" if nothing is there.
func (c *compiler) findConfig(dir, written string) string {
	places := []string{path.Join(dir, written)}
	for ; !isPath(written); dir = path.Dir(dir) {
		places = append(places, path.Join(dir, "node_modules", written))
		if dir == "." {
			break
		}
	}
	for _, place := range places {
		for _, name := range []string{place, place + ".json", path.Join(place, configName)} {
			if c.task.IsFile(name) {
				return name
			}
		}
	}
	return ""
}

// raw is the configuration as esbuild takes it.
func (c config) raw() string {
	if len(c.options) == 0 {
		return ""
	}
	data, _ := json.Marshal(map[string]any{"compilerOptions": c.options}) // it was read from JSON
	return string(data)
}
