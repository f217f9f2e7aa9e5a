// Package output is the one way in which commands write files.
//
// It never replaces or removes a file that the command did not write, or that has been
// edited since. Files are first written to a staging folder and then renamed into place,
// so a refusal or a failure changes nothing, and no file is ever half written.
package output

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/tools/digest"
)

// Folder is where a command writes, and on what terms.
type Folder struct {
	Dir string
	// Ledger names the list, in the folder, of what has been written there. With none,
	// the files are handed over to the user, and are not the command's to replace.
	Ledger string
	Writer string // what to call the command in messages, as in "no build wrote it"
	// Mirror removes what earlier runs wrote and this one does not.
	Mirror bool
	// Annotated says that people add to these files, so an old ledger that cannot
	// tell whether they did is no licence to replace them.
	Annotated bool
	// Durable waits for the disk, as befits a file that cannot be made again.
	Durable bool
	Cache   *cache.Cache // if set, it spares reading the files that are there
}

// File is one file to write.
type File struct {
	Name string // slash-separated, under the folder
	Sum  digest.Sum
	Open func() (io.ReadCloser, error)
	// Origin is what it is made from. It does not replace a file that was made from something else.
	Origin string
	// Replaces is a version of the file that the user has seen and means to replace.
	Replaces digest.Sum
	// Page says that it names other files, and so must arrive after them.
	Page bool
}

// Bytes is a file whose content is at hand.
func Bytes(name string, data []byte) File {
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	return File{Name: name, Sum: digest.Of(data), Open: open}
}

// Changes counts the files that were touched.
type Changes struct{ Written, Removed int }

// Write writes all the files that a function adds, or none. Add may be called from several goroutines.
func (f Folder) Write(fill func(add func(File) error) error) (Changes, error) {
	_, absent := os.Stat(f.Dir)
	if err := os.MkdirAll(f.Dir, 0o755); err != nil {
		return Changes{}, err
	}
	if absent != nil {
		defer os.Remove(f.Dir) // which fails unless it is still empty
	}
	unlock, err := lock(f.Dir)
	if err != nil {
		return Changes{}, err
	}
	defer unlock()

	b, err := newBatch(f)
	if err != nil {
		return Changes{}, err
	}
	defer os.RemoveAll(b.path(stageName))
	if err := fill(b.add); err != nil {
		return Changes{}, err
	}
	return b.commit()
}

// WriteAll is Write for files whose content is at hand, by name.
func (f Folder) WriteAll(files map[string][]byte) error {
	_, err := f.Write(func(add func(File) error) error {
		for name, data := range files {
			if err := add(Bytes(name, data)); err != nil {
				return err
			}
		}
		return nil
	})
	return err
}

// IsReserved recognises the names that an output folder keeps for itself.
func IsReserved(name string) bool {
	first, _, _ := strings.Cut(name, "/")
	return strings.EqualFold(first, ".git") || strings.HasPrefix(first, ".playsite-")
}

// Refusal lists the files that stood in the way, each with the reason.
type Refusal struct {
	Reasons []string
}

func (r *Refusal) Error() string {
	const shown = 5
	text := strings.Join(r.Reasons[:min(len(r.Reasons), shown)], "; ")
	switch more := len(r.Reasons) - shown; {
	case len(r.Reasons) == 1:
		return text + "; move it or delete it; nothing was written"
	case more > 0:
		text += fmt.Sprintf("; and %d more", more)
	}
	return text + "; move them or delete them, or write to another folder; nothing was written"
}

func (f Folder) shown(name string) string { return filepath.Join(f.Dir, name) }
