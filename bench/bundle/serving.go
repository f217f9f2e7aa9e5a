package main

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

var bundleAddress = regexp.MustCompile(`assets/[\w-]+\.js`)

// saves edits the game under site serve, and times each edit until the page leads to a bundle that has it.
func saves(site, portal string, runs int) (times []time.Duration) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	_, port, _ := strings.Cut(listener.Addr().String(), ":")
	check(listener.Close())
	server := exec.Command(site, "serve", portal, "--cache", filepath.Join(portal, "cache"), "--port", port)
	check(server.Start())
	defer func() {
		check(server.Process.Kill())
		_ = server.Wait() // which reports that it was killed
	}()

	page, seen := "http://127.0.0.1:"+port+"/"+game+"/", ""
	await := func(words string) {
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(3 * time.Millisecond) {
			if address := bundleAddress.FindString(get(page)); address != seen {
				seen = address
				if strings.Contains(get(page+address), words) {
					return
				}
			}
		}
		_ = server.Process.Kill()
		log.Fatalf("site never served %q", words)
	}
	await("Click the ball")
	name := filepath.Join(portal, game, "src/play.ts")
	for i := range runs {
		time.Sleep(time.Second)
		words, start := fmt.Sprint("edit number ", i), time.Now()
		check(os.WriteFile(name, fmt.Appendf(must(os.ReadFile(name)), "console.log(%q);\n", words), 0o644))
		await(words)
		times = append(times, time.Since(start))
	}
	return times
}

func get(address string) string {
	response, err := http.Get(address)
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}
