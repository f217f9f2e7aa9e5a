package main

import (
	"fmt"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/sections/card/archive"
	"github.com/playsite/playsite/site/sections/card/native"
	"github.com/playsite/playsite/site/sections/card/vfs"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/output"
)

// reach gives the files that a card command reads, and the place there of each of its paths. A zip is read as a folder.
func reach(portal *pipeline.Portal, paths []string) (files vfs.FS, places []string, err error) {
	files = native.Anywhere(portal.Root, portal.Cache)
	for _, path := range paths {
		real, err := output.RealPath(path)
		if err != nil {
			return nil, nil, err
		}
		place := native.NameOf(portal.Root, real)
		if filename.Ext(place) == ".zip" && files.Kind(place) == vfs.File {
			files, place, err = archive.Mount(files, place)
			if err != nil {
				return nil, nil, fmt.Errorf("%s %w", path, err)
			}
		}
		places = append(places, place)
	}
	return files, places, nil
}
