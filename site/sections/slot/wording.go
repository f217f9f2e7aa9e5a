package slot

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/tools/view"
)

// wording puts a delivery's figures into one language.
type wording struct {
	*task.Task
	theme *view.Theme
	lang  string
}

func (w wording) say(key string, args ...any) string {
	return view.Words(w.Task, w.lang).Say("slot."+key, args...)
}

func (w wording) count(key string, n int, args ...any) string {
	return view.Words(w.Task, w.lang).Count("slot."+key, n, args...)
}

func (w wording) number(n float64, decimals int) string {
	return view.Words(w.Task, w.lang).Number(n, decimals)
}

func (w wording) percent(fraction float64, decimals int) string {
	return w.say("percent", w.number(100*fraction, decimals))
}

func (w wording) times(n float64) string { return w.number(n, 2) + "×" }

func (w wording) odds(n float64) string {
	switch {
	case n == 0:
		return w.say("never")
	case n < 100:
		return w.say("odds", w.number(n, 2))
	}
	return w.say("odds", w.number(n, 0))
}

// phrases gathers the parts of a description.
type phrases []string

func (p *phrases) add(applies bool, text func() string) {
	if applies {
		*p = append(*p, text())
	}
}

func (p phrases) String() string { return strings.Join(p, ", ") }

func (w wording) phrase(key string, args ...any) func() string {
	return func() string { return w.say(key, args...) }
}

// spec words what is asked of an asset.
func (w wording) spec(a *Asset) string {
	s := a.Spec
	var formats []string
	for _, format := range s.Formats {
		if format != "png" || !s.NoOpaquePNG {
			formats = append(formats, checklist.FormatName(format))
		}
	}
	p := phrases{strings.Join(formats, "/")}
	p.add(s.Sheet, w.phrase("spec.sheet"))
	p.add(len(s.Size) == 2, w.phrase("spec.size."+cmp.Or(s.Fit, "exact"), a.size().X, a.size().Y))
	p.add(s.Alpha, w.phrase("spec.alpha"))
	p.add(s.Margin > 0, w.phrase("spec.margin", w.percent(s.Margin/100, 1)))
	p.add(len(s.Kbps) == 2, func() string { return w.say("spec.kbps", s.Kbps[0], s.Kbps[1]) })
	p.add(s.Silent, w.phrase("spec.silent"))
	p.add(s.MaxSeconds > 0, w.phrase("spec.seconds", w.number(s.MaxSeconds, 1)))
	p.add(s.MaxBytes > 0, w.phrase("spec.weight", w.number(float64(s.MaxBytes)/(1<<20), 2)))
	for _, note := range a.Notes {
		p.add(true, w.phrase("note."+note))
	}
	return p.String()
}

// found words what an asset's file is.
func (w wording) found(a *Asset) string {
	f := a.Found
	if f.Format == "" {
		return ""
	}
	isImage := media.KindOf(f.Format) == media.Image
	p := phrases{strings.TrimSpace(checklist.FormatName(f.Format) + " " + checklist.CodecName(f.Codec))}
	p.add(f.Width > 0, func() string { return fmt.Sprintf("%d×%d", f.Width, f.Height) })
	p.add(f.Transparent, w.phrase("spec.alpha"))
	p.add(isImage && !f.Transparent, w.phrase("found.opaque"))
	p.add(isImage && a.Spec.Margin > 0, w.phrase("spec.margin", fmt.Sprint(f.Margin, " px")))
	p.add(len(a.Sheet.Names) > 0, func() string { return w.count("frames", len(a.Sheet.Names)) })
	p.add(f.Kbps > 0, w.phrase("found.kbps", f.Kbps))
	p.add(f.Seconds > 0, w.phrase("found.seconds", w.number(f.Seconds, 1)))
	return p.String()
}

// fallback words what the game gets in place of an asset's file.
func (w wording) fallback(e Entry) string {
	switch e.Fallback {
	case "":
		return ""
	case derived:
		return w.say("effect."+e.Effect, e.From)
	}
	return w.say("fallback."+e.Fallback, cmp.Or(e.From, strings.Join(e.Pieces, ", ")))
}
