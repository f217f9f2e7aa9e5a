//go:build vips

package imaging

/*
#cgo pkg-config: vips libwebp
#include "backend_vips.h"
*/
import "C"

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"sync"
	"unsafe"

	"github.com/h2non/bimg"
	"github.com/kovidgoyal/imaging/jpeg"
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

// learnFormats fills a table in bimg that is not safe to fill from several goroutines.
var learnFormats = sync.OnceFunc(func() { bimg.IsTypeSupported(bimg.PNG) })

func readHeader(data []byte) (width, height, orientation int, err error) {
	learnFormats()
	header, err := bimg.Metadata(data)
	return header.Size.Width, header.Size.Height, header.Orientation, err
}

// decode leaves to Go the JPEGs that libvips would treat otherwise than browsers do: it
// guesses a profile for CMYK, and cannot tell a harmless flaw from lost data.
func decode(data []byte, width, height int) (*image.NRGBA, error) {
	if Sniff(data) != JPEG {
		return decodeInVips(data, width, height)
	}
	layout, _ := readJPEG(data)
	if isCMYK := len(layout.sampling) == 4; !isCMYK || layout.isRare() {
		if img, err := decodeInVips(data, width, height); err == nil {
			return img, nil
		}
	}
	return decodeInGo(data, jpeg.Decode, width, height)
}

// decodeInVips calls libvips itself, for bimg can neither refuse damaged data nor
// premultiply alpha, and gives no raw pixels.
func decodeInVips(data []byte, width, height int) (*image.NRGBA, error) {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	if C.decode(pointer(data), C.size_t(len(data)), C.bool(Sniff(data) == PNG), pointer(img.Pix), C.int(width), C.int(height)) != 0 {
		return nil, ErrDamaged
	}
	return img, nil
}

func scale(img *image.NRGBA, width, height int) *image.NRGBA {
	out := image.NewNRGBA(image.Rect(0, 0, width, height))
	fromWidth, fromHeight := C.int(img.Rect.Dx()), C.int(img.Rect.Dy())
	status := C.scale(pointer(img.Pix), fromWidth, fromHeight, C.bool(img.Opaque()), pointer(out.Pix), C.int(width), C.int(height))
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

func encodeJPEG(img *image.RGBA, quality int) ([]byte, error) {
	rgb := make([]byte, 3*len(img.Pix)/4+1) // each pixel's alpha is overwritten by the next
	for from, to := 0, 0; from < len(img.Pix); from, to = from+4, to+3 {
		binary.LittleEndian.PutUint32(rgb[to:], binary.LittleEndian.Uint32(img.Pix[from:]))
	}
	var size C.size_t
	encoded := C.encode_jpeg(pointer(rgb), C.int(img.Rect.Dx()), C.int(img.Rect.Dy()), C.int(quality), &size)
	if encoded == nil {
		return nil, errors.New("cannot be written as JPEG, whose limit is 65500 pixels a side")
	}
	defer C.g_free(C.gpointer(encoded))
	return C.GoBytes(encoded, C.int(size)), nil
}

func pointer(data []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }
