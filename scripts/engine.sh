#!/bin/sh
# Compiles the card engine for browsers, and leaves it where the program embeds it. `make engine` calls it.
set -eu
cd "$(dirname "$0")/.."

built=site/sections/card/webengine/built
# Go leaves alone a file that is up to date, and embeds none whose name starts with a dot.
wasm=$built/.engine.wasm
CGO_ENABLED=0 GOOS=js GOARCH=wasm GOWASM=satconv,signext go build -trimpath -buildvcs=false -ldflags '-s -w' -o $wasm ./cmd/card-engine

sum=$(cksum <$wasm)
if [ -f $built/engine.wasm.gz ] && [ -f $built/wasm_exec.js ] && [ "$sum" = "$(cat $built/.sum 2>/dev/null)" ]; then
	exit
fi
gzip -9 -n <$wasm >$built/.new
mv $built/.new $built/engine.wasm.gz
cat "$(go env GOROOT)/lib/wasm/wasm_exec.js" >$built/wasm_exec.js # it must be the compiler's own
echo "$sum" >$built/.sum
