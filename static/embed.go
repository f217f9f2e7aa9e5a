// Package static holds the portal's own styles and browser code: those of the
// whole site under site/, and a folder for each section.
package static

import "embed"

// FS is the folder's content.
//
//go:embed */*
var FS embed.FS
