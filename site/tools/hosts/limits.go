package hosts

import (
	"cmp"
	"maps"
	"slices"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
)

// Upload is a built site, as a host would be given it.
type Upload struct {
	Files    []task.File
	BasePath string // decoded
	Isolated []string
	Headers  string // the whole of _headers
	// The portal's own files in static/, where it has them.
	OwnHeaders, OwnRedirects Text
}

// Text is a file and its content.
type Text struct{ Name, Content string }

// The hosts' limits come from their documentation.
var checks = map[string]func(*inspection){
	"cloudflare": checkCloudflare,
	"netlify":    checkNetlify,
	"github":     checkGitHub,
}

// Names lists the hosts that can be checked.
func Names() []string { return slices.Sorted(maps.Keys(checks)) }

// Check finds what one of those hosts would refuse or get wrong.
func Check(host string, upload Upload) []diag.Problem {
	in := &inspection{Upload: upload}
	checks[host](in)
	return in.problems
}

// inspection is an upload, and what has been found in it so far.
type inspection struct {
	Upload
	problems []diag.Problem
}

func (in *inspection) refused(at diag.Position, format string, args ...any) {
	in.problems = append(in.problems, at.Errorf("host-limit", format, args...))
}

func (in *inspection) differs(at diag.Position, format string, args ...any) {
	in.problems = append(in.problems, at.Warnf("host-differs", format, args...))
}

var wholeSite = diag.File("site.json")

// placeOf is where to report a problem with a source file, or with the site if there is none.
func placeOf(source string) diag.Position { return diag.File(cmp.Or(source, wholeSite.File)) }
