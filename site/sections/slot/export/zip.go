package export

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/filename"
)

// MaxFrontEnd is the limit on the front end's weight, since its archive is made in memory.
const MaxFrontEnd = 1 << 30

var compressed = strings.Fields(".webp .png .jpg .jpeg .avif .mp3 .mp4 .webm .ogg .m4a .woff2 .zip .gz .br")

// addZip publishes the result's front end as one archive too.
func addZip(r *task.Runner, subject string, result *pipeline.Result) error {
	var files []task.File
	var size int64
	for _, file := range result.Files {
		if filename.Contains(slot.FrontEndFolder, file.Path) {
			files, size = append(files, file), size+file.Size
		}
	}
	if size > MaxFrontEnd {
		return fmt.Errorf("the front end weighs %d MB, over the limit of %d MB", size>>20, MaxFrontEnd>>20)
	}
	archive := bytes.NewBuffer(make([]byte, 0, size+int64(len(files))*512))
	w := zip.NewWriter(archive)
	for _, file := range files {
		if err := addFile(w, result, file); err != nil {
			return err
		}
	}
	if err := w.Close(); err != nil {
		return err
	}
	task.Do(r, "slot-zip", subject, digest.Of(archive.Bytes()), func(t *task.Task, _ digest.Sum) { t.Write(slot.FrontEndFolder+".zip", archive.Bytes()) })
	return nil
}

func addFile(w *zip.Writer, result *pipeline.Result, file task.File) error {
	// A fixed date makes the archive the same from one export to the next.
	header := &zip.FileHeader{Name: strings.TrimPrefix(file.Path, slot.FrontEndFolder+"/"), Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	if slices.Contains(compressed, filename.Ext(file.Path)) {
		header.Method = zip.Store
	}
	header.SetMode(0o644)
	content, err := result.Open(file)
	if err != nil {
		return err
	}
	entry, err := w.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(entry, content)
	}
	return cmp.Or(err, content.Close())
}
