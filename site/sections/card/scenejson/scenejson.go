// Package scenejson writes a laid-out card as JSON, for other programs to draw. The format is
// public, and docs/cards-plugins.md describes it: its types are apart from the scene's so that those can change.
package scenejson

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image/color"
	"math"
	"net/http"
	"slices"
	"strconv"

	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/tools/digest"
)

// Version goes up only when a reader of the last one would go wrong.
const Version = 1

// Format is the scene as a kind of file.
var Format = render.Format{Name: "scene", Extension: ".scene.json", MediaType: "application/json", Renderer: renderer{}}

type document struct {
	Version  int       `json:"version"`
	Title    string    `json:"title"`
	Width    float64   `json:"width"`
	Height   float64   `json:"height"`
	DPI      float64   `json:"dpi"`
	Scale    float64   `json:"scale"`
	Bleed    float64   `json:"bleed"`
	Outline  string    `json:"outline,omitempty"`
	Layers   []item    `json:"layers"`
	Pictures []picture `json:"pictures"`

	sums []digest.Sum // of the pictures
	err  error
}

type picture struct {
	Type   string `json:"type"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Data   []byte `json:"data"`
}

type item struct {
	Type    string   `json:"type"`
	Name    string   `json:"name,omitempty"`
	Opacity float64  `json:"opacity"`
	Clips   []string `json:"clips,omitempty"`

	Path    string `json:"path,omitempty"`
	EvenOdd bool   `json:"evenOdd,omitempty"`
	Paint   *paint `json:"paint,omitempty"`

	Picture *int         `json:"picture,omitempty"`
	Crop    []int        `json:"crop,omitempty"`
	Matrix  scene.Matrix `json:"matrix,omitzero"`

	Items []item      `json:"items,omitzero"`
	Blur  [2]float64  `json:"blur,omitzero"`
	Mask  *mask       `json:"mask,omitempty"`
	Blend scene.Blend `json:"blend,omitempty"`
}

type mask struct {
	Items       []item `json:"items"`
	ByLightness bool   `json:"byLightness"`
}

type paint struct {
	Colour string       `json:"colour,omitempty"`
	Stops  []stop       `json:"stops,omitempty"`
	Radial bool         `json:"radial,omitempty"`
	Focus  [2]float64   `json:"focus,omitzero"`
	Matrix scene.Matrix `json:"matrix,omitzero"`
}

type stop struct {
	At     float64 `json:"at"`
	Colour string  `json:"colour"`
}

type renderer struct{}

func (renderer) Render(s *scene.Scene, o render.Options) ([]byte, error) {
	d := document{Version: Version, Title: s.Title, Width: s.Width, Height: s.Height, DPI: s.DPI, Bleed: s.Bleed}
	d.Scale = cmp.Or(o.DPI/s.DPI, o.Scale, 1)
	d.Outline = pathData(s.Outline)
	d.Layers, d.Pictures = []item{}, []picture{}
	for _, layer := range s.Layers {
		written := d.item(layer.Item())
		written.Name = layer.Name
		d.Layers = append(d.Layers, written)
	}
	data, err := json.Marshal(d)
	return append(data, '\n'), cmp.Or(d.err, err)
}

func (d *document) items(from []scene.Item) []item {
	written := []item{}
	for _, one := range from {
		written = append(written, d.item(one))
	}
	return written
}

func (d *document) item(from scene.Item) item {
	written := item{Opacity: from.Opacity}
	for _, clip := range from.Clips {
		written.Clips = append(written.Clips, pathData(clip))
	}
	switch {
	case from.Group != nil:
		g := from.Group
		written.Type = "group"
		written.Items = d.items(g.Items)
		written.Blur = [2]float64{g.Blur.X, g.Blur.Y}
		written.Blend = g.Blend
		if g.Mask != nil {
			written.Mask = &mask{d.items(g.Mask.Items), g.Mask.ByLightness}
		}
	case from.Image != nil:
		crop := from.Image.Crop
		written.Type = "image"
		written.Picture = new(d.placeOf(from.Image.Picture))
		written.Crop = []int{crop.Min.X, crop.Min.Y, crop.Dx(), crop.Dy()}
		written.Matrix = from.Image.Matrix
	default:
		outline := slices.Clone(from.Path)
		for _, glyph := range from.Glyphs {
			outline = append(outline, glyph.Outline.Transform(glyph.Matrix)...)
		}
		written.Type = "path"
		written.Path = pathData(outline)
		written.EvenOdd = from.EvenOdd
		written.Paint = paintOf(from.Paint)
	}
	return written
}

// placeOf lists a picture, once however often it is drawn.
func (d *document) placeOf(p *scene.Picture) int {
	if i := slices.Index(d.sums, p.Sum); i >= 0 {
		return i
	}
	data, err := p.Read()
	d.err = cmp.Or(d.err, err)
	d.sums = append(d.sums, p.Sum)
	d.Pictures = append(d.Pictures, picture{http.DetectContentType(data), p.Width, p.Height, data})
	return len(d.Pictures) - 1
}

func paintOf(p scene.Paint) *paint {
	if p.Stops == nil {
		return &paint{Colour: hexOf(p.Colour)}
	}
	gradient := &paint{Radial: p.Radial, Focus: [2]float64{p.Focus.X, p.Focus.Y}, Matrix: p.Matrix}
	for _, s := range p.Stops {
		gradient.Stops = append(gradient.Stops, stop{s.At, hexOf(s.Colour)})
	}
	return gradient
}

func hexOf(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }

// pathData has a space between any two of its words, so that a reader need only split it.
func pathData(path scene.Path) string {
	const stepsToPixel = 1000
	var data []byte
	for i, segment := range path {
		if i > 0 {
			data = append(data, ' ')
		}
		data = append(data, byte(segment.Op))
		for _, point := range segment.Points() {
			for _, number := range []float64{point.X, point.Y} {
				data = append(data, ' ')
				data = strconv.AppendFloat(data, math.Round(number*stepsToPixel)/stepsToPixel, 'f', -1, 64)
			}
		}
	}
	return string(data)
}
