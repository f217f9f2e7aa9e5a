package importer

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/npm"
	"github.com/playsite/playsite/site/tools/output"
)

// take imports one input.
func (p *portal) take(e *entry) error {
	info, err := os.Stat(e.input)
	if os.IsNotExist(err) {
		return e.errorf("missing-file", "There is no such file or folder")
	}
	if err != nil {
		return err
	}
	full, err := filepath.Abs(e.input)
	if err != nil {
		return err
	}
	e.files, e.label = files{}, filename.Stem(filepath.Base(full))
	isListed := p.isKindFolder(filepath.Dir(full))
	switch {
	case info.IsDir() && output.Inside(e.input, p.Portal):
		return e.errorf("portal", "The portal is inside this folder; name the %ss themselves, or give another --portal", e.Kind)
	case info.IsDir():
		e.label, e.inPlace = filepath.Base(full), isListed
		err = e.readFolder(e.input, ".", false)
	case info.Mode().IsRegular() && bundle.IsPage(e.input):
		e.inPlace = isListed && e.Kind == "tool"
		err = e.readLonePage()
	case info.Mode().IsRegular() && isZip(e.input):
		archive, err := e.readZip()
		if archive != nil {
			defer archive.Close()
		}
		if err != nil {
			return err
		}
	case isOtherArchive(e.input):
		return e.errorf("bad-zip", "Only a zip can be opened; unpack this, or export it for the web, and import the folder")
	default: // such as a pattern in the shell picks up
		e.result.Outcome = Skipped
		e.warnf("not-an-entry", "This is not a folder, a zip or an HTML page, and is skipped")
		return nil
	}
	switch {
	case err != nil:
		return err
	case e.inPlace:
		return p.adopt(e, info.IsDir())
	}
	return p.copy(e, filepath.Base(filepath.Dir(full)))
}

// adopt writes the manifest of an entry that is in the portal already.
func (p *portal) adopt(e *entry, isFolder bool) error {
	name, thumbPrefix := path.Join(e.label, e.manifestName()), e.label+"/"
	own := e.files.find(".", e.manifestName())
	e.result.Folder = path.Join(p.kindFolder(), e.label)
	if !isFolder {
		name, thumbPrefix = e.label+".json", e.label+"-"
		own = e.files.find(".", name)
		e.result.Folder += filepath.Ext(e.input)
	}
	switch root := e.files.json(own); {
	case own != "" && (root == nil || isManifest(root) || root.Get("id").Text() == e.label):
		e.result.Outcome = Present // if it is broken, the build says where
		return nil
	case own != "":
		return e.errorf("in-the-way", "Its own %s is where the manifest goes; move its files into a sub-folder, and import it again", own)
	case !IsID(e.label):
		return e.errorf("id-mismatch", "Its name must be its id; rename it '%s', and import it again", e.idFrom(e.label))
	case p.otherKindHas(e.label):
		return e.errorf("duplicate-id", "A game and a tool cannot share the id '%s'; rename one", e.label)
	}
	if err := e.findPage(); err != nil {
		return err
	}
	e.describe()
	added := files{}
	e.result.HasCover = slices.ContainsFunc(e.files.in("."), isThumbnail)
	switch {
	case e.result.HasCover || e.cover.data == nil:
	case e.Thumb != "":
		added[thumbPrefix+e.cover.name], e.result.HasCover = inMemory(e.cover.data), true
	case e.cover.source != "":
		e.warnf("no-cover", "Only its manifest is written; copy '%s' to '%s' to make that its cover", e.cover.source, e.cover.name)
	}
	if err := p.addManifest(e, added, name, e.label); err != nil {
		return err
	}
	return p.write(e, added)
}

