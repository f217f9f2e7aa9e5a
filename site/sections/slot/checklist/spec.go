package checklist

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/words"
)

// Spec is what a row's file must be like.
type Spec struct {
	Type
	Size  []int  // width and height, if any are asked for
	Fit   string // how close: exact, which "" also means, about, width, least or most
	Alpha bool
	Frame *Spec // what each frame of a sheet should be like
}

// How far a size that is only about right may stray, as fractions.
const sideTolerance, ratioTolerance = 0.25, 0.10

var codecs = map[string]string{"mp4": "h264", "webm": "vp9"}

func (s Spec) accepts(format string) bool {
	return slices.Contains(s.Formats, format) || slices.Contains(s.Beside, format)
}

// Takes reports whether a kind of file may be the asset, or go beside it.
func (s Spec) Takes(kind media.Kind) bool {
	return slices.ContainsFunc(slices.Concat(s.Formats, s.Beside), func(format string) bool { return media.KindOf(format) == kind })
}

// Kind is what a game loads the file as.
func (s Spec) Kind() media.Kind { return media.KindOf(s.Formats[0]) }

// Dimensions is Size as a point, which is zero if none is asked for.
func (s Spec) Dimensions() image.Point {
	if len(s.Size) != 2 {
		return image.Point{}
	}
	return image.Pt(s.Size[0], s.Size[1])
}

// UsualSize is Dimensions, unless those are only the least that will do.
func (s Spec) UsualSize() image.Point {
	if s.Fit == "least" {
		return image.Point{}
	}
	return s.Dimensions()
}

// FileName is what an artist should call such a file, for a key.
func (s Spec) FileName(theme, key string) string { return fileStem(theme, key) + "." + s.Formats[0] }

// Judge compares a file with what is asked of it. An error means that the game
// cannot use it; with only warnings, it does.
func (s Spec) Judge(file string, found media.Facts) []diag.Problem {
	f := faults{at: diag.File(file)}
	if !slices.Contains(s.Formats, found.Format) {
		var accepted []string
		for _, format := range s.Formats {
			accepted = append(accepted, FormatName(format))
		}
		f.refuse("asset-format", phrase.Of("format.wrong", FormatName(found.Format), phrase.Either(accepted)))
		return f.problems
	}
	judgeName(&f, file, found.Format)
	s.judgeSize(&f, image.Pt(found.Width, found.Height))
	switch media.KindOf(found.Format) {
	case media.Image:
		s.judgeImage(&f, found)
	case media.Audio:
		s.judgeAudio(&f, found)
	case media.Video:
		s.judgeVideo(&f, found)
	}
	if s.MaxBytes > 0 && found.Bytes > s.MaxBytes {
		weight := phrase.Fixed(Megabytes(found.Bytes), 2)
		limit := phrase.Decimal(fmt.Sprintf("%.3g", Megabytes(s.MaxBytes)))
		f.warn("asset-weight", phrase.Of("weight", weight, limit))
	}
	return f.problems
}

// faults gathers the problems of one file.
type faults struct {
	at       diag.Position
	problems []diag.Problem
}

func (f *faults) warn(code string, p words.Phrase) {
	f.problems = append(f.problems, p.Warning(f.at, code))
}

func (f *faults) refuse(code string, p words.Phrase) {
	f.problems = append(f.problems, p.Error(f.at, code))
}

func judgeName(f *faults, file, format string) {
	claimed := FormatOf(file)
	misnamed := phrase.Of("format.misnamed", FormatName(format), format)
	if media.KindOf(claimed) != media.KindOf(format) {
		f.refuse("asset-format", misnamed) // loaders go by the name
	} else if claimed != format {
		f.warn("asset-format", misnamed)
	}
	if name := path.Base(file); name != strings.ToLower(name) {
		f.warn("asset-name", phrase.Of("upper-case", strings.ToLower(name)))
	}
}

