package importer

import (
	"archive/zip"
	"compress/flate"
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/playsite/playsite/site/tools/filename"
)

// The limits of one zip. Package zip refuses a file that holds more than it declares.
const (
	maxZipFiles = 20_000
	maxZipSize  = 1 << 30
	maxZipName  = 1024
)

var otherArchives = strings.Fields(".7z .rar .tar .gz .tgz .xz .bz2 .love")

func isOtherArchive(name string) bool { return slices.Contains(otherArchives, filename.Ext(name)) }

// readZip judges a zip by its index alone, before anything is unpacked.
func (e *entry) readZip() (io.Closer, error) {
	archive, err := zip.OpenReader(e.input)
	if errors.Is(err, zip.ErrFormat) {
		return nil, e.errorf("bad-zip", "This is not a zip, or it is cut short")
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	if len(archive.File) > maxZipFiles {
		return archive, e.errorf("limit", "This zip has %d files, and the limit is %d; unzip it and import the folder",
			len(archive.File), maxZipFiles)
	}
	var total uint64
	for _, file := range archive.File {
		total += min(file.UncompressedSize64, maxZipSize+1)
		if total > maxZipSize {
			return archive, e.errorf("limit", "This zip holds more than the limit of %d GB; unzip it and import the folder", maxZipSize>>30)
		}
		if err := e.addZipped(file); err != nil {
			return archive, err
		}
	}
	return archive, nil
}

func (e *entry) addZipped(file *zip.File) error {
	const encrypted = 1
	written := nameInZip(file)
	name := path.Clean(written)
	hasDrive := len(name) > 1 && name[1] == ':'
	switch {
	case len(name) > maxZipName:
		return e.errorf("limit", "This zip has a path of more than %d bytes", maxZipName)
	case written != "/" && (!filepath.IsLocal(name) || hasDrive):
		return e.errorf("bad-zip", "'%s' would be written outside the %s's folder", written, e.Kind)
	case strings.HasSuffix(written, "/"), file.Mode().IsDir(), isLeftOut(name):
	case file.Flags&encrypted != 0:
		return e.errorf("bad-zip", "This zip has a password; unzip it and import the folder")
	case file.Mode()&fs.ModeSymlink != 0:
		e.leaveLink(name)
	case e.files[name] != nil:
		return e.errorf("bad-zip", "This zip has two files called '%s'", name)
	default:
		e.files[name] = file.Open
	}
	return nil
}

// nameInZip allows for Windows' backslashes, and for the format's own code page.
func nameInZip(file *zip.File) string {
	name := file.Name
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a character
	}
	return strings.ReplaceAll(name, `\`, "/")
}

// isZipDamage recognises what goes wrong only as a zip is unpacked.
func isZipDamage(err error) bool {
	_, garbled := errors.AsType[flate.CorruptInputError](err)
	kinds := []error{zip.ErrChecksum, zip.ErrFormat, zip.ErrAlgorithm, io.ErrUnexpectedEOF}
	return garbled || slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
}
