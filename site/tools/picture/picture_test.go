package picture_test

import (
	"image"
	"testing"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/digest"
	"github.com/playsite/playsite/site/tools/picture"
	"github.com/playsite/playsite/site/tools/sitetest"
)

type blank struct{}

func (blank) Draw(_ *task.Task, sizes []image.Point) ([]image.Image, error) {
	return []image.Image{image.NewNRGBA(image.Rectangle{Max: sizes[0]})}, nil
}

func TestAnotherProgramDrawsAgainUnderAnotherName(t *testing.T) {
	c, err := cache.Open(t.TempDir())
	sitetest.Must(t, err)
	defer c.Close()
	publish := func(program string) (path string, drawn bool) {
		r := task.NewRunner(source.NewTree(t.TempDir(), c, nil), c, digest.Of([]byte(program)))
		plan := picture.New(r, "blank", blank{}, picture.TileVersions("blank")[0])
		plan.Publish(r)
		task.WriteJSON(r, "a.json", 1)
		return plan.Paths[0], len(r.Ran()) == 2
	}
	first, _ := publish("old")
	if again, drawn := publish("old"); again != first || drawn {
		t.Errorf("the same program gives %s after %s; drawn again: %t", again, first, drawn)
	}
	if next, drawn := publish("new"); next == first || !drawn {
		t.Errorf("another program gives %s after %s; drawn again: %t", next, first, drawn)
	}
}
