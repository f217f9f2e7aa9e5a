// Package date is the dates that authors write. None comes from the clock.
package date

import (
	"strings"
	"time"
)

// Date is a day, as 2026-09-13, or a moment as in RFC 3339. The zero Date is none.
type Date string

// Example shows authors what to write.
const Example = "2026-09-13"

// layouts are the ways that Hugo and Jekyll take a moment. In each the year is first, so none is ambiguous.
var layouts = []string{"2006-1-2T15:4:5Z07:00", "2006-1-2T15:4:5Z0700", "2006-1-2T15:4:5", "2006-1-2T15:04"}

// Parse reads a day or a moment. A moment with no zone is in UTC.
func Parse(text string) (Date, bool) {
	if day, err := time.Parse("2006-1-2", text); err == nil {
		return Date(day.Format(time.DateOnly)), true
	}
	joined := strings.ReplaceAll(strings.Replace(strings.ToUpper(text), " ", "T", 1), " ", "")
	for _, layout := range layouts {
		if moment, err := time.Parse(layout, joined); err == nil {
			return Date(moment.Format(time.RFC3339)), true
		}
	}
	return "", false
}

// Day is the date where its author was, without the time.
func (d Date) Day() string {
	day, _, _ := strings.Cut(string(d), "T")
	return day
}

// Time is the moment, or the start of the day in UTC.
func (d Date) Time() time.Time {
	layout := time.RFC3339
	if d.Day() == string(d) {
		layout = time.DateOnly
	}
	moment, _ := time.Parse(layout, string(d)) // no date gives the earliest of times
	return moment
}

// NewestFirst orders dates for a list. What has none comes last.
func NewestFirst(a, b Date) int { return b.Time().Compare(a.Time()) }
