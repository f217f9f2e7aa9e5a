package slot

import (
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/sections/slot/placeholder"
)

// The ways in which a key does without a file of its own.
const (
	standIn = "stand-in"
	pieces  = "pieces"
	derived = "derived"
	reused  = "reused"
	neutral = "placeholder"
	engine  = "engine"
	nothing = "none"
)

// content is what a game gets for a key.
type content struct {
	Fallback string // "" for its own file
	From     string // the key that it falls back to
	Holder   string // the key whose files it uses, which may be its own
	HasFile  bool   // its own is delivered, or one is made for it
	Art      *art   // that file's pixels, if it is a picture
}

// chooseContents gives each key its own file, or else its row's fallback, or else the neutral theme's.
func chooseContents(findings []Finding, title string) map[string]content {
	c := chooser{findings: byKey(findings), chosen: map[string]content{}, title: title}
	for _, f := range findings {
		c.contentOf(f.Key)
	}
	return c.chosen
}

// chooser follows fallbacks from key to key.
type chooser struct {
	findings map[string]Finding
	chosen   map[string]content
	title    string // the neutral logo spells it
}

func (c chooser) contentOf(key string) content {
	f, isRow := c.findings[key]
	if _, isChosen := c.chosen[key]; isRow && !isChosen {
		// Fallbacks that lead back to this key find only its own file, and so come to an end.
		c.chosen[key] = content{Holder: key, HasFile: f.delivered(), Art: deliveredArt(f)}
		c.chosen[key] = c.withFallback(f, c.chosen[key])
	}
	return c.chosen[key]
}

func (c chooser) withFallback(f Finding, own content) content {
	switch {
	case len(f.StandIns) == 1:
		own.Fallback, own.From = standIn, f.StandIns[0]
		own.Holder = c.contentOf(own.From).Holder
		return own
	case len(f.StandIns) > 1:
		own.Fallback = pieces
		return own
	case f.delivered():
		return own
	}

	source := c.contentOf(c.contentOf(f.From).Holder)
	kind := f.Spec.Kind()
	isUnwanted := !f.Required && (f.Placeholder == "" || len(f.Unneeded) > 0)
	switch {
	case f.Effect != "" && source.Art != nil && !c.findings[source.Holder].Spec.Sheet:
		altered := source.Art.then(placeholder.Step{Effect: f.Effect, Size: f.Spec.Dimensions()})
		return content{Fallback: derived, From: f.From, Holder: f.Key, HasFile: true, Art: &altered}
	case source.HasFile:
		return content{Fallback: reused, From: f.From, Holder: source.Holder}
	case f.Engine && !f.Required:
		return content{Fallback: engine, Holder: f.Key}
	case isUnwanted || kind == media.Font:
		return content{Fallback: nothing, Holder: f.Key}
	case kind == media.Audio:
		return content{Fallback: neutral, Holder: f.Key, HasFile: true}
	}
	return content{Fallback: neutral, Holder: f.Key, HasFile: true, Art: neutralArt(f, c.title)}
}
