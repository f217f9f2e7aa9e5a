package e2e

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
)

// patience bounds every wait. It is long because it is there to end a hung test, not to time one.
const patience = 90 * time.Second

var closeBrowser = func() {}

var chromium = sync.OnceValues(func() (*rod.Browser, error) {
	path, found := os.LookupEnv("CHROMIUM")
	if !found {
		path, found = launcher.LookPath()
	}
	if !found {
		return nil, errors.New("no Chromium was found; run `make setup`, or name one in CHROMIUM")
	}
	l := launcher.New().Bin(path).Leakless(false).NoSandbox(os.Geteuid() == 0).UserDataDir(filepath.Join(scratch, "chromium")).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")
	address, err := l.Launch()
	if err != nil {
		return nil, err
	}
	browser := rod.New().ControlURL(address).NoDefaultDevice()
	closeBrowser = func() {
		_ = browser.Close()
		l.Cleanup()
	}
	return browser, browser.Connect()
})

// tab is a visitor with their own storage. A script error, a console error or a
// failed request fails the test, unless it is expected.
type tab struct {
	*rod.Page
	t *testing.T

	mu       sync.Mutex
	faults   []string
	expected []string
}

// newTab opens an empty desktop-sized tab.
func newTab(t *testing.T) *tab {
	t.Helper()
	browser, err := chromium()
	if err != nil {
		t.Fatal(err)
	}
	visitor := browser.MustIncognito()
	page, cancel := visitor.MustPage().WithCancel()
	p := &tab{t: t, Page: page.WithPanic(func(failure any) {
		t.Helper()
		t.Fatal(failure)
	}).Timeout(2 * patience)}
	p.resize(1280, 800)
	go page.EachEvent(
		func(e *proto.RuntimeExceptionThrown) {
			p.fault("script error: " + e.ExceptionDetails.Exception.Description)
		},
		func(e *proto.LogEntryAdded) {
			if e.Entry.Level == proto.LogLogEntryLevelError && !strings.HasSuffix(e.Entry.URL, "/favicon.ico") {
				p.fault(e.Entry.Text + " " + e.Entry.URL)
			}
		},
	)()
	t.Cleanup(func() {
		cancel()
		_ = visitor.Close()
		p.mu.Lock()
		defer p.mu.Unlock()
		for _, fault := range p.faults {
			if len(p.expected) == 0 || !regexp.MustCompile(strings.Join(p.expected, "|")).MatchString(fault) {
				t.Error(fault)
			}
		}
	})
	return p
}

// open is a new tab at an address.
func open(t *testing.T, address string) *tab {
	t.Helper()
	return newTab(t).visit(address)
}

func (p *tab) visit(address string) *tab {
	p.t.Helper()
	p.MustNavigate(address).MustWaitLoad()
	return p
}

func (p *tab) fault(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.faults = append(p.faults, text)
}

// expectFault excuses the errors that match a pattern.
func (p *tab) expectFault(pattern string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.expected = append(p.expected, pattern)
}

func (p *tab) resize(width, height int) { p.MustSetViewport(width, height, 1, false) }

func (p *tab) preferScheme(scheme string) {
	features := []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"}}
	if err := (proto.EmulationSetEmulatedMedia{Features: features}).Call(p); err != nil {
		p.t.Fatal(err)
	}
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.MustElement(selector).MustClick()
}

// want waits until a JavaScript expression has a value, compared as text.
func (p *tab) want(expression string, value any) {
	p.t.Helper()
	var got string
	for deadline := time.Now().Add(patience / 3); time.Now().Before(deadline); time.Sleep(25 * time.Millisecond) {
		if result, err := p.Eval("async () => String(await (" + expression + "))"); err != nil {
			got = err.Error() // the page may be between two addresses
		} else if got = result.Value.Str(); got == fmt.Sprint(value) {
			return
		}
	}
	p.t.Fatalf("%s is %q, want %q", expression, got, fmt.Sprint(value))
}

// wantText waits until the visible elements that a selector finds have these texts.
func (p *tab) wantText(selector string, texts ...string) {
	p.t.Helper()
	p.want(visibleTexts(selector), strings.Join(texts, " | "))
}

func visibleTexts(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility())
		.map(e => e.textContent.replace(/\s+/g, " ").trim()).join(" | ")`, selector)
}

// checkQuality holds the page to the portal's bars: axe-core finds nothing, in light
// on a desktop and in dark on a phone, and nothing scrolls sideways at 320 px.
// If SCREENSHOTS names a folder, pictures of both are left there.
func (p *tab) checkQuality(name string) {
	p.t.Helper()
	axe, err := os.ReadFile("../node_modules/axe-core/axe.min.js")
	if err != nil {
		p.t.Fatalf("%v; run `make setup`", err)
	}
	if _, err := (proto.RuntimeEvaluate{Expression: string(axe)}).Call(p); err != nil {
		p.t.Fatal(err)
	}
	for _, view := range []struct {
		scheme string
		width  int
	}{{"dark", 320}, {"light", 1280}} {
		p.preferScheme(view.scheme)
		p.resize(view.width, 800)
		violations := p.MustEval(`async () => (await axe.run({iframes: false, preload: false, resultTypes: ["violations"]})).violations
			.map(v => v.id + ": " + v.nodes.slice(0, 3).map(n => n.html.slice(0, 200) + " " + n.failureSummary).join("\n")).join("\n")`).Str()
		if violations != "" {
			p.t.Errorf("%s, %s:\n%s", name, view.scheme, violations)
		}
		if extra := p.MustEval(`() => document.documentElement.scrollWidth - document.documentElement.clientWidth`).Int(); extra > 0 {
			p.t.Errorf("%s scrolls sideways by %d px at %d px", name, extra, view.width)
		}
		if dir := os.Getenv("SCREENSHOTS"); dir != "" {
			p.MustScreenshotFullPage(filepath.Join(dir, name+"-"+view.scheme+".png"))
		}
	}
}
