package studio

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/textfile"
)

func versionOf(sum digest.Sum) string { return fmt.Sprintf(`"%x"`, [16]byte(sum)) }

// isTaken reports whether a name is in use, in any letter case.
func (s Studio) isTaken(name string) bool { return vfs.Spelling(s.Files, name) != "" }

func openFile(r request) (Answer, error) {
	if r.Files.Kind(r.file) != vfs.File {
		return Answer{}, Refuse(statusNotFound, "There is no file '%s'", r.file)
	}
	content, err := r.library().ReadFile(r.file)
	if err != nil {
		return Answer{}, invalid(diag.From(r.file, err))
	}
	text, err := textfile.Decode(r.file, content)
	if err != nil {
		return Answer{}, invalid(diag.From(r.file, err))
	}
	return Answer{Status: statusOK, Type: "application/json", Body: []byte(text), Version: versionOf(digest.Of(content))}, nil
}

func saveFile(r request) (Answer, error) {
	// A visitor's text is saved as it is typed, and so even while it is not JSON.
	if err := checkJSON(r.file, r.Body); err != nil && r.Visit == nil {
		return Answer{}, invalid(diag.From(r.file, err))
	}
	change := Change{Name: r.file, Data: append([]byte{}, r.Body...)}
	status := statusOK
	switch r.Version {
	case "":
		return Answer{}, Refuse(statusUnconditional,
			"Send If-Match with the ETag of the file as it was opened, or If-None-Match: * for a new one")
	case NoFile:
		if r.isTaken(r.file) {
			return Answer{}, Refuse(statusChanged, "'%s' already exists", r.file)
		}
		status = statusCreated
	default:
		current, err := r.Files.Open(r.file)
		if err != nil || versionOf(current.Sum) != r.Version {
			return Answer{}, Refuse(statusChanged, "'%s' has changed since it was opened", r.file)
		}
		change.Replaces = current.Sum
	}
	answer, err := reply(status, map[string]string{"path": r.file}, change)
	answer.Version = versionOf(digest.Of(r.Body))
	return answer, err
}

func checkJSON(name string, data []byte) error {
	text, err := textfile.Decode(name, data)
	if err == nil {
		_, err = jsondoc.Parse(name, text)
	}
	return err
}

// edit changes a card's text, and saves nothing.
func edit(r request) (Answer, error) {
	var asked struct {
		Text  string       `json:"text"`
		Edits []model.Edit `json:"edits"`
	}
	if err := json.Unmarshal(r.Body, &asked); err != nil {
		return Answer{}, Refuse(statusBadRequest, "The body must be {text, edits}")
	}
	return r.edited(asked.Text, asked.Edits...)
}

func (r request) edited(text string, edits ...model.Edit) (Answer, error) {
	data, err := model.Edited(r.file, text, edits...)
	if err != nil {
		return Answer{}, invalid(diag.From(r.file, err))
	}
	return Answer{Status: statusOK, Type: "application/json", Body: data}, nil
}

// setting is the edit that puts a plain value under some keys.
func setting(value any, keys ...string) model.Edit {
	data, _ := json.Marshal(value) // it is plain
	return model.Edit{Keys: keys, Value: data}
}

