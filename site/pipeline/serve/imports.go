package serve

import (
	"slices"
	"sync"
)

// imports remembers which scripts asked for which files. A page knows what it
// loaded itself, but not what its workers did.
type imports struct {
	mu        sync.Mutex
	importers map[string][]string
}

func (m *imports) add(script, file string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.importers == nil {
		m.importers = map[string][]string{}
	}
	if !slices.Contains(m.importers[file], script) {
		m.importers[file] = append(m.importers[file], script)
	}
}

// withImporters adds to some files the scripts that lead to them.
func (m *imports) withImporters(files []string) []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	all, added := slices.Clone(files), map[string]bool{}
	for i := 0; i < len(all); i++ {
		for _, script := range m.importers[all[i]] {
			if !added[script] {
				added[script], all = true, append(all, script)
			}
		}
	}
	return all
}
