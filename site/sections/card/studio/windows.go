package studio

import (
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/workshop"
)

// window is a box that shows a part of a larger picture, which can be dragged within it.
type window struct {
	Name   string     `json:"name"`
	Box    [4]float64 `json:"box"` // x, y, width and height, in fractions of the card's
	Across axis       `json:"across"`
	Down   axis       `json:"down"`
}

// axis is one direction of a window, in fractions of its picture.
type axis struct {
	Keys  []string `json:"keys"` // where the focus is written
	Focus float64  `json:"focus"`
	Shown float64  `json:"shown"`
}

// windowsOf finds the pictures that a field or the card itself chooses, rather than those of its frame.
func windowsOf(face *workshop.Face, parts []model.Part) (windows []window) {
	paths := map[string][]string{}
	for _, part := range parts {
		ids := slices.DeleteFunc(slices.Clone(part.Path), func(key string) bool { return key == "components" })
		paths[strings.Join(ids, ".")] = part.Path
	}
	images := slices.Collect(face.Images())
	pending := slices.Clone(face.Card.Components)
	for len(pending) > 0 {
		c := pending[0]
		pending = append(pending[1:], c.Children...)
		src := c.Get("src")
		if c.Type.Name != "image" || src.Text() == "" || c.Get("fit").Text() != "cover" || c.Get("crop") != nil {
			continue
		}
		if len(src.Fields) == 0 && src.File != face.Card.File {
			continue
		}
		name, _ := face.Card.Asset(src)
		i := slices.IndexFunc(images, func(img *scene.Image) bool { return img.Picture.Name == name })
		if i < 0 {
			continue
		}
		w := windowOn(images[i], face.Scene)
		images = slices.Delete(images, i, i+1)
		w.Name = c.ID
		w.Across.Keys = keysOf(c, "focusX", paths[c.ID])
		w.Down.Keys = keysOf(c, "focusY", paths[c.ID])
		if w.Across.Keys != nil && w.Down.Keys != nil && min(w.Across.Shown, w.Down.Shown) < 1 {
			windows = append(windows, w)
		}
	}
	return windows
}

func windowOn(img *scene.Image, card *scene.Scene) (w window) {
	width, height := img.Matrix.Sides()
	centre := img.Matrix.Apply(scene.Point{X: 0.5, Y: 0.5})
	left, top := centre.X-width/2, centre.Y-height/2
	w.Box = [4]float64{left / card.Width, top / card.Height, width / card.Width, height / card.Height}
	w.Across = axisOf(img.Crop.Min.X, img.Crop.Max.X, img.Picture.Width)
	w.Down = axisOf(img.Crop.Min.Y, img.Crop.Max.Y, img.Picture.Height)
	return w
}

func axisOf(from, to, whole int) axis {
	return axis{Focus: float64(from+to) / 2 / float64(whole), Shown: float64(to-from) / float64(whole)}
}

// keysOf is where a parameter is changed: in the field that gives it, or else in its component.
func keysOf(c *model.Component, param string, path []string) []string {
	if fields := c.Get(param).Fields; len(fields) > 0 {
		return []string{"fields", fields[0]}
	}
	if path == nil {
		return nil
	}
	return append(slices.Clip(path), param)
}
