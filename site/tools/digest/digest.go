// Package digest identifies content by its hash.
package digest

import (
	"encoding/hex"
	"io"
	"os"
	"sync"

	"github.com/zeebo/xxh3"
)

// Sum identifies some content. The zero Sum stands for none.
type Sum [16]byte

// Of hashes bytes in memory.
func Of(data []byte) Sum { return xxh3.Hash128(data).Bytes() }

// OfFile hashes a file on disk, and gives its size.
func OfFile(path string) (sum Sum, size int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return Sum{}, 0, err
	}
	defer file.Close()
	hasher := NewHasher()
	size, err = Copy(hasher, file)
	return hasher.Sum(), size, err
}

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
