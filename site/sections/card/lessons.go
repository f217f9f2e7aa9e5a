package card

import (
	"github.com/playsite/playsite/site/sections/card/model"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/vfs"
)

// lessons open the reference, each with a whole file. Their names are the keys of their strings, and their words suit any language.
var lessons = []topic{
	{Name: "card.reference.blank", File: "cards/my-set/dragon.json", Example: `{
  "width": "63mm",
  "height": "88mm",
  "components": {
    "paper": {"type": "shape", "fill": "#fbf5e8", "stroke": "#8c2f39", "strokeWidth": 40},
    "title": {"type": "text", "text": "Dragon",
      "y": 80, "height": 120, "size": 96, "align": "center", "z": 1},
    "icon": {"type": "symbol", "name": "heart",
      "x": "25%", "y": 300, "width": "50%", "height": 500, "fill": "#8c2f39", "z": 1}
  }
}`},
	{Name: "card.reference.frame", File: "cards/templates/my-frame.json", Example: `{
  "expose": {
    "title": {"default": "Dragon"},
    "rules": {"kind": "lines"},
    "art": {"kind": "image", "default": "@board/meadow.webp"},
    "colour": {"kind": "paint", "default": "#8c2f39"}
  },
  "components": {
    "paper": {"type": "shape", "fill": "#fbf5e8", "stroke": "${colour}", "strokeWidth": 30},
    "title": {"type": "text", "text": "${title}",
      "x": 60, "y": 50, "width": 630, "height": 100, "size": 72},
    "art": {"type": "image", "src": "${art}",
      "x": 60, "y": 160, "width": 630, "height": 480, "radius": 20},
    "rules": {"type": "textbox", "text": "${rules}",
      "x": 60, "y": 680, "width": 630, "height": 310, "size": 64}
  }
}`},
	{Name: "card.reference.child", File: "cards/my-set/oasis.json", Example: `{
  "parent": "my-frame",
  "fields": {
    "title": "Oasis",
    "rules": "**+2** {coin}\n**+1** {heart}",
    "colour": "teal"
  },
  "components": {
    "title": {"align": "center", "bold": true}
  }
}`},
}

// lessons draws them in a portal that has nothing else.
func (s sampler) lessons() (drawn []topic) {
	files := map[string]vfs.Content{}
	for _, lesson := range lessons {
		files[lesson.File] = vfs.Bytes([]byte(lesson.Example))
	}
	w := native.Engine.Workshop(vfs.InMemory(files))
	for _, lesson := range lessons {
		lesson.Image = s.picture(w.Face(model.FileRef(lesson.File)))
		drawn = append(drawn, lesson)
	}
	return drawn
}
