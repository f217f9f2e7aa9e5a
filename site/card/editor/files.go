package editor

import (
	"bytes"
	"fmt"
	"maps"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/cache"
	"github.com/playsite/playsite/site/card/model"
	"github.com/playsite/playsite/site/card/typeset"
	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/imaging"
	"github.com/playsite/playsite/site/jsondoc"
	"github.com/playsite/playsite/site/publish"
	"github.com/playsite/playsite/site/source"
)

func etag(content []byte) string { return fmt.Sprintf(`"%x"`, [16]byte(cache.SumOf(content))) }

func openFile(w http.ResponseWriter, r *request) error {
	if !r.portal.IsFile(r.file) {
		return refuse(http.StatusNotFound, "There is no file '%s'", r.file)
	}
	content, err := r.portal.ReadFile(r.file)
	if err != nil {
		return invalid(diag.From(r.file, err))
	}
	text, err := source.Decode(r.file, content)
	if err != nil {
		return invalid(diag.From(r.file, err))
	}
	w.Header().Set("ETag", etag(content))
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write([]byte(text)) // the caller may have gone
	return nil
}

// write is the only way in which the API changes the disk, and it cannot leave cards/.
func (a *api) write(r *request, name string, content []byte) error {
	if err := r.checkLinks(name); err != nil {
		return err
	}
	return publish.WriteFile(filepath.Join(a.portal.Root, model.Folder), strings.TrimPrefix(name, folder), content, publish.Durable)
}

// lock keeps other writers out until its result is called, and looks at the portal afresh.
func (a *api) lock(r *request) (unlock func()) {
	a.writing.Lock()
	r.portal = a.portal.Tree().NewReader()
	return a.writing.Unlock
}

func (a *api) saveFile(w http.ResponseWriter, r *request) error {
	text, err := source.Decode(r.file, r.body)
	if err == nil {
		_, err = jsondoc.Parse(r.file, text)
	}
	if err != nil {
		return invalid(diag.From(r.file, err))
	}
	defer a.lock(r)()
	status := http.StatusOK
	switch opened := r.Header.Get("If-Match"); {
	case opened != "":
		if current, err := r.portal.ReadFile(r.file); err != nil || etag(current) != opened {
			return refuse(http.StatusPreconditionFailed, "'%s' has changed since it was opened", r.file)
		}
	case r.Header.Get("If-None-Match") != "*":
		return refuse(http.StatusPreconditionRequired, "Send If-Match with the ETag of the file as it was opened, or If-None-Match: * for a new one")
	case r.portal.Spelling(r.file) != "":
		return refuse(http.StatusPreconditionFailed, "'%s' already exists", r.file)
	default:
		status = http.StatusCreated
	}
	if err := a.write(r, r.file, r.body); err != nil {
		return err
	}
	w.Header().Set("ETag", etag(r.body))
	return reply(w, status, map[string]string{"path": r.file})
}

// addAsset stores a picture or a font near a card, under a name that replaces nothing.
func (a *api) addAsset(w http.ResponseWriter, r *request) error {
	given := path.Base(strings.ReplaceAll(r.URL.Query().Get("name"), `\`, "/"))
	extension := source.Ext(given)
	var err error
	if slices.Contains([]string{".ttf", ".otf", ".woff", ".woff2"}, extension) {
		_, err = typeset.Parse(r.body)
	} else if _, err = imaging.Fit(r.body, 16, 16); err == nil {
		extension = map[imaging.Format]string{imaging.PNG: ".png", imaging.JPEG: ".jpg", imaging.WebP: ".webp"}[imaging.Sniff(r.body)]
	}
	if err != nil {
		return refuse(http.StatusUnsupportedMediaType, "'%s' %v", given, err)
	}
	defer a.lock(r)()
	stem := "./art/" + model.Slug(source.Stem(given))
	if strings.EqualFold(path.Base(r.file), model.CardFile) {
		stem = "./" + path.Base(stem) // the card has a folder of its own
	}
	for attempt, src := 2, stem+extension; ; attempt, src = attempt+1, fmt.Sprintf("%s-%d%s", stem, attempt, extension) {
		name := path.Join(path.Dir(r.file), src)
		if r.portal.Spelling(name) == "" {
			err = a.write(r, name, r.body)
		} else if existing, _ := r.portal.ReadFile(name); !bytes.Equal(existing, r.body) {
			continue
		}
		if err != nil {
			return err
		}
		return reply(w, http.StatusCreated, map[string]string{"path": name, "src": src})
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
	face, problems := r.face()
	if face == nil || diag.Fail(problems, false) {
		return invalid(problems...)
	}
	files, err := face.Card.AsTemplate(dir)
	if err != nil {
		return err
	}
	// The template's own file comes last, so that no build finds it without its assets.
	file := path.Join(dir, model.CardFile)
	assets := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return name == file })
	for _, name := range append(assets, file) {
		if err := a.write(r, name, files[name]); err != nil {
			return err
		}
	}
	return reply(w, http.StatusCreated, map[string]string{"path": file, "name": name})
}
