package cache

import (
	"math"
	"reflect"

	"github.com/fxamacker/cbor/v2"

	"github.com/playsite/playsite/site/tools/digest"
)

var (
	encoding, _ = cbor.EncOptions{Sort: cbor.SortBytewiseLexical}.EncMode()
	decoding, _ = cbor.DecOptions{
		UTF8:             cbor.UTF8DecodeInvalid, // file names are bytes
		DefaultMapType:   reflect.TypeFor[map[string]any](),
		IntDec:           cbor.IntDecConvertSignedOrBigInt,
		MaxNestedLevels:  1024,
		MaxArrayElements: math.MaxInt32,
		MaxMapPairs:      math.MaxInt32,
	}.DecMode()
)

// Encode gives the same bytes for the same value. Like encoding/json, it sees
// exported fields only and honours their json tags.
func Encode(value any) []byte {
	data, err := encoding.Marshal(value)
	if err != nil {
		panic(err) // the value holds a function or a channel
	}
	return data
}

// Decode reverses Encode.
func Decode(data []byte, into any) error { return decoding.Unmarshal(data, into) }

// SumValue hashes anything that Encode accepts.
func SumValue(value any) digest.Sum { return digest.Of(Encode(value)) }
