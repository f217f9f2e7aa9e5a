package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// newVocabulary invents words, the common short ones first.
func newVocabulary(r *rand.Rand) []string {
	onsets := strings.Fields("b c d f g h j k l m n p r s t v w z br ch cl dr fl gr pl sh st tr")
	rimes := strings.Fields("a e i o u ai ea ou an en in on ar er or el is et")
	words := make([]string, 30_000)
	for i := range words {
		for range 1 + r.IntN(2) + min(i/500, 1) + r.IntN(1+min(i/5000, 1)) {
			words[i] += onsets[r.IntN(len(onsets))] + rimes[r.IntN(len(rimes))]
		}
	}
	return words
}

type writer struct {
	*rand.Rand
	vocabulary []string
}

// ranked picks among the first n words by Zipf's law, as real text does.
func (w writer) ranked(n int) string {
	return w.vocabulary[int(math.Pow(float64(n), w.Float64()))-1]
}

func (w writer) words(count int) string {
	words := make([]string, count)
	for i := range words {
		words[i] = w.ranked(len(w.vocabulary))
	}
	text := strings.Join(words, " ")
	return strings.ToUpper(text[:1]) + text[1:]
}

func (w writer) lines(count int, line func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(line(i) + "\n")
	}
	return text.String()
}

const pageText = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>%s</title>
<link rel="stylesheet" href="../../lib/theme.css">
<style>
%s</style>
<canvas></canvas>
<script type="module" src="./%s"></script>
`

const functionText = `// %s.
export function step%d(x%[3]s, y%[3]s)%[3]s {
  const total = x * %d + y;
  return total > %d ? total %% 7 : total;
}
`

func (e entry) files() map[string]string {
	name := e.words(2 + e.IntN(2))
	description := e.words(8+e.IntN(7)) + "."
	var tags []string
	for range 2 + e.IntN(3) {
		if tag := e.ranked(60); !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	manifest := map[string]any{"id": e.id(), "name": name, "description": description, "icon": "🎲", "version": "1.0.0", "tags": tags}
	if e.kind() == "game" {
		manifest["players"] = map[string]int{"min": 1, "max": 1 + e.IntN(4)}
		manifest["type"] = []string{"turn-based", "real-time"}[e.IntN(2)]
		manifest["controls"] = []string{"mouse", "keyboard", "touch"}[e.IntN(3)]
	}

	files, script := map[string]string{}, "main.js"
	if e.typescript() {
		script, manifest["language"], manifest["entry"] = "dist/main.js", "typescript", "src/main.ts"
		files["src/main.ts"] = "import { step0 as rules } from './rules';\nimport { step0 as view } from './view';\n" +
			e.code(6, ": number") + "console.log(rules, view);\n"
		files["src/rules.ts"], files["src/view.ts"] = e.code(14, ": number"), e.code(8, ": number")
	} else {
		files[script] = "import { ready } from '../../lib/kit.js';\n" + e.code(24, "") + "ready('" + e.id() + "');\n"
	}
	styles := e.lines(40, func(i int) string {
		return fmt.Sprintf("  .part-%d { margin: %dpx; color: #%06x; }", i, e.IntN(20), e.IntN(1<<24))
	})
	files["index.html"] = fmt.Sprintf(pageText, name, styles, script)
	if e.number%10 != 9 {
		files["README.md"] = e.readme(name)
	}
	data, _ := json.MarshalIndent(manifest, "", "  ")
	files[e.kind()+".json"] = string(data)
	return files
}

func (w writer) code(functions int, annotation string) string {
	return w.lines(functions, func(i int) string {
		return fmt.Sprintf(functionText, w.words(6), i, annotation, w.IntN(100), w.IntN(1000))
	})
}

// readme is a few KB of the usual things; one in three has a block of code.
func (e entry) readme(name string) string {
	paragraph := func() string {
		return e.words(14) + ". " + e.words(9) + " **" + e.words(2) + "**. " + e.words(10+e.IntN(25)) + ".\n"
	}
	text := "# " + name + "\n\n" + paragraph() + "\n" + e.lines(3+e.IntN(3), func(int) string {
		return "## " + e.words(2) + "\n\n" + paragraph() + "\n" + e.lines(2+e.IntN(3), func(int) string { return "- " + e.words(7) })
	})
	text += "| Key | Action |\n|---|---|\n" + e.lines(4, func(i int) string { return fmt.Sprintf("| `%c` | %s |", 'A'+i, e.words(4)) })
	if e.number%3 == 0 {
		text += "\n```js\n" + e.code(2, "") + "```\n"
	}
	return text + "\n[" + e.words(2) + "](https://example.org/" + e.id() + ")\n"
}
