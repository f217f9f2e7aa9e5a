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
	idGroup    = 0xa0
	idAddition = 0x75a1 // where a frame keeps its alpha
)

// probeWebM reads the elements as one flat run, stepping into those that hold others.
func probeWebM(data []byte, facts *Facts) error {
	nanosecondsPerTick := 1e6
	ticks := 0.0
	var hasData, claimsAlpha, holdsAlpha bool
	for rest := box(data); len(rest) > 0; {
		id, size, headerSize := readElementHeader(rest)
		if headerSize == 0 {
			return errDamaged
		}
		rest = rest.from(headerSize)
		if size > uint64(len(rest)) {
			return errCut
		}
		content := rest[:size]
		number := content.number(0, min(len(content), 8))
		switch id {
		case idHeader, idSegment, idInfo, idTracks, idTrack, idVideo, idGroup:
			continue
		case idDocType:
			if string(content) != "webm" {
				facts.Format = "mkv"
			}
		case idTick:
			nanosecondsPerTick = float64(number)
		case idDuration:
			if size == 4 {
				ticks = float64(math.Float32frombits(uint32(number)))
			} else {
				ticks = math.Float64frombits(number)
			}
		case idCodec:
			if codec, ok := strings.CutPrefix(string(content), "V_"); ok {
				facts.Codec = strings.ToLower(codec)
			}
			if strings.HasPrefix(string(content), "A_") {
				facts.HasAudio = true
			}
		case idWidth:
			facts.Width = int(uint16(number))
		case idHeight:
			facts.Height = int(uint16(number))
		case idAlpha:
			claimsAlpha = number != 0
		case idAddition:
			holdsAlpha = true
		case idCluster:
			hasData = true
			continue
		}
		rest = rest[size:]
	}
	facts.Transparent = claimsAlpha && holdsAlpha
	if seconds := ticks * nanosecondsPerTick / 1e9; seconds > 0 && !math.IsInf(seconds, 0) {
		facts.Seconds = seconds
	}
	switch {
	case facts.Codec == "":
		return errNoVideo
	case !hasData:
		return errCut
	}
	return nil
}

// readElementHeader gives an element's id and the size of its content. The header's size is 0 if there is none.
func readElementHeader(b box) (id, size uint64, headerSize int) {
	id, idBytes := readVarint(b)
	marked, sizeBytes := readVarint(b.from(idBytes))
	if idBytes == 0 || sizeBytes == 0 {
		return 0, 0, 0
	}
	marker := uint64(1) << (7 * sizeBytes)
	size = marked &^ marker
	if allOnes := marker - 1; size == allOnes {
		size = 0 // a recorder did not know it; the content follows all the same
	}
	return id, size, idBytes + sizeBytes
}

// readVarint gives a number with its length marker, and its size; 0 if there is none.
func readVarint(b box) (value uint64, size int) {
	first := uint8(b.number(0, 1))
	size = bits.LeadingZeros8(first) + 1
	if size > min(len(b), 8) {
		return 0, 0
	}
	return b.number(0, size), size
}
