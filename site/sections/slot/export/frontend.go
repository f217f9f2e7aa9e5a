package export

import (
	"fmt"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/textfile"
)

type frontEndParams struct {
	Dir, Title string
	Licences   []string
}

type frontEnd struct{ HasGame, BadAddresses bool }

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
func copyFrontEnd(t *task.Task, p frontEndParams) (f frontEnd) {
	game := holdback.Select(t, holdback.Scope{Folder: p.Dir, Address: slot.FrontEndFolder, Development: isForDevelopment})
	defer game.Close()
	page := path.Join(p.Dir, "index.html")
	f.HasGame = t.IsFile(page) && game.Ask(page) == nil
	game.Each(func(file string) {
		t.Copy(game.PathOf(file), file)
		if slices.Contains(scanned, filename.Ext(file)) {
			data, _ := t.ReadFile(file)            // copying it has reported any failure
			text, _ := textfile.Decode(file, data) // addresses are ASCII in any legacy encoding
			problems := checkAddresses(file, text)
			t.Report(problems...)
			f.BadAddresses = f.BadAddresses || len(problems) > 0
		}
	})
	if !f.HasGame {
		t.Write(path.Join(slot.FrontEndFolder, "index.html"), fmt.Appendf(nil, holdingPage, html.EscapeString(p.Title)))
	}
	for _, licence := range p.Licences {
		copyLicence(t, licence)
	}
	return f
}

// copyLicence publishes an open font's notice, which must travel with it.
func copyLicence(t *task.Task, licence string) {
	theme, _, _ := strings.Cut(licence, "/art-src/")
	notices := holdback.Select(t, holdback.Scope{Folder: theme + "/art-src", Address: slot.FrontEndFolder + "/assets"})
	if held := notices.Ask(licence); held != nil {
		t.HoldBack(*held)
	} else {
		t.Copy(notices.PathOf(licence), licence)
	}
}

var development = regexp.MustCompile(strings.Join([]string{
	`^(dev|tests?|coverage|readme(\..*)?)$`,
	`^(package(-lock)?\.json|yarn\.lock|pnpm-.*\.yaml|bun\.lockb?|[jt]sconfig.*\.json)$`,
	`^(vite|vitest|webpack|rollup|svelte|eslint|babel|jest|postcss|tailwind|playwright|prettier)\.config\.`,
	`\.(dev|stories)\.`,
	`\.(map|[cm]?ts|scss|sass|less|svelte|vue|log)$`,
}, "|"))

func isForDevelopment(name string) bool {
	return filename.IsPrivate(name) || development.MatchString(strings.ToLower(name))
}

var scanned = strings.Fields(".html .htm .css .js .mjs .json .svg .webmanifest")

var (
	// An address that starts a string, an attribute or a CSS url().
	address = regexp.MustCompile("(?i)(\\b(?:src|href|poster|srcset|action)\\s*=\\s*[\"']?|url\\(\\s*[\"']?|[\"'`])" +
		"((?:https?:|wss?:)?/[^\\s\"'`()<>\\\\]+)")
	host = regexp.MustCompile(`(?i)^(?:https?:|wss?:)?//(localhost\b|[a-z0-9-]+(?:\.[a-z0-9-]+)+)`)
	// Elsewhere than in an attribute or a url(), only a file's name is surely a path.
	fileName = regexp.MustCompile(`(?i)^/[\w@-][\w@./-]*\.` +
		`(m?js|css|json|html|wasm|png|jpe?g|webp|avif|svg|gif|mp[34]|webm|ogg|wav|woff2?|[ot]tf|atlas|fnt|xml|gltf|glb)([?#]|$)`)
	// These addresses are names, which nothing fetches.
	namespaces = []string{"www.w3.org", "json-schema.org", "ns.adobe.com", "purl.org"}
)

// checkAddresses warns of each outside host once, and of the first few root-absolute paths.
func checkAddresses(file, text string) (problems []diag.Problem) {
	const most = 20
	seen := map[string]bool{}
	for _, match := range address.FindAllStringSubmatchIndex(text, -1) {
		lead, target := text[match[2]:match[3]], text[match[4]:match[5]]
		warn := func(about, code, format string) {
			if !seen[about] && len(problems) < most {
				seen[about] = true
				problems = append(problems, diag.At(file, text, match[4]).Warnf(code, format, target))
			}
		}
		outside := host.FindStringSubmatch(target)
		startsAtRoot := strings.HasPrefix(target, "/") && !strings.HasPrefix(target, "//")
		isOnlyQuoted := len(lead) == 1
		switch {
		case outside != nil && !slices.Contains(namespaces, outside[1]):
			warn(outside[1], "outside-url", "'%.100s' is on another host; a game on Stake may load only its own files")
		case startsAtRoot && (!isOnlyQuoted || fileName.MatchString(target)):
			warn(target, "root-absolute", "'%.100s' starts at the root, but Stake serves a game from a sub-folder; make it relative")
		}
	}
	return problems
}
