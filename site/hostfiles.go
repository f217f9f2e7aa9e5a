package site

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/diag"
	"github.com/playsite/playsite/site/hosts"
	"github.com/playsite/playsite/site/source"
	"github.com/playsite/playsite/site/task"
)

// isHostFile recognises the files in static/ that are read, rather than copied.
func isHostFile(name string) bool {
	base := strings.ToLower(path.Base(name))
	return path.Dir(name) == staticFolder && (base == hosts.HeadersFile || base == hosts.RedirectsFile)
}

// readHostFile gives the zero Text if the portal has no such file.
func readHostFile(r *source.Reader, base string) (hosts.Text, error) {
	name := r.Find(staticFolder, base)
	if name == "" {
		return hosts.Text{}, nil
	}
	content, err := r.Text(name)
	return hosts.Text{Name: name, Content: content}, err
}

// headerNeeds describes the site once all its other files are known.
func (b *Build) headerNeeds() hosts.Site {
	site := hosts.Site{BasePath: b.Theme.Site.BasePath(), Script: string(b.Theme.Early)}
	for _, output := range b.Outputs() {
		site.Isolated = append(site.Isolated, output.Isolated...)
		for _, file := range output.Files {
			if file.Page {
				site.Pages = append(site.Pages, file.Path)
			} else if file.Path != hosts.RedirectsFile {
				site.Others = append(site.Others, file.Path)
			}
		}
	}
	for _, paths := range []*[]string{&site.Pages, &site.Others, &site.Isolated} {
		slices.Sort(*paths)
		*paths = slices.Compact(*paths)
	}
	return site
}

func writeHeaders(t *task.Task, site hosts.Site) {
	own, err := readHostFile(t.Reader, hosts.HeadersFile)
	if err != nil {
		t.Report(diag.From(own.Name, err))
		own.Content = ""
	}
	theirs, problems := hosts.ParseHeaders(own.Name, own.Content)
	t.Report(problems...)
	t.Write(hosts.HeadersFile, []byte(hosts.Headers(site, theirs)))
}

// writeRedirects publishes the portal's own file as plain UTF-8, which is all that hosts read.
func writeRedirects(t *task.Task, _ task.None) {
	own, err := readHostFile(t.Reader, hosts.RedirectsFile)
	if err != nil {
		t.Report(diag.From(own.Name, err))
		return
	}
	if own.Name != "" {
		_, problems := hosts.ParseRedirects(own.Name, own.Content)
		t.Report(problems...)
		t.Write(hosts.RedirectsFile, []byte(own.Content))
	}
}

// HostFile is the text of the result's _headers or _redirects, or "".
func (r *Result) HostFile(name string) string {
	file, found := r.File(name)
	if !found {
		return ""
	}
	text, _ := r.Generated(file) // a damaged cache shows in any other file too
	return string(text)
}

// Upload is the result as a host would be given it.
func (r *Result) Upload() hosts.Upload {
	u := hosts.Upload{Files: r.Files, Isolated: r.Isolated, Headers: r.HostFile(hosts.HeadersFile)}
	u.BasePath, _ = url.PathUnescape(r.Settings.BasePath())
	// The build has reported a file that cannot be read.
	u.OwnHeaders, _ = readHostFile(r.Tree.NewReader(), hosts.HeadersFile)
	u.OwnRedirects, _ = readHostFile(r.Tree.NewReader(), hosts.RedirectsFile)
	return u
}
