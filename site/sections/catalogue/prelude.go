package catalogue

import (
	"bytes"
	"fmt"
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/textedit"
	"github.com/playsite/playsite/site/tools/view"
)

// The scripts are written in the page, so that a game that works offline still finds its saves.
var (
	ownStorage    = sync.OnceValue(func() []byte { return compilePrelude("catalogue/own-storage.ts") })
	sharedStorage = sync.OnceValue(func() []byte { return compilePrelude("catalogue/shared-storage.ts") })
)

// compilePrelude gives one line, so that those of the page keep their numbers.
func compilePrelude(name string) []byte { return bytes.TrimSpace(view.Compile(name, api.FormatIIFE)) }

// wholePage tells a page from a fragment, which a script may fetch and take apart.
var wholePage = regexp.MustCompile(`(?i)<(script|body|html|!doctype)`)

// prelude puts the script for the entry's storage, if it needs one, before all the code in one of its pages.
func (p *publisher) prelude(name string, content []byte) []textedit.Edit {
	if p.place.Name == "" {
		return nil
	}
	manifest, _ := jsondoc.Read(p.task.Reader, p.place.Manifest) // readManifest reports a failure
	script := p.storageScript(manifest.Get("storage").Text())
	isMain := name == p.place.Page
	if script == nil || !links.RunsCode(content) || !isMain && !wholePage.Match(content) {
		return nil
	}
	start, found := links.Opening(content)
	if !found {
		p.task.Report(diag.File(name).Warnf("storage", "This page is not plain text, so its storage cannot be kept apart "+
			`from that of other games; if it is in UTF-16, save it as UTF-8`))
		return nil
	}
	ids := []string{p.place.Name}
	for _, former := range manifest.Get("aliases").Items() {
		ids = append(ids, former.Text())
	}
	tag := fmt.Sprintf(`<script data-playsite="%s">%s</script>`, html.EscapeString(strings.Join(ids, " ")), script)
	return []textedit.Edit{{Start: start, End: start, Text: tag}}
}

func (p *publisher) storageScript(storage string) []byte {
	switch {
	case storage == "own", storage != "shared" && p.uses.ClearsStorage:
		return ownStorage()
	case p.uses.ClearsStorage, p.uses.MayClearStorage:
		return sharedStorage()
	}
	return nil
}
