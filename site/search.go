package site

import (
	"encoding/json"
	"strings"

	"github.com/playsite/playsite/site/search"
	"github.com/playsite/playsite/site/task"
)

const (
	searchShards = task.Shards("search/shard.txt")
	searchIndex  = "data/search." // then a language
)

// publishSearch indexes what the sections have made findable in one language. Each
// table is a task, so an edit remakes only those that it touches.
func (b *Build) publishSearch(lang string, outputs []*task.Output) {
	var entries []*search.Entry
	for _, output := range outputs {
		for i := range output.Search {
			if output.Search[i].Lang == lang {
				entries = append(entries, &output.Search[i])
			}
		}
	}
	search.Sort(entries)
	results, names, text := make([]search.Result, len(entries)), make([]search.Fields, len(entries)), make([]search.Fields, len(entries))
	for i, entry := range entries {
		results[i] = search.Result{entry.Path, b.Theme.Strings[lang][entry.Kind], entry.Title, entry.Summary}
		names[i], text[i] = entry.Names(), entry.Text()
	}

	index := search.Index{
		File:    searchShards.Pattern(),
		Names:   b.publishLayer("names "+lang, names),
		Text:    b.publishLayer("text "+lang, text),
		PerFile: search.ResultsPerFile,
		Results: task.Run(b.Runner, "search results", lang, results, func(t *task.Task, results []search.Result) []string {
			return search.WriteResults(results, shardStore(t))
		}),
	}
	// Pages name this file, so its name holds no hash: they would all change with every edit.
	file := searchIndex + strings.ToLower(lang) + ".json"
	task.Do(b.Runner, "search index", file, index, func(t *task.Task, index search.Index) {
		data, _ := json.Marshal(index) // strings cannot fail
		t.Write(file, data)
	})
}

func (b *Build) publishLayer(subject string, entries []search.Fields) search.Layer {
	type indexed struct {
		Table search.Table
		Words string
	}
	type share struct {
		Part    search.Part
		Entries []search.Fields
	}
	layer := search.Layer{Words: search.Table{Starts: []string{}, Shards: []string{}}}
	var words []string
	for _, part := range task.Map(b.Runner, search.Parts(len(entries)), func(part search.Part) indexed {
		s := share{part, make([]search.Fields, len(entries))}
		for i, fields := range entries {
			s.Entries[i] = search.Fields{fields[0], part.Of(fields[1])}
		}
		return task.Run(b.Runner, "search words", strings.TrimSpace(subject+" "+part.From), s, func(t *task.Task, s share) indexed {
			table, words := search.WriteWords(s.Entries, s.Part, shardStore(t))
			return indexed{table, words}
		})
	}) {
		layer.Words.Append(part.Table)
		words = append(words, part.Words)
	}
	layer.Typos = task.Run(b.Runner, "search typos", subject, strings.Join(words, " "), func(t *task.Task, words string) search.Table {
		return search.WriteTypos(words, shardStore(t))
	})
	return layer
}

// searchOutput is the files of a result's search index.
func (r *Result) searchOutput() *task.Output {
	shards, _, _ := strings.Cut(searchShards.Pattern(), "*")
	output := &task.Output{Subject: "search"}
	for _, file := range r.Files {
		if file.Source == "" && (strings.HasPrefix(file.Path, shards) || strings.HasPrefix(file.Path, searchIndex)) {
			output.Files = append(output.Files, file)
		}
	}
	return output
}

// Outdated reports whether a file may be behind the sources, because of Options.SearchFrom.
func (r *Result) Outdated(path string) bool {
	return r.oldSearch && strings.HasPrefix(path, searchIndex)
}

func shardStore(t *task.Task) search.Store {
	return func(data []byte) string { return searchShards.Write(t, data) }
}
