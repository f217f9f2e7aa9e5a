package render

import (
	"encoding/binary"
	"errors"
	"image"
	"math"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// maxGroupPixels bounds the memory, since each group within another needs pixels of its own.
const maxGroupPixels = 3 * maxPixels

// drawGroup puts a group together on a clear image, and then fills the target from that.
func (p *painter) drawGroup(target *image.RGBA, item scene.Item) error {
	g := item.Group
	mayShowThrough := item.Opacity < 1 && len(g.Items) > 1
	if g.IsPlain() && item.Clips == nil && !mayShowThrough {
		return p.drawAll(target, g.Items, item.Opacity)
	}
	reach := p.reachOf(g) // what lies that far outside the target is blurred into it
	area := p.extent([]scene.Item{item}).Intersect(target.Rect.Inset(-reach))
	if area.Empty() {
		return nil
	}
	p.groupPixels += area.Dx() * area.Dy()
	defer func() { p.groupPixels -= area.Dx() * area.Dy() }()
	if p.groupPixels > maxGroupPixels {
		return errors.New("it has too many translucent components within each other for its size")
	}

	together := image.NewRGBA(area)
	if err := p.drawAll(together, g.Items, 1); err != nil {
		return err
	}
	if g.IsBlurred() {
		blur(together, p.onCanvas(g).Blur)
	}
	if g.Mask != nil {
		if err := p.applyMask(together, g.Mask); err != nil {
			return err
		}
	}
	edge := rectOf(area).Path().Flatten(scene.Scale(1, 1), tolerance)
	p.fill(target, item, edge, groupShader(together, target, g.Blend))
	return nil
}

// extent is the pixels that some items may touch.
func (p *painter) extent(items []scene.Item) (all image.Rectangle) {
	for _, item := range items {
		if item.Group != nil {
			all = all.Union(p.extent(item.Group.Items).Inset(-p.reachOf(item.Group)))
		} else {
			all = all.Union(boundsOf(p.outline(item)))
		}
	}
	return all
}

// onCanvas is a group's blur in the canvas's pixels. It is bounded, since the pixels that it needs grow with it.
func (p *painter) onCanvas(g *scene.Group) scene.Group {
	const leastBound = 100
	bound := max(float64(p.canvas.Dx()+p.canvas.Dy())/8, leastBound)
	blur := p.view.Spread(g.Blur)
	return scene.Group{Blur: scene.Point{X: min(blur.X, bound), Y: min(blur.Y, bound)}}
}

func (p *painter) reachOf(g *scene.Group) int {
	if reach := p.onCanvas(g).Reach(); reach > 0 {
		return int(math.Ceil(reach))
	}
	return 0
}

func (p *painter) applyMask(img *image.RGBA, mask *scene.Mask) error {
	drawn := image.NewRGBA(img.Rect)
	if err := p.drawAll(drawn, mask.Items, 1); err != nil {
		return err
	}
	for i := 0; i < len(img.Pix); i += 4 {
		strength := uint32(drawn.Pix[i+3])
		if mask.ByLightness {
			strength = toByte(channelsOf(binary.LittleEndian.Uint32(drawn.Pix[i:]), 255).lightness())
		}
		colour := binary.LittleEndian.Uint32(img.Pix[i:])
		binary.LittleEndian.PutUint32(img.Pix[i:], scaled(colour, strength))
	}
	return nil
}

// groupShader gives a group's colours, as a blend changes them for what lies under each.
func groupShader(group, under *image.RGBA, blend scene.Blend) shader {
	mixed := blends[blend].mix
	return func(colours []uint32, x, y int) {
		own, below := group.Pix[group.PixOffset(x, y):], under.Pix[under.PixOffset(x, y):]
		for i := range colours {
			colours[i] = binary.LittleEndian.Uint32(own[4*i:])
			if blend != scene.Normal {
				colours[i] = blended(colours[i], binary.LittleEndian.Uint32(below[4*i:]), mixed)
			}
		}
	}
}
