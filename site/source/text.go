package source

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/playsite/playsite/site/diag"
)

// MaxTextSize is the limit for any file that is read as text.
const MaxTextSize = 32 << 20

// Text reads a file that a person wrote.
func (r *Reader) Text(name string) (string, error) {
	data, err := r.readAtMost(name, MaxTextSize)
	if err != nil {
		return "", err
	}
	return Decode(name, data)
}

// Decode turns UTF-8, or UTF-16 with a byte-order mark, into text whose lines
// end in "\n". Anything else is a diag.Problem, and only the ASCII in its text is right.
func Decode(name string, data []byte) (string, error) {
	if IsLFSPointer(data) {
		return "", LFSProblem(name)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	text := strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n")
	if err == nil && utf8.ValidString(text) && !strings.Contains(text, "\x00") {
		return text, nil
	}
	first := strings.IndexAny(text, "\x00\uFFFD")
	return text, diag.At(name, text, first).Errorf("encoding", "This file is not UTF-8 text; save it again with the encoding UTF-8")
}

// Media reads a whole picture, sound or font, and refuses what Git LFS leaves in its place.
func (r *Reader) Media(name string) ([]byte, error) {
	if err := r.CheckPulled(name); err != nil {
		return nil, err
	}
	return r.ReadFile(name)
}

// CheckPulled gives a diag.Problem if a file is the stand-in that Git LFS leaves for one not yet pulled.
func (r *Reader) CheckPulled(name string) error {
	if data, _ := r.readAtMost(name, MaxLFSPointerSize); IsLFSPointer(data) {
		return LFSProblem(name)
	}
	return nil
}

// MaxLFSPointerSize is the size from which a file cannot be a Git LFS pointer.
const MaxLFSPointerSize = 1024

// IsLFSPointer recognises the stand-in that Git LFS leaves for a file not yet pulled.
func IsLFSPointer(data []byte) bool {
	return len(data) < MaxLFSPointerSize && bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/spec/"))
}

// LFSProblem is the error for a file that IsLFSPointer.
func LFSProblem(name string) diag.Problem {
	return diag.File(name).Errorf("lfs-pointer", "This is a Git LFS pointer, not the file itself; run 'git lfs pull'")
}

func tooLarge(name string, limit int64) diag.Problem {
	return diag.File(name).Errorf("limit", "This file is larger than the limit of %d MB", limit>>20)
}
