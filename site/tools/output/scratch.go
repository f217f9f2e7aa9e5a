package output

import "os"

// InScratch lends some work an empty folder, for files that only it and the programs that it runs will read.
func InScratch(work func(dir string) error) error {
	dir, err := os.MkdirTemp("", "playsite-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return work(dir)
}
