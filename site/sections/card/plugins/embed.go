// Package plugins holds the built-in plugins. They are data in the same form as
// a portal's own, and use nothing that those cannot.
package plugins

import "embed"

// FS has a folder for each plugin.
//
//go:embed */*
var FS embed.FS
