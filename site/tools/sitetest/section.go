package sitetest

import (
	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/view"
)

// OneTask is a section that runs a single task, for testing the pipeline itself.
func OneTask[P any](subject string, params P, work func(*task.Task, P)) site.Section {
	build := func(b *site.Build) []view.Shelf {
		task.Do(b.Runner, "test", subject, params, work)
		return nil
	}
	return site.Section{Name: subject, Survey: alwaysFound, Build: build}
}

func alwaysFound(*task.Task, site.Edition) site.Survey { return site.Survey{Found: true} }
