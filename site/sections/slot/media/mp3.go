package media

import (
	"bytes"
	"encoding/binary"
	"math"
)

// frame is the header of an MPEG layer III frame.
type frame struct {
	size, kbps, samples, rate int
	sideInfo                  int // bytes between the header and the audio data
}

func readFrame(data []byte) (frame, bool) {
	if len(data) < 4 || data[0] != 0xff || data[1]&0xe6 != 0xe2 {
		return frame{}, false
	}
	version, bitrate, rate, padding, mono := data[1]>>3&3, data[2]>>4, data[2]>>2&3, int(data[2]>>1&1), data[3]>>6 == 3
	if version == 1 || bitrate == 0 || bitrate == 15 || rate == 3 {
		return frame{}, false
	}
	f := frame{rate: [...]int{44100, 48000, 32000}[rate] / [...]int{4, 0, 2, 1}[version]}
	sideInfo := [2]int{32, 17}
	if version == 3 { // MPEG-1
		f.samples, f.kbps = 1152, [...]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[bitrate]
	} else {
		f.samples, f.kbps = 576, [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[bitrate]
		sideInfo = [2]int{17, 9}
	}
	if f.sideInfo = sideInfo[0]; mono {
		f.sideInfo = sideInfo[1]
	}
	f.size = f.samples/8*f.kbps*1000/f.rate + padding
	return f, true
}

// probeMP3 walks every frame, so that the bitrate of a variable file is its true mean.
func probeMP3(data []byte, facts *Facts) error {
	data = skipTags(data)
	frames, promised, kilobits := 0, 0, 0.0
	for first := true; ; first = false {
		f, ok := readFrame(data)
		if !ok || f.size > len(data) {
			break
		}
		if count, isIndex := readIndex(data[:f.size], f); first && isIndex {
			promised = count
		} else {
			seconds := float64(f.samples) / float64(f.rate)
			frames, facts.Seconds, kilobits = frames+1, facts.Seconds+seconds, kilobits+seconds*float64(f.kbps)
		}
		data = skipTags(data[f.size:])
	}
	switch {
	case frames == 0:
		return errDamaged
	case frames+1 < promised: // some encoders count the index frame
		return errCut
	}
	facts.Kbps = int(math.Round(kilobits / facts.Seconds))
	return nil
}

// skipTags steps over ID3v2 tags, and the zeros that editors leave after them.
func skipTags(data []byte) []byte {
	const headerSize, footerFlag = 10, 0x10
	for len(data) >= headerSize && string(data[:3]) == "ID3" {
		size := headerSize + (int(data[6])<<21 | int(data[7])<<14 | int(data[8])<<7 | int(data[9]))
		if data[5]&footerFlag != 0 {
			size += headerSize
		}
		data = bytes.TrimLeft(data[min(size, len(data)):], "\x00")
	}
	return data
}

// readIndex recognises the silent first frame in which an encoder notes the number of frames.
func readIndex(data []byte, f frame) (frames int, ok bool) {
	if tag := data[min(4+f.sideInfo, len(data)):]; len(tag) >= 12 && (string(tag[:4]) == "Xing" || string(tag[:4]) == "Info") {
		return int(binary.BigEndian.Uint32(tag[8:]) * uint32(tag[7]&1)), true
	}
	return 0, len(data) >= 40 && string(data[36:40]) == "VBRI"
}
