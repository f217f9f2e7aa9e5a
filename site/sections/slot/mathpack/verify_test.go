package mathpack_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"

	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/mathpack"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/textfile"
)

var (
	approval  = checklist.Load().Approval
	base      = mathpack.Mode{Name: "base", Cost: 1, Events: "b.jsonl.zst", Weights: "t.csv"}
	packer, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(2<<20))
)

func compress(text string) []byte { return packer.EncodeAll([]byte(text), nil) }

func verify(table string, books []byte) (mathpack.Stats, error) {
	folder := fstest.MapFS{"t.csv": {Data: []byte(table)}, "b.jsonl.zst": {Data: books}}
	return mathpack.Verify(files{folder}, ".", base, approval.Review)
}

const (
	table = "0,5,0\n1,3,20\n2,1,2000\n3,1,9000\n"
	book0 = `{"id": 0, "events": [{"type": "reveal"}], "payoutMultiplier": 0}` + "\n"
	book1 = `{"id": 1, "events": [{"type": "reveal"}], "payoutMultiplier": 20}` + "\n"
	book2 = `{"payoutMultiplier": 2000, "id": 2, "events": [{"a": {"type": "enterBonus"}}]}` + "\n"
	book3 = `{"id": 3, "events": [{}, {"type": "enterBonus"}], "payoutMultiplier": 9000}` + "\n"
	books = book0 + book1 + book2 + book3
)

