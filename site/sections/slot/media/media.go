// Package media tells what a file really is, from its bytes alone: its format and
// the few figures that a delivery is judged by.
//
// Pictures and TTF fonts are read by libraries. The other probes are our own, because a
// verdict needs more than the Go libraries give. The one for MP4 names no video codec but
// H.264, gives a fragmented file no duration and accepts an empty one. The one for MP3
// knows neither ID3 tags nor the index frame that shows a file to be cut short. Of WebM
// and WOFF2 we need only a few header fields. ffprobe would have to be installed, and a
// verdict would then depend on its version.
package media

import (
	"bytes"
	"errors"
	"image"

	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/words"
)

// Facts describes a file. Fields that its format lacks are zero.
type Facts struct {
	Format      string  `json:"format"` // as its usual extension, without the dot
	Bytes       int64   `json:"bytes"`
	Width       int     `json:"width,omitempty"`
	Height      int     `json:"height,omitempty"`
	Transparent bool    `json:"transparent,omitempty"` // some pixel is not opaque; for video, it has an alpha plane
	Blank       bool    `json:"blank,omitempty"`       // every pixel is clear
	Margin      int     `json:"margin,omitempty"`      // the narrowest clear border, in pixels
	Seconds     float64 `json:"seconds,omitempty"`
	Kbps        int     `json:"kbps,omitempty"`
	Codec       string  `json:"codec,omitempty"`
	FastStart   bool    `json:"fastStart,omitempty"`  // an MP4's index comes before its data
	HasAudio    bool    `json:"sound,omitempty"`      // a video has an audio track
	RarePixels  bool    `json:"rarePixels,omitempty"` // its H.264 is not in 8 bits and 4:2:0

	// Opening is the clear window in the middle of an image, such as a frame has.
	Opening image.Rectangle `json:"-" cbor:"opening"`
}

// Kind is what a game loads a format as.
type Kind string

// The kinds of asset.
const (
	Image Kind = "image"
	Video Kind = "video"
	Audio Kind = "audio"
	Font  Kind = "font"
)

// KindOf is the kind of a format that Probe can read, or "".
func KindOf(format string) Kind {
	switch format {
	case "webp", "png", "jpg":
		return Image
	case "mp4", "webm":
		return Video
	case "mp3":
		return Audio
	case "woff2", "ttf":
		return Font
	}
	return ""
}

var (
	errEmpty   = phrase.AsError(phrase.Of("file.empty"))
	errUnknown = phrase.AsError(phrase.Of("file.unknown"))
	errNoVideo = phrase.AsError(phrase.Of("file.no-video"))
	errCut     = imaging.ErrCut
	errDamaged = imaging.ErrDamaged
)

// Explain words an error of Probe.
func Explain(err error) words.Phrase {
	fault, isFault := errors.AsType[*phrase.Fault](err)
	switch {
	case isFault:
		return fault.Phrase
	case errors.Is(err, errCut):
		return phrase.Of("file.cut")
	case errors.Is(err, errDamaged):
		return phrase.Of("file.damaged")
	}
	return phrase.Of("file.other", err) // imaging's errors end a sentence about the file
}

// Probe reads a file. For an image it also gives the box around its pixels that
// are not clear. A format that it knows only by name gives no figures.
func Probe(data []byte) (facts Facts, drawn image.Rectangle, err error) {
	facts = Facts{Format: sniff(data), Bytes: int64(len(data))}
	switch facts.Format {
	case "webp", "png", "jpg":
		drawn, err = probeImage(data, &facts)
	case "mp3":
		err = probeMP3(data, &facts)
	case "mp4":
		err = probeMP4(data, &facts)
	case "webm":
		err = probeWebM(data, &facts)
	case "woff2":
		err = probeWOFF2(data)
	case "ttf":
		err = probeTTF(data)
	case "":
		err = errUnknown
		if len(data) == 0 {
			err = errEmpty
		}
	}
	return facts, drawn, err
}

// signatures are the bytes by which formats are known. The first that matches wins.
var signatures = []struct {
	offset        int
	magic, format string
}{
	{4, "ftypavif", "avif"}, {4, "ftypavis", "avif"}, {4, "ftypheic", "heic"},
	{4, "ftypqt", "mov"}, {4, "ftypM4A", "m4a"}, {4, "ftyp", "mp4"},
	{0, "\x1a\x45\xdf\xa3", "webm"}, {0, "wOF2", "woff2"}, {0, "wOFF", "woff"}, {0, "\x00\x01\x00\x00", "ttf"}, {0, "OTTO", "otf"},
	{0, "GIF8", "gif"}, {0, "8BPS", "psd"}, {0, "II*\x00", "tiff"}, {0, "MM\x00*", "tiff"}, {0, "%PDF", "pdf"},
	{8, "WAVE", "wav"}, {8, "AVI ", "avi"}, {8, "AIFF", "aiff"}, {0, "OggS", "ogg"}, {0, "fLaC", "flac"},
	{0, "\xff\xf1", "aac"}, {0, "\xff\xf9", "aac"},
}

var imageFormats = map[imaging.Format]string{imaging.PNG: "png", imaging.JPEG: "jpg", imaging.WebP: "webp"}

func sniff(data []byte) string {
	if bytes.HasPrefix(data, []byte("ID3")) { // editors put these tags on other sounds too
		data = skipTags(data)
		if len(data) == 0 {
			return "mp3" // or all that is left of one
		}
	}
	if format := imaging.Sniff(data); format != "" {
		return imageFormats[format]
	}
	for _, s := range signatures {
		if len(data) > s.offset && bytes.HasPrefix(data[s.offset:], []byte(s.magic)) {
			return s.format
		}
	}
	if _, ok := readFrame(data); ok { // an MP3 has no signature
		return "mp3"
	}
	return ""
}
