package card

import (
	"fmt"
	"slices"
	"testing"

	"github.com/playsite/playsite/site/sections/card/model"
)

func TestANewCardShiftsFewVolumesOfALargeSet(t *testing.T) {
	volumesOf := func(first int) (volumes []string) {
		var entries []model.Entry
		for i := first; i < 2000; i++ {
			entries = append(entries, model.Entry{ID: fmt.Sprint("card-", i)})
		}
		parts := inVolumes(entries)
		if fmt.Sprint(slices.Concat(parts...)) != fmt.Sprint(entries) {
			t.Fatal("the volumes do not hold each card once, in order")
		}
		for _, part := range parts {
			if len(part) == 0 || len(part) > volumeSize {
				t.Fatalf("a volume has %d cards", len(part))
			}
			volumes = append(volumes, fmt.Sprint(part))
		}
		return volumes
	}
	before, after := volumesOf(1), volumesOf(0)
	changed := slices.DeleteFunc(slices.Clone(after), func(volume string) bool { return slices.Contains(before, volume) })
	if len(changed) > len(after)/3 {
		t.Errorf("%d of %d volumes have changed", len(changed), len(after))
	}
}
