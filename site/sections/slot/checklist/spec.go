package checklist

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/tools/diag"
)

// Spec is what a row's file must be like.
type Spec struct {
	Type
	Size  []int  // width and height, if any are asked for
	Fit   string // how close: exact, which "" also means, about, width, least or most
	Alpha bool
}

// How far a size that is only about right may stray, as fractions.
const sideTolerance, ratioTolerance = 0.25, 0.10

var codecs = map[string]string{"mp4": "h264", "webm": "vp9"}

func (s Spec) accepts(format string) bool {
	return slices.Contains(s.Formats, format) || slices.Contains(s.Beside, format)
}

// Judge compares a file with what is asked of it. An error means that the game
// cannot use it; with only warnings, it does.
func (s Spec) Judge(file string, found media.Facts) []diag.Problem {
	at := diag.File(file)
	if !slices.Contains(s.Formats, found.Format) {
		return []diag.Problem{at.Errorf("asset-format", "This file's format is %s; it must be %s", FormatName(found.Format), either(s.Formats, FormatName))}
	}
	var problems []diag.Problem
	unless := func(met bool, code, format string, args ...any) {
		if !met {
			problems = append(problems, at.Warnf(code, format, args...))
		}
	}
	if claimed := FormatOf(file); claimed != found.Format {
		problem := at.Warnf("asset-format", "This file's format is really %s; export it again, or end its name in .%s", FormatName(found.Format), found.Format)
		if media.KindOf(claimed) != media.KindOf(found.Format) {
			problem.Severity = diag.Error // loaders go by the name
		}
		problems = append(problems, problem)
	}
	name := path.Base(file)
	unless(name == strings.ToLower(name), "asset-name", "Names are in lower case; rename this file '%s'", strings.ToLower(name))
	if len(s.Size) == 2 {
		unless(s.fits(found.Width, found.Height), "asset-size", "This is %dx%d; it should be %s", found.Width, found.Height, s.describeSize())
	}

	switch media.KindOf(found.Format) {
	case media.Image:
		margin := int(s.Margin * float64(min(found.Width, found.Height)) / 100)
		unless(!s.Alpha || found.Transparent, "asset-alpha", "Every pixel is opaque; this image should have a transparent background")
		unless(!found.Transparent || found.Blank || found.Margin >= margin, "asset-margin",
			"The art comes within %d px of the edge; leave a margin of %v%%, which is %d px, on each side", found.Margin, s.Margin, margin)
		unless(!found.Blank, "asset-alpha", "Every pixel is transparent, so there is nothing to see")
		unless(!s.NoOpaquePNG || found.Format != "png" || found.Transparent, "asset-format", "An opaque PNG is too heavy for a background; save it as WebP or JPG")
	case media.Audio:
		if len(s.Kbps) == 2 {
			unless(found.Kbps >= s.Kbps[0] && found.Kbps <= s.Kbps[1], "asset-bitrate", "The bitrate is %d kbps; it should be %d to %d", found.Kbps, s.Kbps[0], s.Kbps[1])
		}
	case media.Video:
		const frame = 0.05 // an encoder may end on the next frame
		codec := codecs[found.Format]
		unless(found.Codec == codec, "asset-codec", "The codec is %s; in %s it should be %s", CodecName(found.Codec), FormatName(found.Format), CodecName(codec))
		unless(found.Format != "mp4" || found.FastStart, "asset-faststart", "This video cannot start before it is all downloaded; export it with faststart, or 'optimise for web'")
		unless(found.Format != "webm" || !s.Alpha || found.Transparent, "asset-alpha", "This video has no alpha channel; it should have a transparent background")
		unless(!s.Silent || !found.Sound, "asset-sound", "This video has a sound track; make it silent, and put the sound in an .mp3 of the same name")
		unless(s.MaxSeconds == 0 || found.Seconds <= s.MaxSeconds+frame, "asset-duration", "This video lasts %.1f s; the most is %v s", found.Seconds, s.MaxSeconds)
	}
	unless(s.MaxBytes == 0 || found.Bytes <= s.MaxBytes, "asset-weight", "This file weighs %.2f MB; the most is %.3g MB", float64(found.Bytes)/(1<<20), float64(s.MaxBytes)/(1<<20))
	return problems
}

func (s Spec) fits(width, height int) bool {
	off := func(got, want float64) float64 { return math.Abs(got/want - 1) }
	w, h, wantW, wantH := float64(width), float64(height), float64(s.Size[0]), float64(s.Size[1])
	switch s.Fit {
	case "about":
		return max(off(w, wantW), off(h, wantH)) <= sideTolerance && off(w/h, wantW/wantH) <= ratioTolerance
	case "width":
		return off(w, wantW) <= sideTolerance
	case "least":
		return w >= wantW && h >= wantH
	case "most":
		return w <= wantW && h <= wantH
	}
	return w == wantW && h == wantH
}

func (s Spec) describeSize() string {
	if s.Fit == "width" {
		return fmt.Sprintf("about %d wide", s.Size[0])
	}
	return fmt.Sprintf("%s%dx%d", map[string]string{"about": "about ", "least": "at least ", "most": "at most "}[s.Fit], s.Size[0], s.Size[1])
}

// FormatName is a format as people write it.
func FormatName(format string) string {
	return cmp.Or(map[string]string{"webp": "WebP", "webm": "WebM"}[format], strings.ToUpper(format))
}

// CodecName is a codec as people write it.
func CodecName(codec string) string {
	return cmp.Or(map[string]string{"h264": "H.264", "mpeg4": "MPEG-4", "unknown": "unknown"}[codec], strings.ToUpper(codec))
}

func quoted(word string) string { return "'" + word + "'" }

// either words a choice, as in "a, b or c".
func either(options []string, word func(string) string) string {
	text := word(options[0])
	for i, option := range options[1:] {
		if i == len(options)-2 {
			return text + " or " + word(option)
		}
		text += ", " + word(option)
	}
	return text
}
