package importer

import (
	"path"
	"regexp"
	"strings"
	"unicode"

	"github.com/PuerkitoBio/goquery"

	"github.com/playsite/playsite/site/tools/markdown"
	"github.com/playsite/playsite/site/tools/textfile"
)

// readme is what an entry's README says of it.
type readme struct {
	markdown.FrontMatter
	settings map[string]any
	heading  string
	summary  string
	credit   string
	pictures []string // its own, by their names among the input's files
}

var creditLine = regexp.MustCompile(
	`(?i)^(?:authors?\s*:|(?:(?:a game|game|made|created|developed|written) )?by:?)\s+(@?[\pL][\pL\pN .,&@'_-]{1,60}?)\.?$`)

func (e *entry) readReadme() readme {
	name := e.files.find(".", "readme.md")
	if name == "" {
		name = e.files.find(e.root, "readme.md")
	}
	text, err := textfile.Decode(name, e.files.read(name))
	if err != nil {
		return readme{} // the build says what is wrong with it
	}
	r := readme{settings: markdown.Settings(text)}
	r.FrontMatter, _ = markdown.ReadFrontMatter(name, text)
	if r.Image.Text != "" {
		r.pictures = append(r.pictures, path.Join(path.Dir(name), r.Image.Text))
	}
	notePicture := func(link markdown.Link) string {
		if link.Embedded {
			r.pictures = append(r.pictures, path.Join(path.Dir(name), link.Path))
		}
		return link.Path
	}
	doc, _ := markdown.Render(name, text, markdown.Options{Link: notePicture})
	r.heading = doc.Title
	r.readProse(strings.ReplaceAll(string(doc.HTML), "<br/>", "\n"))
	return r
}

func (r *readme) readProse(markup string) {
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(markup))
	if err != nil {
		return
	}
	for _, paragraph := range doc.Find("p, li").EachIter() {
		var prose []string
		for line := range strings.Lines(paragraph.Text()) {
			credit := capture(creditLine, strings.TrimSpace(line))
			if !looksLikeNames(credit) {
				prose = append(prose, line)
			} else if r.credit == "" {
				r.credit = credit
			}
		}
		// Badges and links to the game come before what it is about.
		isLinks := oneLine(paragraph.Text()) == oneLine(paragraph.Find("a").Text())
		text := oneLine(strings.Join(prose, " "))
		isLabel := strings.HasSuffix(text, ":") && len(text) < maxNameLength
		if r.summary == "" && !isLinks && !isLabel && strings.ContainsFunc(text, unicode.IsLetter) {
			r.summary = text
		}
	}
}

// looksLikeNames tells "by Ada Lovelace" and "by ada" from "By pressing the arrows".
func looksLikeNames(credit string) bool {
	for _, name := range splitNames(credit) {
		words := strings.Fields(name)
		if len(words) > 4 || len(words) > 1 && words[len(words)-1] == strings.ToLower(words[len(words)-1]) {
			return false
		}
	}
	return credit != ""
}

var nameSeparator = regexp.MustCompile(`,? and |,| & `)

func splitNames(credit string) []string { return nameSeparator.Split(credit, -1) }

// setting gives the texts under a key of the front matter, which may be one or a list.
func (r readme) setting(key string) (texts []string) {
	items, isList := r.settings[key].([]any)
	if !isList {
		items = []any{r.settings[key]}
	}
	for _, item := range items {
		if text, _ := item.(string); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}
