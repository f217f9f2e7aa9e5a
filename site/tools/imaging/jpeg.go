package imaging

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
)

// The markers of JPEG that are looked at here.
const (
	markerStart     = 0xff
	baselineFrame   = 0xc0
	extendedFrame   = 0xc1
	progressive     = 0xc2
	huffmanTable    = 0xc4
	arithmeticTable = 0xcc
	lastFrame       = 0xcf
	endOfImage      = 0xd9
	startOfScan     = 0xda
	restartInterval = 0xdd
)

// ErrRareJPEG is the error for a sound picture that Go's decoders cannot read.
var ErrRareJPEG = errors.New("is a rare kind of JPEG, which site reads only when it is built with libvips; " +
	"save it again as a baseline JPEG")

// jpegLayout is what a JPEG says of itself before its first scan.
type jpegLayout struct {
	frame    byte // its marker
	size     image.Point
	sampling []byte // for each component
	restarts bool
}

// readJPEG also looks for the end marker after the first scan. It steps over the
// segments before that, because an EXIF preview has an end marker of its own.
func readJPEG(data []byte) (layout jpegLayout, err error) {
	const heightAt, widthAt, componentsAt, componentSize = 1, 3, 6, 3
	for rest := data[2:]; len(rest) >= 4; {
		marker := rest[1]
		if rest[0] != markerStart || marker == markerStart || marker == 0 {
			rest = rest[1:] // padding, which every browser passes over
			continue
		}
		end := min(2+int(binary.BigEndian.Uint16(rest[2:])), len(rest))
		segment := rest[min(4, end):end]
		switch {
		case marker == startOfScan && bytes.Contains(rest, []byte{markerStart, endOfImage}):
			return layout, nil
		case marker == startOfScan:
			return layout, ErrCut
		case marker == restartInterval:
			layout.restarts = true
		case marker >= baselineFrame && marker <= lastFrame && marker != huffmanTable && marker != arithmeticTable:
			layout.frame = marker
			if len(segment) >= componentsAt {
				layout.size = image.Pt(int(binary.BigEndian.Uint16(segment[widthAt:])), int(binary.BigEndian.Uint16(segment[heightAt:])))
			}
			for i := componentsAt + 1; i < len(segment); i += componentSize {
				layout.sampling = append(layout.sampling, segment[i])
			}
		}
		rest = rest[end:]
	}
	return layout, ErrCut
}

func sizeOfJPEG(data []byte) (image.Point, error) {
	layout, err := readJPEG(data)
	return layout.size, err
}

// isRare recognises what Go's decoders are known to fail on: arithmetic coding, unusual
// sampling, and restart markers in a progressive picture.
func (l jpegLayout) isRare() bool {
	const once = 0x11
	usualFrame := l.frame == baselineFrame || l.frame == extendedFrame || l.frame == progressive && !l.restarts
	if !usualFrame || len(l.sampling) != 3 {
		return !usualFrame
	}
	usualLuma := bytes.IndexByte([]byte{once, 0x12, 0x21, 0x22, 0x41, 0x42}, l.sampling[0]) >= 0
	return !usualLuma || l.sampling[1] != once || l.sampling[2] != once
}
