package svg

import (
	"cmp"
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/card/scene"
)

// paint fills an area with the node's fill or its stroke. Bounds is the box around the node's shape.
func (n *node) paint(property string, area scene.Item, bounds scene.Rect) []scene.Item {
	if len(area.Path) == 0 {
		return nil
	}
	area.Opacity = n.source(property+"-opacity").fraction(property+"-opacity", 1)
	if other, isShared := strings.CutPrefix(n.inherited(property), "context-"); isShared && n.marked != nil {
		n, property = n.marked, other
	}
	text := n.inherited(property)
	if text == "" {
		text = map[string]string{"fill": "black", "stroke": "none"}[property]
	}
	if !strings.HasPrefix(text, "url(") {
		area.Paint.Colour = n.colour(text, n.source(property), property)
	} else if e := n.link(text, "linearGradient", "radialGradient", "pattern"); e == nil {
		_, fallback, _ := strings.Cut(text, ")")
		area.Paint.Colour = n.colour(cmp.Or(strings.TrimSpace(fallback), "none"), n, property)
	} else if server := n.paintServer(e); e.name == "pattern" {
		return server.pattern(area, bounds)
	} else {
		area.Paint = server.gradient(bounds, area.Path)
	}
	if !area.Paint.Visible() || area.Opacity == 0 {
		return nil
	}
	return []scene.Item{area}
}

// colour reads the text of a property that is written on some node. What cannot be read is black.
func (n *node) colour(text string, source *node, property string) color.NRGBA {
	if strings.EqualFold(text, "currentColor") {
		source, property = n.source("color"), "color"
		text = source.own(property)
		if text == "" || strings.EqualFold(text, "currentColor") {
			return n.current
		}
	}
	colour, ok := readColour(text)
	if !ok {
		source.cannotRead(property)
		return color.NRGBA{A: 255}
	}
	return colour
}

// ownColour reads a colour that has its opacity beside it, as a stop's does.
func (n *node) ownColour(prefix string) color.NRGBA {
	colour := n.colour(cmp.Or(n.own(prefix+"-color"), "black"), n, prefix+"-color")
	return faded(colour, n.fraction(prefix+"-opacity", 1))
}

// paintServer is a gradient or a pattern, with what it takes from those that it names.
func (n *node) paintServer(e *element) *node {
	if n.servers[e] == nil {
		whole := *e
		whole.values = map[string]string{}
		var chain []*element
		for at := e; at != nil && len(chain) < maxDepth && !slices.Contains(chain, at); at = n.link(at.values["href"]) {
			chain = append(chain, at)
		}
		for _, at := range slices.Backward(chain) {
			n.spendReading(len(at.values))
			maps.Copy(whole.values, at.values)
			if at.children != nil {
				whole.children = at.children
			}
		}
		n.servers[e] = &whole
	}
	return n.definition(n.servers[e])
}

// gradient is the node's paint, for an area.
func (n *node) gradient(bounds scene.Rect, area scene.Path) scene.Paint {
	stops := n.stops()
	if stops == nil {
		return scene.Paint{}
	}
	reader, toUser := n.inUnits("gradientUnits", objectUnits, bounds)
	paint := reader.linear()
	if n.name == "radialGradient" {
		paint = reader.radial()
	}
	if paint.Matrix.MeanScale() == 0 {
		return scene.Paint{Colour: stops[len(stops)-1].Colour}
	}
	paint.Matrix = paint.Matrix.Then(n.transform("gradientTransform")).Then(toUser)
	if paint.Matrix.MeanScale() == 0 {
		return scene.Paint{}
	}
	paint.Stops = stops
	if method := n.own("spreadMethod"); method == "repeat" || method == "reflect" {
		return n.spread(paint, area, method == "reflect")
	}
	return paint
}

// stops runs from 0 to 1.
func (n *node) stops() (stops []scene.Stop) {
	n.spendSteps(len(n.children))
	at := 0.0
	for _, e := range n.children {
		if stop := n.child(e); e.name == "stop" {
			at = max(at, stop.fraction("offset", 0))
			stops = append(stops, scene.Stop{At: at, Colour: stop.ownColour("stop")})
		}
	}
	stops = scene.FromEndToEnd(stops)
	// Only the outermost stops may lie at the ends, so that their colours are the ones that go on beyond.
	const nudge = 0.002
	for i := 1; i < len(stops)-1; i++ {
		stops[i].At = min(max(stops[i].At, nudge), 1-nudge)
	}
	return stops
}

func (n *node) linear() scene.Paint {
	from := n.point("x1", "y1")
	x, y := n.length("x2", across, "100%")-from.X, n.length("y2", down, "0")-from.Y
	return scene.Paint{Matrix: scene.Matrix{x, y, -y, x, from.X, from.Y}}
}

