package words

import (
	"encoding/json"
	"fmt"

	"github.com/playsite/playsite/site/tools/diag"
)

// Phrase is a string with its arguments, in no language yet. An argument may be another Phrase.
type Phrase struct {
	Key  string
	Args []any
}

// Of is the phrase of a key and its arguments.
func Of(key string, args ...any) Phrase { return Phrase{key, args} }

// Error is a problem that a page can show in its own language. Its message is in English.
func (p Phrase) Error(at diag.Position, code string) diag.Problem {
	problem := at.Errorf(code, "%s", English().Say(p.Key, p.Args...))
	stored, _ := json.Marshal(p.asList()) // it holds only strings
	problem.Phrase = string(stored)
	return problem
}

// Warning is Error for a warning.
func (p Phrase) Warning(at diag.Position, code string) diag.Problem {
	return p.Error(at, code).AsWarning()
}

func (p Phrase) asList() []any {
	list := []any{p.Key}
	for _, arg := range p.Args {
		if inner, isPhrase := arg.(Phrase); isPhrase {
			list = append(list, inner.asList())
		} else {
			list = append(list, fmt.Sprint(arg))
		}
	}
	return list
}

func fromList(list []any) Phrase {
	p := Phrase{list[0].(string), list[1:]}
	for i, arg := range p.Args {
		if inner, isList := arg.([]any); isList {
			p.Args[i] = fromList(inner)
		}
	}
	return p
}

// Message is a problem's message in this language.
func (w Words) Message(problem diag.Problem) string {
	var list []any
	if json.Unmarshal([]byte(problem.Phrase), &list) != nil {
		return w.summary(problem)
	}
	p := fromList(list)
	return w.Say(p.Key, p.Args...)
}

// summary stands for a problem of reading a file, which only English words in full. The others have a string for its code.
func (w Words) summary(problem diag.Problem) string {
	key := "problem." + problem.Code
	if w.Strings[key] == English().Strings[key] {
		return problem.Message
	}
	return w.Say(key, problem.Line, problem.Column)
}
