package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playsite/playsite/bench/harness"
)

type card struct{ id, title, cost, kind, rules, power, light, dark string }

// template and card.magick draw the same layers.
const template = `{"expose": {"title": {}, "cost": {}, "type": {}, "rules": {}, "power": {}, "art": {}, "light": {}, "dark": {}}, "components": {
  "border": {"type": "shape", "fill": "#131017"},
  "frame": {"type": "shape", "x": 26, "y": 26, "width": 698, "height": 962, "radius": 22, "fill": {"gradient": ["${light}", "${dark}"]}},
  "art": {"type": "image", "x": 56, "y": 104, "width": 638, "height": 482, "src": "${art}"},
  "panel": {"type": "shape", "x": 52, "y": 630, "width": 646, "height": 338, "radius": 12, "fill": "#faf2d9", "stroke": "black", "strokeWidth": 3},
  "header": {"type": "shape", "x": 38, "y": 42, "width": 674, "height": 72, "radius": 16, "fill": "#eee6d3", "stroke": "black", "strokeWidth": 3},
  "band": {"type": "shape", "x": 38, "y": 576, "width": 674, "height": 66, "radius": 16, "fill": "#eee6d3", "stroke": "black", "strokeWidth": 3},
  "plate": {"type": "shape", "x": 566, "y": 928, "width": 146, "height": 72, "radius": 16, "fill": "#eee6d3", "stroke": "black", "strokeWidth": 3},
  "coin": {"type": "shape", "shape": "ellipse", "x": 648, "y": 54, "width": 48, "height": 48, "fill": "gold", "stroke": "black", "strokeWidth": 3},
  "title": {"type": "text", "x": 60, "y": 52, "width": 570, "height": 52, "size": 40, "bold": true, "text": "${title}"},
  "cost": {"type": "text", "x": 648, "y": 54, "width": 48, "height": 48, "size": 36, "bold": true, "align": "center", "text": "${cost}"},
  "type": {"type": "text", "x": 60, "y": 586, "width": 620, "height": 46, "size": 34, "bold": true, "text": "${type}"},
  "rules": {"type": "textbox", "x": 76, "y": 658, "width": 598, "height": 266, "size": 60, "minSize": 12, "lineHeight": 1.36, "text": "${rules}"},
  "power": {"type": "text", "x": 566, "y": 928, "width": 146, "height": 72, "size": 46, "bold": true, "align": "center", "text": "${power}"}}}`

// magick is one process for the whole card. It asks for PNG compression as quick as ours,
// lets JPEG shrink as it loads, and is spared fitting the text, at which it is very slow.
func (c card) magick(out string) []string {
	words := strings.Fields
	return slices.Concat(
		words("convert -size 750x1050 xc:#131017 ( -size 698x962 gradient:"+c.light+"-"+c.dark+" -write mpr:frame +delete )"),
		[]string{"-tile", "mpr:frame", "-draw", "roundrectangle 26,26 723,987 22,22", "+tile"},
		words("( -define jpeg:size=638x482 art/"+c.id+".jpg -resize 638x482^ -gravity center -extent 638x482 )"),
		words("-gravity northwest -geometry +56+104 -composite"),
		[]string{"-fill", "#faf2d9", "-stroke", "black", "-strokewidth", "3", "-draw", "roundrectangle 53,631 696,966 12,12 fill #eee6d3 " +
			"roundrectangle 39,43 710,112 16,16 roundrectangle 39,577 710,640 16,16 roundrectangle 567,929 710,998 16,16 fill gold circle 672,78 694,78"},
		words("-stroke none -fill black -background none -font serif-bold.ttf"),
		[]string{"-pointsize", "40", "-annotate", "+60+50", c.title},
		[]string{"(", "-font", "serif-regular.ttf", "-pointsize", "24", "-size", "598x266", "caption:" + c.rules, ")"},
		words("-geometry +76+658 -composite"),
		[]string{"-font", "serif-bold.ttf", "-pointsize", "36", "-annotate", "+663+52", c.cost},
		[]string{"-pointsize", "34", "-annotate", "+60+586", c.kind},
		[]string{"-pointsize", "46", "-annotate", "+608+930", c.power},
		words("-alpha off -depth 8 -define png:compression-level=1 -define png:compression-filter=2 PNG24:"+out+"/"+c.id+".png"),
	)
}