func (n *node) radial() scene.Paint {
	const farthestFocus = 0.999
	x, y, radius := n.length("cx", across, "50%"), n.length("cy", down, "50%"), n.length("r", diagonal, "50%")
	paint := scene.Paint{Radial: true, Matrix: scene.Matrix{radius, 0, 0, radius, x, y}}
	focus := scene.Point{X: n.length("fx", across, cmp.Or(n.own("cx"), "50%")), Y: n.length("fy", down, cmp.Or(n.own("cy"), "50%"))}
	if focus != (scene.Point{X: x, Y: y}) {
		paint.Focus = paint.Matrix.Inverse().Apply(focus)
	}
	if distance := math.Hypot(paint.Focus.X, paint.Focus.Y); distance > farthestFocus {
		paint.Focus = scene.Point{}.Towards(paint.Focus, farthestFocus/distance)
		if distance > 1/farthestFocus {
			n.warn(n.element, "A gradient's focus outside its circle is moved onto it")
		}
	}
	if n.length("fr", diagonal, "0") != 0 {
		n.warn(n.element, "A gradient's 'fr' is not followed")
	}
	return paint
}

// spread makes a gradient long enough to cover an area, by repeating its stops.
func (n *node) spread(paint scene.Paint, area scene.Path, reflect bool) scene.Paint {
	const mostRepeats = 64
	box := area.Transform(paint.Matrix.Inverse()).Bounds()
	first, end := math.Floor(box.X), math.Ceil(box.X+box.W)
	focus := paint.Focus
	if paint.Radial {
		farthest := math.Hypot(max(focus.X-box.X, box.X+box.W-focus.X), max(focus.Y-box.Y, box.Y+box.H-focus.Y))
		first, end = 0, math.Ceil(farthest/(1-math.Hypot(focus.X, focus.Y)))
	}
	count := max(end-first, 1)
	if count > mostRepeats || math.IsNaN(count) {
		n.warn(n.element, "A gradient is repeated no more than %d times", mostRepeats)
		count = mostRepeats
	}
	if !n.spendSteps(int(count) * len(paint.Stops)) {
		return paint
	}
	var stops []scene.Stop
	for i := 0.0; i < count; i++ {
		for j, stop := range paint.Stops {
			if reflect && math.Mod(first+i, 2) != 0 {
				stop = paint.Stops[len(paint.Stops)-1-j]
				stop.At = 1 - stop.At
			}
			stops = append(stops, scene.Stop{At: (i + stop.At) / count, Colour: stop.Colour})
		}
	}
	longer := scene.Matrix{count, 0, 0, count, first + focus.X*(1-count), focus.Y * (1 - count)}
	paint.Stops, paint.Matrix = stops, longer.Then(paint.Matrix)
	return paint
}

// pattern fills an area with the tiles of the node, which is a <pattern>.
func (n *node) pattern(area scene.Item, bounds scene.Rect) []scene.Item {
	const mostTiles = 2500
	tile, toUser := n.region("patternUnits", "0", "0", bounds), n.transform("patternTransform")
	if tile.W <= 0 || tile.H <= 0 || toUser.MeanScale() == 0 || !n.enter() {
		return nil
	}
	defer n.leave()
	const rounding = 1e-6
	inTiles := area.Path.Transform(tile.Matrix().Then(toUser).Inverse()).Bounds().Inset(rounding)
	left, top := math.Floor(inTiles.X), math.Floor(inTiles.Y)
	columns, rows := math.Ceil(inTiles.X+inTiles.W)-left, math.Ceil(inTiles.Y+inTiles.H)-top
	if count := columns * rows; count > mostTiles || count < 1 || math.IsNaN(count) {
		n.warn(n.element, "A <pattern> of more than %d tiles is not drawn", mostTiles)
		return nil
	}
	n.toRoot = toUser.Then(n.toRoot)
	content := n.tileContent(tile, bounds)
	var tiles []scene.Item
	for i := 0; i < int(columns*rows) && n.spendCopy(content); i++ {
		column, row := left+float64(i%int(columns)), top+float64(i/int(columns))
		tiles = append(tiles, scene.Transform(content, scene.Translate(column*tile.W, row*tile.H).Then(toUser))...)
	}
	if !area.EvenOdd {
		return scene.Fade(clipped(tiles, area.Path), area.Opacity)
	}
	area.Paint.Colour.A = 255
	return n.masked(tiles, scene.Mask{Items: []scene.Item{area}})
}

func (n *node) tileContent(tile, bounds scene.Rect) []scene.Item {
	if _, hasView := n.viewBox(); hasView {
		return confined(n.inViewport(tile).items, tile)
	}
	_, m := n.inUnits("patternContentUnits", userUnits, bounds)
	m[4], m[5] = tile.X, tile.Y
	return confined(n.contentIn(m).items, tile)
}
