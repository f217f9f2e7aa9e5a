package media_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/playsite/playsite/site/sections/slot/media"
	"github.com/playsite/playsite/site/tools/imaging"
)

const (
	tone = "-f lavfi -i anoisesrc=d=1.5:seed=1 "
	film = "-f lavfi -i testsrc=d=1.2:s=96x54:r=10 "
	h264 = "-c:v libx264 -preset ultrafast -pix_fmt yuv420p "
)

// samples gives ffmpeg's arguments for each file.
var samples = map[string]string{
	"128.mp3":        tone + "-b:a 128k -ar 44100 -ac 2",
	"320.mp3":        tone + "-b:a 320k",
	"mpeg2.mp3":      tone + "-b:a 64k -ar 22050",
	"mpeg25.mp3":     tone + "-b:a 16k -ar 8000 -ac 2",
	"variable.mp3":   tone + "-q:a 3",
	"bare.mp3":       tone + "-b:a 192k -write_xing 0 -id3v2_version 0",
	"tagged.mp3":     tone + film + "-map 0 -map 1 -c:v png -vf select=eq(n\\,0) -b:a 160k -write_id3v1 1 -metadata title=Win",
	"fast.mp4":       film + h264 + "-movflags +faststart",
	"slow.mp4":       tone + film + h264 + "-shortest",
	"fragments.mp4":  film + h264 + "-g 4 -movflags frag_keyframe+empty_moov",
	"uneven.mp4":     film + h264 + "-vf select=mod(n\\,3)-1 -fps_mode vfr -movflags frag_keyframe+empty_moov",
	"mpeg4.mp4":      film + "-c:v mpeg4",
	"vp9.mp4":        film + "-c:v libvpx-vp9 -deadline realtime",
	"alpha.webm":     film + "-c:v libvpx-vp9 -deadline realtime -pix_fmt yuva420p",
	"live.webm":      film + "-c:v libvpx -deadline realtime -live 1",
	"vp8-sound.webm": tone + film + "-c:v libvpx -deadline realtime -c:a libopus",
}

func output(t testing.TB, command string, file string) []byte {
	t.Helper()
	words := strings.Fields(command)
	out, err := exec.Command(words[0], append(words[1:], file)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v; run `make setup`\n%s", command, err, out)
	}
	return out
}

func encode(t testing.TB, name, arguments string) (file string, data []byte) {
	t.Helper()
	file = filepath.Join(t.TempDir(), name)
	output(t, "ffmpeg -v error "+arguments, file)
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return file, data
}

// ffprobe is another program's reading of a file.
func ffprobe(t *testing.T, file string) (want media.Facts) {
	var report struct {
		Format  struct{ Duration string }
		Streams []struct {
			Type          string `json:"codec_type"`
			Codec         string `json:"codec_name"`
			BitRate       string `json:"bit_rate"`
			Width, Height int
			Tags          struct {
				Alpha string `json:"alpha_mode"`
			}
		}
	}
	if err := json.Unmarshal(output(t, "ffprobe -v error -of json -show_format -show_streams", file), &report); err != nil {
		t.Fatal(err)
	}
	want.Format = filepath.Ext(file)[1:]
	want.Seconds, _ = strconv.ParseFloat(report.Format.Duration, 64)
	for _, s := range report.Streams {
		switch {
		case want.Format == "mp3" && s.Type == "audio":
			bits, _ := strconv.ParseFloat(s.BitRate, 64)
			want.Kbps = int(math.Round(bits / 1000))
		case want.Format == "mp3":
		case s.Type == "audio":
			want.HasAudio = true
		default:
			want.Codec, want.Width, want.Height, want.Transparent = s.Codec, s.Width, s.Height, s.Tags.Alpha == "1"
		}
	}
	return want
}

func TestSoundsAndVideosReadAsFFprobeReadsThem(t *testing.T) {
	for name, arguments := range samples {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file, data := encode(t, name, arguments)
			got, _, err := media.Probe(data)
			want := ffprobe(t, file)
			want.Bytes, want.FastStart = int64(len(data)), strings.Contains(arguments, "-movflags")
			// Versions of ffprobe differ on whether an encoder's padding and index count.
			if math.Abs(got.Seconds-want.Seconds) < 0.15 {
				want.Seconds = got.Seconds
			}
			if name == "variable.mp3" && math.Abs(float64(got.Kbps-want.Kbps)) <= 4 {
				want.Kbps = got.Kbps
			}
			if err != nil || got != want {
				t.Errorf("got  %+v, %v\nwant %+v", got, err, want)
			}
			if _, _, err := media.Probe(data[:len(data)*2/3+7]); err == nil {
				t.Error("two thirds of the file pass for the whole")
			}
		})
	}
}

func TestAVideoFilmedSidewaysIsMeasuredAsItPlays(t *testing.T) {
	_, data := encode(t, "a.mp4", samples["fast.mp4"])
	const matrixAt, one = 44, 1 << 16
	matrix := data[bytes.Index(data, []byte("tkhd"))+matrixAt:]
	quarterTurn := []int32{0, one, 0, -one, 0}
	if _, err := binary.Encode(matrix, binary.BigEndian, quarterTurn); err != nil {
		t.Fatal(err)
	}
	if got, _, err := media.Probe(data); err != nil || got.Width != 54 || got.Height != 96 {
		t.Errorf("got %dx%d, %v, want 54x96", got.Width, got.Height, err)
	}
}

