package e2e

import "testing"

func TestSlotPagesMeetTheBars(t *testing.T) {
	base := demo(t)
	p := newTab(t)
	for name, path := range map[string]string{"slots": "slots/", "slot-stargazer": "slots/stargazer/", "slot-tidepool": "fr/slots/tidepool/"} {
		p.visit(base + path)
		p.MustEval(`() => Promise.all([...document.images].map(img => { img.loading = "eager"; return img.decode() }))`)
		p.checkQuality(name)
	}
}