func (s Spec) judgeSize(f *faults, size image.Point) {
	const speck = 16 // pixels on a side, under which a picture cannot be the art that is asked for
	if s.Fits(size) {
		return
	}
	wanted := phrase.Of("size."+cmp.Or(s.Fit, "exact"), s.Size[0], s.Size[1])
	wrong := phrase.Of("size", size.X, size.Y, wanted)
	if max(size.X, size.Y) < min(speck, s.Size[0], s.Size[1]) {
		f.refuse("asset-size", wrong)
	} else {
		f.warn("asset-size", wrong)
	}
}

// LeastMargin is the clear border that a picture needs, in pixels.
func (s Spec) LeastMargin(found media.Facts) int {
	return int(s.Margin * float64(min(found.Width, found.Height)) / 100)
}

func (s Spec) judgeImage(f *faults, found media.Facts) {
	if s.Alpha && !found.Transparent {
		f.warn("asset-alpha", phrase.Of("image.opaque"))
	}
	margin := s.LeastMargin(found)
	if found.Transparent && !found.Blank && found.Margin < margin {
		f.warn("asset-margin", phrase.Of("image.margin", found.Margin, phrase.Number(s.Margin), margin))
	}
	if found.Blank {
		f.warn("asset-alpha", phrase.Of("image.blank"))
	}
	if s.NoOpaquePNG && found.Format == "png" && !found.Transparent {
		f.warn("asset-format", phrase.Of("image.heavy-png"))
	}
}

func (s Spec) judgeAudio(f *faults, found media.Facts) {
	if len(s.Kbps) != 2 {
		return
	}
	lowest, highest := s.Kbps[0], s.Kbps[1]
	if found.Kbps < lowest || found.Kbps > highest {
		f.warn("asset-bitrate", phrase.Of("bitrate", found.Kbps, lowest, highest))
	}
}

func (s Spec) judgeVideo(f *faults, found media.Facts) {
	const oneFrame = 0.05 // seconds; an encoder may end on the next frame
	if codec := codecs[found.Format]; found.Codec != codec {
		f.warn("asset-codec", phrase.Of("video.codec", CodecName(found.Codec), FormatName(found.Format), CodecName(codec)))
	}
	if found.RarePixels {
		f.refuse("asset-codec", phrase.Of("video.pixels"))
	}
	if found.Format == "mp4" && !found.FastStart {
		f.warn("asset-faststart", phrase.Of("video.faststart"))
	}
	if found.Format == "webm" && s.Alpha && !found.Transparent {
		f.warn("asset-alpha", phrase.Of("video.opaque"))
	}
	if s.Silent && found.HasAudio {
		f.warn("asset-sound", phrase.Of("video.sound"))
	}
	if s.MaxSeconds > 0 && found.Seconds > s.MaxSeconds+oneFrame {
		length := phrase.Fixed(found.Seconds, 1)
		f.warn("asset-duration", phrase.Of("video.length", length, phrase.Number(s.MaxSeconds)))
	}
}

// Fits reports whether a size is as asked.
func (s Spec) Fits(size image.Point) bool {
	if len(s.Size) != 2 {
		return true
	}
	off := func(got, want float64) float64 { return math.Abs(got/want - 1) }
	w, h := float64(size.X), float64(size.Y)
	wantW, wantH := float64(s.Size[0]), float64(s.Size[1])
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

// Megabytes is a weight as the checklist's limits count it.
func Megabytes(bytes int64) float64 { return float64(bytes) / (1 << 20) }

// The formats and codecs that are not written in capitals.
var (
	formatNames = map[string]string{"webp": "WebP", "webm": "WebM"}
	codecNames  = map[string]string{"h264": "H.264", "mpeg4": "MPEG-4", "unknown": "unknown"}
)

// FormatName is a format as people write it.
func FormatName(format string) string { return cmp.Or(formatNames[format], strings.ToUpper(format)) }

// CodecName is a codec as people write it.
func CodecName(codec string) string { return cmp.Or(codecNames[codec], strings.ToUpper(codec)) }
