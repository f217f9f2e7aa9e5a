package importer

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/playsite/playsite/site/tools/search"
)

// The limits of a manifest, and of an id that leaves room for a number.
const (
	maxNameLength        = 50
	maxDescriptionLength = 200
	maxSlugLength        = 95
)

var (
	notInID = regexp.MustCompile(`[^a-z0-9]+`)
	// A placeholder is the slug of what a template, an engine or a jam calls every game.
	placeholder = regexp.MustCompile(`^(index|main|(the-|my-?|new-|canvas-)?game|(my-)?app|document|title|untitled(-\w+)?|test|archive|` +
		`home|loading|(html5?|web|webgl)(-(game|build|export))?|pico-8-cartridge|godot|created-with-gamemaker.*|new-project|` +
		`vite-(app|project|ts|js)|.*(boilerplate|starter(-\w+)?|js-?13.*)|20[12]\d|` +
		`readme|about(-the-game)?|description|controls?|how-to-play|instructions|rules|story|prologue|introduction|gameplay|overview)$`)
	deviceName     = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)
	titleSeparator = regexp.MustCompile(`\s+[-–—|·•/]+\s+|\s*\|\s*`)
	sentenceEnd    = regexp.MustCompile(`[.!?…]["”)]?\s|[。！？]`)
)

// slug makes an id of a name. It is "" for one with no Latin letter or digit.
func slug(name string) string {
	plain := search.Fold(strings.NewReplacer("'", "", "’", "").Replace(name))
	id := notInID.ReplaceAllString(plain, "-")
	return strings.Trim(id[:min(len(id), maxSlugLength)], "-")
}

// isPlaceholder reports whether a name says nothing of the game.
func isPlaceholder(name string) bool {
	id := slug(name)
	if id == "" {
		return !strings.ContainsFunc(name, unicode.IsLetter)
	}
	return placeholder.MatchString(id) || isProjectFolder(id)
}

// oneLine also drops the characters that only a terminal would act on.
func oneLine(text string) string {
	isBlank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, ""), isBlank), " ")
}

// letters is a name less its spacing and punctuation.
func letters(name string) string { return strings.ReplaceAll(slug(name), "-", "") }

// nameIn takes the game's name from a title such as "Moth - js13kGames 2019", or gives "".
func nameIn(title, label string) string {
	title = oneLine(title)
	parts := titleSeparator.Split(title, -1)
	for _, part := range append([]string{title}, parts...) {
		if letters(part) == letters(label) && letters(label) != "" && !isNameless(label) {
			return part
		}
	}
	if !slices.ContainsFunc(parts, isPlaceholder) {
		return title
	}
	return strings.Join(slices.DeleteFunc(parts, isPlaceholder), " - ")
}

// isNameless recognises a page or a build folder that is not called after its game.
func isNameless(label string) bool {
	return isProjectFolder(label) || slices.Contains([]string{"index", "game", "archive"}, slug(label))
}

// sharesAWord reports whether a name could be the one that a file or folder is called after.
func sharesAWord(name, label string) bool {
	const shortest = 3
	return letters(name) == letters(label) || slices.ContainsFunc(strings.Split(slug(name), "-"), func(word string) bool {
		return len(word) >= shortest && strings.Contains(letters(label), word)
	})
}

// shorten cuts a text at the end of a sentence or else of a word, if one is not too far back.
func shorten(text string, length int) string {
	runes := []rune(text)
	if len(runes) <= length {
		return text
	}
	head := string(runes[:length-1])
	if ends := sentenceEnd.FindAllStringIndex(head, -1); ends != nil && ends[len(ends)-1][1] > len(head)/3 {
		return strings.TrimSpace(head[:ends[len(ends)-1][1]])
	}
	if space := strings.LastIndexByte(head, ' '); space > len(head)/2 {
		head = head[:space]
	}
	return strings.TrimRight(head, " ,;:-") + "…"
}
