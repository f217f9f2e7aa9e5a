package export

import (
	"fmt"
	"html"
	"path"
	"strings"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/frontend"
)

type frontEndParams struct {
	Dir, Title string
	HasPage    bool
	Licences   []string
}

const holdingPage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%[1]s</title>
<h1>%[1]s</h1>
<p>This export has no game yet. Its assets are listed in <a href="assets.json">assets.json</a>.</p>
</html>
`

// copyFrontEnd takes the built game as it is, without its development files.
func copyFrontEnd(t *task.Task, p frontEndParams) {
	game := frontend.Select(t, p.Dir)
	defer game.Close()
	if !p.HasPage {
		t.Write(path.Join(frontend.Folder, frontend.Page), fmt.Appendf(nil, holdingPage, html.EscapeString(p.Title)))
	}
	game.Each(func(file string) { t.Copy(game.PathOf(file), file) })
	for _, licence := range p.Licences {
		copyLicence(t, licence)
	}
}

// copyLicence publishes an open font's notice, which must travel with it.
func copyLicence(t *task.Task, licence string) {
	theme, _, _ := strings.Cut(licence, "/art-src/")
	notices := holdback.Select(t, holdback.Scope{Folder: theme + "/art-src", Address: frontend.Folder + "/assets"})
	if held := notices.Ask(licence); held != nil {
		t.HoldBack(*held)
	} else {
		t.Copy(notices.PathOf(licence), licence)
	}
}
