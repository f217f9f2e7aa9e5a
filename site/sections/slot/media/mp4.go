package media

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
)

// box is the content of an MP4 box. Reading past its end gives zeros.
type box []byte

func (b box) from(offset int) box { return b[min(offset, len(b)):] }

// number reads an unsigned big-endian number of some bytes.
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
			case 0: // it runs to the end
				size = uint64(len(rest))
			case 1: // its size is in 64 bits, after its type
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

// find follows a path of types to a box, or gives nil.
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
	timeSize = 4
	if version := b.number(0, 1); version&1 == 1 {
		timeSize = 8
	}
	return b.from(4 + 2*timeSize), timeSize
}

var mp4Codecs = map[string]string{
	"avc1": "h264", "avc3": "h264", "hvc1": "hevc", "hev1": "hevc",
	"vp09": "vp9", "av01": "av1", "mp4v": "mpeg4",
}

func probeMP4(data []byte, facts *Facts) error {
	var movie box
	hasData := false
	for name, child := range box(data).children() {
		switch name {
		case "":
			return errCut
		case "moov":
			movie = child
			facts.FastStart = !hasData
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
		switch handler := handlerOf(track); {
		case handler == "soun":
			facts.HasAudio = true
		case handler == "vide" && facts.Codec == "":
			readVideoTrack(track, facts)
			if isFragmented := movie.find("mvex") != nil; isFragmented {
				ticks := fragmentTicks(data, movie, track)
				facts.Seconds = seconds(track.find("mdia", "mdhd"), ticks)
			}
		}
	}
	if facts.Codec == "" {
		return errNoVideo
	}
	return nil
}

// handlerOf is the four letters that say what a track holds.
func handlerOf(track box) string {
	handler := track.find("mdia", "hdlr").from(8)
	return string(handler[:min(4, len(handler))])
}

// commonProfiles are H.264's baseline, main, extended and high: those that hold only 8 bits in 4:2:0.
var commonProfiles = []uint64{66, 77, 88, 100}

func readVideoTrack(track box, facts *Facts) {
	const widthAt, heightAt, boxesAt = 24, 26, 78
	descriptions := track.find("mdia", "minf", "stbl", "stsd").from(8) // after the version and their count
	for codec, entry := range descriptions.children() {
		facts.Codec = cmp.Or(mp4Codecs[codec], "unknown")
		facts.Width = int(entry.number(widthAt, 2))
		facts.Height = int(entry.number(heightAt, 2))
		if settings := entry.from(boxesAt).find("avcC"); settings != nil {
			facts.RarePixels = !slices.Contains(commonProfiles, settings.number(1, 1))
		}
		break
	}
	// Phones film sideways, and say so in the track's matrix.
	header, timeSize := track.find("tkhd").afterDates()
	matrix := header.from(8 + timeSize + 16) // after the track's id, its duration, and its layer and volume
	cosine, sine := matrix.number(0, 4), matrix.number(4, 4)
	if cosine == 0 && sine != 0 {
		facts.Width, facts.Height = facts.Height, facts.Width
	}
}

// seconds is the duration in a movie's or a track's header, plus some ticks of its clock.
func seconds(header box, ticks uint64) float64 {
	rest, timeSize := header.afterDates()
	ticksPerSecond := max(rest.number(0, 4), 1)
	duration := rest.number(4, timeSize)
	return float64(duration+ticks) / float64(ticksPerSecond)
}

// fragmentTicks adds up a track's samples in a fragmented file, whose header does not count them.
func fragmentTicks(file, movie, track box) (ticks uint64) {
	header, _ := track.find("tkhd").afterDates()
	id := header.number(0, 4)
	var sampleTicks uint64 // unless a fragment says otherwise
	for name, defaults := range movie.find("mvex").children() {
		if name == "trex" && defaults.number(4, 4) == id {
			sampleTicks = defaults.number(12, 4)
		}
	}
	for name, fragment := range file.children() {
		if name != "moof" {
			continue
		}
		for _, part := range fragment.children() {
			if part.find("tfhd").number(4, 4) == id {
				ticks += partTicks(part, sampleTicks)
			}
		}
	}
	return ticks
}

// optional is a field that a box has only if one of its flags is set.
type optional struct {
	flag uint64
	size int
}

// The optional fields of a fragment's header, of a run of samples, and of each sample, in the order written.
var (
	baseOffset       = optional{0x1, 8}
	descriptionIndex = optional{0x2, 4}
	defaultDuration  = optional{0x8, 4}

	dataOffset       = optional{0x1, 4}
	firstSampleFlags = optional{0x4, 4}

	sampleDuration   = optional{0x100, 4}
	sampleSize       = optional{0x200, 4}
	sampleFlags      = optional{0x400, 4}
	sampleTimeOffset = optional{0x800, 4}
)

func (b box) has(field optional) bool { return b.number(0, 4)&field.flag != 0 }

// sizeOf is the bytes that some fields take in the box.
func (b box) sizeOf(fields ...optional) (size int) {
	for _, field := range fields {
		if b.has(field) {
			size += field.size
		}
	}
	return size
}

// partTicks adds up the samples in one track's part of a fragment.
func partTicks(part box, sampleTicks uint64) (ticks uint64) {
	const optionalsAt = 8 // after the flags, and a header's track or a run's count
	if header := part.find("tfhd"); header.has(defaultDuration) {
		sampleTicks = header.number(optionalsAt+header.sizeOf(baseOffset, descriptionIndex), defaultDuration.size)
	}
	for name, run := range part.children() {
		if name != "trun" {
			continue
		}
		if !run.has(sampleDuration) {
			count := run.number(4, 4)
			ticks += count * sampleTicks
			continue
		}
		samples := run.from(optionalsAt + run.sizeOf(dataOffset, firstSampleFlags))
		step := run.sizeOf(sampleDuration, sampleSize, sampleFlags, sampleTimeOffset)
		for len(samples) > 0 {
			ticks += samples.number(0, sampleDuration.size)
			samples = samples.from(step)
		}
	}
	return ticks
}
