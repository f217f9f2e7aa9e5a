package catalogue

import (
	"maps"
	"slices"

	"github.com/playsite/playsite/site/pipeline/task"
)

// sharedCode is the code that an entry reaches outside its own folder.
type sharedCode struct {
	Sources   []string        `json:",omitempty"`
	ImportMap []string        `json:",omitempty"`
	Scripts   map[string]bool `json:",omitempty"` // the JavaScript in lib/ that it runs, and whether as a classic script
}

// publishShared publishes lib/, and compiles once whatever entries reach outside their folders.
func publishShared(r *task.Runner, entries []*Entry) {
	all := sharedCode{Scripts: map[string]bool{}}
	for _, entry := range entries {
		all.Sources = append(all.Sources, entry.Shared.Sources...)
		all.ImportMap = append(all.ImportMap, entry.Shared.ImportMap...)
		for name, isClassic := range entry.Shared.Scripts {
			all.Scripts[name] = all.Scripts[name] || isClassic
		}
	}
	for _, names := range []*[]string{&all.Sources, &all.ImportMap} {
		slices.Sort(*names)
		*names = slices.Compact(*names)
	}
	task.Do(r, "shared", libFolder, all, writeShared)
}

func writeShared(t *task.Task, all sharedCode) {
	p := newPublisher(t, libScope)
	p.roots, p.shared.ImportMap = slices.Clone(all.Sources), slices.Clone(all.ImportMap)
	for _, name := range slices.Sorted(maps.Keys(all.Scripts)) {
		p.checkScript(name, all.Scripts[name])
	}
	p.finish(func(string) bool { return true })
}
