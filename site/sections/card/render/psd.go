package render

import (
	"image"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// psd writes a Photoshop file, with a layer for each of the card's components.
type psd struct{ engine *Engine }

// psdChannels is the ids of red, green, blue and alpha.
var psdChannels = []int16{0, 1, 2, -1}

func (r psd) Render(s *scene.Scene, o Options) ([]byte, error) {
	scale := o.scale(s)
	merged, err := r.engine.Raster(s, SizeAt(s, scale))
	if err != nil {
		return nil, err
	}
	layers, err := r.layers(s, merged.Rect.Size())
	if err != nil {
		return nil, err
	}
	noPalette, noGlobalMask := sizedBlock(), sizedBlock()
	return slices.Concat(
		psdHeader(merged.Rect.Size()),
		noPalette,
		sizedBlock(psdResolution(s.DPI*scale)),
		sizedBlock(layers, noGlobalMask),
		packChannels(overWhite(merged), 0, 1, 2, 3),
	), nil
}

func psdHeader(size image.Point) []byte {
	const version, depth, rgb = uint16(1), uint16(8), uint16(3)
	reserved := make([]byte, 6)
	channels := uint16(len(psdChannels))
	return bigEndian([]byte("8BPS"), version, reserved, channels, uint32(size.Y), uint32(size.X), depth, rgb)
}

// psdResolution is the resource that gives the size in print.
func psdResolution(dpi float64) []byte {
	const id, noName, inches = uint16(1005), uint16(0), uint16(1)
	density := uint32(dpi * (1 << 16)) // with 16 bits of fraction
	axis := bigEndian(density, inches, inches)
	return slices.Concat([]byte("8BIM"), bigEndian(id, noName), sizedBlock(axis, axis))
}

// layers gives a record of each layer, then the pixels of each.
func (r psd) layers(s *scene.Scene, size image.Point) ([]byte, error) {
	var records, channels []byte
	for _, layer := range s.Layers {
		// Its opacity and its blend go in its record, where they can be edited.
		plain := scene.Layer{Opacity: 1, Group: scene.Group{Items: layer.Items, Mask: layer.Mask}}
		img, err := r.engine.Raster(s.WithLayers(plain), size)
		if err != nil {
			return nil, err
		}
		pixels, _ := unpremultiplied(trimmed(img))
		box := pixels.Rect
		record := bigEndian(int32(box.Min.Y), int32(box.Min.X), int32(box.Max.Y), int32(box.Max.X), uint16(len(psdChannels)))
		for channel, id := range psdChannels {
			data := packChannels(pixels, channel)
			record = append(record, bigEndian(id, uint32(len(data)))...)
			channels = append(channels, data...)
		}
		records = slices.Concat(records, record, layerSettings(layer))
	}
	count := int16(-len(s.Layers)) // a negative one says that the merged picture has transparency
	return sizedBlock(bigEndian(count), records, channels), nil
}

// layerSettings is the end of a layer's record: how it blends, and its name.
func layerSettings(layer scene.Layer) []byte {
	const clipping, flags, filler = 0, 0, 0
	opacity := byte(toByte(layer.Opacity))
	noMask, noBlendingRanges := sizedBlock(), sizedBlock()
	return slices.Concat(
		[]byte("8BIM"+blends[layer.Blend].psd),
		[]byte{opacity, clipping, flags, filler},
		sizedBlock(noMask, noBlendingRanges, layerName(layer.Name)),
	)
}

// overWhite puts white behind an image's colours, in place, and keeps its alpha.
// Photoshop expects the merged picture so.
func overWhite(img *image.RGBA) *image.NRGBA {
	for i := 0; i < len(img.Pix); i += 4 {
		for channel := range 3 {
			img.Pix[i+channel] += 255 - img.Pix[i+3]
		}
	}
	return (*image.NRGBA)(img)
}

// padded is some data with enough zeros after it to make a multiple of four bytes.
func padded(data []byte) []byte {
	for len(data)%4 != 0 {
		data = append(data, 0)
	}
	return data
}

// sizedBlock is some data after its length.
func sizedBlock(parts ...[]byte) []byte {
	data := padded(slices.Concat(parts...))
	return append(bigEndian(uint32(len(data))), data...)
}

// layerName gives a name twice: in ASCII for old readers, then in full.
func layerName(name string) []byte {
	ascii := strings.Map(func(r rune) rune { return min(r, '~') }, name)
	ascii = ascii[:min(len(ascii), 255)]
	short := append([]byte{byte(len(ascii))}, ascii...)
	units := utf16.Encode([]rune(name))
	full := bigEndian(uint32(len(units)), units)
	return slices.Concat(padded(short), []byte("8BIMluni"), sizedBlock(full))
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
	const byPackBits = uint16(1) // the method of compression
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
	return append(bigEndian(byPackBits, lengths), packed...)
}

// packBits appends a row as runs of one byte, and stretches of differing ones.
func packBits(out, row []byte) []byte {
	const longest = 128
	startsRun := func(i int) bool { return i+2 < len(row) && row[i] == row[i+1] && row[i] == row[i+2] }
	for start := 0; start < len(row); {
		limit := min(len(row), start+longest)
		end := start + 1
		if startsRun(start) {
			for end < limit && row[end] == row[start] {
				end++
			}
			out = append(out, byte(1-(end-start)), row[start]) // a negative count marks a run
		} else {
			for end < limit && !startsRun(end) {
				end++
			}
			out = append(out, byte(end-start-1))
			out = append(out, row[start:end]...)
		}
		start = end
	}
	return out
}
