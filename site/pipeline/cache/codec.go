package cache

import (
	"bytes"
	"math"
	"reflect"
	"sync"

	"github.com/fxamacker/cbor/v2"

	"github.com/playsite/playsite/site/tools/digest"
)

var (
	encoding, _ = cbor.EncOptions{Sort: cbor.SortBytewiseLexical}.UserBufferEncMode()
	decoding, _ = cbor.DecOptions{
		UTF8:             cbor.UTF8DecodeInvalid, // file names are bytes
		DefaultMapType:   reflect.TypeFor[map[string]any](),
		IntDec:           cbor.IntDecConvertSignedOrBigInt,
		MaxNestedLevels:  1024,
		MaxArrayElements: math.MaxInt32,
		MaxMapPairs:      math.MaxInt32,
	}.DecMode()
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// withEncoded lends a value's encoding, which is the same bytes for the same value.
// Like encoding/json, it sees exported fields only and honours their json tags.
func withEncoded(value any, use func(data []byte)) {
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	if err := encoding.MarshalToBuffer(value, buffer); err != nil {
		panic(err) // the value holds a function or a channel
	}
	use(buffer.Bytes())
}

func decode(data []byte, into any) error { return decoding.Unmarshal(data, into) }

// SumValue hashes plain data.
func SumValue(value any) (sum digest.Sum) {
	withEncoded(value, func(data []byte) { sum = digest.Of(data) })
	return sum
}
