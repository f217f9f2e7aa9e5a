package render

import (
	"image"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// psd writes a Photoshop file, with a layer for each of the card's components.
type psd struct{}

const psdPacked = uint16(1) // marks rows as compressed by packBits

func (psd) Render(s *scene.Scene, o Options) ([]byte, error) {
	whole, err := Raster(s, o.scale(s))
	if err != nil {
		return nil, err
	}
	var records, channels []byte
	for _, layer := range s.Layers {
		img, err := Raster(s.Only(scene.Layer{Opacity: 1, Items: layer.Items}), o.scale(s))
		if err != nil {
			return nil, err
		}
		pixels, _ := straight(trimmed(img))
		r := pixels.Rect
		records = append(records, bigEndian(int32(r.Min.Y), int32(r.Min.X), int32(r.Max.Y), int32(r.Max.X), uint16(4))...)
		for channel, id := range []int16{0, 1, 2, -1} {
			data := packChannels(pixels, channel)
			records, channels = append(records, bigEndian(id, uint32(len(data)))...), append(channels, data...)
		}
		records = slices.Concat(records, []byte("8BIMnorm"), []byte{byte(toByte(layer.Opacity)), 0, 0, 0}, sizedBlock(make([]byte, 8), layerName(layer.Name)))
	}
	// Photoshop expects the merged picture to have white behind it.
	for i := 0; i < len(whole.Pix); i += 4 {
		for channel := range 3 {
			whole.Pix[i+channel] += 255 - whole.Pix[i+3]
		}
	}
	const version, depth, rgb, resolutionID, perInch = uint16(1), uint16(8), uint16(3), uint16(1005), uint16(1)
	density := uint32(s.DPI * o.scale(s) * 65536)
	return slices.Concat(
		[]byte("8BPS"), bigEndian(version, make([]byte, 6), uint16(4), uint32(whole.Rect.Dy()), uint32(whole.Rect.Dx()), depth, rgb),
		sizedBlock(),
		sizedBlock([]byte("8BIM"), bigEndian(resolutionID, uint16(0)), sizedBlock(bigEndian(density, perInch, perInch, density, perInch, perInch))),
		// A negative count says that the merged picture has transparency.
		sizedBlock(sizedBlock(bigEndian(int16(-len(s.Layers))), records, channels), sizedBlock()),
		packChannels((*image.NRGBA)(whole), 0, 1, 2, 3),
	), nil
}

func padded(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

// sizedBlock is some data after its length.
func sizedBlock(parts ...[]byte) []byte {
	data := padded(slices.Concat(parts...))
	return append(bigEndian(uint32(len(data))), data...)
}

// layerName gives a name twice: in ASCII for old readers, then in full.
func layerName(name string) []byte {
	ascii := strings.Map(func(r rune) rune { return min(r, '~') }, name)
	ascii = ascii[:min(len(ascii), 255)]
	units := utf16.Encode([]rune(name))
	return slices.Concat(padded(append([]byte{byte(len(ascii))}, ascii...)), []byte("8BIMluni"), sizedBlock(bigEndian(uint32(len(units)), units)))
}

// trimmed is the part of an image that is not clear, and at least one pixel.
func trimmed(img *image.RGBA) *image.RGBA {
	var used image.Rectangle
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:][:img.Stride]
		left, right := 0, len(row)/4
		for left < right && row[4*left+3] == 0 {
			left++
		}
		for left < right && row[4*right-1] == 0 {
			right--
		}
		used = used.Union(image.Rect(left, y, right, y+1))
	}
	if used.Empty() {
		used = image.Rect(0, 0, 1, 1)
	}
	return img.SubImage(used).(*image.RGBA)
}

// packChannels gives the length of every packed row, then the rows.
func packChannels(img *image.NRGBA, channels ...int) []byte {
	var lengths []uint16
	var packed []byte
	row := make([]byte, img.Rect.Dx())
	for _, channel := range channels {
		for y := range img.Rect.Dy() {
			for x := range row {
				row[x] = img.Pix[y*img.Stride+4*x+channel]
			}
			before := len(packed)
			packed = packBits(packed, row)
			lengths = append(lengths, uint16(len(packed)-before))
		}
	}
	return append(bigEndian(psdPacked, lengths), packed...)
}

// packBits appends a row as runs of one byte, and stretches of differing ones.
func packBits(out, row []byte) []byte {
	const longest = 128
	startsRun := func(i int) bool { return i+2 < len(row) && row[i] == row[i+1] && row[i] == row[i+2] }
	for start, end := 0, 0; start < len(row); start = end {
		isRun := startsRun(start)
		for end++; end < min(len(row), start+longest) && (isRun && row[end] == row[start] || !isRun && !startsRun(end)); {
			end++
		}
		if isRun {
			out = append(out, byte(1-(end-start)), row[start])
		} else {
			out = append(append(out, byte(end-start-1)), row[start:end]...)
		}
	}
	return out
}
