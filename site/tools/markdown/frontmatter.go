package markdown

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"

	"github.com/playsite/playsite/site/tools/diag"
)

var (
	yamlBlock = regexp.MustCompile(`\A\s*---[ \t]*\n((?s:.*?)\n)??(?:---|\.\.\.)[ \t]*(?:\n|\z)`)
	tomlBlock = regexp.MustCompile(`\A\s*\+\+\+[ \t]*\n((?s:.*?)\n)??\+\+\+[ \t]*(?:\n|\z)`)

	settingLine  = regexp.MustCompile(`(?m)^[\w-]+[ \t]*[:=]`)
	draftLine    = regexp.MustCompile(`(?im)^\W*draft\W*[:=]`)
	openBlock    = regexp.MustCompile(`(?i)\A\s*(?:---|\+\+\+)[ \t]*\n(?:.+\n)*?draft[ \t]*[:=]`)
	firstSetting = regexp.MustCompile(`\A\s*(?:---|\+\+\+)\s+(?:#.*\s+)*[\w-]+[ \t]*[:=]`)
	yamlError    = regexp.MustCompile(`(?s)^.*?line (\d+): ([^\n]*)`)
)

// block is the front matter of a file.
type block struct {
	start, end int // of the settings' text
	rest       int // where the Markdown starts
	settings   map[string]any
	err        error
}

// findBlock gives the zero block for a file with no front matter, such as one that opens with a rule.
func findBlock(text string) block {
	parse, match := parseYAML, matchAtStart(yamlBlock, "---", text)
	if match == nil {
		parse, match = toml.Unmarshal, matchAtStart(tomlBlock, "+++", text)
	}
	if match == nil {
		return block{}
	}
	b := block{start: max(match[2], 0), end: max(match[3], 0), rest: match[1]}
	source := text[b.start:b.end]
	b.err = parse([]byte(source), &b.settings)
	if b.err != nil && !settingLine.MatchString(source) {
		return block{}
	}
	return b
}

// parseYAML gives each value as it was typed. YAML's own guesses would make 1.1 of the title 1.10, and 7 of the id 007.
func parseYAML(source []byte, into any) error {
	var root yaml.Node
	if err := yaml.Unmarshal(source, &root); err != nil {
		return err
	}
	keepAsText(&root)
	return root.Decode(into)
}

func keepAsText(node *yaml.Node) {
	switch node.Tag {
	case "!!int", "!!float", "!!bool", "!!timestamp":
		node.Tag = "!!str"
	}
	for _, child := range node.Content {
		keepAsText(child)
	}
}

func matchAtStart(block *regexp.Regexp, fence, text string) []int {
	if !strings.HasPrefix(strings.TrimSpace(text), fence) {
		return nil
	}
	return block.FindStringSubmatchIndex(text[:min(len(text), maxFrontMatter)])
}

// ReadFrontMatter reads the settings of the named file. Whatever leaves it in doubt whether
// the file is a draft is an error.
func ReadFrontMatter(name, text string) (FrontMatter, []diag.Problem) {
	b := findBlock(text)
	source := text[b.start:b.end]
	switch {
	case b.rest == 0 && runsPastLimit(text):
		tooLong := diag.File(name).Errorf("limit", "The front matter is longer than the limit of %d KB", maxFrontMatter>>10)
		return FrontMatter{}, []diag.Problem{tooLong}
	case b.rest == 0 && openBlock.MatchString(text[:min(len(text), maxFrontMatter)]):
		unclosed := diag.File(name).Errorf("front-matter", "The front matter is not closed; end it with a line like its first")
		return FrontMatter{}, []diag.Problem{unclosed}
	case b.err == nil:
		return b.read(name, text)
	}
	line, cause := explain(b.err)
	at := diag.At(name, text, b.start)
	at.Line += min(line-1, strings.Count(source, "\n")) // YAML also ends a line at some rare characters
	if draftLine.MatchString(source) {
		return FrontMatter{}, []diag.Problem{at.Errorf("front-matter", "The front matter cannot be read: %s", cause)}
	}
	return FrontMatter{}, []diag.Problem{at.Warnf("front-matter", "The front matter cannot be read, and is ignored: %s", cause)}
}

// runsPastLimit recognises a block of settings that is closed, but too far down to be read.
func runsPastLimit(text string) bool {
	return len(text) > maxFrontMatter && firstSetting.MatchString(text) && (yamlBlock.MatchString(text) || tomlBlock.MatchString(text))
}

// explain takes apart the error of either parser.
func explain(err error) (line int, cause string) {
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = syntax.Position()
		return line, strings.TrimPrefix(err.Error(), "toml: ")
	}
	if parts := yamlError.FindStringSubmatch(err.Error()); parts != nil {
		line, _ = strconv.Atoi(parts[1])
		return line, parts[2]
	}
	return 1, strings.TrimPrefix(err.Error(), "yaml: ")
}
