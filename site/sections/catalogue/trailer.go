package catalogue

import (
	"cmp"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/links"
)

// Trailer is an entry's video: a file of the site, or an address on another.
type Trailer struct {
	Path   string // from the site's root
	URL    string
	Site   string // what visitors call the site that it is on
	IsFile bool   // the address is that of the video itself, and not of a page
	Embed  string // the address of its site's player, if we know one
}

func (r extrasReader) trailer(field *jsondoc.Node) *Trailer {
	written := field.Text()
	if written == "" {
		return nil
	}
	if address, err := url.Parse(written); err == nil && links.IsRemote(written) && address.Host != "" {
		name, embed := playerOf(address)
		name = cmp.Or(name, Resource{URL: written}.Host())
		return &Trailer{URL: written, Site: name, IsFile: filename.IsVideo(address.Path), Embed: embed}
	}
	if !filename.IsVideo(written) {
		r.task.Report(field.Pos().Warnf("invalid-value",
			"'video' must be an MP4 or WebM file, or an address that starts with https://, not %s", field.Describe()))
		return nil
	}
	file, problem := r.find("video", field)
	if problem != nil {
		r.task.Report(problem.AsWarning())
		return nil
	}
	return &Trailer{Path: r.publish(file)}
}

var (
	youTubePage = regexp.MustCompile(`^(?:youtu\.be|youtube(?:-nocookie)?\.com/(?:embed|shorts|live|watch))/([\w-]{11})/?$`)
	vimeoPage   = regexp.MustCompile(`^(?:vimeo\.com|player\.vimeo\.com/video)/(\d+)(?:/(\w+))?/?$`)
)

// playerOf recognises a video on YouTube or Vimeo, and gives the address of the frame that plays it. Each is asked not to track.
func playerOf(address *url.URL) (site, frame string) {
	query := address.Query()
	host := strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(address.Host), "www."), "m.")
	page := host + address.Path
	if query.Has("v") {
		page += "/" + query.Get("v")
	}
	settings := url.Values{"autoplay": {"1"}}
	if parts := youTubePage.FindStringSubmatch(page); parts != nil {
		if start := secondsIn(cmp.Or(query.Get("t"), query.Get("start"))); start > 0 {
			settings.Set("start", strconv.Itoa(start))
		}
		return "YouTube", "https://www.youtube-nocookie.com/embed/" + parts[1] + "?" + settings.Encode()
	}
	if parts := vimeoPage.FindStringSubmatch(page); parts != nil {
		settings.Set("dnt", "1")
		if unlisted := cmp.Or(parts[2], query.Get("h")); unlisted != "" {
			settings.Set("h", unlisted)
		}
		return "Vimeo", "https://player.vimeo.com/video/" + parts[1] + "?" + settings.Encode()
	}
	return "", ""
}

// secondsIn reads a place in a video, such as 90 or 1m30s.
func secondsIn(text string) int {
	if seconds, err := strconv.Atoi(text); err == nil {
		return seconds
	}
	length, _ := time.ParseDuration(text) // anything else is its start
	return int(length.Seconds())
}
