package media

import (
	"bytes"
	"encoding/binary"
	"math"
)

const frameHeaderSize = 4

// frame is the header of an MPEG layer III frame.
type frame struct {
	size, kbps, samples, rate int
	sideInfo                  int // bytes between the header and the audio data
}

// mpegVersion is what a header's codes stand for in one version of MPEG.
type mpegVersion struct {
	samples                      int     // in a frame
	rates                        [3]int  // samples to the second
	kbps                         [15]int // the first code is for a free bitrate, which is not read
	stereoSideInfo, monoSideInfo int
}

var (
	mpeg1Kbps = [15]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	mpeg2Kbps = [15]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
)

// mpegVersions is MPEG-1, 2 and 2.5, by their codes.
var mpegVersions = [4]*mpegVersion{
	0b11: {samples: 1152, rates: [3]int{44100, 48000, 32000}, kbps: mpeg1Kbps, stereoSideInfo: 32, monoSideInfo: 17},
	0b10: {samples: 576, rates: [3]int{22050, 24000, 16000}, kbps: mpeg2Kbps, stereoSideInfo: 17, monoSideInfo: 9},
	0b00: {samples: 576, rates: [3]int{11025, 12000, 8000}, kbps: mpeg2Kbps, stereoSideInfo: 17, monoSideInfo: 9},
}

// readFrame reads the header with which some data starts, if it does.
func readFrame(data []byte) (frame, bool) {
	const sync, layerIII, mono = 0x7ff, 0b01, 0b11
	if len(data) < frameHeaderSize {
		return frame{}, false
	}
	header := binary.BigEndian.Uint32(data)
	field := func(lowestBit, width int) int { return int(header >> lowestBit & (1<<width - 1)) }
	version := mpegVersions[field(19, 2)]
	layer := field(17, 2)
	bitrate := field(12, 4)
	rate := field(10, 2)
	padding := field(9, 1)
	channelMode := field(6, 2)
	if field(21, 11) != sync || version == nil || layer != layerIII {
		return frame{}, false
	}
	if bitrate == 0 || bitrate >= len(version.kbps) || rate >= len(version.rates) {
		return frame{}, false
	}
	f := frame{samples: version.samples, rate: version.rates[rate], kbps: version.kbps[bitrate]}
	f.size = f.samples/8*f.kbps*1000/f.rate + padding
	f.sideInfo = version.stereoSideInfo
	if channelMode == mono {
		f.sideInfo = version.monoSideInfo
	}
	return f, true
}

// probeMP3 walks every frame, so that the bitrate of a variable file is its true mean.
func probeMP3(data []byte, facts *Facts) error {
	data = skipTags(data)
	var frames, promised int
	var kilobits float64
	for first := true; ; first = false {
		f, ok := readFrame(data)
		if !ok || f.size > len(data) {
			break
		}
		if count, isIndex := readIndex(data[:f.size], f); first && isIndex {
			promised = count
		} else {
			seconds := float64(f.samples) / float64(f.rate)
			frames++
			facts.Seconds += seconds
			kilobits += seconds * float64(f.kbps)
		}
		data = skipTags(data[f.size:])
	}
	_, endsInsideFrame := readFrame(data)
	switch {
	case frames == 0, !endsInsideFrame && resumes(data):
		return errDamaged
	case endsInsideFrame, frames+1 < promised: // some encoders count the index frame
		return errCut
	}
	facts.Kbps = int(math.Round(kilobits / facts.Seconds))
	return nil
}

// resumes reports whether more sound lies in what follows the frames, which should be tags at most.
func resumes(data []byte) bool {
	const convincing = 3 // frames on end; a picture in a tag may look like one or two
	for start := range data {
		rest, run := data[start:], 0
		for f, ok := readFrame(rest); ok && f.size <= len(rest); f, ok = readFrame(rest) {
			rest = rest[f.size:]
			run++
			if run == convincing || len(rest) == 0 {
				return true
			}
		}
	}
	return false
}

// skipTags steps over ID3v2 tags, and the zeros that editors leave after them.
func skipTags(data []byte) []byte {
	const headerSize, footerFlag = 10, 0x10
	for len(data) >= headerSize && string(data[:3]) == "ID3" {
		length := int(data[6])<<21 | int(data[7])<<14 | int(data[8])<<7 | int(data[9]) // seven bits to a byte
		size := headerSize + length
		if data[5]&footerFlag != 0 {
			size += headerSize
		}
		data = bytes.TrimLeft(data[min(size, len(data)):], "\x00")
	}
	return data
}

// readIndex recognises the silent first frame in which an encoder notes the number of frames.
func readIndex(data []byte, f frame) (frames int, ok bool) {
	const countFlag = 1
	const vbriAt = 36 // another kind of index, whose count is not read
	tag := data[min(frameHeaderSize+f.sideInfo, len(data)):]
	isXing := bytes.HasPrefix(tag, []byte("Xing")) || bytes.HasPrefix(tag, []byte("Info"))
	if isXing && len(tag) >= 12 {
		if flags := binary.BigEndian.Uint32(tag[4:]); flags&countFlag != 0 {
			frames = int(binary.BigEndian.Uint32(tag[8:]))
		}
		return frames, true
	}
	return 0, len(data) > vbriAt && bytes.HasPrefix(data[vbriAt:], []byte("VBRI"))
}
