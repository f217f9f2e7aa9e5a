package slot

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/tools/words"
)

// describeWanted words what is asked of a row's file.
func describeWanted(w words.Words, row checklist.Row) string {
	spec := row.Spec
	var formats []string
	for _, format := range spec.Formats {
		if format != "png" || !spec.NoOpaquePNG {
			formats = append(formats, checklist.FormatName(format))
		}
	}
	parts := []string{strings.Join(formats, "/")}
	if spec.Sheet {
		parts = append(parts, w.Say("slot.spec.sheet"))
	}
	if len(spec.Size) == 2 {
		parts = append(parts, w.Say("slot.spec.size."+cmp.Or(spec.Fit, "exact"), spec.Size[0], spec.Size[1]))
	}
	if spec.Alpha {
		parts = append(parts, w.Say("slot.spec.alpha"))
	}
	if spec.Margin > 0 {
		parts = append(parts, w.Say("slot.spec.margin", percent(w, spec.Margin/100, 1)))
	}
	if len(spec.Kbps) == 2 {
		parts = append(parts, w.Say("slot.spec.kbps", spec.Kbps[0], spec.Kbps[1]))
	}
	if spec.Silent {
		parts = append(parts, w.Say("slot.spec.silent"))
	}
	if spec.MaxSeconds > 0 {
		parts = append(parts, w.Say("slot.spec.seconds", w.Number(spec.MaxSeconds, 1)))
	}
	if spec.MaxBytes > 0 {
		parts = append(parts, w.Say("slot.spec.weight", w.Number(checklist.Megabytes(spec.MaxBytes), 2)))
	}
	for _, note := range row.Notes {
		parts = append(parts, w.Say("slot.note."+note))
	}
	return strings.Join(parts, ", ")
}

// describeFound words what a row's file is.
func describeFound(w words.Words, f Finding) string {
	found := f.Found
	if found.Format == "" {
		return ""
	}
	isImage := media.KindOf(found.Format) == media.Image
	parts := []string{strings.TrimSpace(checklist.FormatName(found.Format) + " " + checklist.CodecName(found.Codec))}
	if found.Width > 0 {
		parts = append(parts, fmt.Sprintf("%d×%d", found.Width, found.Height))
	}
	if found.Transparent {
		parts = append(parts, w.Say("slot.spec.alpha"))
	} else if isImage {
		parts = append(parts, w.Say("slot.found.opaque"))
	}
	if isImage && f.Spec.Margin > 0 {
		parts = append(parts, w.Say("slot.spec.margin", fmt.Sprint(found.Margin, " px")))
	}
	if len(f.Sheet.Names) > 0 {
		parts = append(parts, w.Count("slot.frames", len(f.Sheet.Names)))
	}
	if found.Kbps > 0 {
		parts = append(parts, w.Say("slot.found.kbps", found.Kbps))
	}
	if found.Seconds > 0 {
		parts = append(parts, w.Say("slot.found.seconds", w.Number(found.Seconds, 1)))
	}
	return strings.Join(parts, ", ")
}

// describeFallback words what the game gets in place of a row's file.
func describeFallback(w words.Words, e Entry) string {
	switch e.Fallback {
	case "":
		return ""
	case derived:
		return w.Say("slot.effect."+e.Effect, e.From)
	case pieces:
		return w.Say("slot.fallback.pieces", strings.Join(e.Pieces, ", "))
	}
	return w.Say("slot.fallback."+e.Fallback, e.From)
}
