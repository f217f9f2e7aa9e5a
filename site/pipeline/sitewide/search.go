package sitewide

import (
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/search"
	"github.com/playsite/playsite/site/tools/view"
)

const (
	searchShards = task.Shards("search/shard.txt")
	searchIndex  = "data/search." // then a language
)

// publishSearch indexes what the sections have made findable in one language. Each
// table is a task, so an edit remakes only those that it touches.
func publishSearch(b *site.Build, lang string, outputs []*task.Output) {
	entries := entriesIn(lang, outputs)
	entries = append(entries, unlistedMenu(b.Theme, lang, entries)...)
	search.Sort(entries)
	translations := titlesOutside(lang, outputs)
	results := make([]search.Result, len(entries))
	names := make([]search.Fields, len(entries))
	text := make([]search.Fields, len(entries))
	words := b.Theme.Words[lang]
	for i, entry := range entries {
		results[i] = search.Result{entry.Path, words.Say(entry.Kind), entry.Title, entry.Summary}
		names[i], text[i] = entry.Names(translations[entry.Path]), entry.Text()
	}

	index := search.Index{File: searchShards.Pattern(), PerFile: search.ResultsPerFile}
	task.Together(b.Runner,
		func() { index.Text = publishLayer(b.Runner, "text "+lang, text) },
		func() { index.Names = publishLayer(b.Runner, "names "+lang, names) },
		func() { index.Results = task.Run(b.Runner, "search results", lang, results, writeResults) })
	// Pages name this file, so its name holds no hash: they would all change with every edit.
	task.WriteJSON(b.Runner, searchIndex+strings.ToLower(lang)+".json", index)
}

func entriesIn(lang string, outputs []*task.Output) (entries []*search.Entry) {
	for _, output := range outputs {
		for i := range output.Search {
			if output.Search[i].Lang == lang {
				entries = append(entries, &output.Search[i])
			}
		}
	}
	return entries
}

// unlistedMenu gives an entry to each of the menu's pages that has none.
func unlistedMenu(theme *view.Theme, lang string, entries []*search.Entry) (added []*search.Entry) {
	for _, item := range theme.Menu {
		if !slices.ContainsFunc(entries, func(entry *search.Entry) bool { return entry.Path == item.Path }) {
			title := item.LabelIn(theme.Words[lang])
			added = append(added, &search.Entry{Lang: lang, Path: item.Path, Kind: "kind.list", Title: title})
		}
	}
	return added
}

// titlesOutside is each page's titles in the other languages, by which it is found too.
func titlesOutside(lang string, outputs []*task.Output) map[string][]string {
	titles := map[string][]string{}
	for _, output := range outputs {
		for _, entry := range output.Search {
			if entry.Lang != lang {
				titles[entry.Path] = append(titles[entry.Path], entry.Title)
			}
		}
	}
	return titles
}

// share is the words of every entry that fall in one part of the alphabet.
type share struct {
	Part    search.Part
	Entries []search.Fields
}

type indexedShare struct {
	Table search.Table
	Words string
}

func publishLayer(r *task.Runner, subject string, entries []search.Fields) search.Layer {
	parts := task.Map(r, search.Parts(len(entries)), func(part search.Part) indexedShare {
		s := share{part, make([]search.Fields, len(entries))}
		for i, fields := range entries {
			s.Entries[i] = search.Fields{fields[0], part.Of(fields[1])}
		}
		return task.Run(r, "search words", strings.TrimSpace(subject+" "+part.From), s, writeWords)
	})
	layer := search.Layer{Words: search.Table{Starts: []string{}, Shards: []string{}}}
	var words []string
	for _, part := range parts {
		layer.Words.Append(part.Table)
		words = append(words, part.Words)
	}
	layer.Typos = task.Run(r, "search typos", subject, strings.Join(words, " "), writeTypos)
	return layer
}

func writeResults(t *task.Task, results []search.Result) []string {
	return search.WriteResults(results, shardStore(t))
}

func writeWords(t *task.Task, s share) indexedShare {
	table, words := search.WriteWords(s.Entries, s.Part, shardStore(t))
	return indexedShare{table, words}
}

func writeTypos(t *task.Task, words string) search.Table {
	return search.WriteTypos(words, shardStore(t))
}

func shardStore(t *task.Task) search.Store {
	return func(data []byte) string { return searchShards.Write(t, data) }
}

// IsSearchIndex recognises the file from which a language's search starts.
func IsSearchIndex(path string) bool { return strings.HasPrefix(path, searchIndex) }

var searchShardsStart, _, _ = strings.Cut(searchShards.Pattern(), "*")

func isSearchShard(file task.File) bool {
	return file.Source == "" && strings.HasPrefix(file.Path, searchShardsStart)
}

// SearchOutput picks the search index out of a site's files.
func SearchOutput(files []task.File) *task.Output {
	output := &task.Output{Subject: "search"}
	for _, file := range files {
		if isSearchShard(file) || file.Source == "" && IsSearchIndex(file.Path) {
			output.Files = append(output.Files, file)
		}
	}
	return output
}
