package atlas

import (
	"encoding/json"
	"fmt"
	"image"
)

// Draw puts a frame's sprite, given untrimmed, on its page, and extrudes its edges.
func (f Frame) Draw(page, sprite *image.NRGBA) {
	width, height := f.Drawn.Dx(), f.Drawn.Dy()
	for y := -Extrusion; y < height+Extrusion; y++ {
		nearest := min(max(y, 0), height-1)
		from := sprite.Pix[sprite.PixOffset(f.Drawn.Min.X, f.Drawn.Min.Y+nearest):][:4*width]
		to := page.Pix[page.PixOffset(f.At.X-Extrusion, f.At.Y+y):]
		copy(to[4*Extrusion:], from)
		firstPixel, lastPixel := from[:4], from[len(from)-4:]
		for x := range Extrusion {
			copy(to[4*x:], firstPixel)
			copy(to[4*(Extrusion+width+x):], lastPixel)
		}
	}
}

// Box is a rectangle in PixiJS's JSON.
type Box struct {
	X int `json:"x"`
	Y int `json:"y"`
	Size
}

// Size is a size in PixiJS's JSON.
type Size struct {
	W int `json:"w"`
	H int `json:"h"`
}

// Region is where a frame lies on its page and in its sprite, in PixiJS's JSON.
type Region struct {
	Frame            Box  `json:"frame"`
	Rotated          bool `json:"rotated"`
	Trimmed          bool `json:"trimmed"`
	SpriteSourceSize Box  `json:"spriteSourceSize"`
	SourceSize       Size `json:"sourceSize"`
}

func boxOf(r image.Rectangle) Box { return Box{r.Min.X, r.Min.Y, Size{r.Dx(), r.Dy()}} }

// JSON describes the page, given its image's name and how many of its pixels make one of the game's.
// It names no other page: PixiJS never finishes loading two pages that name each other.
func (p Page) JSON(imageName string, scale float64) []byte {
	frames := map[string]Region{}
	for _, f := range p.Frames {
		for _, name := range f.Names {
			frames[name] = Region{
				Frame:            boxOf(f.Rect()),
				Trimmed:          f.Drawn.Size() != f.Size,
				SpriteSourceSize: boxOf(f.Drawn),
				SourceSize:       Size{f.Size.X, f.Size.Y},
			}
		}
	}
	meta := map[string]any{"image": imageName, "format": "RGBA8888", "size": Size{p.Size.X, p.Size.Y}, "scale": fmt.Sprint(scale)}
	data, _ := json.Marshal(map[string]any{"frames": frames, "meta": meta}) // plain data
	return data
}
