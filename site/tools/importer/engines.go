package importer

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/npm"
)

// export is what an engine's page says of its game.
type export struct {
	engine       string
	name, author string
	size         image.Point // of a canvas that does not follow the window
	threads      bool
	turnBased    bool
	label        []byte // a picture for the cover
}

// maxSide is the most that a manifest allows for minWidth and minHeight.
const maxSide = 16384

var (
	godotThreads    = regexp.MustCompile(`GODOT_THREADS_ENABLED\s*=\s*(true|false|!0|!1)`)
	godotFixedSize  = regexp.MustCompile(`canvasResizePolicy["']?:\s*1`)
	godotExecutable = regexp.MustCompile(`executable["']?:\s*["']([^"']+)`)
	unityProduct    = regexp.MustCompile(`productName"?:\s*"([^"]*)"`)
	unityCompany    = regexp.MustCompile(`companyName"?:\s*"([^"]*)"`)
	unitySize       = regexp.MustCompile(`(?s)canvas\.style\.width = "(\d+)px";\s*canvas\.style\.height = "(\d+)px"`)
	styledSize      = regexp.MustCompile(`width:\s*(\d+)px;\s*height:\s*(\d+)px`)
	picoLabel       = regexp.MustCompile(`p8_start_button\s*\{[^}]*?data:image/png;base64,([\w+/=]+)`)
)

func (e *entry) recognise() export {
	p := e.page
	var found export
	switch {
	case p.mentions("GODOT_CONFIG"), p.mentions("new Engine") && p.mentions(".pck"):
		found = e.godot()
	case p.mentions("createUnityInstance"), p.mentions("UnityLoader.instantiate"):
		found = unity(p)
	case p.mentions("pico8_buttons"):
		label, _ := base64.StdEncoding.DecodeString(capture(picoLabel, p.text)) // a damaged one is no cover
		found = export{engine: "PICO-8", label: label}
	case p.has("tw-storydata, #storeArea, #store-area"):
		found = export{engine: "Twine", name: p.Find("tw-storydata").AttrOr("name", ""), turnBased: true}
	case p.has(`script[src*="love.js"]`):
		found = export{engine: "LÖVE", size: canvasSize(p)}
	case p.has("#c2canvas"), strings.Contains(p.meta("generator"), "Construct"):
		found = export{engine: "Construct", size: canvasSize(p)}
	case p.has("#gm4html5_div_id"), p.mentions("game.unx"):
		found = export{engine: "GameMaker", size: canvasSize(p)}
	}
	// Godot says whether it has threads, and some of its versions bring a worker either way.
	if !godotThreads.MatchString(p.text) {
		found.threads = found.threads || e.hasThreadWorker()
	}
	return found
}

// godot knows that version 4 always had threads until it began to say so.
func (e *entry) godot() export {
	p := e.page
	found := export{engine: "Godot", size: canvasSize(p), threads: p.mentions("getMissingFeatures")}
	if said := capture(godotThreads, p.text); said != "" {
		found.threads = said == "true" || said == "!0"
	}
	if godotFixedSize.MatchString(p.text) {
		pack := e.files.read(path.Join(e.root, capture(godotExecutable, p.text)+".pck"))
		found.size = cmp.Or(size(godotSetting(pack, "width"), godotSetting(pack, "height")), found.size)
	}
	return found
}

// godotSetting reads a side of the window from the project's settings in a pack, which leave out a default. It gives "" then.
func godotSetting(pack []byte, side string) string {
	const integer = "\x08\x00\x00\x00\x02\x00\x00\x00" // the value's length, and its type
	for _, key := range []string{"display/window/size/viewport_", "display/window/size/"} {
		if _, value, _ := bytes.Cut(pack, []byte(key+side+integer)); len(value) >= 4 {
			return fmt.Sprint(binary.LittleEndian.Uint32(value))
		}
	}
	return ""
}

func unity(p page) export {
	found := export{engine: "Unity", name: capture(unityProduct, p.text), threads: p.mentions("workerUrl")}
	if _, product, has := strings.Cut(p.title(), "Player | "); has {
		found.name = product
	}
	if company := capture(unityCompany, p.text); company != "DefaultCompany" {
		found.author = company
	}
	container := p.Find("#unityContainer, #gameContainer, canvas").AttrOr("style", "")
	found.size = cmp.Or(sizeIn(unitySize, p.text), canvasSize(p), sizeIn(styledSize, container))
	if found.size.Y > 0 && p.has("#unity-footer, .webgl-content .footer") {
		const footerHeight = 44
		found.size.Y = min(found.size.Y+footerHeight, maxSide)
	}
	return found
}

// hasThreadWorker recognises what Emscripten, which most engines are compiled with, adds for threads.
func (e *entry) hasThreadWorker() bool {
	names := e.files.names()
	return slices.ContainsFunc(names, func(name string) bool {
		stem, isWorker := strings.CutSuffix(name, ".worker.js")
		isPublished := filename.Contains(e.root, name) && !npm.IsInstalled(name)
		return isPublished && (isWorker && e.files[stem+".wasm"] != nil || path.Base(name) == "coi-serviceworker.js")
	})
}

func canvasSize(p page) image.Point {
	canvas := p.Find("canvas[width][height]")
	return size(canvas.AttrOr("width", ""), canvas.AttrOr("height", ""))
}

func sizeIn(pattern *regexp.Regexp, text string) image.Point {
	if sides := pattern.FindStringSubmatch(text); sides != nil {
		return size(sides[1], sides[2])
	}
	return image.Point{}
}

// size is zero unless both sides are numbers of pixels.
func size(width, height string) image.Point {
	x, _ := strconv.Atoi(strings.TrimSuffix(width, "px"))
	y, _ := strconv.Atoi(strings.TrimSuffix(height, "px"))
	if min(x, y) < 1 || max(x, y) > maxSide {
		return image.Point{}
	}
	return image.Pt(x, y)
}

// capture is a pattern's first group, or "".
func capture(pattern *regexp.Regexp, text string) string {
	if groups := pattern.FindStringSubmatch(text); groups != nil {
		return groups[1]
	}
	return ""
}
