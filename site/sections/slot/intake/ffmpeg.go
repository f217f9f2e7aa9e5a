package intake

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/output"
)

// plainInput keeps ffmpeg to files that hold their own content: a playlist could have it read others, or the network.
var plainInput = strings.Fields("-v error -protocol_whitelist file -format_whitelist wav,flac,aiff,mp3,ogg,mov,aac,ac3,matroska,avi")

// run calls ffmpeg or ffprobe, and gives what it prints.
func run(program string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, slices.Concat(plainInput, args)...)
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, phrase.AsError(phrase.Of("add.no-ffmpeg", program))
	}
	if err != nil {
		lines := strings.Split(strings.TrimSpace(complaint.String()), "\n")
		return nil, phrase.AsError(phrase.Of("add.ffmpeg", program, cmp.Or(lines[len(lines)-1], err.Error())))
	}
	return out, nil
}

// input names the job's file in a way that no file's name can make mean something else.
func (j *job) input() []string { return []string{"-i", "file:" + j.originals[0].path} }

// transcode adds a file to those that are made. It goes by the disk, since ffmpeg cannot give a pipe
// an MP4's index at its start, nor the count by which an MP3 loops with no gap.
func (j *job) transcode(name string, args ...[]string) error {
	return output.InScratch(func(dir string) error {
		target := filepath.Join(dir, name)
		sameEachTime := strings.Fields("-map_metadata -1 -fflags +bitexact")
		if _, err := run("ffmpeg", slices.Concat(slices.Concat(args...), sameEachTime, []string{"file:" + target})...); err != nil {
			return err
		}
		data, err := os.ReadFile(target)
		j.made = append(j.made, made{name, data})
		return err
	})
}

func (j *job) makeSound(stem string) error {
	kbps := 160
	if allowed := j.row.Spec.Kbps; len(allowed) == 2 {
		kbps = min(max(kbps, allowed[0]), allowed[1])
	}
	var stretch []string
	if s := j.stretch; s != nil {
		stretch = []string{"-ss", fmt.Sprintf("%.3fms", s.start), "-t", fmt.Sprintf("%.3fms", s.length)}
	}
	encoding := strings.Fields(fmt.Sprintf("-map 0:a:0 -c:a libmp3lame -ar 44100 -b:a %dk", kbps))
	return j.transcode(stem+".mp3", stretch, j.input(), encoding)
}

// film is what ffprobe finds in a video.
type film struct {
	size     image.Point
	codec    string
	hasAudio bool
}

func (j *job) probeFilm() (f film, err error) {
	out, err := run("ffprobe", append(strings.Fields("-of json -show_streams"), j.input()...)...)
	if err != nil {
		return f, err
	}
	var report struct {
		Streams []struct {
			Type          string `json:"codec_type"`
			Codec         string `json:"codec_name"`
			Width, Height int
			SideData      []struct{ Rotation int } `json:"side_data_list"`
		}
	}
	if err := json.Unmarshal(out, &report); err != nil {
		return f, err
	}
	for _, stream := range report.Streams {
		f.hasAudio = f.hasAudio || stream.Type == "audio"
		if stream.Type != "video" || f.codec != "" {
			continue
		}
		f.codec, f.size = stream.Codec, image.Pt(stream.Width, stream.Height)
		if slices.ContainsFunc(stream.SideData, func(data struct{ Rotation int }) bool { return data.Rotation%180 != 0 }) {
			f.size = image.Pt(stream.Height, stream.Width)
		}
	}
	if f.size.X < 1 || f.size.Y < 1 {
		return f, phrase.AsError(phrase.Of("file.no-video"))
	}
	return f, nil
}

var (
	// ffmpeg's own decoders for these leave the alpha out.
	alphaDecoders = map[string][]string{"vp8": {"-c:v", "libvpx"}, "vp9": {"-c:v", "libvpx-vp9"}}
	videoEncoders = map[string]string{
		"mp4":  "-c:v libx264 -crf 21 -pix_fmt yuv420p -movflags +faststart",
		"webm": "-c:v libvpx-vp9 -crf 30 -b:v 0 -cpu-used 4 -pix_fmt yuva420p",
	}
)

// makeVideo makes it silent, with any sound beside it.
func (j *job) makeVideo(stem string) error {
	source, err := j.probeFilm()
	if err != nil {
		return err
	}
	spec, format := j.row.Spec, j.format()
	if spec.Alpha && slices.Contains(spec.Formats, "webm") {
		format = "webm"
	}
	j.size = source.size
	f := frame(j.size, spec, false)
	if err := j.warn(f); err != nil {
		return err
	}
	even := func(n int) int { return n + n%2 } // as 4:2:0 needs
	width, height := even(f.canvas.X), even(f.canvas.Y)
	filter := fmt.Sprintf("scale=%d:%d,setsar=1,format=yuva444p,crop='min(iw,%[3]d)':'min(ih,%[4]d)',pad=%[3]d:%[4]d:-1:-1:black@0",
		f.scaled.X, f.scaled.Y, width, height)
	encoding := append(strings.Fields("-map 0:v:0 "+videoEncoders[format]), "-vf", filter)
	keepsSound := source.hasAudio && slices.Contains(spec.Beside, "mp3")
	if source.hasAudio && !keepsSound {
		j.notes = append(j.notes, phrase.Of("add.silenced"))
	}
	if err := j.transcode(stem+"."+format, alphaDecoders[source.codec], j.input(), encoding); err != nil || !keepsSound {
		return err
	}
	return j.makeSound(stem)
}
