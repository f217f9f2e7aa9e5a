package serve

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/hosts"
)

// fileAt finds the file that hosts serve at an address's decoded path.
func (now *snapshot) fileAt(address string) (task.File, bool) {
	name, inside := strings.CutPrefix(address, now.base)
	for _, candidate := range []string{name, name + "index.html", name + ".html"} {
		file, found := now.File(candidate)
		failed := file.Page && file.Size == 0
		if found && inside && !failed && slices.Contains(hosts.AddressesOf(candidate), name) {
			return file, true
		}
	}
	return task.File{}, false
}

// redirectFor finds the rule of _redirects that applies to a request, and where it leads.
// As on Netlify, a file hides a rule that is not forced.
func (now *snapshot) redirectFor(request *url.URL) (rule hosts.Redirect, to string) {
	_, isFile := now.fileAt(request.Path)
	_, isFolder := now.fileAt(request.Path + "/")
	for _, rule := range now.redirects {
		to, applies := rule.Follow(request)
		if applies && (rule.Forced || !isFile && !isFolder) {
			return rule, to
		}
	}
	return hosts.Redirect{}, ""
}

func (s *server) serveRedirect(w http.ResponseWriter, r *http.Request, rule hosts.Redirect, to string) {
	target, err := url.Parse(to)
	switch {
	case !rule.IsRewrite():
		http.Redirect(w, r, to, rule.Status)
	case err != nil || target.Host != "":
		http.Error(w, "Your host would fetch this from "+to+"; the preview asks nothing of other sites.", http.StatusBadGateway)
	case rule.Status == http.StatusOK:
		s.serveFile(w, r, target.Path)
	default:
		s.serveError(w, r, target.Path, rule.Status)
	}
}
