//go:build realdata

package report

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// firefox drives headless Firefox by Marionette, its own protocol: JSON messages, each after its length, on a loopback
// port.
type firefox struct {
	t       *testing.T
	conn    net.Conn
	replies *bufio.Reader
	calls   int
}

// firefoxPreferences let it choose a free port, and keep it off the network: no name resolves, and nothing asks.
const firefoxPreferences = `
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("app.normandy.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
`

func startFirefox(t *testing.T) *firefox {
	t.Helper()
	profile := t.TempDir()
	saved(t, profile, "user.js", firefoxPreferences)
	cmd := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("FIREFOX"), "firefox-esr"),
		"--headless", "--marionette", "--offline", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+t.TempDir())
	f := &firefox{t: t}
	// Asked to quit, Firefox ends its children too, which a kill would not let it do.
	cmd.Cancel, cmd.WaitDelay = func() error { return f.send("Marionette:Quit", params{}) }, 20*time.Second
	if err := cmd.Start(); err != nil {
		t.Fatalf("install firefox-esr, or name Firefox in $FIREFOX: %v", err)
	}
	t.Cleanup(func() {
		_ = cmd.Wait() // It reports that it was cancelled.
		if f.conn != nil {
			f.conn.Close()
		}
	})
	for deadline := time.Now().Add(3 * time.Minute); f.conn == nil; time.Sleep(100 * time.Millisecond) {
		port, err := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if err == nil {
			f.conn, err = new(net.Dialer).DialContext(t.Context(), "tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		if err != nil && time.Now().After(deadline) {
			t.Fatalf("Firefox did not start: %v", err)
		}
	}
	f.replies = bufio.NewReader(f.conn)
	f.receive() // Its greeting.
	f.call("WebDriver:NewSession", params{})
	return f
}

func (f *firefox) send(command string, p params) error {
	if f.conn == nil {
		return errors.New("not connected")
	}
	f.calls++
	text, _ := json.Marshal([]any{0, f.calls, command, p}) // It holds only strings, numbers and maps of them.
	_, err := fmt.Fprintf(f.conn, "%d:%s", len(text), text)
	return err
}

func (f *firefox) receive() []byte {
	f.t.Helper()
	_ = f.conn.SetReadDeadline(time.Now().Add(3 * time.Minute)) // Without one, the test's own time-out applies.
	var length int
	if _, err := fmt.Fscanf(f.replies, "%d:", &length); err != nil {
		f.t.Fatalf("Firefox: %v", err)
	}
	text := make([]byte, length)
	if _, err := io.ReadFull(f.replies, text); err != nil {
		f.t.Fatalf("Firefox: %v", err)
	}
	return text
}

// call returns the value that a command gives.
func (f *firefox) call(command string, p params) any {
	f.t.Helper()
	if err := f.send(command, p); err != nil {
		f.t.Fatal(err)
	}
	var failure any
	var result struct{ Value any }
	if err := json.Unmarshal(f.receive(), &[]any{new(int), new(int), &failure, &result}); err != nil || failure != nil {
		f.t.Fatalf("Firefox, %s: %v %v", command, err, failure)
	}
	return result.Value
}

func (f *firefox) visit(t *testing.T, address string) {
	t.Helper()
	f.t = t
	f.call("WebDriver:Navigate", params{"url": address})
}

func (f *firefox) back()   { f.call("WebDriver:Back", params{}) }
func (f *firefox) reload() { f.call("WebDriver:Refresh", params{}) }

func (f *firefox) eval(expression string) string {
	f.t.Helper()
	return fmt.Sprint(f.call("WebDriver:ExecuteScript", params{"script": pageHelpers + "return " + expression, "args": []any{}}))
}

func (f *firefox) element(selector string) any {
	f.t.Helper()
	found, _ := f.call("WebDriver:FindElement", params{"using": "css selector", "value": selector}).(params)
	return found["element-6066-11e4-a52e-4f735466cecf"] // WebDriver's name for a reference to an element.
}

func (f *firefox) click(selector string) {
	f.t.Helper()
	f.eval(fmt.Sprintf(`$(%q).scrollIntoView({block: "center"})`, selector))
	f.call("WebDriver:ElementClick", params{"id": f.element(selector)})
}

func (f *firefox) search(text string) {
	f.t.Helper()
	f.call("WebDriver:ElementSendKeys", params{"id": f.element("#search"), "text": text})
}
