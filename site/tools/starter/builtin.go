package starter

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Each starter's script is both strict TypeScript and plain JavaScript, so one
// source serves the two languages.
//
//go:embed all:files
var builtin embed.FS

const (
	script    = "src/main.ts"
	scriptTag = `<script type="module" src="src/main.ts"></script>`
)

// Portal is a portal with one game, an About page and its deployment files.
func Portal(name string) Files {
	files := Expand(builtin, "files/portal", ".", cmp.Or(Title(name), "My Portal"))
	maps.Copy(files, Game("first-game", false))
	return files
}

// Game is a small game that speaks the player's protocol.
func Game(id string, typescript bool) Files {
	dir := "games/" + id + "/"
	files := Expand(builtin, "files/game", dir, id)
	if typescript {
		maps.Copy(files, Expand(builtin, "files/typescript", dir, id))
		return files
	}
	files.replace(dir+"game.json", `"typescript"`, `"javascript"`)
	files.replace(dir+"index.html", script, "game.js")
	files[dir+"game.js"] = files[dir+script]
	delete(files, dir+script)
	return files
}

// Tool is a word counter: a folder in TypeScript, a single page in JavaScript.
func Tool(id string, typescript bool) Files {
	if typescript {
		files := Expand(builtin, "files/tool", "tools/"+id, id)
		maps.Copy(files, Expand(builtin, "files/typescript", "tools/"+id, id))
		return files
	}
	parts := Expand(builtin, "files/tool", "tools", id)
	parts.replace("tools/tool.json", `"typescript"`, `"javascript"`)
	parts.replace("tools/index.html", scriptTag, "<script type=\"module\">\n"+string(parts["tools/"+script])+"</script>")
	stem := "tools/" + id
	return Files{
		stem + ".json": parts["tools/tool.json"],
		stem + ".html": parts["tools/index.html"],
		stem + ".md":   parts["tools/README.md"],
	}
}

func (files Files) replace(name, old, new string) {
	files[name] = bytes.ReplaceAll(files[name], []byte(old), []byte(new))
}

// CheckEntryID refuses an id that a game or a tool of the portal in dir has taken,
// since the two kinds share their addresses.
func CheckEntryID(dir, id string) error {
	for _, folder := range []string{"games", "tools"} {
		entries, _ := os.ReadDir(filepath.Join(dir, folder))
		for _, entry := range entries {
			if name := entry.Name(); strings.EqualFold(strings.TrimSuffix(name, path.Ext(name)), id) {
				return fmt.Errorf("%s already exists; nothing was written", filepath.Join(dir, folder, name))
			}
		}
	}
	return nil
}
