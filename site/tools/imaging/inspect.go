// Package imaging reads, scales and writes pictures.
//
// Recognising formats, limits, crop geometry and size budgets are written once,
// here. Decoding, scaling and encoding come from one of two back ends: libvips
// under the build tag "vips", and otherwise libraries that need only Go.
package imaging

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// Format is an image's true format, whatever its file is called.
type Format string

// The formats that can be read.
const (
	PNG  Format = "PNG"
	JPEG Format = "JPEG"
	WebP Format = "WebP"
)

// MaxPixels is the limit on an image's area.
const MaxPixels = 64_000_000

// Errors read as the end of a sentence about the file.
var (
	ErrFormat  = errors.New("is not a PNG, JPEG or WebP image")
	ErrCut     = errors.New("is cut short")
	ErrDamaged = errors.New("is damaged")
)

// Info describes an image. Its size is that of the upright picture.
type Info struct {
	Format        Format
	Width, Height int
}

// Sniff recognises a format by a file's first bytes, or gives "".
func Sniff(data []byte) Format {
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG\r\n\x1a\n")):
		return PNG
	case bytes.HasPrefix(data, []byte("\xff\xd8\xff")):
		return JPEG
	case len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP":
		return WebP
	}
	return ""
}

// Inspect checks, without decoding it, that an image is whole and within limits.
func Inspect(data []byte) (Info, error) {
	info := Info{Format: Sniff(data)}
	check, ok := map[Format]func([]byte) error{PNG: wholePNG, JPEG: wholeJPEG, WebP: wholeWebP}[info.Format]
	if !ok {
		return info, ErrFormat
	}
	if err := check(data); err != nil {
		return info, err
	}
	width, height, orientation, err := readHeader(data)
	if err != nil || width < 1 || height < 1 {
		return info, unreadable(data)
	}
	info.Width, info.Height = width, height
	if orientation >= 5 && orientation <= 8 { // EXIF's quarter turns
		info.Width, info.Height = height, width
	}
	if width > MaxPixels/height {
		return info, fmt.Errorf("is %dx%d, over the limit of %d megapixels", info.Width, info.Height, MaxPixels/1_000_000)
	}
	return info, nil
}

// unreadable words a back end's failure, since their own words differ and are not for authors.
func unreadable(data []byte) error {
	if Sniff(data) != JPEG || readsEveryJPEG {
		return ErrDamaged
	}
	if layout, _ := readJPEG(data); layout.isRare() {
		return ErrRareJPEG
	}
	return ErrDamaged
}

func wholePNG(data []byte) error {
	for rest := data[8:]; len(rest) >= 12; {
		size := int64(binary.BigEndian.Uint32(rest))
		if size > int64(len(rest)-12) {
			break
		}
		chunk := rest[4 : 8+size]
		if crc32.ChecksumIEEE(chunk) != binary.BigEndian.Uint32(rest[8+size:]) {
			return ErrDamaged
		}
		if string(chunk[:4]) == "IEND" {
			return nil
		}
		rest = rest[12+size:]
	}
	return ErrCut
}

func wholeWebP(data []byte) error {
	if int64(binary.LittleEndian.Uint32(data[4:]))+8 > int64(len(data)) {
		return ErrCut
	}
	return nil
}
