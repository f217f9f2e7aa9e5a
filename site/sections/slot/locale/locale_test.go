package locale_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/locale"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

func TestRestrictedWords(t *testing.T) {
	restricted := checklist.Load().Restricted
	for text, want := range map[string]string{
		"Place your BETS":                    "Place your BETS",
		"Total bet, and the pay-table":       "Total bet|pay-table",
		"Purchases at the cost of 5 credits": "Purchases|at the cost of|credits",
		"Win $5":                             "$",
		"Better alphabet, no mistakes":       "",
		"A bêtise, a payé, a débet":          "",
		"Powered by Stake Engine":            "",
		"Your stake":                         "stake",
		"Play {bet}, {{ cash }} or ${money}": "",
	} {
		root, _ := jsondoc.Parse("en.json", fmt.Sprintf(`{"bet": {"buy": %q}}`, text))
		texts, _ := locale.Read(root)
		var got []string
		for _, problem := range texts.Restricted(restricted, "") {
			got = append(got, strings.Split(problem.Message, "'")[1])
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
