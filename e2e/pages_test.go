package e2e

import "testing"

func TestSharedPagesMeetTheBars(t *testing.T) {
	base := demo(t)
	p := newTab(t)
	for name, path := range map[string]string{"home": "", "about": "about/", "missing": "404.html"} {
		p.visit(base + path).checkQuality(name)
	}
}
