package scene

import (
	"image"

	"github.com/playsite/playsite/site/sections/card/vfs"
)

// Picture is an image file, which is decoded only when a renderer needs its pixels.
type Picture struct {
	Name          string
	Width, Height int
	vfs.Content
}

// Image is a part of a picture, in its place.
type Image struct {
	Picture *Picture
	Crop    image.Rectangle // in the picture's pixels
	Matrix  Matrix          // maps the unit square to where the part goes
}
