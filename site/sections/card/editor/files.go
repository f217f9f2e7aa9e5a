package editor

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/typeset"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/output"
	"github.com/playsite/playsite/site/tools/textfile"
)

func etag(sum digest.Sum) string { return fmt.Sprintf(`"%x"`, [16]byte(sum)) }

func openFile(w http.ResponseWriter, r *request) error {
	if !r.portal.IsFile(r.file) {
		return refuse(http.StatusNotFound, "There is no file '%s'", r.file)
	}
	content, err := r.portal.ReadFile(r.file)
	if err != nil {
		return invalid(diag.From(r.file, err))
	}
	text, err := textfile.Decode(r.file, content)
	if err != nil {
		return invalid(diag.From(r.file, err))
	}
	w.Header().Set("ETag", etag(digest.Of(content)))
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write([]byte(text)) // the caller may have gone
	return nil
}

// write is the only way in which the API changes the disk. It writes through a link, and
// cannot leave cards/. A file that exists is replaced only if it is still the version given.
func (a *api) write(r *request, name string, content []byte, replaces digest.Sum) error {
	if err := r.checkLinks(name); err != nil {
		return err
	}
	real, err := output.RealPath(a.look().Path(name))
	if err != nil {
		return err
	}
	if !output.Inside(a.look().Path(model.Folder), real) {
		return refuse(http.StatusForbidden, "'%s' is a link to a file outside %s, where the editor does not write", name, folder)
	}
	file := output.Bytes(filepath.Base(real), content)
	file.Replaces = replaces
	holder := output.Folder{Dir: filepath.Dir(real), Durable: true}
	_, err = holder.Write(func(add func(output.File) error) error { return add(file) })
	if _, changed := errors.AsType[*output.Refusal](err); changed {
		return refuse(http.StatusPreconditionFailed, "'%s' has just changed on disk", name)
	}
	return err
}

// lock keeps other writers out until its result is called, and looks at the portal afresh.
func (a *api) lock(r *request) (unlock func()) {
	a.writing.Lock()
	r.portal = a.look().NewReader()
	return a.writing.Unlock
}

func (a *api) saveFile(w http.ResponseWriter, r *request) error {
	text, err := textfile.Decode(r.file, r.body)
	if err == nil {
		_, err = jsondoc.Parse(r.file, text)
	}
	if err != nil {
		return invalid(diag.From(r.file, err))
	}
	defer a.lock(r)()
	status := http.StatusOK
	current, _, err := r.portal.Sum(r.file)
	switch opened := r.Header.Get("If-Match"); {
	case opened != "":
		if err != nil || etag(current) != opened {
			return refuse(http.StatusPreconditionFailed, "'%s' has changed since it was opened", r.file)
		}
	case r.Header.Get("If-None-Match") != "*":
		return refuse(http.StatusPreconditionRequired,
			"Send If-Match with the ETag of the file as it was opened, or If-None-Match: * for a new one")
	case r.portal.Spelling(r.file) != "":
		return refuse(http.StatusPreconditionFailed, "'%s' already exists", r.file)
	default:
		status = http.StatusCreated
	}
	if err := a.write(r, r.file, r.body, current); err != nil {
		return err
	}
	w.Header().Set("ETag", etag(digest.Of(r.body)))
	return reply(w, status, map[string]string{"path": r.file})
}

// addAsset stores a picture or a font near a card, under a name that replaces nothing.
func (a *api) addAsset(w http.ResponseWriter, r *request) error {
	given := path.Base(strings.ReplaceAll(r.URL.Query().Get("name"), `\`, "/"))
	extension, err := assetExtension(given, r.body)
	if err != nil {
		return refuse(http.StatusUnsupportedMediaType, "'%s' %v", given, err)
	}
	defer a.lock(r)()
	dir := "./art/"
	if strings.EqualFold(path.Base(r.file), model.CardFile) {
		dir = "./" // the card has a folder of its own
	}
	src, stored := r.placeFor(dir+model.Slug(filename.Stem(given)), extension)
	name := path.Join(path.Dir(r.file), src)
	if !stored {
		if err := a.write(r, name, r.body, digest.Sum{}); err != nil {
			return err
		}
	}
	return reply(w, http.StatusCreated, map[string]string{"path": name, "src": src})
}

var (
	fontExtensions    = []string{".ttf", ".otf", ".woff", ".woff2"}
	pictureExtensions = map[imaging.Format]string{imaging.PNG: ".png", imaging.JPEG: ".jpg", imaging.WebP: ".webp"}
)

// assetExtension checks an upload. A picture's extension is that of its true format.
func assetExtension(name string, data []byte) (string, error) {
	if extension := filename.Ext(name); slices.Contains(fontExtensions, extension) {
		_, err := typeset.Parse(data)
		return extension, err
	}
	const small = 16 // it is decoded only to see that it can be
	_, err := imaging.Fit(data, small, small)
	return pictureExtensions[imaging.Sniff(data)], err
}

// placeFor numbers a path from the card until it is free, or already holds the request's body.
func (r *request) placeFor(stem, extension string) (src string, stored bool) {
	src = stem + extension
	for number := 2; ; number++ {
		name := path.Join(path.Dir(r.file), src)
		if r.portal.Spelling(name) == "" {
			return src, false
		}
		if existing, _ := r.portal.ReadFile(name); bytes.Equal(existing, r.body) {
			return src, true
		}
		src = fmt.Sprintf("%s-%d%s", stem, number, extension)
	}
}

func (a *api) saveTemplate(w http.ResponseWriter, r *request) error {
	given := r.URL.Query().Get("name")
	if strings.TrimSpace(given) == "" {
		return refuse(http.StatusBadRequest, "The template needs a 'name'")
	}
	defer a.lock(r)()
	name := model.Slug(given)
	dir := path.Join(model.Folder, model.TemplatesFolder, name)
	if r.portal.Spelling(dir) != "" || r.portal.Spelling(dir+".json") != "" {
		return refuse(http.StatusConflict, "There is already a template '%s'", name)
	}
	face, err := r.faultlessFace()
	if err != nil {
		return err
	}
	files, err := face.Card.AsTemplate(dir)
	if err != nil {
		return err
	}
	// The template's own file comes last, so that no build finds it without its assets.
	file := path.Join(dir, model.CardFile)
	assets := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return name == file })
	for _, name := range append(assets, file) {
		if err := a.write(r, name, files[name], digest.Sum{}); err != nil {
			return err
		}
	}
	return reply(w, http.StatusCreated, map[string]string{"path": file, "name": name})
}
