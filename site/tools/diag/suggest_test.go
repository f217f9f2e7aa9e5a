package diag_test

import (
	"testing"

	"github.com/playsite/playsite/site/tools/diag"
)

func TestNoSuggestionIsBetterThanAFarOne(t *testing.T) {
	candidates := []string{"name", "material", "author", "w", "description"}
	for word, want := range map[string]string{
		"date": "", "note": "", "∞": "", "x": "",
		"nmae": "name", "NAME": "name", "auther": "author", "descripshun": "description", "W": "w",
	} {
		if got, _ := diag.Nearest(word, candidates); got != want {
			t.Errorf("%s suggests %q, want %q", word, got, want)
		}
	}
}
