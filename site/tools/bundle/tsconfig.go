package bundle

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/npm"
)

const configName = "tsconfig.json"

// maxConfigSize also bounds how deeply a file can nest, to which its parser sets no limit.
const maxConfigSize = 256 << 10

// config is a tsconfig.json, with all that it extends merged in.
type config struct {
	name       string
	options    map[string]json.RawMessage
	covers     []string // the files and folders that it says it is for
	references []string
	baseURL    string // as a name in the portal
	pathsFrom  string // the folder of the file that gave 'paths'
}

// configs reads each configuration once.
type configs struct {
	reader *source.Reader
	report func(...diag.Problem)
	known  map[string]config // by name
}

func newConfigs(r *source.Reader, report func(...diag.Problem)) *configs {
	return &configs{r, report, map[string]config{}}
}

// configFor is the nearest configuration above a source, so that a source compiles the same whoever reaches it.
func (c *configs) configFor(name string) config {
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		if file := path.Join(dir, configName); c.reader.IsFile(file) {
			return c.projectOf(name, c.config(file))
		}
		if file := path.Join(dir, "jsconfig.json"); !isTypeScript(name) && c.reader.IsFile(file) {
			return c.config(file)
		}
		if dir == "." {
			return config{}
		}
	}
}

// projectOf picks, among the projects that a configuration refers to, the one that a source is in.
func (c *configs) projectOf(name string, nearest config) config {
	for _, reference := range nearest.references {
		project := c.config(reference)
		if slices.ContainsFunc(project.covers, func(place string) bool { return filename.Contains(place, name) }) {
			return project
		}
	}
	return nearest
}

func (c *configs) config(name string) config {
	if known, ok := c.known[name]; ok {
		return known
	}
	c.known[name] = config{} // which ends a circle
	c.known[name] = c.readConfig(name)
	return c.known[name]
}

func (c *configs) readConfig(name string) config {
	var written struct {
		Extends         any
		CompilerOptions map[string]json.RawMessage
		Include, Files  []string
		References      []struct{ Path string }
	}
	text, err := c.reader.Text(name)
	if err == nil {
		err = parseConfig(name, text, &written)
	}
	if err != nil {
		c.report(diag.From(name, err))
		return config{}
	}
	find := func(other string) string {
		found := c.findConfig(path.Dir(name), other)
		if found == "" {
			c.report(diag.At(name, text, strings.Index(text, other)).Warnf("tsconfig",
				"'%s' is not in the portal, so the code is compiled without its options", other))
		}
		return found
	}

	merged := config{name: name, options: map[string]json.RawMessage{}}
	for _, base := range stringsIn(written.Extends) {
		if found := find(base); found != "" {
			merged.merge(c.config(found))
		}
	}
	merged.merge(withOptions(path.Dir(name), written.CompilerOptions))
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

// withOptions is a configuration of just these options, written in a folder.
func withOptions(dir string, options map[string]json.RawMessage) config {
	c := config{options: options}
	var baseURL string
	if json.Unmarshal(options["baseUrl"], &baseURL) == nil {
		c.baseURL = path.Join(dir, baseURL)
	}
	if options["paths"] != nil {
		c.pathsFrom = dir
	}
	return c
}

func (c *config) merge(over config) {
	maps.Copy(c.options, over.options)
	c.baseURL = cmp.Or(over.baseURL, c.baseURL)
	c.pathsFrom = cmp.Or(over.pathsFrom, c.pathsFrom)
}

// aliases lists the names that 'paths' and 'baseUrl' give to an import, the first to try first.
func (c config) aliases(specifier string) (names []string) {
	var paths map[string][]string
	_ = json.Unmarshal(c.options["paths"], &paths) // an import that needs a faulty one is reported
	key, star := npm.BestMatch(slices.Sorted(maps.Keys(paths)), specifier)
	for _, target := range paths[key] {
		from := cmp.Or(c.baseURL, c.pathsFrom)
		if rest, found := strings.CutPrefix(target, "${configDir}"); found {
			from, target = path.Dir(c.name), rest
		}
		names = append(names, path.Join(from, strings.Replace(target, "*", star, 1)))
	}
	if c.baseURL != "" {
		names = append(names, path.Join(c.baseURL, specifier))
	}
	return names
}

// parseConfig allows comments and trailing commas, as TypeScript does.
func parseConfig(name, text string, into any) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	if len(text) > maxConfigSize {
		return diag.File(name).Errorf("limit", "This file is larger than the limit of %d KB", maxConfigSize>>10)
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
func (c *configs) findConfig(dir, written string) string {
	places := []string{path.Join(dir, written)}
	for ; !isPath(written); dir = path.Dir(dir) {
		places = append(places, path.Join(dir, npm.Folder, written))
		if dir == "." {
			break
		}
	}
	for _, place := range places {
		for _, name := range []string{place, place + ".json", path.Join(place, configName)} {
			if c.reader.IsFile(name) {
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