func TestPixelsThatPlayersRefuse(t *testing.T) {
	for format, want := range map[string]bool{"yuv420p": false, "yuv444p": true, "yuv422p": true, "yuv420p10le": true} {
		_, data := encode(t, "a.mp4", film+"-c:v libx264 -pix_fmt "+format)
		if got, _, err := media.Probe(data); err != nil || got.RarePixels != want {
			t.Errorf("%s is read as %+v, %v", format, got, err)
		}
	}
}

func TestAnAlphaFlagAloneIsNotTransparency(t *testing.T) {
	_, data := encode(t, "a.webm", film+"-c:v libvpx-vp9 -deadline realtime -pix_fmt yuv420p -metadata:s:v alpha_mode=1")
	if !bytes.Contains(data, []byte("\x53\xc0\x81\x01")) {
		t.Fatal("the sample has no alpha flag")
	}
	if got, _, err := media.Probe(data); err != nil || got.Transparent {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWhatSurroundsAnMP3(t *testing.T) {
	_, bare := encode(t, "a.mp3", samples["bare.mp3"])
	_, flac := encode(t, "a.flac", tone)
	tag := []byte("ID3\x04\x00\x00\x00\x00\x00\x02ab")
	junk := bytes.Repeat([]byte("junk"), 200)
	for want, data := range map[string][]byte{
		"mp3 <nil>":      slices.Concat(tag, bare, []byte("APETAGEX"), junk),
		"mp3 is damaged": slices.Concat(bare[:len(bare)/2], junk, bare[len(bare)/2:]),
		"flac <nil>":     slices.Concat(tag, flac),
		" This file is not an image, a sound, a video or a font": slices.Concat(tag, junk),
	} {
		facts, _, err := media.Probe(data)
		if got := fmt.Sprintf("%s %v", facts.Format, err); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOtherFormatsAreNamed(t *testing.T) {
	for name, arguments := range map[string]string{
		"a.wav": tone, "a.flac": tone, "a.m4a": tone, "a.mov": film + h264, "a.mkv": film + h264, "a.gif": film,
	} {
		_, data := encode(t, name, arguments)
		if got, _, err := media.Probe(data); err != nil || "a."+got.Format != name {
			t.Errorf("%s is read as %q, %v", name, got.Format, err)
		}
	}
	for name, c := range map[string]struct{ arguments, want string }{
		"a.mp4":  {tone, "This file holds no video track"},
		"a.webp": {film + "-c:v libwebp_anim", "This file is an animated WebP"},
	} {
		_, data := encode(t, name, c.arguments)
		if _, _, err := media.Probe(data); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestImagesGiveTheirMarginAndWhatIsDrawn(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 100, 80))
	draw.Draw(img, image.Rect(20, 10, 70, 60), image.White, image.Point{}, draw.Src)
	img.Set(2, 40, color.NRGBA{A: 5}) // the end of a glow is packed, but takes no margin
	data, _ := imaging.EncodePNG(img)
	got, drawn, err := media.Probe(data)
	want := media.Facts{Format: "png", Bytes: int64(len(data)), Width: 100, Height: 80, Transparent: true, Margin: 10}
	if err != nil || got != want || drawn != image.Rect(2, 10, 70, 60) {
		t.Errorf("got %+v, %v, %v", got, drawn, err)
	}
}

func woff2() []byte {
	font := append([]byte("wOF2"), make([]byte, 96)...)
	binary.BigEndian.PutUint32(font[8:], 100) // its length
	binary.BigEndian.PutUint16(font[12:], 1)  // its tables
	binary.BigEndian.PutUint32(font[20:], 40) // their compressed size
	return font
}

func TestFontsMustBeWhole(t *testing.T) {
	for format, data := range map[string][]byte{"ttf": gomono.TTF, "woff2": woff2()} {
		if got, _, err := media.Probe(data); err != nil || got.Format != format {
			t.Errorf("%s is read as %q, %v", format, got.Format, err)
		}
		if _, _, err := media.Probe(data[:len(data)-30]); !errors.Is(err, imaging.ErrCut) {
			t.Errorf("a cut %s gives %v", format, err)
		}
	}
}

func FuzzProbe(f *testing.F) {
	for _, name := range []string{"mpeg25.mp3", "fragments.mp4", "fast.mp4", "alpha.webm"} {
		_, data := encode(f, name, samples[name]+" -t 0.2")
		f.Add(data)
	}
	f.Add(woff2())
	f.Add(slices.Clone(gomono.TTF[:400]))
	f.Fuzz(func(t *testing.T, data []byte) {
		facts, _, _ := media.Probe(data)
		if _, err := json.Marshal(facts); err != nil || facts.Width < 0 || facts.Height < 0 || facts.Seconds < 0 {
			t.Errorf("%+v: %v", facts, err)
		}
	})
}
