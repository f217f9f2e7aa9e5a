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
	maxSlugLength        = 60
)

var (
	notInID = regexp.MustCompile(`[^a-z0-9]+`)
	// A placeholder is the slug of what a template, an engine or a jam calls every game.
	placeholder = regexp.MustCompile(`^(|index|main|game|my-game|new-game|app|my-app|document|title|untitled(-\w+)?|test|archive|` +
		`home|(html5?|web|webgl)(-(game|build|export))?|pico-8-cartridge|godot|created-with-gamemaker.*|new-project|` +
		`vite-(app|project|ts|js)|.*boilerplate|(entry-for-)?js-?13-?kb?(-?games?)?(-?\d+)?(-entry|-game|-starter)?|` +
		`readme|about|description|controls?|how-to-play|instructions|rules|story|introduction|gameplay|overview)$`)
	titleSeparator = regexp.MustCompile(`\s+[-–—|·•/]+\s+|\s*\|\s*`)
	sentenceEnd    = regexp.MustCompile(`[.!?…]["”)]?\s|[。！？]`)
)

// slug makes an id of a name. It is "" for one with no Latin letter or digit.
func slug(name string) string {
	plain := strings.NewReplacer("'", "", "’", "").Replace(search.Fold(name))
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

// nameIn takes the game's name from a title such as "Moth - js13kGames 2019", or gives "".
func nameIn(title, label string) string {
	title = oneLine(title)
	isLabel := func(text string) bool {
		letters := strings.ReplaceAll(slug(text), "-", "")
		return letters == strings.ReplaceAll(slug(label), "-", "") && letters != "" && !isPlaceholder(label)
	}
	parts := titleSeparator.Split(title, -1)
	if i := slices.IndexFunc(parts, isLabel); i >= 0 && !isLabel(title) {
		return parts[i]
	}
	if !slices.ContainsFunc(parts, isPlaceholder) {
		return title
	}
	return strings.Join(slices.DeleteFunc(parts, isPlaceholder), " - ")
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
