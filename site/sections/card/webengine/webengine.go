// Package webengine holds the card engine as it is compiled for browsers. No compiled
// file is committed, so a program has it only if `make engine` ran before it was built.
package webengine

import "embed"

//go:embed built
var built embed.FS

// Files gives the engine, gzipped, and the script that Go needs to run it.
func Files() (engine, runtime []byte, found bool) {
	engine, noEngine := built.ReadFile("built/engine.wasm.gz")
	runtime, noRuntime := built.ReadFile("built/wasm_exec.js")
	return engine, runtime, noEngine == nil && noRuntime == nil
}
