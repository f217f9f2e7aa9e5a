package markdown_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/markdown"
)

func FuzzNoOtherSettingPublishesADraft(f *testing.F) {
	f.Add("title: A\ndate: 2026-09-13 18:00:00 +0200\naliases: [/a/, /b/]\nentries:\n  - moth\nimage: {a: &b 1, c: *b}")
	f.Add("title = 'A'\ndate = 2026-09-13T18:00:00\nentries = [\"moth\"]\n[params]\na = 1")
	f.Add("title: A\u2028\u2028\u2028\u2028b")
	f.Fuzz(func(t *testing.T, settings string) {
		for _, text := range []string{"---\ndraft: true\n" + settings + "\n---\n", "+++\ndraft = true\n" + settings + "\n+++\n"} {
			front, problems := markdown.ReadFrontMatter("a.md", text)
			if !front.Draft && !diag.Fail(problems, false) {
				t.Errorf("%q is published", text)
			}
			for _, problem := range problems {
				if problem.Line < 1 || problem.Line > strings.Count(text, "\n") {
					t.Errorf("%v is nowhere in %q", problem, text)
				}
			}
		}
	})
}

func FuzzAWordStaysAsItWasTyped(f *testing.F) {
	for _, word := range []string{"moth", "2048", "1.10", "007", "1e3", "0x10", "1_000", "True", "2026-9-3"} {
		f.Add(word)
	}
	isWord := regexp.MustCompile(`^\w[\w.-]*$`).MatchString
	f.Fuzz(func(t *testing.T, word string) {
		if !isWord(word) || strings.EqualFold(word, "null") {
			return
		}
		front, problems := markdown.ReadFrontMatter("a.md", "---\ntitle: "+word+"\nentries: ["+word+"]\n---\n")
		if problems != nil || front.Title != word || front.Entries[0].Text != word {
			t.Errorf("%s gives %+v: %v", word, front, problems)
		}
	})
}

func TestAMomentKeepsItsHourAndItsZone(t *testing.T) {
	for text, want := range map[string]date.Date{
		"---\ndate: 2026-09-12T17:00:00-07:00\n---\n":  "2026-09-12T17:00:00-07:00", // which is midnight in UTC
		"+++\ndate = 2026-09-12T17:00:00-07:00\n+++\n": "2026-09-12T17:00:00-07:00",
		"---\ndate: 2026-9-3t8:05:00.5Z\n---\n":        "2026-09-03T08:05:00Z",
		"+++\ndate = 2026-09-03\n+++\n":                "2026-09-03",
	} {
		if front, problems := markdown.ReadFrontMatter("a.md", text); front.Date != want || problems != nil {
			t.Errorf("%q gives %q: %v", text, front.Date, problems)
		}
	}
}

func TestATitleByLanguageIsNotPrintedAsATable(t *testing.T) {
	front, problems := markdown.ReadFrontMatter("a.md", "---\ntitle: {en: Summer, fr: Été}\n---\n")
	if front.Title != "" || len(problems) != 1 || !strings.Contains(problems[0].Error(), "a.md:2:1: warning: 'title' must be one text") {
		t.Errorf("the title is %q: %v", front.Title, problems)
	}
}

func TestFrontMatterPastTheLimitIsNeverTakenForText(t *testing.T) {
	filler := strings.Repeat("x", 70_000)
	for text, isRefused := range map[string]bool{
		"---\n# Notes\nnotes: " + filler + "\ndraft: true\n---\n": true,
		"+++\nnotes = '" + filler + "'\ndraft = true\n+++\n":      true,
		"---\n\nBetween two rules: " + filler + "\n\n---\n":       false,
	} {
		if _, problems := markdown.ReadFrontMatter("a.md", text); diag.Fail(problems, false) != isRefused {
			t.Errorf("%.30q gives %v", text, problems)
		}
	}
}
