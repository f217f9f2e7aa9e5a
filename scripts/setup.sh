#!/bin/sh
# Installs what the tests and linters need and this machine lacks, on Debian, Ubuntu or macOS.
set -eu
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null 2>&1; }
has_browser() {
	[ -n "${CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome ||
		[ -d "/Applications/Google Chrome.app" ] || [ -d /Applications/Chromium.app ]
}

apt="" brew=""
# need APT-PACKAGES BREW-PACKAGES CHECK...
need() {
	for_apt=$1 for_brew=$2
	shift 2
	"$@" >/dev/null 2>&1 || apt="$apt $for_apt" brew="$brew $for_brew"
}

browser=chromium
grep -qs '^ID=ubuntu' /etc/os-release && browser=chromium-browser

need "gcc libc6-dev" "" has cc
need "pkg-config libvips-dev libwebp-dev" "pkgconf vips" pkg-config --exists vips libwebp libjpeg
need "$browser fonts-noto-color-emoji" google-chrome has_browser
need "nodejs npm" node has npm
# Other programs' readings of our files are the tests' references.
need ffmpeg ffmpeg has ffprobe
need poppler-utils poppler has pdftoppm
need imagemagick imagemagick has identify
need nginx-light nginx env PATH="$PATH:/usr/sbin" nginx -v
if [ "${1:-}" = browsers ]; then
	need firefox-esr "" has firefox-esr
	need webkit2gtk-driver "" has WebKitWebDriver
	need "xvfb xauth" "" has xvfb-run
fi

if [ -n "$apt" ]; then
	if has apt-get; then
		echo "Installing with apt-get:$apt"
		sudo=""
		[ "$(id -u)" = 0 ] || sudo=sudo
		$sudo apt-get update -qq
		$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $apt
	elif has brew; then
		echo "Installing with Homebrew:$brew"
		brew install $brew
	else
		echo "Install these, or your system's equivalents, and run this again:$apt" >&2
		exit 1
	fi
fi

if [ ! -f node_modules/.package-lock.json ] || [ package-lock.json -nt node_modules/.package-lock.json ]; then
	echo "Installing the checking tools in package.json"
	npm ci
fi
