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
	publish := func(program string) (path string, ran []string) {
		r := task.NewRunner(source.NewTree(t.TempDir(), c, nil), c, digest.Of([]byte(program)))
		plan := picture.New(r, "blank", blank{}, picture.TileVersions("blank")[0])
		plan.Publish(r)
		task.WriteJSON(r, "a.json", 1)
		return plan.Paths[0], r.Ran()
	}
	first, _ := publish("old")
	if again, ran := publish("old"); again != first || len(ran) > 0 {
		t.Errorf("the same program gives %s after %s, and runs %v", again, first, ran)
	}
	if next, ran := publish("new"); next == first || len(ran) != 2 {
		t.Errorf("another program gives %s after %s, and runs %v", next, first, ran)
	}
}
