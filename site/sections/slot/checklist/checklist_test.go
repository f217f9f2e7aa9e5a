package checklist_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/schemas"
	"github.com/playsite/playsite/site/sections/slot/checklist"
	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

var list = checklist.Load()

func game(features string) checklist.Game {
	return checklist.Game{ID: "old_west", Features: strings.Fields(features), Low: 5, High: 4}
}

func required(g checklist.Game, files ...string) int {
	rows, _ := list.Sort(g, files)
	return len(slices.DeleteFunc(rows, func(row checklist.Row) bool { return !row.Required }))
}

func TestOurChecklistPassesAsAPortalsWould(t *testing.T) {
	root, err := jsondoc.Parse("checklist.json", checklist.Builtin)
	if err != nil {
		t.Fatal(err)
	}
	if problems := append(schemas.Load("slot-checklist").Check(root), checklist.Load().Extend(root)...); len(problems) > 0 {
		t.Error(problems)
	}
}

func TestRequiredFiles(t *testing.T) {
	for features, want := range map[string]int{
		"": 48, "freespins wild bonusbuy": 61, "wild": 51, "freespins": 56, "bonusbuy": 50,
		"wild sticky expanding": 53, "bonus-scene": 50, "bonus-symbol": 50,
		"hnw": 52, "cash": 49, "pick": 52, "wheel": 51, "multiplier": 49, "mystery": 50, "giant": 50, "character-actor": 49,
		"tumble cluster": 48,
	} {
		if got := required(game(features)); got != want {
			t.Errorf("%q requires %d files, want %d", features, got, want)
		}
	}
	if got := required(checklist.Game{ID: "a", Low: 6, High: 2}); got != 46 {
		t.Errorf("8 symbols require %d files, want 46", got)
	}
	if got := required(game(""), "old_west_ui_turbo_default.webp"); got != 49 {
		t.Errorf("with an optional button, %d files are required; want its pressed state too", got)
	}
}

