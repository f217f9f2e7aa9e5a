package search

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"L’Élève, l'élève; L'E\u0301LE\u0300VE": "eleve l",
		"Cœur Straße ﬁn":                        "coeur fin strasse",
		"high_score 2048! 🎲":                    "2048 high score",
		"将棋go":                                  "go 将 棋",
		strings.Repeat("ж", 50):                 strings.Repeat("ж", maxWord),
	} {
		if got := Words(text); got != want {
			t.Errorf("Words(%q) = %q, want %q", text, got, want)
		}
	}
}

// The tables are lines of text, so no word may hold a line break, and none may be lost.
func FuzzEveryWordHasItsRow(f *testing.F) {
	f.Add("Échecs\n将棋", "a b\r\nc\xff\x00")
	f.Fuzz(func(t *testing.T, first, second string) {
		var written strings.Builder
		store := func(data []byte) string {
			written.Write(data)
			return ""
		}
		_, words := WriteWords([]Fields{{first, Words(second)}}, Parts(1)[0], store)
		if want := Words(first, second); words != want || strings.Count(written.String(), "\n") != len(strings.Fields(want)) {
			t.Errorf("%q holds %q, want %q", written.String(), words, want)
		}
		if WriteTypos(words, store); !utf8.ValidString(written.String()) {
			t.Errorf("%q is not text", written.String())
		}
	})
}
