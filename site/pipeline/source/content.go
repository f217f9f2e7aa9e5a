package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/textfile"
)

// A tree knows each file by the hash that it first found. readAtMost and Open are
// the only ways to a file's bytes, and both check them against that hash. So whatever is
// named or remembered by a hash was made from that very content, however late it is read.

// ErrChanged means that a file is no longer what the tree first found. Start again with a new tree.
var ErrChanged = errors.New("changed during the build")

// MaxFileSize is the most that is read into memory at once. Larger files can
// still be streamed and published.
const MaxFileSize = 256 << 20

// Sum gives a file's hash and size without holding it in memory.
func (r *Reader) Sum(name string) (digest.Sum, int64, error) {
	c := r.tree.content(name)
	r.record(askContent, name, c.sum)
	if c.err != nil {
		return c.sum, 0, &fs.PathError{Op: "open", Path: name, Err: cause(c.err)}
	}
	return c.sum, c.size, nil
}

func cause(err error) error {
	if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // only the outermost path is replaced
		return pathErr.Err
	}
	return err
}

// ReadFile reads a whole file.
func (r *Reader) ReadFile(name string) ([]byte, error) {
	data, err := r.Peek(name)
	if len(data) <= cache.LargestShared {
		data = bytes.Clone(data)
	}
	return data, err
}

// Peek is ReadFile without a copy, for one who modifies nothing. Some parsers do modify their input.
func (r *Reader) Peek(name string) ([]byte, error) { return r.readAtMost(name, MaxFileSize) }

func (r *Reader) readAtMost(name string, limit int64) ([]byte, error) {
	sum, size, err := r.Sum(name)
	if err != nil {
		return nil, err
	}
	if size > limit {
		return nil, diag.File(name).Errorf("limit", "This file is larger than the limit of %d MB", limit>>20)
	}
	data, isSame, err := r.tree.cache.ReadFile(r.tree.Path(name), sum)
	if !isSame {
		return nil, r.spoil(name, err)
	}
	return data, nil
}

// MaxTextSize is the limit for any file that is read as text.
const MaxTextSize = 32 << 20

// Text reads a file that a person wrote.
func (r *Reader) Text(name string) (string, error) {
	data, err := r.readAtMost(name, MaxTextSize)
	if err != nil {
		return "", err
	}
	return textfile.Decode(name, data)
}

// Media is Peek for a picture, a sound or a font. It refuses what Git LFS leaves in its place.
func (r *Reader) Media(name string) ([]byte, error) {
	if err := r.CheckPulled(name); err != nil {
		return nil, err
	}
	return r.Peek(name)
}

// CheckPulled is textfile.CheckPulled, without reading a large file.
func (r *Reader) CheckPulled(name string) error {
	if _, size, _ := r.Sum(name); size > textfile.MaxPointerSize {
		return nil
	}
	data, _ := r.Peek(name) // whoever uses the file reports a failure
	return textfile.CheckPulled(name, data)
}

// Open opens a file for streaming. Closing it checks the whole of it, however much was read.
func (r *Reader) Open(name string) (io.ReadCloser, error) {
	sum, _, err := r.Sum(name)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(r.tree.Path(name))
	if err != nil {
		return nil, r.spoil(name, err)
	}
	hasher := digest.NewHasher()
	return &stream{Reader: io.TeeReader(file, hasher), check: func() error {
		defer file.Close()
		if _, err := digest.Copy(hasher, file); err != nil || hasher.Sum() != sum {
			return r.spoil(name, err)
		}
		return nil
	}}, nil
}

type stream struct {
	io.Reader
	check func() error
}

func (s *stream) Close() error { return s.check() }

// spoil notes that a file which was hashed could not be read as it was then.
func (r *Reader) spoil(name string, err error) error {
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s %w", name, ErrChanged)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.spoilt = err
	return err
}

// Spoilt is not nil if a read has failed for a reason that its record does not show,
// usually ErrChanged. Nothing that was made with this reader may then be kept.
func (r *Reader) Spoilt() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.spoilt
}
