package card_test

import (
	"fmt"
	"image/color"
	"strings"
	"testing"

	"github.com/tdewolff/font"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/playsite/playsite/site/tools/sitetest"
)

func paragraph(t *testing.T, text, more string) picture {
	t.Helper()
	return drawComponents(t, `"a": {"type": "textbox", "size": 20, "stroke": "black", "strokeWidth": 0.5, "text": "`+text+`"`+more+`}`)
}

// within is the picture cut down to some rows.
func (p picture) within(top, bottom int) picture {
	kept := *p.RGBA
	kept.Pix = p.Pix[top*p.Stride : bottom*p.Stride]
	kept.Rect.Max.Y = bottom - top
	p.RGBA = &kept
	return p
}

func TestFontsFillEachOthersGaps(t *testing.T) {
	mono := file{"cards/s/mono.ttf", gomono.TTF}
	line(t, "a░", `, "font": "sans"`).wantProblems("'░' (U+2591), which its font lacks")
	fallback := `, "font": ["sans", "mono.ttf"]`
	if !line(t, "░", fallback, mono).wantProblems().same(line(t, "░", `, "font": "mono.ttf"`, mono)) {
		t.Error("the second font is not used for what the first lacks")
	}
	if !line(t, "a", fallback, mono).same(line(t, "a", `, "font": "sans"`)) {
		t.Error("the first font is not used")
	}
}

func TestAWOFF2FontLooksLikeItsTTF(t *testing.T) {
	parsed, err := font.ParseSFNT(gomono.TTF, 0)
	sitetest.Must(t, err)
	packed, err := parsed.WriteWOFF2()
	sitetest.Must(t, err)
	in := func(name string, data []byte) picture {
		return line(t, "Fox", `, "font": "`+name+`"`, file{"cards/s/" + name, data})
	}
	if !in("a.woff2", packed).wantProblems().same(in("a.ttf", gomono.TTF)) {
		t.Error("they differ")
	}
	in("a.woff2", packed[:100]).wantProblems("'a.woff2' is a damaged WOFF2 font")
}

func TestSuitsStarsAndTicksNeedNoFont(t *testing.T) {
	seen := map[string]bool{}
	for _, sign := range "♠♥♦♣♤♡♢♧★☆✓✗" {
		drawn := line(t, string(sign), `, "fill": "blue"`).wantProblems()
		if seen[string(drawn.Pix)] || drawn.extent(blue).Dy() < 20 {
			t.Errorf("%c is not drawn as its own, in the text's colour", sign)
		}
		seen[string(drawn.Pix)] = true
	}
}

func TestColourWithinALine(t *testing.T) {
	p := line(t, "H{fill=red}H{fill=#00f}H{/fill}H{/fill}H", "").wantProblems()
	outer, middle, inner := p.extent(black), p.extent(red), p.extent(blue)
	if inner.Empty() || !inner.In(middle.Inset(-1)) || !middle.In(outer.Inset(-1)) || middle.Dx() > outer.Dx()-40 {
		t.Errorf("black covers %v, red %v and blue %v", outer, middle, inner)
	}
	if got := p.Passages[0].Plain(); got != "HHHHH" {
		t.Errorf("its text is %q", got)
	}
	line(t, "{fill=rde}a", "").wantProblems("error: In {fill=rde}, 'rde' is not a colour")
}

func TestJustifiedLinesAndHangingBullets(t *testing.T) {
	const text = "• Hold the hill until extraordinary help"
	ragged, justified := paragraph(t, text, ""), paragraph(t, text, `, "align": "justify", "hang": true`)
	if before, after := ragged.within(0, 22).extent(black), justified.within(0, 22).extent(black); before.Max.X > 185 || after.Max.X < 197 {
		t.Errorf("the first line went from %v to %v", before, after)
	}
	before, after := ragged.within(26, 46).extent(black), justified.within(26, 46).extent(black)
	if before.Min.X > 2 || after.Min.X < 8 || after.Max.X > 185 {
		t.Errorf("the last line went from %v to %v", before, after)
	}
}

