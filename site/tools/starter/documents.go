package starter

import (
	"fmt"
	"strconv"
	"time"

	"github.com/playsite/playsite/site/tools/i18n"
)

const postText = `---
title: %s
date: %s
# The games and tools that this is about, by id. It then shows on their pages too.
entries: []
---
Write your news here. Pictures go beside this file.
`

const collectionText = `---
title: %s
date: %s
# The games and tools in it, by id and in order. With "ranked: true", their places are shown.
entries: []
ranked: false
# Every other entry with this tag comes after those.
tag: %s
---
Say here what brings these games together.
`

// Post is a first draft of some news, in a folder of its own.
func Post(id string, today time.Time) Files {
	text := fmt.Appendf(nil, postText, strconv.Quote(i18n.Title(id)), today.Format(time.DateOnly))
	return Files{"posts/" + id + "/index.md": text}
}

// Collection gathers the entries that have its id as a tag.
func Collection(id string, today time.Time) Files {
	text := fmt.Appendf(nil, collectionText, strconv.Quote(i18n.Title(id)), today.Format(time.DateOnly), strconv.Quote(id))
	return Files{"collections/" + id + ".md": text}
}