// writePortal makes two sets of the same seeded cards: plain uses the template, and framed the mtg plugin.
func writePortal(dir string, count int) (cards []card) {
	write := func(name string, data []byte) {
		harness.Check(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		harness.Check(os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	writeCard := func(name, parent string, fields map[string]string) {
		data, err := json.Marshal(map[string]any{"parent": parent, "fields": fields})
		harness.Check(err)
		write(name, data)
	}
	for _, font := range []string{"serif-regular.ttf", "serif-bold.ttf"} {
		data, err := os.ReadFile(filepath.Join("site/sections/card/typeset/fonts", font))
		harness.Check(err)
		write(font, data)
	}
	write("cards/templates/plain/card.json", []byte(template))
	random := rand.New(rand.NewPCG(1, 2))
	vocabulary := strings.Fields("draw a card then discard target creature gains haste until the end of turn " +
		"whenever you cast spell each opponent loses life lantern tide harbour")
	phrase := func(least, most int) string {
		picked := make([]string, least+random.IntN(most-least+1))
		for i := range picked {
			picked[i] = vocabulary[random.IntN(len(vocabulary))]
		}
		return strings.Join(picked, " ")
	}
	for i := range count {
		c := card{
			id:    fmt.Sprintf("card-%03d", i),
			title: phrase(2, 4),
			cost:  fmt.Sprint(random.IntN(10)),
			kind:  phrase(2, 3),
			rules: phrase(20, 60),
			power: fmt.Sprint(random.IntN(10), "/", random.IntN(10)),
			light: fmt.Sprintf("#%06x", random.IntN(1<<24)|0x808080),
			dark:  fmt.Sprintf("#%06x", random.IntN(1<<24)&0x7f7f7f),
		}
		art := "../../art/" + c.id + ".jpg"
		write("art/"+c.id+".jpg", painting(random))
		writeCard("cards/plain/"+c.id+".json", "plain", map[string]string{
			"title": c.title, "cost": c.cost, "type": c.kind, "rules": c.rules,
			"power": c.power, "art": art, "light": c.light, "dark": c.dark,
		})
		mana := fmt.Sprintf("{%s}{%c}{%[2]c}", c.cost, "wubrg"[i%5])
		power, toughness, _ := strings.Cut(c.power, "/")
		writeCard("cards/framed/"+c.id+".json", "mtg/creature", map[string]string{
			"title": c.title, "cost": mana, "type": c.kind, "rules": "{t}, {2}: " + c.rules,
			"power": power, "toughness": toughness, "art": art,
		})
		cards = append(cards, c)
	}
	return cards
}

// painting is a JPEG of 1000 by 750 with broad shapes and a grain, which compresses as painted art does.
func painting(random *rand.Rand) []byte {
	img := image.NewRGBA(image.Rect(0, 0, 1000, 750))
	wave := func(length int) (values [][3]float64) {
		phase := [3]float64{6 * random.Float64(), 6 * random.Float64(), 6 * random.Float64()}
		for at := range length {
			value := func(i int) float64 {
				return 40*math.Sin(float64(at)/90+phase[i]) + 12*math.Sin(float64(at)/11+3*phase[i])
			}
			values = append(values, [3]float64{value(0), value(1), value(2)})
		}
		return values
	}
	columns, diagonals := wave(1000), wave(1750)
	for y := range 750 {
		for x, column := range columns {
			grain := 120 + 16*random.Float64()
			channel := func(i int) uint8 { return uint8(grain + column[i] + diagonals[x+y][i]) }
			img.SetRGBA(x, y, color.RGBA{channel(0), channel(1), channel(2), 255})
		}
	}
	var out bytes.Buffer
	harness.Check(jpeg.Encode(&out, img, &jpeg.Options{Quality: 88}))
	return out.Bytes()
}
