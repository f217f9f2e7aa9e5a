package render

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
)

var startOfJPEG, jfifMarker = []byte{0xff, 0xd8}, []byte{0xff, 0xe0}

// jfifSize is that of the header that gives a JPEG its density.
const jfifSize = 18

// withDensity records a JPEG's size in print, in a header that replaces any that its encoder wrote.
func withDensity(jpeg []byte, dpi float64) []byte {
	const version, perInch, noThumbnail = uint16(0x0102), byte(1), uint16(0)
	rest := jpeg[len(startOfJPEG):]
	if bytes.HasPrefix(rest, jfifMarker) {
		rest = rest[len(jfifMarker)+int(binary.BigEndian.Uint16(rest[len(jfifMarker):])):]
	}
	density := uint16(min(max(math.Round(dpi), 1), math.MaxUint16))
	header := bigEndian(uint16(jfifSize-len(jfifMarker)), []byte("JFIF\x00"), version, perInch, density, density, noThumbnail)
	return slices.Concat(startOfJPEG, jfifMarker, header, rest)
}
