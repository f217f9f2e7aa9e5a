package sitewide

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/date"
	"github.com/playsite/playsite/site/tools/links"
)

// maxSitemap is the most addresses that the protocol allows in one file.
const maxSitemap = 50_000

type crawlerParams struct {
	BaseURL string
	Pages   []mapped
	Own     []string // what the portal supplies itself
}

// mapped is a line of a sitemap.
type mapped struct {
	_    struct{} `cbor:",toarray"`
	Path string
	Date date.Date
}

// pagesOf lists the generated pages that are for crawlers.
func pagesOf(outputs []*task.Output) (pages []mapped) {
	for _, output := range outputs {
		for _, file := range output.Files {
			if file.Page && !file.Listing.Hidden {
				pages = append(pages, mapped{Path: strings.TrimSuffix(file.Path, "index.html"), Date: file.Listing.Date})
			}
		}
	}
	slices.SortFunc(pages, func(a, b mapped) int { return strings.Compare(a.Path, b.Path) })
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
		var parts []mapped
		for pages := range slices.Chunk(p.Pages, maxSitemap) {
			part := fmt.Sprintf("sitemap-%d.xml", len(parts)+1)
			t.Write(part, sitemap("urlset", "url", base, pages))
			parts = append(parts, mapped{Path: part})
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

func sitemap(list, item, base string, pages []mapped) []byte {
	xml := fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?><%s xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`, list)
	for _, page := range pages {
		xml = fmt.Appendf(xml, "<%s><loc>%s</loc>", item, html.EscapeString(base+links.Escape(page.Path)))
		if page.Date != "" {
			xml = fmt.Appendf(xml, "<lastmod>%s</lastmod>", page.Date)
		}
		xml = fmt.Appendf(xml, "</%s>", item)
	}
	return fmt.Appendf(xml, "</%s>\n", list)
}
