// Package templates holds the built-in pages and interface strings: those of the
// whole site at the top, and a folder for each section.
package templates

import "embed"

// FS is the folder's content.
//
//go:embed *.html *.json */*
var FS embed.FS
