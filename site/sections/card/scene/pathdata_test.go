package scene_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// Each pair spells one path in two ways.
var spellings = map[string]string{
	"m1 1 2 0v2h-2z l0-1":      "M1 1L3 1L3 3L1 3ZM1 1L1 0",
	"M0,0L.5.5-1e1+2":          "M0 0L0.5 0.5L-10 2",
	"M0 0C0 1 1 1 1 0s1-1 1 0": "M0 0C0 1 1 1 1 0C1-1 2-1 2 0",
	"M0 0Q3 3 6 0t6 0":         "M0 0C2 2 4 2 6 0C8-2 10-2 12 0",
	"M1 0a1 1 0 01-1 1":        "M1 0C1 .552 .552 1 0 1",
	"M0 0Q3 3 6 0s1 1 2 0":     "M0 0C2 2 4 2 6 0C6 0 7 1 8 0",
	"M0 1A1 1 0 0 0 1 0":       "M0 1C.552 1 1 .552 1 0",
	"M1 0A1 1 0 1 1 0-1":       "M1 0C1 .552 .552 1 0 1C-.552 1-1 .552-1 0C-1-.552-.552-1 0-1",
	"M1 0A2 1 90 0 1 0 2":      "M1 0C1 1.105 .552 2 0 2",
	"M0 0 0 0 1 1":             "M0 0L0 0L1 1",
	"M0 0A0 0 0 0 0 4 4":       "M0 0L4 4",
}

func TestPathData(t *testing.T) {
	spell := func(data string) string {
		path, err := scene.ParsePath(data)
		if err != nil {
			t.Fatalf("%s: %v", data, err)
		}
		var spelt strings.Builder
		for _, segment := range path {
			fmt.Fprintf(&spelt, "%c%.3f", segment.Op, segment.Points())
		}
		return strings.ReplaceAll(spelt.String(), "-0.000", "0.000")
	}
	for short, long := range spellings {
		if spell(short) != spell(long) {
			t.Errorf("%s is\n%s, want\n%s", short, spell(short), spell(long))
		}
	}
	for _, bad := range []string{"L1 1", "M1", "M0 0Z3", "M0 0X", "M0 0L1e9 0"} {
		if _, err := scene.ParsePath(bad); err == nil {
			t.Errorf("%s is accepted", bad)
		}
	}
}

// FuzzPathData holds that any path can be stroked, even one that repeats a point.
func FuzzPathData(f *testing.F) {
	for data := range spellings {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data string) {
		path, _ := scene.ParsePath(data)
		for _, segment := range path.Stroke(2) {
			if math.IsNaN(segment.To.X + segment.To.Y) {
				t.Fatalf("%q leads nowhere", data)
			}
		}
	})
}

func TestAnEndlessPathIsCutShort(t *testing.T) {
	path, err := scene.ParsePath("M0 0h" + strings.Repeat("1 ", 2_000_000))
	if err == nil || len(path) > 1_100_000 {
		t.Errorf("%d steps were read: %v", len(path), err)
	}
}
