package sitewide_test

import (
	"encoding/xml"
	"fmt"
	"slices"
	"testing"

	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func writePages(t *task.Task, count int) {
	for i := range count {
		t.WritePage(fmt.Sprintf("a&b <c>/%05d.html", i), nil, task.Listing{})
	}
}

func TestALargeSitemapIsSplit(t *testing.T) {
	many := sitetest.OneTask("many", 50_000, writePages)
	s := sitetest.New(t, "-- site.json --\n"+`{"baseURL": "https://example.org"}`, many).Build()
	var index, last struct {
		Parts []string `xml:"sitemap>loc"`
		Pages []string `xml:"url>loc"`
	}
	sitetest.Must(t, xml.Unmarshal(s.Bytes("sitemap.xml"), &index))
	sitetest.Must(t, xml.Unmarshal(s.Bytes("sitemap-2.xml"), &last))
	if !slices.Equal(index.Parts, []string{"https://example.org/sitemap-1.xml", "https://example.org/sitemap-2.xml"}) ||
		!slices.Equal(last.Pages, []string{"https://example.org/a&b%20%3Cc%3E/49999.html"}) {
		t.Errorf("index %v, last part %v", index, last)
	}
}
