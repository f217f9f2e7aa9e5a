package task_test

import (
	"testing"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/sitetest"
)

type plain struct{ Text string }

type secretive struct{ text string }

type skipped struct {
	Text string `json:"-"`
}

func (p plain) write(t *task.Task, _ task.None) { t.Write("a.txt", []byte(p.Text)) }

func ignoreSecretive(*task.Task, secretive) {}
func ignoreSkipped(*task.Task, skipped)     {}
func ignoreAny(*task.Task, any)             {}

func TestATaskCannotUseWhatTheCacheDoesNotSee(t *testing.T) {
	captured := "stale"
	closure := func(t *task.Task, _ task.None) { t.Write("a.txt", []byte(captured)) }
	inInterface := map[string]any{"deep": []any{&secretive{"stale"}}}
	for _, c := range []struct {
		section site.Section
		want    string
	}{
		{sitetest.OneTask("closure", task.None{}, closure), "must be a top-level function"},
		{sitetest.OneTask("method", task.None{}, plain{"stale"}.write), "must be a top-level function"},
		{sitetest.OneTask("unexported", secretive{"stale"}, ignoreSecretive), "secretive.text, which is not encoded"},
		{sitetest.OneTask("skipped", skipped{"stale"}, ignoreSkipped), "skipped.Text, which is not encoded"},
		{sitetest.OneTask("interface", any(inInterface), ignoreAny), "secretive.text, which is not encoded"},
	} {
		sitetest.New(t, "", c.section).Build().WantProblems(c.want)
	}
	sitetest.New(t, "", sitetest.OneTask("plain", any(plain{"fresh"}), ignoreAny)).Build().WantProblems()
}
