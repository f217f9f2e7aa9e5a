package starter

import (
	"bytes"
	"strconv"
)

// Slot is a slot theme that has yet to be drawn: its manifest, its English texts and its folders.
func Slot(id string, lowSymbols, highSymbols int) Files {
	files := Expand(builtin, "files/slot", "slots/"+id, id)
	manifest := "slots/" + id + "/slot.json"
	for mark, count := range map[string]int{`"__LOW__"`: lowSymbols, `"__HIGH__"`: highSymbols} {
		files[manifest] = bytes.Replace(files[manifest], []byte(mark), []byte(strconv.Itoa(count)), 1)
	}
	return files
}