// copy writes an entry into a new folder of the portal. The folder that holds the input is the last resort for its id.
func (p *portal) copy(e *entry, around string) error {
	var wrapper string
	e.files, wrapper = e.files.unwrapped()
	if isNameless(e.label) && wrapper != "" {
		e.label = wrapper
	}
	if own := e.files.json(e.files.find(".", e.manifestName())); isManifest(own) {
		return p.copyWithManifest(e, own.Get("id").Text(), own.Get("name").Text())
	}
	if err := e.findPage(); err != nil {
		return err
	}
	nameless := isNameless(e.label)
	if nameless {
		e.label = around
	}
	e.describe()
	wanted := e.idFrom(e.label, e.manifest.Name)
	if nameless {
		wanted = e.idFrom(e.manifest.Name, e.label)
	}
	added := e.arrange()
	id, err := p.claim(e, wanted)
	if err != nil || e.result.Outcome == Present {
		return err
	}
	if id != wanted {
		e.guess("id", id)
	}
	maps.Copy(added, e.files)
	added = added.under(id)
	if err := p.addManifest(e, added, path.Join(id, e.manifestName()), id); err != nil {
		return err
	}
	return p.write(e, added)
}

// copyWithManifest takes an entry from another portal, with nothing to add.
func (p *portal) copyWithManifest(e *entry, id, name string) error {
	if !IsID(id) {
		return e.errorf("id-mismatch", "The id in its %s must use only lower-case letters, digits and hyphens", e.manifestName())
	}
	free, err := p.claim(e, id)
	if err != nil || e.result.Outcome == Present {
		return err
	}
	if free != id {
		return e.errorf("duplicate-id", "The id in its %s, '%s', is taken", e.manifestName(), id)
	}
	if e.Tags != nil || e.Players != nil || e.Type != "" || e.Thumb != "" {
		e.warnf("has-manifest", "This has its own %s, which is kept as it is, whatever the flags say", e.manifestName())
	}
	e.result.Name, e.result.HasCover = name, slices.ContainsFunc(e.files.in("."), isThumbnail)
	return p.write(e, e.files.under(id))
}

// arrange makes room for the manifest and the thumbnail, and gives what is added beside the author's files.
// If one of those has such a name, they all go in a sub-folder, whose contents are published.
func (e *entry) arrange() (added files) {
	added = files{}
	top := e.files.in(".")
	hasThumbnail := slices.ContainsFunc(top, isThumbnail)
	hidesCover := hasThumbnail && e.cover.data != nil && !isThumbnail(e.cover.source)
	if e.files.find(".", e.manifestName()) != "" || hidesCover {
		for _, name := range top {
			if strings.HasPrefix(strings.ToLower(name), "readme.") {
				added[name] = e.files[name]
			}
		}
		for _, name := range e.readmeFiles {
			if e.files[name] != nil && !isThumbnail(name) {
				added[name] = e.files[name]
			}
		}
		e.files, e.root, hasThumbnail = e.files.under(e.Kind), path.Join(e.Kind, e.root), false
	}
	if e.cover.data != nil && !hasThumbnail {
		added[e.cover.name] = inMemory(e.cover.data)
	}
	if e.bringsOwnPackages() && e.files[".gitignore"] == nil {
		added[".gitignore"] = inMemory([]byte("# The page loads these, and npm would not install them.\n!" + npm.Folder + "/\n"))
	}
	e.result.HasCover = e.cover.data != nil
	return added
}

// bringsOwnPackages reports whether the entry needs a node_modules to be kept in Git, which a portal's rules would prevent.
func (e *entry) bringsOwnPackages() bool {
	isInstallable := e.files.find(".", npm.Manifest) != "" || e.files.find(e.root, npm.Manifest) != ""
	return !isInstallable && slices.ContainsFunc(e.page.heldCode(), npm.IsInstalled)
}

// idFrom makes an id of the first name that gives one.
func (e *entry) idFrom(names ...string) string {
	id := ""
	for _, name := range names {
		id = cmp.Or(id, slug(name))
	}
	if id == "" { // it has no Latin letter, yet each run must give the same
		return e.Kind + "-" + digest.Of([]byte(names[0])).String()[:6]
	}
	if deviceName.MatchString(id) { // Windows allows no folder of that name
		return id + "-" + e.Kind
	}
	return id
}
