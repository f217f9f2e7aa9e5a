package cache

import (
	"encoding/hex"
	"io"
	"sync"

	"github.com/zeebo/xxh3"
)

// Sum identifies some content. The zero Sum stands for none.
type Sum [16]byte

// SumOf hashes bytes in memory.
func SumOf(data []byte) Sum { return xxh3.Hash128(data).Bytes() }

// SumValue hashes anything that Encode accepts.
func SumValue(value any) Sum { return SumOf(Encode(value)) }

var buffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

// SumStream hashes all that r holds.
func SumStream(r io.Reader) (Sum, error) {
	buffer := buffers.Get().(*[64 << 10]byte)
	defer buffers.Put(buffer)
	hasher := xxh3.New()
	// Hiding r's WriteTo makes the copy use our buffer rather than allocate its own.
	_, err := io.CopyBuffer(hasher, struct{ io.Reader }{r}, buffer[:])
	return hasher.Sum128().Bytes(), err
}

// String is the short form that goes into file names and ETags.
func (s Sum) String() string { return hex.EncodeToString(s[:6]) }
