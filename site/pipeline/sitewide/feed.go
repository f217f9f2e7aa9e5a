package sitewide

import (
	"cmp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/feed"
)

type feedParams struct {
	Path string
	Feed feed.Feed
}

// publishFeed reports whether the language has a feed: ours, if anything is dated, or the portal's own.
func publishFeed(b *site.Build, lang string, own []string) bool {
	settings := b.Theme.Site
	path := settings.Root(lang) + feed.File
	if slices.Contains(own, path) {
		return true
	}
	items := newsIn(lang, b.Outputs())
	if len(items) == 0 {
		return false
	}
	news := feed.Feed{Title: settings.Title.In(lang), Description: settings.Description.In(lang), Items: items}
	if settings.BaseURL != "" {
		news.Home = settings.BaseURL + settings.Root(lang)
	}
	task.Do(b.Runner, "feed", path, feedParams{path, news}, writeFeed)
	return true
}

func newsIn(lang string, outputs []*task.Output) (items []feed.Item) {
	for _, output := range outputs {
		for _, item := range output.News {
			if item.Lang == lang {
				items = append(items, item)
			}
		}
	}
	slices.SortFunc(items, func(a, b feed.Item) int {
		return cmp.Or(date.NewestFirst(a.Date, b.Date), strings.Compare(a.Path, b.Path))
	})
	return items[:min(len(items), feed.MaxItems)]
}

func writeFeed(t *task.Task, p feedParams) {
	data, err := p.Feed.Atom()
	if err != nil {
		t.Report(diag.From(p.Path, err))
	}
	t.Write(p.Path, data)
}
