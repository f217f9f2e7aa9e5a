package importer

import (
	"bytes"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/textfile"
)

// maxReadSize is the most of a page, a README or a cover that is looked at.
const maxReadSize = 64 << 20

// opener gives the content of a file, on disk or in a zip.
type opener func() (io.ReadCloser, error)

func inMemory(data []byte) opener {
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
}

func (open opener) sum() (digest.Sum, error) {
	content, err := open()
	if err != nil {
		return digest.Sum{}, err
	}
	defer content.Close()
	hasher := digest.NewHasher()
	_, err = digest.Copy(hasher, content)
	return hasher.Sum(), err
}

// files is all that an input holds, by slash-separated name.
type files map[string]opener

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

// in lists the files that are directly in a folder.
func (f files) in(dir string) []string {
	var names []string
	for name := range f {
		if path.Dir(name) == dir {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// find gives the file in a folder that has a name in any letter case, or "".
func (f files) find(dir, name string) string {
	for _, found := range f.in(dir) {
		if strings.EqualFold(path.Base(found), name) {
			return found
		}
	}
	return ""
}

// read gives nothing for a file that is missing or damaged. Copying it reports that.
func (f files) read(name string) []byte {
	if f[name] == nil {
		return nil
	}
	content, err := f[name]()
	if err != nil {
		return nil
	}
	defer content.Close()
	data, _ := io.ReadAll(io.LimitReader(content, maxReadSize))
	return data
}

// json gives nil for a file that is missing or is not JSON. One too large to be a manifest says nothing.
func (f files) json(name string) *jsondoc.Node {
	const maxSize = 1 << 20
	data := f.read(name)
	if len(data) > maxSize {
		return &jsondoc.Node{Kind: jsondoc.Object}
	}
	text, _ := textfile.Decode(name, data)
	root, err := jsondoc.Parse(name, text)
	if err != nil {
		return nil
	}
	return root
}

// unwrapped looks through the folders that hold everything. It gives the name of the outermost, or "".
func (f files) unwrapped() (inner files, wrapper string) {
	for name := range f {
		first, _, nested := strings.Cut(name, "/")
		if !nested || wrapper != "" && first != wrapper {
			return f, ""
		}
		wrapper = first
	}
	if wrapper == "" {
		return f, ""
	}
	inner = files{}
	for name, open := range f {
		inner[strings.TrimPrefix(name, wrapper+"/")] = open
	}
	inner, _ = inner.unwrapped()
	return inner, wrapper
}

var versionControl = strings.Fields(".git .hg .svn .jj")

// isLeftOut reports whether a name, or a folder above it, is no part of the author's work.
func isLeftOut(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return filename.IsLitter(part) || slices.Contains(versionControl, strings.ToLower(part))
	})
}

// under puts the files in a folder.
func (f files) under(dir string) files {
	moved := files{}
	for name, open := range f {
		moved[path.Join(dir, name)] = open
	}
	return moved
}
