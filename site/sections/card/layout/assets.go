package layout

import (
	"errors"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/memo"
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/typeset"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/textfile"
)

// asset is a picture's or a font's file.
type asset struct {
	name string
	vfs.Content
}

// load parses the asset that a value names, once for all cards. If it cannot, it reports why.
// An error from parse is the end of a sentence about the file.
func load[T any](card *model.Card, v *model.Value, known *memo.Table[digest.Sum, T], parse func([]byte) (T, error)) (T, asset, bool) {
	var none T
	name, found := card.Asset(v)
	if !found {
		return none, asset{}, false
	}
	content, err := openPulled(card.Files, name)
	if err != nil {
		card.Problems = append(card.Problems, diag.From(name, err))
		return none, asset{}, false
	}
	parsed, err := known.Get(content.Sum, 1, func() (T, error) {
		data, err := content.Read()
		if err != nil {
			return none, errors.New("is too large or cannot be read")
		}
		return parse(data)
	})
	if err != nil {
		card.Warn(v, "bad-asset", "'%s' %v", v.Text(), err)
		return none, asset{}, false
	}
	return parsed, asset{name, content}, true
}

// openPulled refuses what Git LFS leaves in a file's place.
func openPulled(files vfs.FS, name string) (vfs.Content, error) {
	content, err := files.Open(name)
	if err != nil || content.Size > textfile.MaxPointerSize {
		return content, err
	}
	data, _ := content.Read() // whoever uses the file reports a failure
	return content, textfile.CheckPulled(name, data)
}

// families loads a font parameter, which may be a list.
func (b *builder) families(v *model.Value) (families []typeset.Family) {
	fonts := v.Texts()
	if v.IsObject() {
		fonts = []*model.Value{v}
	}
	for _, font := range fonts {
		families = append(families, b.family(font))
	}
	return families
}

func (e *Engine) parseFont(data []byte) (*typeset.Font, error) {
	if !typeset.IsPacked(data) {
		return typeset.Parse(data)
	}
	if e.codecs.UnpackFont == nil {
		return nil, errors.New("is a WOFF2 font, which cannot be read here; use its TTF, OTF or WOFF file")
	}
	unpacked, err := e.codecs.UnpackFont(data)
	if err != nil {
		return nil, err
	}
	return typeset.Parse(unpacked)
}

// family loads a font. One that cannot be loaded gives way to a built-in one.
func (b *builder) family(v *model.Value) typeset.Family {
	fallback := typeset.Builtin(typeset.BuiltinFamilies[0])
	if slices.Contains(typeset.BuiltinFamilies, v.Text()) {
		return typeset.Builtin(v.Text())
	}
	if !v.IsObject() && !strings.Contains(v.Text(), ".") {
		b.card.Warn(v, "missing-asset", "There is no font '%s'; use %s or a font file, since the system's fonts are never used",
			v.Text(), strings.Join(typeset.BuiltinFamilies, ", "))
		return fallback
	}
	const regular = 0
	var own [len(typeset.StyleNames)]*typeset.Font
	for style, name := range typeset.StyleNames {
		file := v.Get(name)
		if style == regular && !v.IsObject() {
			file = v
		}
		if file.Text() != "" {
			own[style], _, _ = load(b.card, file, &b.engine.fonts, b.engine.parseFont)
		}
	}
	if own[regular] == nil {
		return fallback
	}
	return func(style typeset.Style) *typeset.Font { return own[style] }
}