func TestNames(t *testing.T) {
	for name, want := range map[string]string{
		"old_west_symbol_high_01_win.webp":        "symbol.high.01.win",
		"sub/old_west_audio_win_small.mp3":        "audio.win.small",
		"Old_West_UI_Spin_Default.WEBP":           "ui.spin.default",
		"old_west_ui_plaque.webp":                 "ui.plaque.default",
		"old_west_ui_spin_stop.webp":              "ui.stop.default",
		"old_west_ui_sound_muted.webp":            "ui.sound.muted",
		"old_west_symbol_low_02_win_sheet.json":   "symbol.low.02.win.sheet",
		"old_west_ui_maxbet_default_social.webp":  "ui.maxbet.default.social",
		"old_west_symbol_wild_sticky.webp":        "symbol.wild.sticky",
		"old_west_symbol_giant_2x2_bull_idle.png": "symbol.giant.2x2.bull.idle",
		"old_west_deco_tall_cactus.mp4":           "deco.tall.cactus",
		"old_west_reels_blurstrip_3.webp":         "reels.blurstrip.3",
		"old_west_fx_mult_x25.webp":               "fx.mult.x25",
		"old_west_char_sam_cheer_gs.mp4":          "char.sam.cheer.gs",
		"old_west_voice_sam_howdy.mp3":            "voice.sam.howdy",
		"old_west_symbol_low_01_idle_sheet.json":  "symbol.low.01.idle.sheet",
		"old_west_fx_bigwin_sheet.webp":           "fx.bigwin.sheet",
		"old_west_deco_lamp_sheet.webp":           "deco.lamp.sheet",
		"old_west_audio_reelstop_3.mp3":           "audio.reelstop.3",
		"old_west_bonus_freespins_intro_fr.webp":  "bonus.freespins.intro.fr",
		"old_west_bonus_pick_item_02_idle.webp":   "bonus.pick.item.02.idle",

		"old_west_symbol_hihg_01_idle.webp":     "did you mean 'old_west_symbol_high_01_idle.webp'?",
		"old_west_symbol_low_3_idle.png":        "did you mean 'old_west_symbol_low_03_idle.png'?",
		"old-west symbol-low-03 idle.png":       "did you mean 'old_west_symbol_low_03_idle.png'?",
		"cowboy_bg_base_portrait.jpg":           "did you mean 'old_west_bg_base_portrait.jpg'?",
		"ui_spin_pressed.webp":                  "did you mean 'old_west_ui_spin_pressed.webp'?",
		"old_west_ui_spin.webp":                 "did you mean 'old_west_ui_spin_default.webp'?",
		"old_west_high_02_win.webp":             "did you mean 'old_west_symbol_high_02_win.webp'?",
		"old_west_brand_logo_final_v2 (1).webp": "did you mean 'old_west_brand_logo.webp'?",
		"old_west_brand_logo.png.webp":          "did you mean 'old_west_brand_logo.webp'?",
		"old_west_audio_big_win.wav":            "did you mean 'old_west_audio_bigwin.mp3'?",
		"old_west_déco_étoile.webp":             "did you mean 'old_west_deco_etoile.webp'?",
		"old_west_symbol_low_06_idle.webp":      "The game has 5 low and 4 high symbols",
		"old_west_brand_logo.PSD":               "move it to art-src/",
		"old_west_bg_landscape.webp":            "did you mean 'old_west_bg_base_landscape.webp'?",
		"old_west_logo.png":                     "did you mean 'old_west_brand_logo.png'?",
		"old_west_spin.mp3":                     "did you mean 'old_west_audio_spin.mp3'?",
		"old_west_symbol_low_6.png":             "The game has 5 low and 4 high symbols",
		"symbol_scatter_idle.png":               "only the feature freespins needs",
		"old_west_hero.atlas":                   "so it is not used; working files go in art-src/, and 'passOn'",
		"bouton mobile.png":                     "This file is not on the checklist",
	} {
		rows, strays := list.Sort(game(""), []string{name})
		var got []string
		for _, row := range rows {
			if len(row.Files) > 0 {
				got = append(got, row.Key)
			}
		}
		for _, stray := range strays {
			got = append(got, stray.Problem.Message)
		}
		if len(got) != 1 || got[0] != want && (len(strays) == 0 || !strings.Contains(got[0], want)) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestNoNameIsAdvisedThatIsTaken(t *testing.T) {
	_, strays := list.Sort(game("freespins"), []string{"old_west_brand_logo.webp", "old_west_brand_logo_v2.png"})
	if len(strays) != 1 || !strings.Contains(strays[0].Problem.Message, "another version of 'old_west_brand_logo.webp'") {
		t.Errorf("got %v", strays)
	}
}

func TestEveryRequiredPictureHasASize(t *testing.T) {
	for _, row := range list.Rows(game("")) {
		isNeeded := row.Required || len(row.Unneeded) > 0
		if isNeeded && row.Spec.Kind() == media.Image && row.Spec.Size == nil {
			t.Errorf("%s has none", row.Key)
		}
	}
}

func TestTheBestFormatComesFirst(t *testing.T) {
	want := []string{"old_west_brand_logo.webp", "old_west_brand_logo.png", "old_west_brand_logo.gif"}
	rows, _ := list.Sort(game(""), slices.Sorted(slices.Values(want)))
	logo := rows[slices.IndexFunc(rows, func(row checklist.Row) bool { return row.Key == "brand.logo" })]
	if !slices.Equal(logo.Files, want) {
		t.Errorf("got %v", logo.Files)
	}
}

func TestSpecifications(t *testing.T) {
	image := func(format string, width, height, margin int) media.Facts {
		return media.Facts{Format: format, Width: width, Height: height, Transparent: margin > 0, Margin: margin}
	}
	film := func(change func(*media.Facts)) media.Facts {
		f := media.Facts{Format: "mp4", Codec: "h264", Width: 1920, Height: 1080, Seconds: 6, Bytes: 4 << 20, FastStart: true}
		change(&f)
		return f
	}
	for _, c := range []struct {
		name  string
		found media.Facts
		want  string
	}{
		{"symbol_low_01_idle.webp", image("webp", 512, 512, 30), ""},
		{"symbol_low_01_idle.webp", image("webp", 512, 512, 29), "warning: The art comes within 29 px"},
		{"symbol_low_01_idle.webp", image("webp", 512, 512, 0), "warning: Every pixel is opaque"},
		{"symbol_low_01_idle.webp", image("webp", 500, 512, 40), "warning: This is 500x512; it should be 512x512"},
		{"symbol_low_01_idle.webp", image("png", 512, 512, 40), "warning: This file's format is really PNG"},
		{"symbol_low_01_idle.webp", image("jpg", 512, 512, 0), "error: This file's format is JPG; it must be WebP or PNG"},
		{"brand_logo.png", image("png", 1400, 900, 1), ""},
		{"brand_logo.png", image("png", 800, 400, 1), "should be about 1200 wide"},
		{"ui_spin_default.png", image("png", 512, 512, 1), ""},
		{"ui_spin_default.png", image("png", 500, 400, 1), "should be about 440x440"},
		{"bg_layer_01.webp", image("webp", 2200, 1080, 1), ""},
		{"bg_base_landscape.jpeg", image("jpg", 1920, 1080, 0), ""},
		{"bg_base_landscape.png", image("png", 1920, 1080, 0), "warning: An opaque PNG"},
		{"mkt_banner.png", image("png", 1920, 1080, 0), ""},
		{"audio_win.mp3", media.Facts{Format: "mp3", Kbps: 192}, ""},
		{"audio_win.mp3", media.Facts{Format: "mp3", Kbps: 320}, "The bitrate is 320 kbps; it should be 128 to 192"},
		{"audio_win.mp3", media.Facts{Format: "wav"}, "error: This file's format is WAV; it must be MP3"},
		{"video_maxwin.mp4", film(func(*media.Facts) {}), ""},
		{"video_maxwin.mp4", film(func(f *media.Facts) { f.Codec = "hevc" }), "The codec is HEVC; in MP4 it should be H.264"},
		{"video_maxwin.mp4", film(func(f *media.Facts) { f.FastStart = false }), "faststart"},
		{"video_maxwin.mp4", film(func(f *media.Facts) { f.Seconds = 6.04 }), ""},
		{"video_maxwin.mp4", film(func(f *media.Facts) { f.Seconds = 6.5 }), "lasts 6.5 s; the most is 6 s"},
		{"video_maxwin.mp4", film(func(f *media.Facts) { f.Bytes = 5 << 20 }), "weighs 5.00 MB; the most is 4 MB"},
		{"video_maxwin.mp4", film(func(f *media.Facts) { f.HasAudio = true }), "has a sound track"},
		{"video_maxwin.mp4", film(func(f *media.Facts) { f.RarePixels = true }), "error: Most players refuse"},
		{"frame_reels.png", image("png", 1, 1, 1), "error: This is 1x1; it should be at least 96x96"},
		{"fx_bigwin.webm", media.Facts{Format: "webm", Codec: "vp9"}, "no alpha channel"},
		{"fx_bigwin.webp", media.Facts{Format: "webm", Codec: "vp9", Transparent: true}, "error: This file's format is really WebM"},
	} {
		file := "old_west_" + c.name
		rows, _ := list.Sort(game(""), []string{file})
		row := rows[slices.IndexFunc(rows, func(row checklist.Row) bool { return len(row.Files) > 0 })]
		problems := row.Spec.Judge(file, c.found)
		if len(problems) != min(len(c.want), 1) || !strings.Contains(fmt.Sprint(problems), c.want) {
			t.Errorf("%s, %+v: got %v, want %q", c.name, c.found, problems, c.want)
		}
	}
}

func FuzzNames(f *testing.F) {
	for _, name := range []string{
		"old_west_symbol_low_01_win_sheet.webp", "Deco Hat (1).png",
		"old_west_char_a_b_gs.mp4", "old_west_deco_a_social.png", ".", "old_west_",
	} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		rows, strays := list.Sort(game("wild"), []string{name})
		claims := len(strays)
		for _, row := range rows {
			claims += len(row.Files)
		}
		if claims != 1 {
			t.Fatalf("%q is claimed %d times", name, claims)
		}
		if len(strays) == 1 && strays[0].Meant != "" {
			suggested := strings.TrimSuffix(strings.SplitN(strays[0].Problem.Message, "did you mean '", 2)[1], "'?")
			if _, strays := list.Sort(game("wild"), []string{suggested}); len(strays) > 0 && strays[0].Problem.Code == "asset-name" {
				t.Errorf("%q is told to become %q, which is wrong too", name, suggested)
			}
		}
	})
}
