#!/bin/sh
# Makes an archive for each platform in dist/, with their checksums. `make dist` calls it.
# usage: dist.sh VERSION TAGS LDFLAGS [OS/ARCH...]
set -eu
cd "$(dirname "$0")/.."

version=$1 tags=$2 ldflags=$3
shift 3
[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

rm -rf dist
for platform; do
	os=${platform%/*} arch=${platform#*/}
	name=playsite-$version-$os-$arch
	mkdir -p "dist/$name"
	# Without cgo the program needs no library, and any machine can build it for any other.
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -tags "$tags" -trimpath -ldflags "$ldflags" -o "dist/$name/" ./cmd/site
	cp -R LICENSE README.md CHANGELOG.md docs "dist/$name"
	cp -R schemas static templates "dist/$name" # to copy from, as the manual says
	rm "dist/$name"/*/*.go
	cp site/sections/card/typeset/fonts/OFL.txt "dist/$name/LICENSE-fonts.txt" # they are in the program
	if [ "$os" = windows ]; then
		(cd dist && zip -qrX "$name.zip" "$name")
	else
		COPYFILE_DISABLE=1 tar -czf "dist/$name.tar.gz" -C dist "$name"
	fi
	rm -r "dist/$name"
done

cd dist
sum="shasum -a 256"
command -v sha256sum >/dev/null && sum=sha256sum
$sum playsite-* >SHA256SUMS
cat SHA256SUMS