// addAsset stores a picture or a font near a card, under a name that replaces nothing.
func addAsset(r request) (Answer, error) {
	given := path.Base(strings.ReplaceAll(r.Query["name"], `\`, "/"))
	extension := assetExtension(given, r.Body)
	if err := r.tryAsset(given, extension); err != nil {
		return Answer{}, err
	}
	dir := "./art/"
	if hasOwnFolder(r.file) {
		dir = "./"
	}
	src, stored := r.placeFor(dir+model.Slug(filename.Stem(given)), extension)
	name := path.Join(path.Dir(r.file), src)
	place := map[string]string{"path": name, "src": src}
	if stored {
		return reply(statusCreated, place)
	}
	return reply(statusCreated, place, Change{Name: name, Data: r.Body})
}

func hasOwnFolder(file string) bool { return strings.EqualFold(path.Base(file), model.CardFile) }

// PictureExtension is that of the format that some bytes start like, or "".
func PictureExtension(data []byte) string {
	const riffHeader = 8
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG\r\n\x1a\n")):
		return ".png"
	case bytes.HasPrefix(data, []byte("\xff\xd8\xff")):
		return ".jpg"
	case bytes.HasPrefix(data, []byte("RIFF")) && bytes.HasPrefix(data[min(riffHeader, len(data)):], []byte("WEBP")):
		return ".webp"
	}
	return ""
}

// assetExtension trusts a picture's content over its name.
func assetExtension(name string, data []byte) string {
	if extension := PictureExtension(data); extension != "" {
		return extension
	}
	if extension := filename.Ext(name); extension == ".svg" || slices.Contains(model.FontExtensions, extension) {
		return extension
	}
	return ".png"
}

// tryAsset draws a small card with the request's body, so that what is accepted is just what cards can use.
func (r request) tryAsset(given, extension string) error {
	name := "asset" + extension
	component := map[string]any{"type": "image", "src": name}
	if slices.Contains(model.FontExtensions, extension) {
		component = map[string]any{"type": "text", "font": name, "text": " ", "size": 8}
	}
	card, _ := json.Marshal(map[string]any{"width": 16, "height": 16, "components": map[string]any{"asset": component}})
	files := vfs.InMemory(map[string]vfs.Content{sampleFile: vfs.Bytes(card), path.Join(model.Folder, name): vfs.Bytes(r.Body)})
	w := r.Engine.Workshop(files)
	face := w.Face(model.FileRef(sampleFile))
	for _, problem := range w.Problems() {
		if problem.Code == "bad-asset" || problem.Severity == diag.Error {
			return Refuse(statusUnsupported, "%s", strings.Replace(problem.Message, name, given, 1))
		}
	}
	if _, err := w.Render.Raster(face.Scene, render.SizeAt(face.Scene, 1)); err != nil {
		return Refuse(statusUnsupported, "'%s' %s", given, "is damaged")
	}
	return nil
}

// placeFor numbers a path from the card until it is free, or already holds the request's body.
func (r request) placeFor(stem, extension string) (src string, stored bool) {
	src = stem + extension
	for number := 2; ; number++ {
		name := path.Join(path.Dir(r.file), src)
		if !r.isTaken(name) {
			return src, false
		}
		if existing, _ := r.library().ReadFile(name); bytes.Equal(existing, r.Body) {
			return src, true
		}
		src = fmt.Sprintf("%s-%d%s", stem, number, extension)
	}
}

func saveTemplate(r request) (Answer, error) {
	if strings.TrimSpace(r.Query["name"]) == "" {
		return Answer{}, Refuse(statusBadRequest, "The template needs a 'name'")
	}
	name := model.Slug(r.Query["name"])
	dir := path.Join(model.Folder, model.TemplatesFolder, name)
	if r.isTaken(dir) || r.isTaken(dir+".json") {
		return Answer{}, Refuse(statusConflict, "There is already a template '%s'", name)
	}
	_, face, err := r.faultlessFace()
	if err != nil {
		return Answer{}, err
	}
	files, err := face.Card.AsTemplate(dir)
	if err != nil {
		return Answer{}, err
	}
	file := path.Join(dir, model.CardFile)
	saved := map[string]any{"path": file, "name": name, "overruled": append([]string{}, face.Card.Overruled()...)}
	return reply(statusCreated, saved, additions(files, file)...)
}

// additions writes one of some files last, so that no build finds a card without its assets.
func additions(files model.Files, last string) (changes []Change) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if name != last {
			changes = append(changes, Change{Name: name, Data: append([]byte{}, files[name]...)})
		}
	}
	if data, has := files[last]; has {
		changes = append(changes, Change{Name: last, Data: data})
	}
	return changes
}
