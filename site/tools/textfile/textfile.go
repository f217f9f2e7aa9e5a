// Package textfile turns the bytes that people save into text.
package textfile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/playsite/playsite/site/tools/diag"
)

// Decode turns UTF-8, or UTF-16 with a byte-order mark, into text whose lines end in "\n".
// Anything else is a diag.Problem, and only the ASCII in its text is right.
func Decode(name string, data []byte) (string, error) {
	if err := CheckPulled(name, data); err != nil {
		return "", err
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	if err == nil && utf8.ValidString(text) && !strings.Contains(text, "\x00") {
		return text, nil
	}
	first := strings.IndexAny(text, "\x00\uFFFD")
	return text, diag.At(name, text, first).Errorf("encoding", "This file is not UTF-8 text; save it again with the encoding UTF-8")
}

// MaxPointerSize is the most that a Git LFS pointer can weigh.
const MaxPointerSize = 1023

// CheckPulled gives a diag.Problem for the stand-in that Git LFS leaves of a file not yet pulled.
func CheckPulled(name string, data []byte) error {
	if len(data) > MaxPointerSize || !bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/spec/")) {
		return nil
	}
	return diag.File(name).Errorf("lfs-pointer", "This is a Git LFS pointer, not the file itself; run 'git lfs pull'")
}
