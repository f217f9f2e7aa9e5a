//go:build js

package main

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"syscall/js"

	"github.com/playsite/playsite/site/sections/card/codec"
	"github.com/playsite/playsite/site/sections/card/studio"
)

// maxPixels is the program's own limit, so that it can draw whatever the editor does.
const maxPixels = 64_000_000

// browser has codecs of its own, which are quicker than ours would be there and weigh nothing.
type browser struct{ host js.Value }

func codecsOf(host js.Value) codec.Set {
	b := browser{host}
	return codec.Set{
		Measure:    b.measure,
		Decode:     b.decode,
		Scale:      b.scale,
		EncodePNG:  func(img image.Image) ([]byte, error) { return b.encode(img, "image/png", 0) },
		EncodeWebP: b.lossy("image/webp"),
		EncodeJPEG: b.lossy("image/jpeg"),
	}
}

// await calls one of the host's functions, and waits for its promise.
func (b browser) await(function string, args ...any) (result js.Value, ok bool) {
	done := make(chan struct{})
	settle := func(success bool) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			result, ok = args[0], success
			close(done)
			return nil
		})
	}
	resolve, reject := settle(true), settle(false)
	defer resolve.Release()
	defer reject.Release()
	b.host.Call(function, args...).Call("then", resolve, reject)
	<-done
	return result, ok
}

// measure refuses the formats that a browser reads and the program does not.
func (b browser) measure(data []byte) (image.Point, error) {
	if studio.PictureExtension(data) == "" {
		return image.Point{}, errors.New("is not a PNG, JPEG or WebP image")
	}
	measured, ok := b.await("measure", arrayFor(data))
	if !ok {
		return image.Point{}, errors.New("is damaged")
	}
	size := sizeOf(measured)
	if size.X*size.Y > maxPixels {
		return size, fmt.Errorf("is %dx%d, over the limit of %d megapixels", size.X, size.Y, maxPixels/1_000_000)
	}
	return size, nil
}

func (b browser) decode(data []byte, width, height int) (*image.NRGBA, error) {
	pixels, ok := b.await("decode", arrayFor(data), width, height)
	if !ok {
		return nil, errors.New("is damaged")
	}
	return imageFrom(pixels), nil
}

func (b browser) scale(img image.Image, width, height int) *image.NRGBA {
	if img.Bounds().Size() == image.Pt(width, height) {
		return packed(img)
	}
	return imageFrom(b.host.Call("scale", pixelsFor(img), width, height))
}

func (b browser) encode(img image.Image, mediaType string, quality int) ([]byte, error) {
	data, ok := b.await("encode", pixelsFor(img), mediaType, quality)
	if !ok {
		return nil, fmt.Errorf("this browser cannot write %s", mediaType)
	}
	return bytesFrom(data), nil
}

func (b browser) lossy(mediaType string) codec.Lossy {
	return func(img image.Image, maxBytes int, qualities ...int) (data []byte, err error) {
		for _, quality := range qualities {
			data, err = b.encode(img, mediaType, quality)
			if err != nil || maxBytes == 0 || len(data) <= maxBytes {
				break
			}
		}
		return data, err
	}
}

// packed is an image as browsers hold one: unpremultiplied rows with no gap.
func packed(img image.Image) *image.NRGBA {
	if rgba, ok := img.(*image.RGBA); ok && rgba.Opaque() {
		img = (*image.NRGBA)(rgba)
	}
	bounds := image.Rectangle{Max: img.Bounds().Size()}
	source, isNRGBA := img.(*image.NRGBA)
	if isNRGBA && source.Rect == bounds && len(source.Pix) == 4*bounds.Dx()*bounds.Dy() {
		return source
	}
	out := image.NewNRGBA(bounds)
	if !isNRGBA {
		draw.Draw(out, bounds, img, img.Bounds().Min, draw.Src)
		return out
	}
	for y := range bounds.Dy() {
		copy(out.Pix[y*out.Stride:][:out.Stride], source.Pix[y*source.Stride:])
	}
	return out
}

func pixelsFor(img image.Image) js.Value {
	pixels := packed(img)
	data := js.Global().Get("ImageData").New(pixels.Rect.Dx(), pixels.Rect.Dy())
	js.CopyBytesToJS(data.Get("data"), pixels.Pix)
	return data
}

func imageFrom(data js.Value) *image.NRGBA {
	img := image.NewNRGBA(image.Rectangle{Max: sizeOf(data)})
	js.CopyBytesToGo(img.Pix, data.Get("data"))
	return img
}

func sizeOf(v js.Value) image.Point { return image.Pt(v.Get("width").Int(), v.Get("height").Int()) }
