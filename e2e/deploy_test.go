package e2e

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/playsite/playsite/site/tools/hosts"
	"github.com/playsite/playsite/site/tools/sitetest"
)

func readText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	sitetest.Must(t, err)
	return string(data)
}

// nginx serves a folder at /arcade/ with the configuration in the docs, and gives its origin.
func nginx(t *testing.T, dir, policy string) string {
	t.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin")
	built, err := exec.Command("nginx", "-V").CombinedOutput()
	if err != nil {
		t.Fatalf("%v; run `make setup`", err)
	}
	types := filepath.Join(regexp.MustCompile(`--conf-path=(\S+)`).FindStringSubmatch(string(built))[1], "../mime.types")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	sitetest.Must(t, err)
	address, work := free.Addr().String(), t.TempDir()
	sitetest.Must(t, free.Close())
	sitetest.Must(t, os.Symlink(dir, filepath.Join(work, "arcade")))

	documented := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindStringSubmatch(readText(t, "../docs/deploy.md"))[1]
	config := "daemon off; master_process off; pid pid; events {} http { access_log off; include " + types + ";\n"
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += kind + "_temp_path temp;\n"
	}
	config += strings.NewReplacer("POLICY", policy, "listen 80", "listen "+address, "/var/www", work).Replace(documented) + "}"
	sitetest.Must(t, os.WriteFile(filepath.Join(work, "nginx.conf"), []byte(config), 0o644))

	ctx, stop := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, "nginx", "-p", work, "-c", "nginx.conf", "-e", "log")
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	sitetest.Must(t, cmd.Start())
	t.Cleanup(func() {
		stop()
		_ = cmd.Wait()
	})
	for deadline := time.Now().Add(patience / 3); time.Now().Before(deadline); time.Sleep(25 * time.Millisecond) {
		if _, err := os.Stat(filepath.Join(work, "pid")); err == nil { // written once it listens
			return "http://" + address
		}
	}
	t.Fatal(readText(t, filepath.Join(work, "log")))
	return ""
}

func TestTheDemoBehindNginx(t *testing.T) {
	out, err := buildDemo()
	sitetest.Must(t, err)
	rules, _ := hosts.ParseHeaders(hosts.HeadersFile, readText(t, filepath.Join(out, hosts.HeadersFile)))
	origin := nginx(t, out, rules.For("/arcade/").Get("Content-Security-Policy"))

	// One page of each kind, and every game.
	kinds := map[string]string{}
	for _, page := range regexp.MustCompile(`<loc>https://example.org([^<]*)`).FindAllStringSubmatch(readText(t, filepath.Join(out, "sitemap.xml")), -1) {
		if parts := strings.Split(page[1], "/"); parts[2] != "fr" || len(parts) == 4 {
			kinds[fmt.Sprint(parts[2], len(parts))] = page[1]
		}
	}
	games, _ := filepath.Glob("../content/games/*/index.html")
	if len(kinds) < 5 || len(games) == 0 {
		t.Fatalf("found the pages %v and the games %v", kinds, games)
	}
	for _, game := range games {
		kinds[game] = "/arcade/games/" + filepath.Base(filepath.Dir(game)) + "/"
	}
	p := newTab(t)
	for _, path := range kinds {
		response, err := http.Head(origin + path)
		sitetest.Must(t, err)
		sitetest.Must(t, response.Body.Close())
		for _, name := range []string{"Cache-Control", "Content-Security-Policy", "X-Content-Type-Options"} {
			if got, want := response.Header.Get(name), rules.For(path).Get(name); got != want {
				t.Errorf("%s: nginx sends %s: %q, and _headers has %q", path, name, got, want)
			}
		}
		p.visit(origin + path) // a violation of the policy is a console error, which fails the test
	}

	p.visit(origin+"/arcade/games").want("location.pathname", "/arcade/games/")

	lost := newTab(t)
	lost.expectFault("404 .*/no/such/page|Content Security Policy")
	lost.visit(origin+"/arcade/no/such/page").want(`document.documentElement.classList.contains("js") && document.styleSheets[0].cssRules.length > 0`, true)
	lost.want(`(document.head.append(Object.assign(document.createElement("script"), {text: "window.ran = true"})), window.ran)`, "undefined")
}
