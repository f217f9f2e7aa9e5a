package markdown

// Settings is a file's front matter as it is written, with the keys that only other programs know.
func Settings(text string) map[string]any { return findBlock(text).settings }
