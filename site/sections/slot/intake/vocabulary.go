package intake

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/playsite/playsite/site/sections/slot/checklist"
)

// synonyms turns what studios write into the words of our keys. They apply in order, to whole words.
var synonyms = [][2]string{
	{"v [0-9]+|final|new|copy|export|static|sfx|snd|jng|img|image|sprites?|anim|animation|sheet", ""},
	{"symbols|sym|symboles?", "symbol"},
	{"(?:h|hp|hi|high pay|premium) ([0-9]+)", "high $2"},
	{"(?:l|lp|lo|low pay) ([0-9]+)", "low $2"},
	{"buttons?|btn|boutons?", "ui"},
	{"backgrounds?|bkg|fonds?", "bg"},
	{"horizontal|paysage", "landscape"},
	{"vertical", "portrait"},
	{"free ?spins?|fs|free games?", "freespins"},
	{"base game|basegame|main bg|bg main", "bg base"},
	{"bet bar", "betbar"},
	{"buy bonus|bonus buy|buy feature", "bonusbuy"},
	{"auto ?spin|auto ?play", "auto"},
	{"max bet", "maxbet"},
	{"full screen", "fullscreen"},
	{"normal", "default"},
	{"press|clicked", "pressed"},
	{"reel stops?|reels stop", "reelstop"},
	{"reel|board", "reels"},
	{"frame bg", "reels bg"},
	{"frame (?:edge|border)", "frame reels"},
	{"music|musique", "bgm"},
	{"bgm freespins|freespins bgm", "bgm bonus"},
	{"bgm base", "bgm main"},
	{"(?:bgm )?win ?level", "win"},
	{"win (?:standard|medium)", "win"},
	{"big win|win big", "bigwin"},
	{"mega win|win mega", "megawin"},
	{"epic win|win epic", "epicwin"},
	{"max win", "maxwin"},
	{"bonus trigger|freespins trigger", "bonustrigger"},
	{"(scatter|wild) (?:stop|land|landing)", "$2 landing"},
	{"tumble win", "tumble"},
	{"ui general", "click"},
	{"favicon", "icon"},
	{"multiplier", "mult"},
}

var synonymPatterns = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	for _, synonym := range synonyms {
		patterns = append(patterns, regexp.MustCompile(`\b(`+synonym[0]+`)\b`))
	}
	return patterns
})

var (
	wordStart   = regexp.MustCompile(`(\p{Ll})(\p{Lu})|(\pL)(\d)`)
	afterNumber = regexp.MustCompile(`(\d)(\pL)`)
	zeros       = regexp.MustCompile(`\b0+(\d)`)
	density     = regexp.MustCompile(`@[\d.]+x| ?\(\d+\)`)
)

// plainWords splits a name or a key wherever a word or a number starts.
func plainWords(name string) []string {
	name = wordStart.ReplaceAllString(name, "$1$3 $2$4")
	name = afterNumber.ReplaceAllString(name, "$1 $2")
	name = zeros.ReplaceAllString(checklist.Dotted(strings.ToLower(name)), "$1")
	return strings.Fields(strings.ReplaceAll(name, ".", " "))
}

// wordsOf reads a name in the words of our keys, without the theme's own name in front.
func wordsOf(name, theme string) []string {
	words := plainWords(density.ReplaceAllString(name, ""))
	if prefix := plainWords(theme); len(words) >= len(prefix) && slices.Equal(words[:len(prefix)], prefix) {
		words = words[len(prefix):]
	}
	for i, pattern := range synonymPatterns() {
		words = strings.Fields(pattern.ReplaceAllString(strings.Join(words, " "), synonyms[i][1]))
	}
	return words
}

// understood is the words of a key that a name may leave out.
func understood(row checklist.Row) []string {
	words := []string{"audio", "brand", "ui", "fx", "base", "idle", "default", "video", "font"}
	switch {
	case row.Key == "audio.bgm.main":
		words = append(words, "main")
	case strings.HasPrefix(row.Key, "bonus."):
		words = append(words, "bonus")
	case strings.HasPrefix(row.Key, "frame.betbar"):
		words = append(words, "frame")
	case strings.HasPrefix(row.Key, "symbol.") && row.Group != "symbol.bonus" && row.Group != "symbol.mult":
		words = append(words, "symbol")
	}
	return words
}

var (
	// A sound's name may say what it goes with.
	soundWords = []string{"ui", "landing", "sound", "loop"}
	// Among symbols, these letters stand for the two that every game has.
	symbolLetters = map[string]string{"w": "wild", "s": "scatter"}
	// What lies in such a folder is not what the artist means to deliver.
	asideWords = strings.Fields("old backup bak archive unused wip draft drafts ref refs reference references mockup mockups replaced")
	// These codes of languages are also words, or halves of them.
	unclearLanguages = []string{"hi", "id", "br", "po"}
)
