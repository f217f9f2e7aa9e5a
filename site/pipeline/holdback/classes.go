package holdback

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/textfile"
)

var (
	credentialNames = strings.Fields(`.git .hg .svn .bzr .jj _darcs .git-credentials
		.ssh .aws .azure .gnupg .kube .docker .netlify .wrangler .vercel
		.npmrc .yarnrc .yarnrc.yml .pypirc .netrc _netrc .pgpass .s3cfg .dev.vars .htpasswd .htdigest
		id_rsa id_dsa id_ecdsa id_ecdsa_sk id_ed25519 id_ed25519_sk butler_creds export_credentials.cfg`)
	keystoreExtensions = strings.Fields(".keystore .jks .bks .p12 .pfx .ppk .kdbx .keychain")
	// A game may keep its own data in a .key file, so the extension is not enough.
	keyFileName = regexp.MustCompile(`(^|[^a-z])(priv|secret|server|master|client|sign|ssl|tls|rsa|localhost|key\.).*key$`)

	backupExtensions  = strings.Fields(".bak .backup .orig .old .rej .tmp")
	workingExtensions = strings.Fields(`.psd .psb .ai .eps .xcf .kra .ora .pdn .clip .procreate .afdesign .afphoto .sketch .fig
		.ase .aseprite .blend .blend1 .blend2 .c4d .aep .prproj .spine .tps .aup3 .flp .als .rpp`)
	workingFolders = strings.Fields("venv .venv __pycache__")
)

// IsWorkingFile recognises the documents of drawing, animation and sound programs.
func IsWorkingFile(name string) bool { return slices.Contains(workingExtensions, filename.Ext(name)) }

func isBackup(name string) bool { return slices.Contains(backupExtensions, filename.Ext(name)) }

func isWorking(f file) bool {
	if f.folder {
		return slices.Contains(workingFolders, strings.ToLower(path.Base(f.name)))
	}
	return IsWorkingFile(f.name) || isBackup(f.name)
}

// plainName is a file's own name in lower case or, for a backup, that of its original.
func plainName(name string) string {
	name = strings.ToLower(path.Base(name))
	if isBackup(name) {
		return filename.Stem(name)
	}
	return name
}

func isCredential(r *source.Reader, f file) bool {
	for _, name := range []string{plainName(f.name), plainName(f.real)} {
		ext := path.Ext(name)
		switch {
		case slices.Contains(credentialNames, name), strings.HasPrefix(name, ".env"):
			return true
		case f.folder:
		case slices.Contains(keystoreExtensions, ext), keyFileName.MatchString(name) && ext == ".key":
			return true
		case ext == ".env" && !strings.HasPrefix(start(r, f.name), babylonTexture):
			return true
		case ext == ".pem" && !publicBlock.MatchString(start(r, f.name)):
			return true
		}
	}
	return !f.folder && holdsPrivateKey(f.name, start(r, f.name))
}

// babylonTexture starts the other kind of .env file: the lighting of a Babylon.js scene.
const babylonTexture = "\x86\x16\x87\x96\xf6\xd6\x96\x36"

var (
	publicBlock = regexp.MustCompile(`-----BEGIN [A-Z ]*(CERTIFICATE|PUBLIC KEY)`)
	privateKey  = regexp.MustCompile(`(?m)^\s*(-----BEGIN [A-Z0-9 ]*PRIVATE KEY|---- BEGIN SSH2 [A-Z ]*PRIVATE KEY|` +
		`PuTTY-User-Key-File-|AGE-SECRET-KEY-1)`)
	// Cloud services give out their accounts' keys inside JSON.
	accountKey = regexp.MustCompile(`"private_key"\s*:\s*"-----BEGIN`)
)

// holdsPrivateKey looks at the start of a file. A key may follow a certificate or a
// comment, but further down a page or a script it is only an example.
func holdsPrivateKey(name, text string) bool {
	if !strings.Contains(text, "-Key-File-") && !strings.Contains(text, "KEY") {
		return false
	}
	if slices.Contains([]string{".html", ".htm", ".js", ".mjs", ".ts", ".md"}, filename.Ext(name)) {
		text, _, _ = strings.Cut(strings.TrimSpace(text), "\n")
	}
	return privateKey.MatchString(text) || accountKey.MatchString(text)
}

// start is the beginning of a file as text, or "" for one too large to be a key.
func start(r *source.Reader, name string) string {
	const longestKey, largestFile = 16 << 10, 1 << 20
	if _, size, _ := r.Sum(name); size > largestFile {
		return ""
	}
	data, _ := r.Peek(name) // whoever publishes it reports a failure
	text, _ := textfile.Decode(name, data[:min(len(data), longestKey)])
	return text
}
