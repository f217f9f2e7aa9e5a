package markdown

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
)

// playIfMedia gives a player to a video or a sound that is written as an image.
func playIfMedia(img *html.Node) {
	name, _ := links.CutSuffix(attr(img, "src"))
	player := atom.Video
	if filename.IsSound(name) {
		player = atom.Audio
	} else if !filename.IsVideo(name) {
		return
	}
	label := attr(img, "alt")
	become(img, player, "src", attr(img, "src"))
	setAttr(img, "controls", "")
	setAttr(img, "preload", "metadata")
	if label != "" {
		setAttr(img, "aria-label", label)
	}
}

func linkInsteadOfFrame(frame *html.Node) {
	label := cmp.Or(attr(frame, "title"), attr(frame, "src"))
	become(frame, atom.A, "href", attr(frame, "src"))
	for frame.FirstChild != nil {
		frame.RemoveChild(frame.FirstChild)
	}
	frame.AppendChild(textNode(label))
}

var otherTheme = map[string]string{"dark": "light", "light": "dark"}

// markTheme follows GitHub's way to show an image in one theme only.
func markTheme(img *html.Node) {
	for theme := range otherTheme {
		if address, marked := strings.CutSuffix(attr(img, "src"), "#gh-"+theme+"-mode-only"); marked {
			setAttr(img, "src", address)
			setAttr(img, "class", "only-"+theme)
		}
	}
}

var themeQuery = regexp.MustCompile(`^\s*\(\s*prefers-color-scheme\s*:\s*(dark|light)\s*\)\s*$`)

// splitByTheme turns a picture's source for a theme into an image, since a source
// follows the system's setting and not the page's switch.
func splitByTheme(picture *html.Node) {
	children := slices.Collect(picture.ChildNodes())
	i := slices.IndexFunc(children, func(n *html.Node) bool { return n.DataAtom == atom.Img })
	if i < 0 {
		return
	}
	fallback := children[i]
	var themes []string
	for _, source := range children {
		query := themeQuery.FindStringSubmatch(attr(source, "media"))
		if query == nil || slices.Contains(themes, query[1]) {
			continue
		}
		themes = append(themes, query[1])
		become(source, atom.Img, "srcset", attr(source, "srcset"))
		setAttr(source, "class", "only-"+query[1])
		for _, key := range []string{"alt", "width", "height"} {
			if value := attr(fallback, key); value != "" {
				setAttr(source, key, value)
			}
		}
	}
	switch len(themes) {
	case 1:
		setAttr(fallback, "class", "only-"+otherTheme[themes[0]])
	case 2:
		picture.RemoveChild(fallback)
	}
}