func TestAlteredPackages(t *testing.T) {
	in := strings.ReplaceAll
	for name, c := range map[string]struct{ table, books, want string }{
		"clean":                 {table, books, ""},
		"CRLF":                  {in(table, "\n", "\r\n"), in(books, "\n", "\r\n"), ""},
		"no final newline":      {strings.TrimSpace(table), strings.TrimSpace(books), ""},
		"BOM":                   {"\ufeff" + table, books, ""},
		"spaces after commas":   {in(table, ",", ", "), books, ""},
		"table payout 20.0":     {in(table, ",20\n", ",20.0\n"), books, ""},
		"blank book line":       {table, in(books, book1, "\n \n"+book1), ""},
		"zero weight":           {in(table, "1,3,", "1,0,"), books, ""},
		"top payout weighs 0":   {in(table, "3,1,", "3,0,"), books, ""},
		"two payouts":           {"0,1,0\n1,1,20\n", book0 + book1, ""},
		"ids from 1":            {"1,1,20\n", book1, ""},
		"empty events":          {table, in(books, `[{"type": "reveal"}]`, "[]"), ""},
		"a line over 64 KiB":    {table, in(books, "reveal", strings.Repeat("x", 1<<17)), ""},
		"weights of 2^64 - 1":   {"0,18446744073709551614,0\n1,1,20\n", book0 + book1, ""},
		"weights over 2^64 - 1": {"0,18446744073709551615,0\n1,1,20\n", book0 + book1, "t.csv:2:1: error: From this row on"},
		"header":                {"id,weight,payout\n" + table, books, "t.csv:1:1: error: A lookup table has no header"},
		"blank table line":      {in(table, "\n1,", "\n\n1,"), books, "t.csv:2:1: error: A lookup table cannot have an empty line"},
		"UTF-16":                {"\xff\xfe0\x00,\x001\x00,\x000\x00", book0, "t.csv:1:1: error: This file is not UTF-8"},
		"semicolons":            {in(table, ",", ";"), books, "t.csv:1:1: error: A row must be three numbers separated by commas"},
		"weight 5.0":            {in(table, "0,5,", "0,5.0,"), books, "t.csv:1:1: error: The weight must be a whole number"},
		"negative payout":       {in(table, ",20\n", ",-20\n"), books, "t.csv:2:1: error: The payout must be a whole number"},
		"payout 25":             {in(table, ",20\n", ",25\n"), in(books, "20}", "25}"), "t.csv:2:1: error: The payout must be a multiple of 10"},
		"payout 5":              {in(table, ",20\n", ",5\n"), in(books, "20}", "5}"), "t.csv:2:1: error: The payout must be a multiple of 10"},
		"book payout 20.0":      {table, in(books, "20}", "20.0}"), "zst:2:1: error: This book must have a whole number as its 'payoutMultiplier', not 20.0"},
		"payouts differ":        {table, in(books, "20}", "30}"), "t.csv:2:1: error: Book 1 pays 20 here, but 30"},
		"books reordered":       {table, book1 + book0 + book2 + book3, "t.csv:1:1: error: This row is for book 0, but line 1"},
		"last book missing":     {table, book0 + book1 + book2, "t.csv:4:1: error: Book 3 is missing"},
		"last row missing":      {"0,5,0\n", books, "t.csv:1:1: error: The table ends here"},
		"ids differ":            {in(table, "3,1,", "4,1,"), books, "t.csv:4:1: error: This row is for book 4"},
		"repeated ids":          {table + "1,3,20\n", books + book1, "t.csv:5:1: error: The id 1 is already used on line 2"},
		"id is no number":       {in(table, "2,1,", "x,1,"), books, "t.csv:3:1: error: The id must be a whole number"},
		"events is a string":    {table, in(books, `[{"type": "reveal"}]`, `"x"`), "zst:1:1: error: This book must have a list of objects as its 'events'"},
		"no events":             {table, in(books, `"events"`, `"e"`), "zst:1:1: error: This book has no 'events'"},
		"no id":                 {table, in(books, `"id": 2,`, ""), "zst:3:1: error: This book has no 'id'"},
		"no payout":             {table, in(books, "payoutM", "m"), "zst:1:1: error: This book has no 'payoutMultiplier'"},
		"not JSON":              {table, in(books, "20}", "20"), "zst:2:1: error: This book is not one JSON object"},
		"two books on a line":   {table, strings.Replace(books, "\n", "", 1), "zst:1:1: error: This book is not one JSON object"},
		"no weight":             {"0,0,0\n", book0, "t.csv:1:1: error: No book has a weight"},
		"nothing":               {"", "", "t.csv:1:1: error: No book has a weight"},
	} {
		_, err := verify(c.table, compress(c.books))
		if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
	for want, data := range map[string][]byte{
		"<nil>":                         slices.Concat(compress(books[:30]), compress(books[30:])),
		"not compressed with Zstandard": []byte(books),
		"cut short or damaged":          compress(books)[:60],
		"git lfs pull":                  []byte("version https://git-lfs.github.com/spec/v1\n"),
		"larger than the limit of 32":   bytes.Repeat(compress(strings.Repeat("x", 1<<20)), 4000),
	} {
		if _, err := verify(table, data); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestStatisticsAndExamples(t *testing.T) {
	s, _ := verify(table, compress(books))
	examples, _ := json.Marshal(s.Examples)
	got := fmt.Sprintf("%v %v %v %v %v %.1f %s", s.RTP, s.HitRate, s.MaxWin, s.MaxWinOdds, s.EventCount, s.Bands[1].Chance, examples)
	want := `11.06 2 90 10 5 0.3 {"loss":{"id":0,"win":0},"win":{"id":1,"win":0.2},` +
		`"bigWin":{"id":2,"win":20},"maxWin":{"id":3,"win":90},"bonus":{"id":3,"win":90}}`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}

	// Weight times payout is far past 64 bits, and the top book can never be drawn.
	s, _ = verify("2,18000000000000000000,2000\n3,0,9000\n", compress(book2+book3))
	if s.RTP != 20 || s.MaxWinOdds != 0 || s.Examples.MaxWin != nil || s.Examples.Bonus != nil || s.Examples.Loss != nil {
		t.Errorf("got %+v", s)
	}
}

func TestHowWinsAreSpread(t *testing.T) {
	// Each gives the least and the median win, the deviation, and the chances of no win, of less than the cost, and of one book.
	for _, c := range []struct{ table, books, want string }{
		{"0,2,0\n1,4,20\n2,3,2000\n3,1,9000\n", books, "[0 0.2 26.5068 0.2 0.6 0.4]"},
		{"2,1,2000\n3,4,9000\n", book2 + book3, "[20 90 28 0 0 0.8]"},
	} {
		s, err := verify(c.table, compress(c.books))
		got := fmt.Sprintf("%.6g", []float64{s.MinWin, s.MedianWin, s.Deviation, s.LossChance, s.UnderCost, s.LikeliestBook})
		if err != nil || got != c.want {
			t.Errorf("%q gives %s, %v, want %s", c.table, got, err, c.want)
		}
	}
}

func TestABigWinIsNotTheMaximumIfThereIsAnother(t *testing.T) {
	s, err := verify("3,1,9000\n2,1,2000\n", compress(book3+book2))
	if err != nil || s.Examples.BigWin.ID != 2 || s.Examples.MaxWin.ID != 3 {
		t.Errorf("got %+v and %+v, %v", s.Examples.BigWin, s.Examples.MaxWin, err)
	}
}

// mode meets every threshold that its arguments do not miss.
func mode(name string, cost, rtp float64) mathpack.Verified {
	stats := mathpack.Stats{RTP: rtp, HitRate: 3, MaxWin: 5000, MaxWinOdds: 1e7, Deviation: 10}
	return mathpack.Verified{Mode: mathpack.Mode{Name: name, Cost: cost}, Stats: stats}
}

func missed(modes []mathpack.Verified, all bool) []diag.Problem {
	return mathpack.Missed(diag.File("index.json"), approval.Checks(approval, modes, all))
}

func TestModesAreComparedOnlyIfAllAreThere(t *testing.T) {
	if problems := missed([]mathpack.Verified{mode("bonus", 100, 0.96)}, false); problems != nil {
		t.Errorf("got %v", problems)
	}
}

func TestAdvice(t *testing.T) {
	books := approval.AdvisedBooks
	even := []mathpack.Band{{Chance: 0.5}, {}, {Chance: 0.3}, {Chance: 0.2}}
	gapped := []mathpack.Band{{Chance: 0.5}, {Chance: 0.3}, {}, {Chance: 0.2}}
	for want, stats := range map[string]mathpack.Stats{
		"":              {Books: books, WinningBooks: books, Bands: even},
		"gaps":          {Books: books, WinningBooks: books, Bands: gapped},
		"few-books":     {Books: books - 1, WinningBooks: books - 1, Bands: even},
		"losing-books":  {Books: books, WinningBooks: books / 10, Bands: even},
		"unused-books":  {Books: books, WinningBooks: books, UnusedBooks: books/2 + 1, Bands: even},
		"dominant-book": {Books: books, WinningBooks: books, LikeliestBook: 0.6, Bands: even},
	} {
		if got := strings.Join(approval.Advise(stats), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestApproval(t *testing.T) {
	fair := mode("base", 1, 0.96)
	rare, flat, wild, large := fair, fair, fair, fair
	rare.HitRate, rare.MaxWinOdds = 50.001, 0
	flat.Deviation = 0.1
	wild.MaxWin, wild.Deviation = approval.MaxWin+1, 1000
	large.Books, large.Bytes = approval.MaxBooks+1, approval.MaxBytes+1
	for want, modes := range map[string][]mathpack.Verified{
		"": {mode("base", 1, 0.962), mode("bonus", 2000, 0.957), mode("ante", 2, 0.967)},
		"'bonus' differs from the base mode's by 0.6 points": {mode("base", 1, 0.967), mode("bonus", 100, 0.961)},
		"RTP of 96.7004%; approval needs 90% to 96.7%":       {mode("base", 1, 0.967004)},
		"RTP of 89.9%": {mode("base", 1, 0.899)},
		"cheapest mode, 'a', costs 2x; approval needs 1x": {mode("a", 2, 0.96)},
		"wins 1 in 50.001; approval needs 1 in 50":        {rare},
		"costs 2001x; approval allows 2000x":              {mode("base", 1, 0.96), mode("bonus", 2001, 0.96)},
		"deviation of 0.1; approval needs at least 0.6":   {flat},
		"pays up to 500001x":                              {wild},
		"books; approval|bytes; approval":                 {large},
	} {
		var got []string
		for _, problem := range missed(modes, true) {
			got = append(got, problem.Message)
		}
		if !slices.EqualFunc(got, strings.FieldsFunc(want, func(r rune) bool { return r == '|' }), strings.Contains) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLimitsThatOnlyLowerTheBets(t *testing.T) {
	risky := mode("base", 1, 0.96)
	risky.MaxWin, risky.Deviation, risky.Tail.Chance5000 = 60000, 70, 0.01
	own := approval
	own.ThreeStars.Deviation = 80
	var got []string
	for _, check := range own.Checks(approval, []mathpack.Verified{risky}, true) {
		for _, limit := range check.Limits {
			if !limit.Met || limit.Own {
				got = append(got, fmt.Sprint(check.Effect, " ", limit.Setting, " ", limit.Met, " ", limit.Stake))
			}
		}
	}
	want := []string{
		"lowers-bets twoStars.maxWin false 50000", "lowers-bets twoStars.deviation false 50", "lowers-bets threeStars.deviation true 60",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTailRisk(t *testing.T) {
	// Of 10,000 rounds, the highest ten win 20,000 once, 10,000 twice, 5,000 three times and 41 four times.
	var rows, lines strings.Builder
	for id, book := range []struct{ weight, win int }{{9874, 0}, {100, 40}, {20, 41}, {3, 5000}, {2, 10000}, {1, 20000}, {0, 90000}} {
		fmt.Fprintf(&rows, "%d,%d,%d\n", id, book.weight, 100*book.win)
		fmt.Fprintf(&lines, `{"id":%d,"payoutMultiplier":%d,"events":[]}`+"\n", id, 100*book.win)
	}
	s, err := verify(rows.String(), compress(lines.String()))
	if got, want := fmt.Sprintf("%.8g", s.Tail), "{5516.4 0.0006 0.0003 5.582 2}"; err != nil || got != want {
		t.Errorf("got %s, %v, want %s", got, err, want)
	}
}

func TestRealPackagesGiveTheSDKsStatistics(t *testing.T) {
	if os.Getenv("REAL_FILES") == "" {
		t.Skip("REAL_FILES does not name a folder of other people's files")
	}
	real := os.Getenv("REAL_FILES") + "/slot-math/"
	for _, name := range []string{"fifty-fifty", "lines-raw", "lines-weighted"} {
		// The SDK's own report fails on a mode with two payouts.
		sdk := map[string]map[string]any{"base": {"rtp": 1.0, "non_zero_hr": 2.0, "max_win": 200.0, "hr_max": 2.0, "std": 1.0}}
		if data, err := os.ReadFile(real + name + ".sdk-stats.json"); err == nil {
			_ = json.Unmarshal(data, &sdk)
		}
		text, _ := os.ReadFile(real + name + "/index.json")
		root, err := jsondoc.Parse("index.json", string(text))
		if err != nil {
			t.Fatal(err)
		}
		beside := []string{"books_base.jsonl.zst", "books_bonus.jsonl.zst", "lookUpTable_base_0.csv", "lookUpTable_bonus_0.csv"}
		modes, problems := mathpack.ReadIndex(root, beside)
		if len(problems) > 0 || len(modes) != len(sdk) {
			t.Fatalf("%s: %v, %v", name, modes, problems)
		}
		for _, mode := range modes {
			s, err := mathpack.Verify(files{os.DirFS(real)}, name, mode, approval.Review)
			if err != nil {
				t.Fatal(err)
			}
			ours := map[string]float64{
				"average_win": s.AverageWin, "rtp": s.RTP, "prob_nil": s.LossChance, "non_zero_hr": s.HitRate,
				"min_win": 100 * s.MinWin, "max_win": 100 * s.MaxWin, "hr_max": s.MaxWinOdds, "prob_less_bet": s.UnderCost,
				"std": s.Deviation, "var": s.Deviation * s.Deviation,
				"num_non_zero_payouts": float64(s.WinningBooks), "num_events": float64(s.EventCount), "m2m": 0,
			}
			if s.MedianWin > 0 {
				ours["m2m"] = s.AverageWin / s.MedianWin
			}
			for figure, got := range ours {
				if want, ok := sdk[mode.Name][figure].(float64); ok && math.Abs(got-want) > 0.0005001 {
					t.Errorf("%s, %s: %s is %v, want %v", name, mode.Name, figure, got, want)
				}
			}
			// These were worked out apart, in exact fractions.
			tail := map[string]string{"base": "{324.6672 2e-06 0 0.363252 0}", "bonus": "{5000 0.00479785 0 0.2398925 0}"}[mode.Name]
			if got := fmt.Sprintf("%.7g", s.Tail); name == "lines-weighted" && got != tail {
				t.Errorf("%s, %s: the tail is %s, want %s", name, mode.Name, got, tail)
			}
			e, hasKnownExamples := s.Examples, name == "lines-raw" && mode.Name == "base"
			if hasKnownExamples && (e.Loss.ID != 0 || e.Win.ID != 1 || e.Bonus.ID != 23 || e.MaxWin.ID != 666) {
				t.Errorf("examples are %v %v %v %v", e.Loss, e.Win, e.Bonus, e.MaxWin)
			}
		}
	}
}

// All that is ever allocated bounds the peak. A fifth of a million books may take a fifth of 200 MB.
func TestBooksAreStreamed(t *testing.T) {
	const count = 200_000
	var rows, lines strings.Builder
	padding := strings.Repeat("x", 200)
	for id := range count {
		fmt.Fprintf(&rows, "%d,1,%d\n", id, id%1000*10)
		fmt.Fprintf(&lines, `{"id":%d,"payoutMultiplier":%d,"events":[{"type":"%s"}]}`+"\n", id, id%1000*10, padding)
	}
	data := compress(lines.String())
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	s, err := verify(rows.String(), data)
	runtime.ReadMemStats(&after)
	if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; err != nil || s.Books != count || allocated > 40 {
		t.Errorf("%d books in %d MB, from %d MB of text: %v", s.Books, allocated, lines.Len()>>20, err)
	}
}

func FuzzVerify(f *testing.F) {
	f.Add(table, books)
	f.Fuzz(func(t *testing.T, table, books string) {
		s, err := verify(table, compress(books))
		if _, positioned := err.(diag.Problem); err != nil && !positioned { //nolint:errorlint // it must be the problem itself
			t.Errorf("%v has no position", err)
		}
		if _, err := json.Marshal(s); err != nil {
			t.Error(err)
		}
	})
}

type files struct{ fs.FS }

func (f files) Open(name string) (io.ReadCloser, error) { return f.FS.Open(name) }

func (f files) CheckPulled(name string) error {
	data, _ := fs.ReadFile(f.FS, name)
	return textfile.CheckPulled(name, data)
}
