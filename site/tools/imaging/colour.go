package imaging

import (
	"image"
	"image/color"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// toSRGB gives the conversion that a profile asks for, or nil. As in browsers and in libvips, a
// profile that does not suit the picture is ignored, and colours beyond sRGB are clipped.
func toSRGB(profile *icc.Profile, model color.Model) *icc.Pipeline {
	if profile == nil || profile.IsSRGB() {
		return nil
	}
	space := profile.Header.DataColorSpace
	isGrey := model == color.GrayModel || model == color.Gray16Model
	channels := 3
	switch {
	case model == color.CMYKModel && space == icc.ColorSpaceCMYK:
		channels = 4
	case space == icc.ColorSpaceGray && (isGrey || model == color.NRGBAModel || model == color.NRGBA64Model):
		channels = 1 // Go reads grey with transparency as NRGBA
	case model == color.CMYKModel || space != icc.ColorSpaceRGB:
		return nil
	}
	const blackPoint, clip, mapGamut, optimise = true, true, false, true
	const intent = icc.RelativeColorimetricRenderingIntent
	pipeline, err := profile.CreateTransformerToSRGB(intent, blackPoint, channels, clip, mapGamut, optimise)
	if err != nil {
		return nil
	}
	return pipeline
}

// convert changes an image's colours in place. The pixels of a CMYK one become opaque RGBA.
func convert(pix []byte, pipeline *icc.Pipeline, cmyk bool) {
	var in, out [4]float64
	for ; len(pix) >= 4; pix = pix[4:] {
		for i := range in {
			in[i] = float64(pix[i]) / 255
		}
		pipeline.TransformGeneral(out[:], in[:])
		for i := range 3 {
			pix[i] = uint8(min(max(out[i], 0), 1)*255 + 0.5)
		}
		if cmyk {
			pix[3] = 255
		}
	}
}

// inSRGB scales an image and converts it, in the order that leaves least to convert.
func inSRGB(img image.Image, profile *icc.Profile, resize func(image.Image) *image.NRGBA) *image.NRGBA {
	pipeline := toSRGB(profile, img.ColorModel())
	if inks, isCMYK := img.(*image.CMYK); isCMYK && pipeline != nil {
		convert(inks.Pix, pipeline, true)
		return resize((*image.NRGBA)(inks))
	}
	resized := resize(img)
	if pipeline != nil {
		convert(resized.Pix, pipeline, false)
	}
	return resized
}
