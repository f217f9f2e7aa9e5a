package serve

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/playsite/playsite/site/pipeline/cache"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/hosts"
)

const (
	missingPage = "404.html"
	// blankPage stands in for a 404 page that could not be made, and still shows the errors.
	blankPage = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Not found</title><p>There is no page here.`
	// idleWorker replaces a game's service worker, whose cache would hide edits.
	idleWorker = `// site serve replaces service workers with this one, so that edits show.
console.info("site serve does not run service workers; try yours on the output of site build.");
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
`
	// maxPageSize is the largest page that is read into memory to be given the reload script.
	maxPageSize = 64 << 20
)

// opened is a file of a snapshot, ready to be read.
type opened struct {
	task.File
	io.ReadSeekCloser
	now *snapshot
}

// serveFile answers a request with the file at an address, which is its own unless it was rewritten.
func (s *server) serveFile(w http.ResponseWriter, r *http.Request, address string) {
	file, err := s.open(r, address)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		s.serveMissing(w, r, file.now)
		return
	case err != nil:
		http.Error(w, "Cannot serve this file; see the messages of 'site serve'.", http.StatusInternalServerError)
		return
	}
	defer file.Close()
	s.noteImport(r, file)
	setHeaders(w.Header(), file.now, r.URL.Path, file.Path)

	var content io.ReadSeeker = file
	tag := file.Sum.String()
	if onDisk, ok := file.ReadSeekCloser.(*os.File); ok { // it may have changed since the last good build
		if info, err := onDisk.Stat(); err == nil {
			tag += fmt.Sprintf("-%x-%x", info.ModTime().UnixNano(), info.Size())
		}
	}
	switch {
	case r.Header.Get("Service-Worker") == "script":
		content, tag = strings.NewReader(idleWorker), "idle"
	// What a script fetches is data, even if it is HTML.
	case isHTML(file.Path) && file.Size <= maxPageSize && r.Header.Get("Sec-Fetch-Dest") != "empty":
		page, _ := io.ReadAll(file)
		tag = fmt.Sprintf("%s-%x", tag, file.now.version)
		if !file.Page && strings.Contains(r.Header.Get("Accept"), "text/html") { // a browser is opening it
			page, tag = withErrorScript(page, file.now), tag+"-opened"
		}
		content = bytes.NewReader(withReloadScript(page, file.now, file.Page))
	}
	w.Header().Set("ETag", `"`+tag+`"`)
	http.ServeContent(w, r, "", time.Time{}, content)
}

func (s *server) serveMissing(w http.ResponseWriter, r *http.Request, now *snapshot) {
	if _, isFolder := now.fileAt(r.URL.Path + "/"); isFolder {
		redirect(w, r, r.URL.Path+"/", http.StatusMovedPermanently)
		return
	}
	s.serveError(w, r, now.base+missingPage, http.StatusNotFound)
}

// serveError answers with the page at an address, under a status other than success.
func (s *server) serveError(w http.ResponseWriter, r *http.Request, address string, status int) {
	page := []byte(blankPage)
	file, err := s.open(r, address)
	if err == nil {
		defer file.Close()
		page, _ = io.ReadAll(file)
	}
	setHeaders(w.Header(), file.now, address, missingPage)
	w.WriteHeader(status)
	_, _ = w.Write(withReloadScript(page, file.now, true))
}

// open finds the file at an address. If it is outdated, or fails in a way that a
// build can mend or explain, it tries once more after one.
func (s *server) open(r *http.Request, address string) (opened, error) {
	file, err := s.openNow(address)
	switch {
	case errors.Is(err, cache.ErrDamaged):
		file.now.damaged.Store(true)
	case err == nil && file.now.Outdated(file.Path):
		_ = file.Close()
	case err == nil || errors.Is(err, fs.ErrNotExist):
		return file, err
	}
	s.buildAgain()
	await(r, file.now.replaced)
	return s.openNow(address)
}

func (s *server) openNow(address string) (opened, error) {
	s.cacheUse.RLock()
	defer s.cacheUse.RUnlock()
	now := s.current.Load()
	file, found := now.fileAt(address)
	// Since the last good build, a source may have become a link that no build would follow.
	if !found || file.Source != "" && !now.tree.NewReader().IsFile(file.Source) {
		return opened{now: now}, fs.ErrNotExist
	}
	file, err := now.make(file)
	if err != nil {
		return opened{now: now}, err
	}
	if file.Source != "" {
		// As it is now, so that its edits show while the portal has errors. No name with a hash is a copy.
		content, err := os.Open(now.Tree.Path(file.Source))
		return opened{file, content, now}, err
	}
	data, err := now.Generated(file)
	return opened{file, inMemory{bytes.NewReader(data)}, now}, err
}

type inMemory struct{ *bytes.Reader }

func (inMemory) Close() error { return nil }

func setHeaders(header http.Header, now *snapshot, address, file string) {
	kind, encoding := contentType(file)
	header.Set("Content-Type", kind)
	maps.Copy(header, now.rules.For(address))
	// Hosts do not let _headers set these.
	header.Del("Content-Length")
	header.Del("Content-Encoding")
	if encoding != "" {
		header.Set("Content-Encoding", encoding)
	}
	if !filename.Contains(task.AssetFolder, file) {
		header.Set("Cache-Control", hosts.Revalidate) // a longer life would hide edits
	}
}

func (s *server) noteImport(r *http.Request, file opened) {
	referrer, err := url.Parse(r.Referer())
	if err != nil {
		return
	}
	script, found := file.now.File(strings.TrimPrefix(referrer.Path, file.now.base))
	if kind, _ := contentType(script.Path); found && kind == javaScript {
		s.imports.add(script.Path, file.Path)
	}
}
