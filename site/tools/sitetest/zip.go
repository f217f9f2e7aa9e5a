package sitetest

import (
	"archive/zip"
	"bytes"
	"io"
)

// Zip packs files, each given as its name and then its content. The names are kept as they are, however wrong.
func Zip(namesAndContents ...string) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for i := 0; i < len(namesAndContents); i += 2 {
		if file, err := w.CreateHeader(&zip.FileHeader{Name: namesAndContents[i]}); err == nil {
			_, _ = io.WriteString(file, namesAndContents[i+1]) // a folder takes none
		}
	}
	_ = w.Close() // a buffer takes everything
	return packed.Bytes()
}
