package media

import (
	"cmp"
	"encoding/binary"
	"iter"
)

// box is the content of an MP4 box. Reading past its end gives zeros.
type box []byte

func (b box) from(offset int) box { return b[min(offset, len(b)):] }

func (b box) number(offset, size int) (n uint64) {
	if offset+size <= len(b) {
		for _, digit := range b[offset : offset+size] {
			n = n<<8 | uint64(digit)
		}
	}
	return n
}

// children gives each box inside by its type. One that is cut short comes last, with no type.
func (b box) children() iter.Seq2[string, box] {
	return func(yield func(string, box) bool) {
		for rest := b; len(rest) >= 8; {
			size, header := uint64(binary.BigEndian.Uint32(rest)), uint64(8)
			switch size {
			case 0:
				size = uint64(len(rest))
			case 1:
				size, header = rest.number(8, 8), 16
			}
			if size < header || size > uint64(len(rest)) {
				yield("", nil)
				return
			}
			if !yield(string(rest[4:8]), rest[header:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

func (b box) find(path ...string) box {
	if len(path) == 0 {
		return b
	}
	for name, child := range b.children() {
		if name == path[0] {
			return child.find(path[1:]...)
		}
	}
	return nil
}

// afterDates skips a header box's version and two dates, and gives the size of its times.
func (b box) afterDates() (rest box, timeSize int) {
	timeSize = 4 << (b.number(0, 1) & 1)
	return b.from(4 + 2*timeSize), timeSize
}

var mp4Codecs = map[string]string{"avc1": "h264", "avc3": "h264", "hvc1": "hevc", "hev1": "hevc", "vp09": "vp9", "av01": "av1", "mp4v": "mpeg4"}

func probeMP4(data []byte, facts *Facts) error {
	var movie box
	hasData := false
	for name, child := range box(data).children() {
		switch name {
		case "":
			return errCut
		case "moov":
			movie, facts.FastStart = child, !hasData
		case "mdat":
			hasData = true
		}
	}
	if movie == nil || !hasData {
		return errCut
	}
	facts.Seconds = seconds(movie.find("mvhd"), 0)
	for name, track := range movie.children() {
		if name != "trak" {
			continue
		}
		switch handler := track.find("mdia", "hdlr").from(8); {
		case len(handler) < 4:
		case string(handler[:4]) == "soun":
			facts.Sound = true
		case string(handler[:4]) == "vide" && facts.Codec == "":
			readVideoTrack(track, facts)
			if movie.find("mvex") != nil {
				facts.Seconds = seconds(track.find("mdia", "mdhd"), fragmentTicks(data, movie, track))
			}
		}
	}
	if facts.Codec == "" {
		return errNoVideo
	}
	return nil
}

func readVideoTrack(track box, facts *Facts) {
	for codec, entry := range track.find("mdia", "minf", "stbl", "stsd").from(8).children() {
		facts.Codec = cmp.Or(mp4Codecs[codec], "unknown")
		facts.Width, facts.Height = int(entry.number(24, 2)), int(entry.number(26, 2))
		break
	}
	// Phones film sideways, and say so in the track's matrix.
	header, timeSize := track.find("tkhd").afterDates()
	if matrix := header.from(8 + timeSize + 16); matrix.number(0, 4) == 0 && matrix.number(4, 4) != 0 {
		facts.Width, facts.Height = facts.Height, facts.Width
	}
}

// seconds is the duration in a movie's or a track's header, plus some ticks of its clock.
func seconds(header box, ticks uint64) float64 {
	rest, timeSize := header.afterDates()
	return float64(rest.number(4, timeSize)+ticks) / float64(max(rest.number(0, 4), 1))
}

// fragmentTicks adds up a track's samples in a fragmented file, whose header does not count them.
func fragmentTicks(file, movie, track box) (ticks uint64) {
	header, _ := track.find("tkhd").afterDates()
	id, usual := header.number(0, 4), uint64(0)
	for name, defaults := range movie.find("mvex").children() {
		if name == "trex" && defaults.number(4, 4) == id {
			usual = defaults.number(12, 4)
		}
	}
	for name, fragment := range file.children() {
		if name != "moof" {
			continue
		}
		for _, part := range fragment.children() {
			if part.find("tfhd").number(4, 4) == id {
				ticks += partTicks(part, usual)
			}
		}
	}
	return ticks
}

// partTicks reads boxes whose flags say which of their fields are present.
func partTicks(part box, usual uint64) (ticks uint64) {
	has := func(b box, bit int) int { return int(b.number(0, 4) >> bit & 1) }
	if header := part.find("tfhd"); has(header, 3) == 1 {
		usual = header.number(8+8*has(header, 0)+4*has(header, 1), 4)
	}
	for name, run := range part.children() {
		switch {
		case name != "trun":
		case has(run, 8) == 0:
			ticks += run.number(4, 4) * usual
		default:
			step := 4 * (1 + has(run, 9) + has(run, 10) + has(run, 11))
			for samples := run.from(8 + 4*has(run, 0) + 4*has(run, 2)); len(samples) > 0; samples = samples.from(step) {
				ticks += samples.number(0, 4)
			}
		}
	}
	return ticks
}
