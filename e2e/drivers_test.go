//go:build browsers

package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/playsite/playsite/site/tools/sitetest"
)

type object = map[string]any

// driver sends a WebDriver command, by its name in Firefox, and gives its value.
type driver func(command string, parameters object) (json.RawMessage, error)

// launch starts a browser that listens on a port of ours, and connects to it.
func launch(t *testing.T, command func(port string) *exec.Cmd) net.Conn {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	sitetest.Must(t, err)
	address := free.Addr().(*net.TCPAddr)
	sitetest.Must(t, free.Close())
	cmd := command(strconv.Itoa(address.Port))
	cmd.Env = append(cmd.Environ(), "HOME="+t.TempDir())
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatalf("%v; run `make browsers`", err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
		_ = cmd.Wait()
		time.Sleep(time.Second) // for its children to let go of their folder
	})
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if connection, err := net.DialTCP("tcp", nil, address); err == nil {
			return connection
		}
	}
	t.Fatalf("%s never listened", cmd.Path)
	return nil
}

// firefox speaks Marionette, which is WebDriver over a socket, since Debian has no geckodriver.
func firefox(t *testing.T) driver {
	profile := t.TempDir()
	connection := launch(t, func(port string) *exec.Cmd {
		preferences := `user_pref("marionette.port", ` + port + `); user_pref("network.dns.disabled", true);`
		sitetest.Must(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o644))
		return exec.Command("firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile)
	})
	packets := bufio.NewReader(connection)
	receive := func() []byte {
		prefix, err := packets.ReadString(':')
		sitetest.Must(t, err)
		length, _ := strconv.Atoi(strings.TrimSuffix(prefix, ":"))
		packet := make([]byte, length)
		_, err = io.ReadFull(packets, packet)
		sitetest.Must(t, err)
		return packet
	}
	receive() // its greeting
	send := func(command string, parameters object) (json.RawMessage, error) {
		packet, _ := json.Marshal([]any{0, 1, "WebDriver:" + command, parameters})
		fmt.Fprintf(connection, "%d:%s", len(packet), packet)
		var failure *struct{ Message string }
		var result struct{ Value json.RawMessage }
		sitetest.Must(t, json.Unmarshal(receive(), &[]any{new(int), new(int), &failure, &result}))
		if failure != nil {
			return nil, fmt.Errorf("%s: %s", command, failure.Message)
		}
		return result.Value, nil
	}
	_, err := send("NewSession", object{})
	sitetest.Must(t, err)
	return send
}

var webDriverRoutes = map[string]string{
	"Navigate": "POST /url", "ExecuteScript": "POST /execute/sync", "PerformActions": "POST /actions",
	"SetWindowRect": "POST /window/rect", "TakeScreenshot": "GET /screenshot", "NewSession": "POST ",
}

func webKit(t *testing.T) driver {
	connection := launch(t, func(port string) *exec.Cmd {
		return exec.Command("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24", "WebKitWebDriver", "--port="+port)
	})
	sitetest.Must(t, connection.Close())
	address := "http://" + connection.RemoteAddr().String() + "/session"
	send := func(command string, parameters object) (json.RawMessage, error) {
		method, route, _ := strings.Cut(webDriverRoutes[command], " ")
		body, _ := json.Marshal(parameters)
		request, _ := http.NewRequestWithContext(t.Context(), method, address+route, bytes.NewReader(body))
		response, err := http.DefaultClient.Do(request)
		sitetest.Must(t, err)
		defer response.Body.Close()
		var result struct{ Value json.RawMessage }
		sitetest.Must(t, json.NewDecoder(response.Body).Decode(&result))
		if response.StatusCode != http.StatusOK {
			return nil, fmt.Errorf("%s: %s", command, result.Value)
		}
		return result.Value, nil
	}
	created, err := send("NewSession", object{"capabilities": object{}})
	sitetest.Must(t, err)
	var session struct{ SessionID string }
	sitetest.Must(t, json.Unmarshal(created, &session))
	address += "/" + session.SessionID
	return send
}

// window is a visitor in one of those browsers, with a real pointer and keyboard.
type window struct {
	t    *testing.T
	send driver
}

func (w window) must(command string, parameters object) json.RawMessage {
	w.t.Helper()
	value, err := w.send(command, parameters)
	sitetest.Must(w.t, err)
	return value
}

func (w window) visit(address string) { w.must("Navigate", object{"url": address}) }

func (w window) text(expression string) (string, error) {
	value, err := w.send("ExecuteScript", object{"script": "return Promise.resolve(" + expression + ").then(String)", "args": []any{}})
	var text string
	_ = json.Unmarshal(value, &text) // there is none after an error
	return text, err
}

// want waits until a JavaScript expression has a value, compared as text.
func (w window) want(expression string, value any) {
	w.t.Helper()
	var got string
	var err error
	for deadline := time.Now().Add(patience / 3); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		got, err = w.text(expression)
		if got == fmt.Sprint(value) {
			return
		}
	}
	w.t.Fatalf("%s is %q (%v), want %q", expression, got, err, fmt.Sprint(value))
}

func (w window) wantText(selector string, texts ...string) {
	w.t.Helper()
	w.want(visibleTexts(selector), strings.Join(texts, " | "))
}

func (w window) click(selector string) {
	w.t.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	w.want(element+`?.checkVisibility()`, true)
	centre, err := w.text(`(e => {
		e.scrollIntoView({block: "center", behavior: "instant"})
		const box = e.getBoundingClientRect()
		return Math.round(box.x + box.width / 2) + " " + Math.round(box.y + box.height / 2)
	})(` + element + `)`)
	sitetest.Must(w.t, err)
	var x, y int
	_, err = fmt.Sscan(centre, &x, &y)
	sitetest.Must(w.t, err)
	steps := []object{{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}}
	w.must("PerformActions", object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": steps}}})
}

// enterKey is WebDriver's character for that key.
const enterKey = "\ue007"

func (w window) press(keys string) {
	w.t.Helper()
	var steps []object
	for _, key := range keys {
		steps = append(steps, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	w.must("PerformActions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": steps}}})
}

// picture leaves a screenshot in the folder that SCREENSHOTS names, if it does.
func (w window) picture() {
	dir := os.Getenv("SCREENSHOTS")
	if dir == "" {
		return
	}
	var png []byte
	sitetest.Must(w.t, json.Unmarshal(w.must("TakeScreenshot", object{"full": false}), &png))
	sitetest.Must(w.t, os.WriteFile(filepath.Join(dir, strings.ReplaceAll(w.t.Name(), "/", "-")+".png"), png, 0o644))
}
