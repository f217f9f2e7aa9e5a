package svg

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"image"
	"strings"

	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/vfs"
)

func (n *node) image() figure {
	if _, known := n.pictures[n.element]; !known {
		n.pictures[n.element] = n.picture()
	}
	picture := n.pictures[n.element]
	if picture == nil || n.isHidden() {
		return figure{}
	}
	if how := n.inherited("image-rendering"); how == "pixelated" || how == "crisp-edges" || how == "optimizeSpeed" {
		n.warn(n.element, "The <image> is smoothed, whatever its image-rendering")
	}
	own := scene.Rect{W: float64(picture.Width), H: float64(picture.Height)}
	box := n.box("0", "0")
	box.W = cmp.Or(box.W, box.H*own.W/own.H, own.W)
	box.H = cmp.Or(box.H, box.W*own.H/own.W)
	whole := image.Rect(0, 0, picture.Width, picture.Height)
	placed := &scene.Image{Picture: picture, Crop: whole, Matrix: own.Matrix().Then(n.fit(own, box))}
	return figure{confined([]scene.Item{{Image: placed, Opacity: 1}}, box), box}
}

// picture reads what the node, which is an <image>, holds within the file.
func (n *node) picture() *scene.Picture {
	address := n.own("href")
	if !strings.HasPrefix(address, "data:") {
		n.warn(n.element, "The picture '%.60s' is not drawn, since it is not a part of this file; embed it", address)
		return nil
	}
	_, encoded, _ := strings.Cut(address, ";base64,")
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(encoded), ""), "="))
	if err != nil || len(data) == 0 || Is(data) {
		n.warn(n.element, "The <image> is not drawn, since it does not hold a PNG, a JPEG or a WebP")
		return nil
	}
	size, err := n.doc.measure(data)
	if err != nil {
		n.warn(n.element, "The <image> is not drawn, since it %v", err)
		return nil
	}
	name := fmt.Sprintf("<image> on line %d of an SVG", n.line)
	return &scene.Picture{Name: name, Width: size.X, Height: size.Y, Content: vfs.Bytes(data)}
}
