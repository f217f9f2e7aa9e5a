// Package phrase makes the problems that a theme's page shows, so that it can show them in its own language.
// Their texts are the interface strings under "slot.problem.".
package phrase

import (
	"strconv"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/words"
)

// Of is the phrase of a key and its arguments.
func Of(key string, args ...any) words.Phrase { return words.Of("slot.problem."+key, args...) }

// InEnglish words a phrase for the terminal, or for an export's documents.
func InEnglish(p words.Phrase) string { return words.English().Say(p.Key, p.Args...) }

// Number is a number with as many decimals as it needs.
func Number(n float64) words.Phrase { return Fixed(n, -1) }

// Fixed is a number with exactly so many decimals.
func Fixed(n float64, decimals int) words.Phrase {
	return Decimal(strconv.FormatFloat(n, 'f', decimals, 64))
}

// Decimal is a number's digits, with the language's own decimal mark.
func Decimal(digits string) words.Phrase {
	whole, fraction, hasFraction := strings.Cut(digits, ".")
	if !hasFraction {
		return Of("as-is", whole)
	}
	return Of("decimal", whole, fraction)
}

// Either is a choice, as in "a, b or c".
func Either(options []string) words.Phrase {
	last := len(options) - 1
	if last == 0 {
		return Of("as-is", options[0])
	}
	return Of("or", strings.Join(options[:last], ", "), options[last])
}

// All is some names, as in "a and b and c".
func All(names []string) words.Phrase {
	if len(names) == 1 {
		return Of("as-is", names[0])
	}
	return Of("and", names[0], All(names[1:]))
}

// FirstFew is a list, cut short if it is long, as in "a, b, c and 9 more".
func FirstFew(names []string) words.Phrase {
	const few = 3
	if len(names) <= few+1 {
		return Of("as-is", strings.Join(names, ", "))
	}
	return Of("and-more", strings.Join(names[:few], ", "), len(names)-few)
}

// Value is a JSON value, as a problem quotes it.
func Value(node *jsondoc.Node) words.Phrase {
	switch node.Kind {
	case jsondoc.Object:
		return Of("value.object")
	case jsondoc.Array:
		return Of("value.list")
	}
	return Of("as-is", node.Describe())
}

// WithHint ends a phrase with the candidate that a word is a slip for, if there is one.
func WithHint(p words.Phrase, word string, candidates []string) words.Phrase {
	if nearest, found := diag.Nearest(word, candidates); found {
		return Of("hint", p, nearest)
	}
	return p
}

// Fault is a phrase as an error, for code that does not know the position.
type Fault struct{ Phrase words.Phrase }

// AsError makes a Fault.
func AsError(p words.Phrase) error { return &Fault{p} }

func (f *Fault) Error() string { return InEnglish(f.Phrase) }
