package source

import (
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/digest"
)

// question is one of the things that a task can ask about a name.
type question uint8

const (
	askKind question = iota
	askListing
	askContent
	askStem
	askReal
	askDefined
)

// Read is a question that a task asked, and the answer it got.
type Read struct {
	_        struct{} `cbor:",toarray"`
	Question question
	Name     string
	Answer   digest.Sum
}

// withoutImplied drops the questions that the listing of their folder answers, which are about half.
func withoutImplied(reads []Read) []Read {
	listed, resolved := map[string]bool{}, map[string]bool{}
	for _, read := range reads {
		switch read.Question {
		case askListing:
			listed[read.Name] = true
		case askReal:
			resolved[read.Name] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(reads), func(read Read) bool {
		dir, _ := path.Split(read.Name)
		dir = strings.TrimSuffix(dir, "/")
		switch read.Question {
		case askKind, askStem:
			return listed[dir]
		case askReal:
			return listed[dir] && resolved[dir]
		}
		return false
	})
}

// Unchanged reports whether every read would get the same answer now.
func (t *Tree) Unchanged(reads []Read) bool {
	const many = 256 // as when a task has looked into every entry's folder
	if half := len(reads) / 2; len(reads) > many {
		other := make(chan bool)
		go func() { other <- t.Unchanged(reads[half:]) }()
		unchanged := t.Unchanged(reads[:half])
		return <-other && unchanged
	}
	return !slices.ContainsFunc(reads, func(read Read) bool { return !t.stillHolds(read) })
}

func (t *Tree) stillHolds(read Read) bool { return t.answer(read.Question, read.Name) == read.Answer }

func (t *Tree) answer(q question, name string) digest.Sum {
	switch q {
	case askKind:
		return digest.Sum{byte(t.entry(name).Kind)}
	case askListing:
		return t.list(name).sum
	case askContent:
		return t.content(name).sum
	case askStem:
		dir, stem := path.Split(name)
		files := t.list(strings.TrimSuffix(dir, "/")).byStem[stem]
		return digest.Of([]byte(strings.Join(files, "/")))
	case askReal:
		return digest.Of([]byte(t.real(name)))
	default:
		return t.definition(name).sum
	}
}
