package svg_test

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/render"
	"github.com/playsite/playsite/site/sections/card/scene"
	"github.com/playsite/playsite/site/sections/card/scenejson"
	"github.com/playsite/playsite/site/sections/card/svg"
	"github.com/playsite/playsite/site/tools/imaging"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func parse(text string) (*svg.Drawing, error) {
	return svg.Parse([]byte(text), func(data []byte) (image.Point, error) {
		info, err := imaging.Inspect(data)
		return image.Pt(info.Width, info.Height), err
	})
}

func file(body string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 40 10">` + body + `</svg>`
}

// sceneOf is a drawing on white, with lime as currentColor.
func sceneOf(d *svg.Drawing) *scene.Scene {
	ground := scene.Fill(scene.Rect{W: d.Width, H: d.Height}.Path(), scene.Paint{Colour: color.NRGBA{255, 255, 255, 255}})
	all := scene.Group{Items: append([]scene.Item{ground}, d.Items(color.NRGBA{0, 255, 0, 255})...)}
	return &scene.Scene{Width: d.Width, Height: d.Height, DPI: 96, Layers: []scene.Layer{{Opacity: 1, Group: all}}}
}

// strip is the colours at the middles of four squares in a row.
func strip(d *svg.Drawing) string {
	img, err := native.Engine.Render.Raster(sceneOf(d), image.Pt(404, 101))
	if err != nil {
		return err.Error()
	}
	var colours []string
	for x := 50; x < 404; x += 101 {
		c := img.RGBAAt(x, 50)
		colours = append(colours, fmt.Sprintf("%x%x%x", (int(c.R)+9)/17, (int(c.G)+9)/17, (int(c.B)+9)/17))
	}
	return strings.Join(colours, " ")
}

const (
	all    = `width="40" height="10"`
	square = `width="10" height="10"`
	ramp   = `<stop stop-color="#000"/><stop offset="100%" stop-color="#c00"/>`
)

var bluePNG = "data:image/png;base64," + base64.StdEncoding.EncodeToString(sitetest.PNG(4, 4, color.NRGBA{0, 0, 255, 255}))

