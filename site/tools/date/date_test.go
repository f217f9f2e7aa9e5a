package date_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/playsite/playsite/site/tools/date"
)

func FuzzADateKeepsItsAuthorsDay(f *testing.F) {
	for _, text := range []string{"2026-9-3", "2026-09-13T23:30:00-07:00", "2026-09-13 00:30:00 +0200", "2026-09-13 18:00", "13/09/2026"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, ok := date.Parse(text)
		if !ok {
			return
		}
		var year, month, day int
		_, err := fmt.Sscanf(text, "%d-%d-%d", &year, &month, &day)
		if err != nil || d.Day() != fmt.Sprintf("%04d-%02d-%02d", year, month, day) {
			t.Errorf("%q is on %s", text, d.Day())
		}
		again, _ := date.Parse(string(d))
		if again != d || d.Time().Format(time.DateOnly) != d.Day() {
			t.Errorf("%q is %q, then %q, at %v", text, d, again, d.Time())
		}
	})
}
