package media

import (
	"math"
	"math/bits"
	"strings"
)

// The EBML elements that are read.
const (
	idHeader   = 0x1a45dfa3
	idDocType  = 0x4282
	idSegment  = 0x18538067
	idInfo     = 0x1549a966
	idTick     = 0x2ad7b1
	idDuration = 0x4489
	idTracks   = 0x1654ae6b
	idTrack    = 0xae
	idCodec    = 0x86
	idVideo    = 0xe0
	idWidth    = 0xb0
	idHeight   = 0xba
	idAlpha    = 0x53c0
	idCluster  = 0x1f43b675
)

// probeWebM reads the elements as one flat run, stepping into those that hold others.
func probeWebM(data []byte, facts *Facts) error {
	tick, ticks, clusters := 1e6, 0.0, 0
	for rest := box(data); len(rest) > 0; {
		id, idSize := readVarint(rest)
		marked, sizeSize := readVarint(rest.from(idSize))
		if idSize == 0 || sizeSize == 0 {
			return errDamaged
		}
		marker := uint64(1) << (7 * sizeSize)
		size, streamed := marked&^marker, marked == 2*marker-1
		if rest = rest.from(idSize + sizeSize); streamed {
			size = 0 // a recorder did not know it; the content follows all the same
		} else if size > uint64(len(rest)) {
			return errCut
		}
		content := rest[:size]
		number := content.number(0, min(len(content), 8))
		switch id {
		case idHeader, idSegment, idInfo, idTracks, idTrack, idVideo:
			continue
		case idDocType:
			if string(content) != "webm" {
				facts.Format = "mkv"
			}
		case idTick:
			tick = float64(number)
		case idDuration:
			if ticks = math.Float64frombits(number); size == 4 {
				ticks = float64(math.Float32frombits(uint32(number)))
			}
		case idCodec:
			if codec, ok := strings.CutPrefix(string(content), "V_"); ok {
				facts.Codec = strings.ToLower(codec)
			}
			facts.Sound = facts.Sound || strings.HasPrefix(string(content), "A_")
		case idWidth:
			facts.Width = int(uint16(number))
		case idHeight:
			facts.Height = int(uint16(number))
		case idAlpha:
			facts.Transparent = number != 0
		case idCluster:
			clusters++
		}
		rest = rest[size:]
	}
	if seconds := ticks * tick / 1e9; seconds > 0 && !math.IsInf(seconds, 0) {
		facts.Seconds = seconds
	}
	switch {
	case facts.Codec == "":
		return errNoVideo
	case clusters == 0:
		return errCut
	}
	return nil
}

// readVarint gives a number with its length marker, and its size; 0 if there is none.
func readVarint(b box) (value uint64, size int) {
	size = bits.LeadingZeros8(uint8(b.number(0, 1))) + 1
	if size > min(len(b), 8) {
		return 0, 0
	}
	return b.number(0, size), size
}