var drawings = []struct{ name, want, body string }{
	{"shapes", "000 f00 00f 0f0", `<rect ` + square + ` rx="2"/><circle cx="15" cy="50%" r="4" fill="red"/>
		<polygon points="20,0 30,0 25,10" fill="#00f"/><ellipse cx="35" cy="5" rx="3" fill="currentColor"/>`},
	{"colours", "f80 00f f88 00f", `<rect ` + square + ` fill="rgb(100%,53%,0%)"/>
		<rect x="10" ` + square + ` fill="hsl(240 100% 50%)"/>
		<rect x="20" ` + square + ` fill="rgba(255,0,0,.47)"/><g color="blue"><rect x="30" ` + square + ` fill="currentColor"/>
		</g>`},
	{"even-odd", "000 fff 000 000", `<path fill-rule="evenodd" d="M0 0h20v10H0zM10 0h10v10H10z"/>
		<path d="M20 0h20v10H20zM30 0h10v10H30z"/>`},
	{"transforms", "fff 000 fff 000", `<g transform="translate(10)"><rect width="5" height="5" transform="scale(2)"/></g>
		<rect ` + square + ` transform="rotate(180 20 5)"/>`},
	{"the cascade", "f00 00f 0f0 ff0", `<style>#b{fill:blue} .a,.b{fill:red} g > .c{fill:lime} svg .d{fill:yellow!important}</style>
		<rect class="x a" fill="gray" ` + square + `/><rect x="10" id="b" class="b" ` + square + `/>
		<g><rect x="20" class="c" ` + square + `/><rect x="30" class="d" style="fill:gray" ` + square + `/></g>`},
	{"a wide gamut's fallback", "f00 f00 f00 f00", `<rect ` + all + ` style="fill:red;fill:color(display-p3 1 0 0)"/>`},
	{"use", "fff f00 fff 00f", `<defs><rect id="r" ` + square + `/><symbol id="s" viewBox="0 0 1 1">
		<rect width="9" height="1"/></symbol></defs>
		<use xlink:href="#s" x="10" ` + square + ` fill="red"/><use href="#r" x="30" fill="blue"/>`},
	{"what is hidden", "fff fff 000 f00", `<rect ` + square + ` display="none"/><g visibility="hidden"><rect x="10" ` + square + `/>
		<rect x="20" visibility="visible" ` + square + `/></g>
		<switch><foreignObject requiredExtensions="x"/><rect x="30" fill="red" ` + square + `/><rect ` + all + `/></switch>`},
	{"a group's opacity", "f88 88f fff fff", `<g opacity=".47"><rect width="20" height="10" fill="red"/>
		<rect x="10" fill="blue" ` + square + `/></g>`},
	{"caps", "fff 000 000 000", `<g stroke="#000" stroke-width="12"><path d="M10 5H20"/>
		<path d="M29 5H30" stroke-linecap="square"/></g>`},
	{"joins", "000 fff fff fff", `<g stroke="#000" stroke-width="8" fill="none">
		<path d="M8 30V8H12"/><path d="M28 30V8H32" stroke-linejoin="bevel"/></g>`},
	{"a stroke wider than its curve", "000 fff fff fff", `<circle cx="5" cy="5" r="1" fill="none" stroke="#000" stroke-width="8"/>`},
	{"dashes", "fff 000 fff 000", `<path d="M0 5H40" stroke="#000" stroke-dasharray="10" stroke-dashoffset="-10"/>`},
	{"dashes finer than numbers go", "fff fff fff fff", `<line x1="1e12" x2="999999999999" stroke="#000" stroke-dasharray=".00002"/>`},
	{"paint order", "f00 00f fff fff", `<g fill="red" stroke="blue" stroke-width="4">
		<rect x="4" y="4" width="2" height="2" paint-order="stroke"/>
		<rect x="14" y="4" width="2" height="2"/></g>`},
	{"markers", "fff fff fff f00", `<marker id="m" orient="auto" overflow="visible">
		<circle cx="5" r="2" fill="context-stroke"/></marker>
		<path d="M35 20V10" stroke="red" marker-end="url(#m)"/>`},
	{"a gradient that names another", "200 600 a00 c00", `<linearGradient id="a">` + ramp + `</linearGradient>
		<linearGradient id="b" href="#a" x2="30" gradientUnits="userSpaceOnUse"/><rect ` + all + ` fill="url('#b')"/>`},
	{"stops that meet at the ends", "00f f00 f00 0f0", `<linearGradient id="a" x1=".25" x2=".75"><stop stop-color="blue"/>
		<stop stop-color="red"/>
		<stop offset="1" stop-color="red"/><stop offset="1" stop-color="lime"/></linearGradient>
		<rect ` + all + ` fill="url(#a)"/>`},
	{"a reflected gradient", "300 900 900 300", `<linearGradient id="a" x2=".5" spreadMethod="reflect">` + ramp + `</linearGradient>
		<rect ` + all + ` fill="url(#a)"/>`},
	{"a focus", "000 400 800 c00", `<radialGradient id="a" gradientUnits="userSpaceOnUse" cx="15" cy="5" r="20" fx="5">` + ramp + `</radialGradient>
		<rect ` + all + ` fill="url(#a)"/>`},
	{"a pattern", "f00 fff f00 fff", `<pattern id="p" width="20" height="10" patternUnits="userSpaceOnUse">
		<rect fill="red" ` + square + `/></pattern>
		<rect ` + all + ` fill="url(#p)"/>`},
	{"clips", "000 fff 000 fff", `<clipPath id="c"><rect ` + square + `/><circle cx="25" cy="5" r="3" fill="none"/></clipPath>
		<rect ` + all + ` clip-path="url(#c)"/>`},
	{"a clip in fractions", "fff fff 000 000", `<clipPath id="c" clipPathUnits="objectBoundingBox">
		<rect x=".5" width="1" height="1"/></clipPath>
		<rect ` + all + ` clip-path="url(#c)"/>`},
	{"masks", "000 444 000 fff", `<mask id="m"><rect fill="#fff" ` + square + `/><rect x="10" fill="lime" ` + square + `/></mask>
		<mask id="a" style="mask-type:alpha"><rect x="20" ` + square + `/></mask><rect ` + all + ` mask="url(#m)"/>
		<rect ` + all + ` mask="url(#a)"/>`},
	{"a blend", "f00 000 0ff fff", `<rect width="20" height="10" fill="red"/>
		<rect x="10" width="20" height="10" fill="cyan" style="mix-blend-mode:multiply"/>`},
	{"a blur", "000 222 ddd fff", `<filter id="f" x="-1" y="-9" width="3" height="19"><feGaussianBlur stdDeviation="4.5 0"/>
		</filter>
		<rect x="-40" width="60" height="10" filter="url(#f)"/>`},
	{"Figma's shadow", "f00 fff 88f fff", `<filter id="f" x="0" y="0" ` + all + ` filterUnits="userSpaceOnUse" color-interpolation-filters="sRGB">
		<feFlood flood-opacity="0" result="a"/><feColorMatrix in="SourceAlpha" values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 127 0"/>
		<feOffset dx="20"/><feColorMatrix values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 .47 0"/><feBlend in2="a" result="b"/>
		<feBlend in="SourceGraphic" in2="b"/></filter><rect fill="red" filter="url(#f)" ` + square + `/>`},
	{"a picture", "fff 00f fff fff", `<image width="30" height="10" href="` + bluePNG + `"/>`},
	{"an editor's own elements", "000 000 000 000", `<i:layer xmlns:i="urn:i"><text>x</text></i:layer><flowRoot/>
		<rect ` + all + `/>`},
}

