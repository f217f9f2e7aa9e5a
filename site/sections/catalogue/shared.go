package catalogue

import (
	"maps"
	"slices"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/bundle"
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

// codeBeyondExtent lists the scripts beside a one-file tool, and lib/ if the entry runs any of it.
// An isolated page can start a worker only from a script that is isolated too.
func (p *publisher) codeBeyondExtent(compiled []string) (paths []string) {
	if len(p.shared.Scripts) > 0 || len(p.shared.Sources) > 0 {
		paths = append(paths, libFolder+"/")
	}
	if !p.loose {
		return paths
	}
	for _, name := range slices.Sorted(maps.Keys(p.sizes)) {
		if bundle.IsScript(name) {
			paths = append(paths, p.pathOf(name))
		}
	}
	for _, name := range compiled {
		paths = append(paths, p.pathOf(layoutOf(p.task.Reader).Output(name)))
	}
	return paths
}
