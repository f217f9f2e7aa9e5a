// Package imaging reads, scales and writes pictures.
//
// Headers, limits, crop geometry, size budgets, and the usual cases of reading PNG and of
// shrinking are written once, here. The rest comes from one of two back ends: libvips and
// its codecs under the build tag "vips", and otherwise libraries that need only Go.
package imaging

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"

	"golang.org/x/image/webp"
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
	info, _, err := inspect(data)
	return info, err
}

func inspect(data []byte) (info Info, m metadata, err error) {
	info.Format = Sniff(data)
	sizeOf, ok := sizers[info.Format]
	if !ok {
		return info, m, ErrFormat
	}
	size, err := sizeOf(data)
	if err != nil {
		return info, m, err
	}
	if size.X < 1 || size.Y < 1 {
		return info, m, unreadable(data)
	}
	m = readMetadata(data)
	size = m.turned(size)
	info.Width, info.Height = size.X, size.Y
	if size.X > MaxPixels/size.Y {
		return info, m, fmt.Errorf("is %dx%d, over the limit of %d megapixels", info.Width, info.Height, MaxPixels/1_000_000)
	}
	return info, m, nil
}

// sizers check that an image is whole, and give its size as it is stored: none, if its header makes no sense.
var sizers = map[Format]func([]byte) (image.Point, error){PNG: sizeOfPNG, JPEG: sizeOfJPEG, WebP: sizeOfWebP}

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

func sizeOfPNG(data []byte) (size image.Point, err error) {
	err = eachChunk(data, func(kind, content []byte) {
		if string(kind) == "IHDR" && len(content) >= 8 && size == (image.Point{}) {
			size = image.Pt(int(binary.BigEndian.Uint32(content)), int(binary.BigEndian.Uint32(content[4:])))
		}
	})
	return size, err
}

// eachChunk visits the chunks of a PNG, and checks them.
func eachChunk(data []byte, visit func(kind, content []byte)) error {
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
		visit(chunk[:4], chunk[4:])
		rest = rest[12+size:]
	}
	return ErrCut
}

func sizeOfWebP(data []byte) (image.Point, error) {
	if int64(binary.LittleEndian.Uint32(data[4:]))+8 > int64(len(data)) {
		return image.Point{}, ErrCut
	}
	header, _ := webp.DecodeConfig(bytes.NewReader(data))
	return image.Pt(header.Width, header.Height), nil
}
