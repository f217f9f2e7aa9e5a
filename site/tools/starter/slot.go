package starter

// Slot is a slot theme that has yet to be drawn: its manifest, its English texts and its folders.
func Slot(id string) Files { return Expand(builtin, "files/slot", "slots/"+id, id) }
