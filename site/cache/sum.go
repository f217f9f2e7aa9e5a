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

// Hasher hashes what is written to it.
type Hasher struct{ state *xxh3.Hasher }

// NewHasher starts a hash.
func NewHasher() Hasher { return Hasher{xxh3.New()} }

func (h Hasher) Write(data []byte) (int, error) { return h.state.Write(data) }

// Sum is the hash of all that was written.
func (h Hasher) Sum() Sum { return h.state.Sum128().Bytes() }

var buffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

// Copy is io.Copy without a new buffer for each of many small files.
func Copy(to io.Writer, from io.Reader) (int64, error) {
	buffer := buffers.Get().(*[64 << 10]byte)
	defer buffers.Put(buffer)
	// Hiding WriteTo and ReadFrom keeps them from allocating their own.
	return io.CopyBuffer(struct{ io.Writer }{to}, struct{ io.Reader }{from}, buffer[:])
}

// String is the short form that goes into file names and ETags.
func (s Sum) String() string { return hex.EncodeToString(s[:6]) }
