package serve

import (
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/hosts"
	"github.com/playsite/playsite/site/tools/links"
)

const apiFolder = "_api/"

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", hosts.Revalidate)
	if refusal := s.refusal(r); refusal != "" {
		http.Error(w, refusal, http.StatusForbidden)
		return
	}
	if !await(r, s.glanced) || s.needsBuild(r.URL.Path) && !await(r, *s.pending.Load()) {
		return
	}
	now := s.current.Load()
	base := now.base
	name, inside := strings.CutPrefix(r.URL.Path, base)
	rule, redirected := now.redirectFor(r.URL)
	switch {
	case inside && strings.HasPrefix(name, apiFolder):
		s.serveAPI(w, r, base+apiFolder)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "A static host answers only GET and HEAD.", http.StatusMethodNotAllowed)
	case path.Base(path.Dir(r.URL.Path)) == liveFolder: // under any base path, which may change while a page is open
		s.serveLive(w, r)
	case !inside && (r.URL.Path == "/" || r.URL.Path+"/" == base):
		redirect(w, r, base, http.StatusFound)
	case redirected != "":
		s.serveRedirect(w, r, rule, redirected)
	default:
		s.serveFile(w, r, r.URL.Path)
	}
}

// await reports whether something was done before the request was dropped.
func await(r *http.Request, done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-r.Context().Done():
		return false
	}
}

// needsBuild reports whether an address must wait for any build that is under way,
// so that a page that is asked for just after a save shows that save.
func (s *server) needsBuild(address string) bool {
	now := s.current.Load()
	if now == nil {
		return true
	}
	if now.homeOnly {
		_, found := now.fileAt(address)
		isHashed := strings.HasPrefix(address, now.base+task.AssetFolder+"/")
		return !found || address != now.base && !isHashed
	}
	return strings.HasSuffix(address, "/") || isHTML(address)
}

// refusal keeps other sites out. One could call us from the visitor's browser,
// or point a name of its own at this machine, but it cannot own an IP address here.
func (s *server) refusal(r *http.Request) string {
	host := strings.ToLower(strings.TrimSuffix((&url.URL{Host: r.Host}).Hostname(), "."))
	_, notIP := netip.ParseAddr(host)
	named := slices.ContainsFunc(s.Names, func(name string) bool { return strings.EqualFold(name, host) })
	if notIP != nil && !named && host != "localhost" && !strings.HasSuffix(host, ".localhost") {
		return "This preview answers only to localhost, an IP address, or the name given with --host."
	}
	if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
		return "This preview does not answer other sites."
	}
	return ""
}

// isLocal reports whether a request comes from this machine. One that a proxy or a
// tunnel on this machine has passed on may come from anywhere.
func isLocal(r *http.Request) bool {
	for name := range r.Header {
		if strings.HasPrefix(name, "X-Forwarded-") || slices.Contains(proxyHeaders, name) {
			return false
		}
	}
	client, err := netip.ParseAddrPort(r.RemoteAddr)
	return err == nil && client.Addr().IsLoopback()
}

var proxyHeaders = []string{"Forwarded", "Via", "X-Real-Ip", "X-Client-Ip", "True-Client-Ip", "Cf-Connecting-Ip"}

// serveAPI guards the sections' handlers, which may write to the portal.
func (s *server) serveAPI(w http.ResponseWriter, r *http.Request, prefix string) {
	section, _, hasPath := strings.Cut(strings.TrimPrefix(r.URL.Path, prefix), "/")
	api := s.apis[section]
	switch {
	case !isLocal(r):
		http.Error(w, "Only the machine that runs 'site serve' may edit the portal.", http.StatusForbidden)
	case strings.HasSuffix(r.Header.Get("Sec-Fetch-Site"), "-site"): // such as an image tag, which sends no Origin
		http.Error(w, "This preview does not answer other sites.", http.StatusForbidden)
	case api == nil || !hasPath:
		http.NotFound(w, r)
	default:
		s.cacheUse.RLock()
		defer s.cacheUse.RUnlock()
		w.Header().Set("X-Content-Type-Options", "nosniff")
		http.StripPrefix(prefix+section, api).ServeHTTP(w, withPlainPath(r))
	}
}

// withPlainPath drops the path's encoded form, in which a prefix may be spelt otherwise.
func withPlainPath(r *http.Request) *http.Request {
	r = r.Clone(r.Context())
	r.URL.RawPath = ""
	return r
}

func redirect(w http.ResponseWriter, r *http.Request, path string, status int) {
	address := links.Escape(path)
	if r.URL.RawQuery != "" {
		address += "?" + r.URL.RawQuery
	}
	http.Redirect(w, r, address, status)
}
