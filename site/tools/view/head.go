package view

import (
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/links"
)

// headPartial is the owner's place for analytics, comments and the like.
const headPartial = "partials/head.html"

// OwnHead is that partial in a portal.
const OwnHead = Folder + "/" + headPartial

// HasOwnHead reports whether the owner adds to every page's head.
func (theme *Theme) HasOwnHead() bool { return theme.Overrides[headPartial] != "" }

// allowHead has the policy allow the scripts written in the owner's partial, and warns of what it will still refuse.
func (c *Context) allowHead(t *task.Task) {
	if !c.theme.HasOwnHead() {
		return
	}
	for _, tag := range links.Tags(c.execute(t, headPartial)) {
		address := tag.Get("src")
		if tag.Name == "link" && tag.Get("rel") == "stylesheet" {
			address = tag.Get("href")
		}
		isData := strings.HasSuffix(tag.Get("type"), "json")
		switch {
		case tag.Name == "script" && address == "" && !isData:
			t.AllowInline(tag.Body)
		case links.IsRemote(address) && !c.theme.Site.Allows(address):
			text := c.theme.Overrides[headPartial]
			at := diag.At(OwnHead, text, max(strings.Index(text, address), 0))
			t.Report(at.Warnf("not-allowed", "Pages may not load '%s'; add its origin to 'allow' in site.json", address))
		}
	}
}
