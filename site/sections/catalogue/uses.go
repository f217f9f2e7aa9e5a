package catalogue

import (
	"bytes"
	"regexp"

	"github.com/playsite/playsite/site/pipeline/holdback"
	"github.com/playsite/playsite/site/tools/bundle"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
)

// Uses is what an entry's code does with the storage that it shares with the portal.
type Uses struct {
	ClearsStorage   bool
	MayClearStorage bool // under another name
	ReadsName       bool // the player's
}

var (
	clearsStorage = regexp.MustCompile("localStorage\\s*([?!]?\\.\\s*clear\\b|\\[\\s*[\"'`]clear[\"'`])")
	readsName     = regexp.MustCompile("localStorage(\\??\\.player\\b|\\[[\"'`]player[\"'`])")
	// Most code reads through a function of its own, or keeps the key in a constant.
	getsName = regexp.MustCompile("(?i)(\\b(getItem|get|read\\w*|load\\w*)(<[^(]*>)?\\(|key\\w*\\s*[=:])\\s*[\"'`]player[\"'`]")
)

func (u *Uses) note(code []byte) {
	if bytes.Contains(code, []byte("localStorage")) {
		u.ClearsStorage = u.ClearsStorage || clearsStorage.Match(code)
		u.MayClearStorage = u.MayClearStorage || bytes.Contains(code, []byte(".clear()"))
		u.ReadsName = u.ReadsName || readsName.Match(code) || spellsKey(code)
	}
}

// spellsKey looks only around the word, for a pattern with no fixed start is slow on megabytes of code.
func spellsKey(code []byte) bool {
	const key, reach = "player", 80
	for offset := 0; ; offset += len(key) {
		i := bytes.Index(code[offset:], []byte(key))
		if i < 0 {
			return false
		}
		offset += i
		isQuoted := offset > 0 && bytes.ContainsAny(code[offset-1:offset], "\"'`")
		if isQuoted && getsName.Match(code[max(offset-reach, 0):min(offset+len(key)+1, len(code))]) {
			return true
		}
	}
}

// noteUses looks at one of the entry's files, and at the scripts in lib/ that it leads to.
func (p *publisher) noteUses(name string, content []byte) {
	if !bundle.IsPage(name) && !bundle.IsScript(name) || p.place.Name == "" {
		return
	}
	p.uses.note(content)
	if !filename.Contains(libFolder, name) && !bytes.Contains(content, []byte(libFolder+"/")) {
		return
	}
	for _, word := range holdback.Words(content) {
		if word[0] != '.' {
			continue
		}
		for _, from := range []string{name, p.pathOf(name)} {
			if target := links.Resolve(from, string(word)); filename.Contains(libFolder, target) {
				p.noteSharedUses(layoutOf(p.task.Reader).Find(target))
			}
		}
	}
}

func (p *publisher) noteSharedUses(name string) {
	if bundle.IsScript(name) && !p.noted[name] {
		p.noted[name] = true
		content, _ := p.task.ReadFile(name) // whoever publishes it reports a failure
		p.noteUses(name, content)
	}
}
