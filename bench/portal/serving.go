//go:build unix

package main

import (
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

func (s samples) serving(t tool, dir string) {
	for _, cache := range t.caches {
		check(os.RemoveAll(filepath.Join(dir, cache)))
	}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	address := listener.Addr().String()
	check(listener.Close())
	_, port, _ := strings.Cut(address, ":")
	settle()

	server, start := command(dir, append(slices.Clone(t.serve), port)...), time.Now()
	check(server.Start())
	defer func() {
		check(server.Process.Signal(os.Interrupt))
		check(server.Wait())
	}()
	await := func(path, text string) {
		deadline := time.Now().Add(5 * time.Minute)
		for !strings.Contains(get("http://"+address+"/"+path), text) {
			if time.Now().After(deadline) {
				_ = server.Process.Kill()
				log.Fatalf("%s never served %q at /%s", t.name, text, path)
			}
			time.Sleep(3 * time.Millisecond)
		}
	}
	await("", "catalogue/entry-")
	s.time(firstPage, start)
	for range 5 {
		time.Sleep(time.Second)
		start := time.Now()
		await(editedPage, edit(dir))
		s.time(saveToNew, start)
	}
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
