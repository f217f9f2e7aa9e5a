package card_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestMergeOrderAndZ(t *testing.T) {
	p := newPortal(t, `
-- cards/templates/root/card.json --
{"width": 70, "height": 10, "components": {
  "default": {"type": "symbol", "path": "M0 0H100V100H0Z", "width": 10},
  "root": {"type": "shape", "x": 10, "width": 10, "fill": "#100000"},
  "base": {"type": "shape", "x": 20, "width": 10, "fill": "#100000"},
  "outer": {"type": "shape", "x": 30, "width": 10, "fill": "#100000"},
  "inner": {"type": "shape", "x": 40, "width": 10, "fill": "#100000"},
  "card": {"type": "shape", "x": 50, "width": 10, "fill": "#100000"},
  "low": {"type": "shape", "x": 60, "z": 1, "fill": "red"},
  "high": {"type": "shape", "x": 66, "z": 3, "fill": "blue"},
  "removed": {"type": "shape", "z": 9, "fill": "white"},
  "hidden": {"type": "shape", "z": 9, "fill": "white"}}}
-- cards/templates/base/card.json --
{"parent": "root", "components": {"base": {"fill": "#200000"}, "outer": {"fill": "#200000"}, "inner": {"fill": "#200000"}, "card": {"fill": "#200000"}}}
-- cards/outer/set.json --
{"parent": "base", "components": {"outer": {"fill": "#300000"}, "inner": {"fill": "#300000"}, "card": {"fill": "#300000"}, "hidden": {"visible": false}}}
-- cards/outer/inner/set.json --
{"components": {"inner": {"fill": "#400000"}, "card": {"fill": "#400000"}}}
-- cards/outer/inner/a/card.json --
{"components": {"card": {"fill": "#500000"}, "removed": null, "between": {"type": "shape", "x": 63, "z": 2, "fill": "lime"}}}
-- cards/other/child.json --
{"parent": "outer/inner/a", "components": {"root": {"type": "symbol", "path": "M0 0H100V100H0Z", "stroke": "none"}}}
`)
	all := []string{"5,5 #000000", "25,5 #200000", "35,5 #300000", "45,5 #400000", "55,5 #500000", "61,5 #ff0000", "64,5 #00ff00", "68,5 #0000ff"}
	drawCard(t, p, "outer/inner/a").wantProblems().want(all...).want("15,5 #100000")
	drawCard(t, p, "other/child").wantProblems().want(all...).want("15,5 #000000") // a new type keeps only the attributes
}

func TestFieldsAndPlugins(t *testing.T) {
	p := newPortal(t, `
-- cards/plugins/flags/plugin.json --
{"components": {"flag": {
   "parameters": {"left": {"kind": "paint", "default": "red"}, "right": {"kind": "component"}},
   "draw": {"type": "row", "components": {"l": {"type": "shape", "grow": 1, "fill": "${left}"}, "r": {"type": "group", "grow": 1, "components": {"it": "${right}"}}}}}},
 "symbols": {"block": "M0 0H100V100H0Z"}}
-- cards/plugins/flags/templates/banner/card.json --
{"width": 40, "height": 20,
 "expose": {"title": {}, "side": {"from": "title", "default": "none", "options": {"sea": {"match": "^sea", "ink": "blue"}, "none": {"ink": "black"}}}},
 "components": {"flag": {"type": "flag", "right": {"type": "symbol", "name": "block", "fill": "${side.ink}"}}}}
-- cards/s/a.json --
{"parent": "flags/banner", "fields": {"title": "Seal of ${side} for $5"}}
-- cards/s/b.json --
{"parent": "a", "fields": {"side": "none", "titel": "x"}, "components": {"flag": {"left": "lime"}}}
`)
	if a := drawCard(t, p, "s/a").wantProblems().want("10,10 #ff0000", "30,10 #0000ff"); a.Title != "Seal of ${side} for $5" {
		t.Errorf("the title became %q", a.Title)
	}
	drawCard(t, p, "s/b").want("10,10 #00ff00", "30,10 #000000").
		wantProblems("cards/s/b.json:1:44: warning: No template uses the field 'titel'; did you mean 'title'?")
}

func TestWhatIsWrongIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		`{"parent": "x"}`:                     "The parents go round in a circle: cards/templates/x/card.json → cards/templates/y.json → cards/templates/x/card.json",
		`{"parent": "creature"}`:              "a.json:1:12: error: There is no template or card 'creature'; did you mean 'mtg/creature'?",
		`{"parent": "../../../outside.json"}`: "error: '../../../outside.json' is outside the portal",
		`{"title": "A"}`:                      "warning: Unknown field 'title' is ignored; a template's fields go inside 'fields'",
		`{"width": 80000}`:                    "error: 'width' must be from 1 to 8000, not '80000'",
		`[]`:                                  "error: The document must be an object",
		`{"components": {"a": {"type": "txet"}}}`: "warning: There is no type of component 'txet'; did you mean 'text'?",
		`{"components": {"a": 3}}`:                "error: 'a' must be an object, not '3'",

		`{"components": {"a": {"type": "shape", "fil": "red"}}}`:                                "1:40: warning: Unknown field 'fil' is ignored; did you mean 'fill'?",
		`{"components": {"a": {"type": "shape", "fill": "#12"}}}`:                               "1:48: error: 'fill' must be a colour",
		`{"components": {"a": {"type": "shape", "fill": {"angle": 3}}}}`:                        "error: Missing required field 'gradient'",
		`{"components": {"a": {"type": "shape", "x": "1,5"}}}`:                                  "error: 'x' must be a number, a percentage or a size such as 12mm, not '1,5'",
		`{"components": {"a": {"type": "symbol", "path": "M0 0L"}}}`:                            "error: This is not SVG path data: a number is needed at character 6",
		`{"components": {"a": {"type": "text", "text": "A", "font": "Arial"}}}`:                 "warning: There is no font 'Arial'",
		`{"components": {"a": {"type": "text", "text": "${nope}"}}}`:                            "warning: There is no field 'nope'",
		`{"components": {"a": {"type": "image", "src": "./Art.png"}}}`:                          "warning: There is no file './Art.png'; did you mean 'art.png'?",
		`{"components": {"a": {"type": "image", "src": "a.json"}}}`:                             "warning: 'a.json' is not a PNG, JPEG or WebP image",
		`{"components": {"a": {"type": "image", "src": "lfs.png"}}}`:                            "lfs.png:1:1: error: This is a Git LFS pointer",
		`{"components": {"a": {"type": "image", "src": "C:\\art\\a.png"}}}`:                     "is outside the portal",
		`{"parent": "mtg/spell", "components": {"rulez": {"x": 1}}}`:                            "The component 'rulez' has no type, and no parent has one of this id; did you mean 'rules'?",
		`{"parent": "mtg/spell", "fields": {"frame": "bleu"}}`:                                  "1:45: error: 'frame' must be one of",
		`{"snippets": {"a": "{a}{a}"}, "components": {"a": {"type": "text", "text": "{a}"}}}`:   "error: Components or snippets are nested deeper than the limit of 32",
		`{"components": {"a": {"type": "bomb"}}}`:                                               "error: Components or snippets are nested deeper than the limit of 32",
		`{"components": {"a": {"type": "text", "text": "` + strings.Repeat("a", 20001) + `"}}}`: "more text than the limit of 20000 bytes",
	} {
		p := newPortal(t, `
-- cards/templates/x/card.json --
{"parent": "y"}
-- cards/templates/y.json --
{"parent": "x"}
-- cards/plugins/p/plugin.json --
{"components": {"bomb": {"draw": {"type": "row", "components": {"a": {"type": "bomb"}, "b": {"type": "bomb"}}}}}}
-- cards/s/lfs.png --
version https://git-lfs.github.com/spec/v1
-- cards/s/art.png --
-- cards/s/a.json --
`+text)
		drawCard(t, p, "s/a").wantProblems(want)
	}
}

func TestLongChainsAndWideExpansionsAreRefused(t *testing.T) {
	p := newPortal(t, "")
	snippets := `"s0": ""`
	for i := range 40 {
		p.Write(fmt.Sprintf("cards/s/c%d.json", i), fmt.Appendf(nil, `{"parent": "c%d"}`, i+1))
		snippets += fmt.Sprintf(`, "s%d": "{s%d}{s%[2]d}{s%[2]d}"`, i+1, i)
	}
	p.Write("cards/s/wide.json", []byte(`{"snippets": {`+snippets+`}, "components": {"a": {"type": "text", "text": "{s20}"}}}`))
	drawCard(t, p, "s/c0").wantProblems("has more parents above it than the limit of 32")
	drawCard(t, p, "s/wide").wantProblems("than the limit of")
}
