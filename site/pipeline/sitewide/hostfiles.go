package sitewide

import (
	"path"
	"slices"
	"strings"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/hosts"
	"github.com/playsite/playsite/site/tools/view"
)

// isHostFile recognises the files in static/ that are read, rather than copied.
func isHostFile(name string) bool {
	base := strings.ToLower(path.Base(name))
	return path.Dir(name) == staticFolder && (base == hosts.HeadersFile || base == hosts.RedirectsFile)
}

// ReadHostFile reads _headers or _redirects in static/. It gives the zero Text if the portal has no such file.
func ReadHostFile(r *source.Reader, base string) (hosts.Text, error) {
	name := r.Find(staticFolder, base)
	if name == "" {
		return hosts.Text{}, nil
	}
	content, err := r.Text(name)
	return hosts.Text{Name: name, Content: content}, err
}

// headerNeeds describes the site once all its other files are known.
func headerNeeds(b *site.Build) hosts.Site {
	needs := hosts.Site{BasePath: b.Theme.Site.BasePath(), Policy: policyOf(b)}
	// Two names stand for all the search's shards, whose own change with every edit.
	for _, hash := range []string{"0", "f"} {
		needs.Others = append(needs.Others, strings.Replace(searchShards.Pattern(), "*", hash, 1))
	}
	for _, output := range b.Outputs() {
		needs.Isolated = append(needs.Isolated, output.Isolated...)
		for _, file := range output.Files {
			if file.Page {
				needs.Pages = append(needs.Pages, file.Path)
			} else if file.Path != hosts.RedirectsFile && !isSearchShard(file) {
				needs.Others = append(needs.Others, file.Path)
			}
		}
	}
	for _, paths := range []*[]string{&needs.Pages, &needs.Others, &needs.Isolated} {
		slices.Sort(*paths)
		*paths = slices.Compact(*paths)
	}
	return needs
}

// maxInline keeps the policy within what hosts take as one header.
const maxInline = 10

func policyOf(b *site.Build) hosts.Policy {
	var own []string
	for _, output := range b.Outputs() {
		own = append(own, output.Inline...)
	}
	slices.Sort(own)
	own = slices.Compact(own)
	if len(own) > maxInline {
		b.Report(diag.File(view.OwnHead).Errorf("limit", "This makes %d different scripts, over the limit of %d; "+
			"put what differs from page to page in data attributes", len(own), maxInline))
		own = nil
	}
	origins := b.Theme.Site.Allow
	return hosts.Policy{
		Scripts: append([]string{string(b.Theme.Early)}, own...),
		Origins: origins,
		Styles:  b.Theme.HasOwnHead() || len(origins) > 0,
	}
}

func writeHeaders(t *task.Task, needs hosts.Site) {
	own, err := ReadHostFile(t.Reader, hosts.HeadersFile)
	if err != nil {
		t.Report(diag.From(own.Name, err))
		own.Content = ""
	}
	theirs, problems := hosts.ParseHeaders(own.Name, own.Content)
	t.Report(problems...)
	t.Write(hosts.HeadersFile, []byte(hosts.Headers(needs, theirs)))
}

// writeRedirects publishes the portal's own file as plain UTF-8, which is all that hosts read.
func writeRedirects(t *task.Task, _ task.None) {
	own, err := ReadHostFile(t.Reader, hosts.RedirectsFile)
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
