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
	"github.com/playsite/playsite/site/sections/slot/frontend"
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
		if filename.Contains(frontend.Folder, file.Path) {
			files = append(files, file)
			size += file.Size
		}
	}
	if size > MaxFrontEnd {
		return fmt.Errorf("the front end weighs %d MB, over the limit of %d MB", size>>20, MaxFrontEnd>>20)
	}
	const headerRoom = 512
	archive := bytes.NewBuffer(make([]byte, 0, size+int64(len(files))*headerRoom))
	w := zip.NewWriter(archive)
	for _, file := range files {
		if err := addFile(w, result, file); err != nil {
			return err
		}
	}
	if err := w.Close(); err != nil {
		return err
	}
	currentArchive.Set(r, zipped{digest.Of(archive.Bytes()), archive.Bytes()})
	task.Do(r, "slot-zip", subject, task.None{}, writeZip)
	return nil
}

// zipped is an archive in memory. As a task's parameter, it would be copied to be hashed.
type zipped struct {
	Sum  digest.Sum
	data []byte // Sum stands for it
}

const currentArchive task.Shared[zipped] = "slot-archive"

func writeZip(t *task.Task, _ task.None) {
	t.Write(frontend.Folder+".zip", currentArchive.Get(t).data)
}

// fixedDate makes the archive the same from one export to the next.
var fixedDate = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

func addFile(w *zip.Writer, result *pipeline.Result, file task.File) error {
	name := strings.TrimPrefix(file.Path, frontend.Folder+"/")
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: fixedDate}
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
