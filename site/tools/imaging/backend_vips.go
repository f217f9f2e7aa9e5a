//go:build vips

package imaging

/*
#cgo pkg-config: vips libwebp libjpeg
#include "backend_vips.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"image"
	"unsafe"

	"github.com/h2non/bimg"
	"github.com/kovidgoyal/imaging/jpeg"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// Backend names the libraries in use.
func Backend() string { return "libvips " + bimg.VipsVersion }

const readsEveryJPEG = true

// Libraries names the versions that the system supplies, which can change a picture's bytes while the program stays the same.
func Libraries() string {
	return fmt.Sprint(C.GoString(C.vips_version_string()), " ", C.WebPGetEncoderVersion())
}

func init() {
	bimg.VipsCacheSetMax(0) // no image is processed twice, so it would only hold memory
	C.silence_vips()
}

// decode leaves to Go the JPEGs that libvips would treat otherwise than browsers do: it
// guesses a profile for CMYK, and cannot tell a harmless flaw from lost data.
func decode(data []byte, profile *icc.Profile, size image.Point) (*image.NRGBA, error) {
	if Sniff(data) != JPEG {
		return decodeInVips(data, size)
	}
	layout, _ := readJPEG(data)
	if isCMYK := len(layout.sampling) == 4; !isCMYK || layout.isRare() {
		if img, err := decodeInVips(data, size); err == nil {
			return img, nil
		}
	}
	return decodeInGo(data, jpeg.Decode, profile, size)
}

// decodeInVips calls libvips itself, for bimg can neither refuse damaged data nor
// premultiply alpha, and gives no raw pixels.
func decodeInVips(data []byte, size image.Point) (*image.NRGBA, error) {
	img := image.NewNRGBA(image.Rectangle{Max: size})
	if C.decode(pointer(data), C.size_t(len(data)), C.bool(Sniff(data) == PNG), pointer(img.Pix), C.int(size.X), C.int(size.Y)) != 0 {
		return nil, ErrDamaged
	}
	return img, nil
}

// readPlainJPEG calls the libjpeg that libvips links, which for a small picture takes a third of the time.
func readPlainJPEG(data []byte, img *image.NRGBA) bool {
	return C.decode_jpeg(pointer(data), C.size_t(len(data)), pointer(img.Pix), C.int(img.Rect.Dx()), C.int(img.Rect.Dy())) == 0
}

func scale(img *image.NRGBA, width, height int) *image.NRGBA {
	out := image.NewNRGBA(image.Rect(0, 0, width, height))
	fromWidth, fromHeight := C.int(img.Rect.Dx()), C.int(img.Rect.Dy())
	status := C.scale(pointer(img.Pix), fromWidth, fromHeight, C.bool(isOpaque(img)), pointer(out.Pix), C.int(width), C.int(height))
	if status != 0 {
		panic("libvips is out of memory")
	}
	return out
}

// encodeWebP calls the libwebp that libvips links: bimg cannot set the effort,
// and libvips always adds an EXIF chunk.
func encodeWebP(img *image.NRGBA, quality int) ([]byte, error) {
	var size C.size_t
	encoded := C.encode_webp(pointer(img.Pix), C.int(img.Rect.Dx()), C.int(img.Rect.Dy()), C.int(quality), webpEffort, &size)
	if encoded == nil {
		return nil, errors.New("cannot be written as WebP, whose limit is 16383 pixels a side")
	}
	defer C.WebPFree(encoded)
	return C.GoBytes(encoded, C.int(size)), nil
}

func encodeJPEG(img *image.NRGBA, quality int) ([]byte, error) {
	var size C.ulong
	encoded := C.encode_jpeg(pointer(img.Pix), C.int(img.Rect.Dx()), C.int(img.Rect.Dy()), C.int(quality), &size)
	if encoded == nil {
		return nil, errors.New("cannot be written as JPEG, whose limit is 65500 pixels a side")
	}
	defer C.free(encoded)
	return C.GoBytes(encoded, C.int(size)), nil
}

func pointer(data []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }
