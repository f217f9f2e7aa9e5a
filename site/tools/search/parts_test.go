package search_test

import (
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/search"
)

func FuzzPartsHoldEveryWordOnce(f *testing.F) {
	for _, text := range []string{"", "c", "b c ca e", "9 lives, ant bee cat dog eel sz t zebra 規則"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		words := search.Words(text)
		var gathered []string
		for _, part := range search.Parts(1000) {
			for word := range strings.FieldsSeq(part.Of(words)) {
				if gathered = append(gathered, word); word < part.From || word >= part.To {
					t.Errorf("%q is in %q", word, part)
				}
			}
		}
		if got := strings.Join(gathered, " "); got != words {
			t.Errorf("the parts hold %q, want %q", got, words)
		}
	})
}