func TestWhatIsDrawn(t *testing.T) {
	for _, c := range drawings {
		d, err := parse(file(c.body))
		sitetest.Must(t, err)
		if got := strip(d); got != c.want || d.Warnings != nil {
			t.Errorf("%s: %s, want %s %v", c.name, got, c.want, d.Warnings)
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	plain := file(`<rect fill="red" ` + square + `/>`)
	wide, _ := binary.Append(nil, binary.BigEndian, utf16.Encode([]rune("\ufeff"+`<?xml version="1.0" encoding="UTF-16"?>`+plain)))
	for name, text := range map[string]string{
		"a mark":  "\ufeff\r\n" + plain,
		"UTF-16":  string(wide),
		"Latin-1": "<?xml version='1.0' encoding='iso-8859-1'?><!-- caf\xe9 -->" + strings.Replace(plain, "<rect", "<rect id='\xe9'", 1),
		"entities": `<!DOCTYPE svg PUBLIC "a" "b" [<!ENTITY ns "http://www.w3.org/2000/svg"> <!ENTITY st0 'fill:red;'>]>
			<svg xmlns="&ns;" ` + all + `><rect style="&st0;" ` + square + `/></svg>`,
		"units":   `<svg width="4in" height="25.4mm"><rect fill="red" width="72pt" height="100%"/></svg>`,
		"no size": `<svg><rect fill="red" x="5" ` + square + `/><rect fill="#fff" x="35" ` + square + `/></svg>`,
	} {
		d, err := parse(text)
		if err != nil || !svg.Is([]byte(text)) || d.Warnings != nil || strip(d) != "f00 fff fff fff" {
			t.Errorf("%s: %v %v", name, err, d)
		}
	}
}

func TestWhatIsNotDrawnIsNamed(t *testing.T) {
	for body, want := range map[string]string{
		`<text><tspan>Hi</tspan></text>`:                                              "<text> is not drawn",
		`<foreignObject/>`:                                                            "<foreignObject> is not drawn",
		`<image href="art.png"/>`:                                                     "'art.png' is not drawn",
		`<image href="data:image/png;base64,AAAA"/>`:                                  "<image> is not drawn",
		`<use href="icons.svg#a"/>`:                                                   "'icons.svg#a' is not drawn",
		`<use href="#gone"/>`:                                                         "no '#gone'",
		`<g id="a"><use href="#a"/></g>`:                                              "within itself",
		`<style>@import url(other.css);</style>`:                                      "@import",
		`<style>@media print { rect { fill: red } }</style>`:                          "@media",
		`<style>rect:first-child { fill: red }</style>`:                               "'rect:first-child'",
		`<rect ` + all + ` fill="var(--ink)"/>`:                                       "fill 'var(--ink)'",
		`<rect ` + all + ` transform="spin(3)"/>`:                                     "transform 'spin(3)'",
		`<rect width="3vw" height="1"/>`:                                              "width '3vw'",
		`<path d="M0 0h9v9L"/>`:                                                       "only as far as",
		`<rect ` + all + `><animate/></rect>`:                                         "animation",
		`<rect ` + all + ` style="filter: blur(2px)"/>`:                               "'blur(2px)' is not drawn",
		`<rect ` + all + ` style="clip-path: circle(40%)"/>`:                          "'circle(40%)' is not drawn",
		`<filter id="f"><feTurbulence/></filter><rect ` + all + ` filter="url(#f)"/>`: "<feTurbulence>",
	} {
		d, err := parse(file("\n" + body))
		sitetest.Must(t, err)
		if len(d.Warnings) != 1 || d.Warnings[0].Line != 2 || !strings.Contains(d.Warnings[0].Message, want) {
			t.Errorf("%s: %v, want %s on line 2", body, d.Warnings, want)
		}
	}
}

// doubling is some elements, each of which names the one before it twice.
func doubling(first, next, last string) string {
	for i := range 40 {
		first += fmt.Sprintf(next, i+1, i)
	}
	return file(first + last)
}

func TestWhatIsPastALimitIsRefused(t *testing.T) {
	const rect = `<rect id="n0" ` + all + `/>`
	for _, c := range []struct{ want, text string }{
		{"elements than the limit", doubling(rect, `<g id="n%d"><use href="#n%d"/><use href="#n%[2]d"/></g>`, "")},
		{"elements than the limit", doubling(rect+`<filter id="f">`,
			`<feMerge result="n%d"><feMergeNode in="n%d"/><feMergeNode in="n%[2]d"/></feMerge>`, `</filter>
		<use href="#n0" filter="url(#f)"/>`)},
		{"elements than the limit", file(strings.Repeat("<g/>", 50_001))},
		{"100 deep", file(strings.Repeat("<g>", 101) + strings.Repeat("</g>", 101))},
		{"steps in its paths", file(`<path d="M0 0H99999" stroke="red" stroke-dasharray=".0001"/>`)},
		{"bytes of attributes", file(`<g id="g" opacity="` + strings.Repeat("1", 1e6) + `">` + rect + `</g>` + strings.Repeat(`<use href="#g"/>`, 99))},
		{"masks and blurs", file(`<mask id="m">` + rect + `</mask>` + strings.Repeat(`<use href="#n0" mask="url(#m)"/>`, 5001))},
		{"style rules", file("<style>" + strings.Repeat("g ", 30) + "a " + strings.Repeat("g ", 30) + "{fill:red}</style>" +
			strings.Repeat("<g>", 90) + strings.Repeat("</g>", 90))},
		{"16 MB", file(strings.Repeat(" ", 16e6))},
		{"entities are written out", `<!DOCTYPE svg [<!ENTITY a "` + strings.Repeat("a", 1e4) + `">]>` + file(strings.Repeat("&a;", 1e4))},
		{"an entity that stands for", `<!DOCTYPE svg [<!ENTITY a "a"><!ENTITY b "&a;&a;">]>` + file("&b;")},
		{"an entity that stands for", `<!DOCTYPE svg [<!ENTITY a SYSTEM "notes.txt">]>` + file("&a;")},
		{"is damaged", "<svg><g></svg>"},
		{"is not an SVG", "<html></html>"},
		{"has no size", "<svg/>"},
	} {
		if _, err := parse(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.120s: %v, want %s", c.text, err, c.want)
		}
	}
}

// Each number of each drawing takes, in turn, a value at which arithmetic fails.
func TestWhateverIsAcceptedCanBeDrawn(t *testing.T) {
	vast := strings.Repeat("scale(1e12)", 30)
	var bodies []string
	for _, c := range drawings {
		bodies = append(bodies, `<g transform="`+vast+`">`+c.body+`</g>`, `<g transform="scale(1e-12 1e12)">`+c.body+`</g>`)
		for i, at := range regexp.MustCompile(`[" (]-?[\d.]+`).FindAllStringIndex(c.body, -1) {
			for _, number := range []string{"0", []string{"1e12", "1e-12", "-1e12"}[i%3]} {
				bodies = append(bodies, c.body[:at[0]+1]+number+c.body[at[1]:])
			}
		}
	}
	for _, body := range bodies {
		drawIfAccepted(t, body)
	}
}

func FuzzWhateverIsAcceptedCanBeDrawn(f *testing.F) {
	for _, c := range drawings {
		f.Add(c.body)
	}
	f.Fuzz(drawIfAccepted)
}

func drawIfAccepted(t *testing.T, body string) {
	d, err := parse(file(body))
	if err != nil {
		return
	}
	s := sceneOf(d)
	_, rasterErr := native.Engine.Render.Raster(s, image.Pt(40, 10))
	_, printErr := native.Engine.Render.Print([]render.Stack{{Front: s, Quantity: 1}}, render.PrintOptions{Paper: render.CardPaper})
	_, sceneErr := scenejson.Format.Render(s, render.Options{})
	if err := errors.Join(rasterErr, printErr, sceneErr); err != nil {
		t.Errorf("%s: %v", body, err)
	}
}
