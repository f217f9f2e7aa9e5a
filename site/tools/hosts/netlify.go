package hosts

import (
	"path"
	"strings"
)

const netlifyFolderFiles = 54_000

func checkNetlify(in *inspection) {
	published := map[string]bool{}
	for _, file := range in.Files {
		published[file.Path] = true
	}
	inFolder := map[string]int{}
	for _, file := range in.Files {
		at := placeOf(file.Source)
		dir := path.Dir(file.Path)
		inFolder[dir]++
		if inFolder[dir] == netlifyFolderFiles+1 {
			in.refused(at, "/%s has more files than the %d that Netlify takes in one folder", dir, netlifyFolderFiles)
		}
		if strings.ContainsAny(file.Path, "#?") {
			in.refused(at, "Netlify refuses a file with '#' or '?' in its name, as in /%s", file.Path)
		}
		if short, isPage := strings.CutSuffix(file.Path, ".html"); isPage && published[short+"/index.html"] {
			in.differs(at, "On Netlify /%s hides the page at /%s/; rename one of them", file.Path, short)
		}
	}
	own, _ := ParseHeaders(in.OwnHeaders.Name, in.OwnHeaders.Content)
	for _, rule := range own {
		if rule.Pattern[0] != '/' {
			in.refused(rule.At, "Netlify takes only a path here, and would add these headers to the rule before")
		}
	}
}
