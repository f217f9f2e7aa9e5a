package harness

import (
	"io"
	"log"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"time"
)

// Server is a running site serve.
type Server struct {
	cmd     *exec.Cmd
	address string
}

// Serve previews the portal in a folder, which also holds its cache.
func Serve(site, dir string) Server {
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))
	address := listener.Addr().String()
	Check(listener.Close())
	_, port, _ := strings.Cut(address, ":")
	cmd := exec.Command(site, "serve", ".", "--cache", "cache", "--port", port)
	cmd.Dir = dir
	Check(cmd.Start())
	return Server{cmd, "http://" + address + "/"}
}

// Stop ends the server.
func (s Server) Stop() {
	Check(s.cmd.Process.Kill())
	_ = s.cmd.Wait() // which reports that it was killed
}

// Get gives "" until the server answers.
func (s Server) Get(path string) string {
	response, err := http.Get(s.address + path)
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

// Await fetches something again and again, until it holds a text.
func Await(text string, fetch func() string) {
	deadline := time.Now().Add(5 * time.Minute)
	for !strings.Contains(fetch(), text) {
		if time.Now().After(deadline) {
			log.Panicf("%q was never served", text)
		}
		time.Sleep(3 * time.Millisecond)
	}
}
