package hosts

import (
	"slices"
	"strings"
)

const githubSiteSize = 1 << 30

func checkGitHub(in *inspection) {
	var size int64
	for _, file := range in.Files {
		size += file.Size
	}
	if size > githubSiteSize {
		in.refused(wholeSite, "The site weighs %d MB, and GitHub Pages takes at most %d", size>>20, githubSiteSize>>20)
	}
	for _, own := range []Text{in.OwnHeaders, in.OwnRedirects} {
		if own.Name != "" {
			in.differs(placeOf(own.Name), "GitHub Pages does not read this file")
		}
	}
	for _, file := range in.Files {
		folder := strings.TrimSuffix(file.Path, "index.html")
		if file.Source != "" && slices.Contains(in.Isolated, folder) {
			in.differs(placeOf(file.Source),
				"GitHub Pages cannot send the headers for crossOriginIsolated, so this gets no SharedArrayBuffer")
		}
	}
}