func TestARightToLeftParagraphStartsAtTheRight(t *testing.T) {
	const text = `\u200f{shape fill=red}\n{shape fill=blue}` // after a right-to-left mark
	if p := paragraph(t, text, "").wantProblems(); p.extent(red).Max.X < 195 || p.extent(blue).Min.X > 5 {
		t.Errorf("the paragraphs lie at %v and %v", p.extent(red), p.extent(blue))
	}
	if got := paragraph(t, text, `, "align": "left"`).extent(red); got.Min.X > 5 {
		t.Errorf("aligned left, it lies at %v", got)
	}
}

func TestTextKeepsClearOfAComponent(t *testing.T) {
	const box = `"box": {"type": "shape", "z": -1, "x": 120, "y": 60, "fill": "lime"}, `
	covered := func(words int, more string) (count int) {
		text := strings.Repeat("mm ", words)
		p := drawComponents(t, box+`"a": {"type": "textbox", "size": 20, "minSize": 4, "text": "`+text+`"`+more+`}`).wantProblems()
		for i := range 80 * 40 {
			if p.RGBAAt(120+i%80, 60+i/80) != lime {
				count++
			}
		}
		return count
	}
	if covered(30, "") == 0 {
		t.Error("the text does not reach the box anyway")
	}
	for words := 1; words < 60; words += 4 {
		for _, valign := range []string{"top", "middle", "bottom"} {
			if count := covered(words, `, "avoid": "box", "valign": "`+valign+`"`); count > 0 {
				t.Errorf("%d words at the %s cover %d of its pixels", words, valign, count)
			}
		}
	}
	paragraph(t, "a", `, "avoid": "bxo"`).wantProblems("The card has no component 'bxo' to avoid")
}

func mtgCard(t *testing.T, fields string) picture {
	t.Helper()
	return drawCard(t, newPortal(t, `-- cards/s/a.json --
{"parent": "mtg/creature", "fields": {`+fields+`}, "components": {"header": {"content": {"components": {"title": {"fill": "red"}}}}}}`),
		"s/a").wantProblems()
}

func TestATitleIsCondensedBeforeItShrinks(t *testing.T) {
	height := func(letters int) int {
		return mtgCard(t, `"title": "`+strings.Repeat("H", letters)+`"`).within(40, 120).extent(red).Dy()
	}
	if short, long, longest := height(5), height(25), height(40); long != short || longest >= short {
		t.Errorf("the title is %d, %d and %d high", short, long, longest)
	}
}

func TestTheFrameFollowsTheCost(t *testing.T) {
	for cost, want := range map[string]string{
		"{1}{g}": "green  ", "{U}{W}": "two-colour white blue", "{2}{g/r}{r/g}": "hybrid red green", "{r/w/p}": "hybrid red white",
		"{w/b}{b}": "two-colour white black", "{w}{u}{b}": "multicolour  ", "{w/u}{u/b}": "multicolour  ", "{2/g}": "green  ",
	} {
		card := mtgCard(t, `"cost": "`+cost+`"`).Card
		if got := fmt.Sprintf("%s %s %s", card.Field("frame").Text(), card.Field("frameLeft").Text(), card.Field("frameRight").Text()); got != want {
			t.Errorf("%s has the frame %q, want %q", cost, got, want)
		}
	}
	isReddish := func(c color.RGBA) bool { return c.R > c.G }
	for _, cost := range []string{"{r}{g}", "{r/g}"} {
		if p := mtgCard(t, `"cost": "`+cost+`"`); !isReddish(p.RGBAAt(48, 300)) || isReddish(p.RGBAAt(701, 300)) {
			t.Errorf("the frame of %s does not go from red to green", cost)
		}
	}
}

func TestAPatternsGroupsAreInItsOwnLetterCase(t *testing.T) {
	p := newPortal(t, `-- cards/s/a.json --
{"width": 200, "height": 60, "snippets": {"^([wubrg])$": {"type": "image", "src": "./${1}.png"}, "^say(.+)$": "${1}"},
 "components": {"a": {"type": "text", "text": "{R}{sayHi}"}}}`)
	p.Write("cards/s/r.png", stripes(red))
	if drawn := drawCard(t, p, "s/a").wantProblems(); drawn.extent(red).Empty() || drawn.Passages[0].Plain() != "{R}Hi" {
		t.Errorf("it reads %q", drawn.Passages[0].Plain())
	}
}
