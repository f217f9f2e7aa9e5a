package e2e

import "testing"

func TestCataloguePagesMeetTheBars(t *testing.T) {
	base := demo(t)
	p := newTab(t)
	for name, path := range map[string]string{"games": "games/", "entry": "catalogue/tictactoe/", "tool": "fr/catalogue/calculator/",
		"rules": "catalogue/tictactoe/rules/", "tags": "tags/", "tag": "fr/tags/classic/"} {
		p.visit(base + path).checkQuality(name)
	}
}
