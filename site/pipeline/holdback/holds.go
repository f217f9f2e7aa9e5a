package holdback

import "github.com/playsite/playsite/site/pipeline/task"

// Holds gives what keeps a file out, or nil. Unlike Ask, it releases nothing: it is for a file that only a pattern names.
func (s *Selection) Holds(name string) *task.Held { return s.judge(s.fileAt(name)) }
