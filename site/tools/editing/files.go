package editing

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/output"
	"github.com/playsite/playsite/site/tools/textfile"
)

// ETag names a version of a file.
func ETag(sum digest.Sum) string { return fmt.Sprintf(`"%x"`, [16]byte(sum)) }

func unreadable(name string, err error) error {
	return Refusal{http.StatusUnprocessableEntity, "The file has errors", []diag.Problem{diag.From(name, err)}}
}

// Open answers with a JSON file's text and its version.
func (d *Desk) Open(w http.ResponseWriter, r *Request) error {
	if !r.Portal.IsFile(r.File) {
		return Refuse(http.StatusNotFound, "There is no file '%s'", r.File)
	}
	content, err := r.Portal.ReadFile(r.File)
	if err != nil {
		return unreadable(r.File, err)
	}
	text, err := textfile.Decode(r.File, content)
	if err != nil {
		return unreadable(r.File, err)
	}
	w.Header().Set("ETag", ETag(digest.Of(content)))
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write([]byte(text)) // the caller may have gone
	return nil
}

// Save writes a JSON file: a new one, or over the very version that the caller names.
func (d *Desk) Save(w http.ResponseWriter, r *Request) error {
	text, err := textfile.Decode(r.File, r.Content)
	if err == nil {
		_, err = jsondoc.Parse(r.File, text)
	}
	if err != nil {
		return unreadable(r.File, err)
	}
	d.Lock()
	defer d.Unlock()
	r.Portal = d.Look().NewReader()
	status := http.StatusOK
	current, _, err := r.Portal.Sum(r.File)
	switch opened := r.Header.Get("If-Match"); {
	case opened != "":
		if err != nil || ETag(current) != opened {
			return Refuse(http.StatusPreconditionFailed, "'%s' has changed since it was opened", r.File)
		}
	case r.Header.Get("If-None-Match") != "*":
		return Refuse(http.StatusPreconditionRequired,
			"Send If-Match with the ETag of the file as it was opened, or If-None-Match: * for a new one")
	case r.Portal.Spelling(r.File) != "":
		return Refuse(http.StatusPreconditionFailed, "'%s' already exists", r.File)
	default:
		status = http.StatusCreated
	}
	if err := d.Write(r.File, r.Content, current); err != nil {
		return err
	}
	w.Header().Set("ETag", ETag(digest.Of(r.Content)))
	return Reply(w, status, map[string]string{"path": r.File})
}

// Write is the only way in which a desk changes the disk. It writes through a link, but only to
// another of its files. One that exists is replaced only if it is still the version given.
func (d *Desk) Write(name string, content []byte, replaces digest.Sum) error {
	tree := d.Look()
	if err := CheckLinks(tree.NewReader(), name); err != nil {
		return err
	}
	real, err := output.RealPath(tree.Path(name))
	if err != nil {
		return err
	}
	target, err := filepath.Rel(tree.Path("."), real)
	if err != nil || !d.owns(tree.NewReader(), filepath.ToSlash(target)) {
		return Refuse(http.StatusForbidden, "'%s' is a link to something other than %s", name, d.Owned)
	}
	file := output.Bytes(filepath.Base(real), content)
	file.Replaces = replaces
	holder := output.Folder{Dir: filepath.Dir(real), Durable: true}
	_, err = holder.Write(func(add func(output.File) error) error { return add(file) })
	if _, changed := errors.AsType[*output.Refusal](err); changed {
		return Refuse(http.StatusPreconditionFailed, "'%s' has changed since it was opened", name)
	}
	return err
}
