package serve

import (
	"cmp"

	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/hosts"
)

const (
	html       = "text/html; charset=utf-8"
	javaScript = "text/javascript; charset=utf-8"
	plainText  = "text/plain; charset=utf-8"
)

// types is built in because systems' own tables are often wrong about scripts and WebAssembly.
var types = map[string]string{
	".html": html, ".htm": html, ".xhtml": "application/xhtml+xml", ".css": "text/css; charset=utf-8",
	".js": javaScript, ".mjs": javaScript, ".cjs": javaScript, ".wasm": "application/wasm",
	".json": "application/json", ".map": "application/json", ".webmanifest": "application/manifest+json",
	".txt": plainText, ".atlas": plainText, ".fnt": plainText, ".glsl": plainText, ".wgsl": plainText, ".obj": plainText,
	".md": "text/markdown; charset=utf-8", ".csv": "text/csv; charset=utf-8", ".vtt": "text/vtt; charset=utf-8",
	".xml": "application/xml", ".tmx": "application/xml", ".tsx": "application/xml", ".pdf": "application/pdf",
	".zip": "application/zip", ".gz": "application/gzip",

	".png": "image/png", ".apng": "image/apng", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif",
	".webp": "image/webp", ".avif": "image/avif", ".svg": "image/svg+xml", ".ico": "image/x-icon", ".bmp": "image/bmp",
	".ktx2": "image/ktx2", ".gltf": "model/gltf+json", ".glb": "model/gltf-binary",

	".mp3": "audio/mpeg", ".m4a": "audio/mp4", ".aac": "audio/aac", ".ogg": "audio/ogg", ".oga": "audio/ogg", ".opus": "audio/ogg",
	".wav": "audio/wav", ".flac": "audio/flac", ".weba": "audio/webm", ".mid": "audio/midi",
	".mp4": "video/mp4", ".m4v": "video/mp4", ".webm": "video/webm", ".ogv": "video/ogg", ".mov": "video/quicktime",

	".woff": "font/woff", ".woff2": "font/woff2", ".ttf": "font/ttf", ".otf": "font/otf",
}

// contentType also gives the encoding of the files that a Unity export compresses, of which the build warns.
func contentType(name string) (kind, encoding string) {
	encoding = hosts.Encoding(name)
	if encoding != "" {
		name = filename.Stem(name)
	}
	return cmp.Or(types[filename.Ext(name)], "application/octet-stream"), encoding
}

func isHTML(name string) bool { return types[filename.Ext(name)] == html }
