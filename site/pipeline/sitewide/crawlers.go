package sitewide

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/links"
)

// maxSitemap is the most addresses that the protocol allows in one file.
const maxSitemap = 50_000

type crawlerParams struct {
	BaseURL string
	Pages   []string
	Own     []string // what the portal supplies itself
}

// pagesOf lists the addresses of the generated pages.
func pagesOf(outputs []*task.Output) (pages []string) {
	for _, output := range outputs {
		for _, file := range output.Files {
			if file.Page {
				pages = append(pages, strings.TrimSuffix(file.Path, "index.html"))
			}
		}
	}
	slices.Sort(pages)
	return pages
}

func writeCrawlerFiles(t *task.Task, p crawlerParams) {
	base, robots := "/", "User-agent: *\nAllow: /\n"
	if p.BaseURL != "" {
		base = p.BaseURL
		robots += "Sitemap: " + base + "sitemap.xml\n"
	}
	if len(p.Pages) <= maxSitemap {
		t.Write("sitemap.xml", sitemap("urlset", "url", base, p.Pages))
	} else {
		var parts []string
		for pages := range slices.Chunk(p.Pages, maxSitemap) {
			parts = append(parts, fmt.Sprintf("sitemap-%d.xml", len(parts)+1))
			t.Write(parts[len(parts)-1], sitemap("urlset", "url", base, pages))
		}
		t.Write("sitemap.xml", sitemap("sitemapindex", "sitemap", base, parts))
	}
	if !slices.Contains(p.Own, "robots.txt") {
		t.Write("robots.txt", []byte(robots))
	}
	if !slices.Contains(p.Own, ".nojekyll") {
		t.Write(".nojekyll", nil)
	}
}

func sitemap(list, item, base string, paths []string) []byte {
	xml := fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?><%s xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`, list)
	for _, path := range paths {
		xml = fmt.Appendf(xml, "<%s><loc>%s</loc></%[1]s>", item, html.EscapeString(base+links.Escape(path)))
	}
	return fmt.Appendf(xml, "</%s>\n", list)
}
