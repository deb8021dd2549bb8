//go:build realdata

package report

import (
	"bufio"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/schemadiff/schemadiff/report/internal/phrase"
)

var screenshots = flag.String("screenshots", "", "a folder in which to keep pictures of the HTML reports")

// A browser drives one tab of headless Chromium by its DevTools protocol. A pair of pipes opens no port, and needs so
// little code that a client library, which takes a minute to compile, would not pay its way.
type browser struct {
	t        *testing.T
	to, from *os.File
	replies  *bufio.Reader
	session  string
	calls    int
	// requests are the addresses that pages asked for, and complaints what they threw or the browser logged.
	requests, complaints []string
	// loaded says that a page has loaded, and arrived that this or a move within a page has happened.
	loaded, arrived bool
}

type params = map[string]any

func startBrowser(t *testing.T) *browser {
	t.Helper()
	pipe := func() (r, w *os.File) {
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		return r, w
	}
	itsInput, to := pipe()
	from, itsOutput := pipe()
	cmd := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("CHROMIUM"), "chromium"), "--headless", "--disable-gpu", "--disable-quic",
		"--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND", // A request is seen, and goes nowhere.
		"--remote-debugging-pipe", "--user-data-dir="+t.TempDir(), "about:blank")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	cmd.ExtraFiles = []*os.File{itsInput, itsOutput}
	// Chromium ends itself and its children when its input closes, which a kill would not let it do.
	cmd.Cancel, cmd.WaitDelay = to.Close, 20*time.Second
	if err := cmd.Start(); err != nil {
		t.Fatalf("install Chromium, or name it in $CHROMIUM: %v", err)
	}
	itsInput.Close()
	itsOutput.Close()
	t.Cleanup(func() {
		_ = cmd.Wait() // It reports that it was cancelled.
		from.Close()
	})

	b := &browser{t: t, to: to, from: from, replies: bufio.NewReader(from)}
	target := b.call("Target.createTarget", params{"url": "about:blank"}).TargetID
	b.session = b.call("Target.attachToTarget", params{"targetId": target, "flatten": true}).SessionID
	for _, domain := range []string{"Page", "Network", "Runtime", "Log"} {
		b.call(domain+".enable", params{})
	}
	return b
}

// reply holds the fields that we read, of all the commands that we give.
type reply struct {
	TargetID, SessionID string
	Data                []byte
	Result              struct{ Value any }
	CurrentIndex        int
	Entries             []struct{ ID int }
	ExceptionDetails    json.RawMessage
}

func (b *browser) call(method string, p params) reply {
	b.t.Helper()
	b.calls++
	command := params{"id": b.calls, "method": method, "params": p}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	text, _ := json.Marshal(command) // It holds only strings, numbers and maps of them.
	if _, err := b.to.Write(append(text, 0)); err != nil {
		b.t.Fatal(err)
	}
	for {
		if id, r := b.receive(); id == b.calls {
			return r
		}
	}
}

func (b *browser) receive() (id int, r reply) {
	b.t.Helper()
	var m struct {
		ID     int
		Method string
		Params struct{ Request struct{ URL string } }
		Result reply
		Error  json.RawMessage
	}
	_ = b.from.SetReadDeadline(time.Now().Add(3 * time.Minute)) // Without one, the test's own time-out applies.
	text, err := b.replies.ReadBytes(0)
	if err == nil {
		err = json.Unmarshal(text[:len(text)-1], &m)
	}
	if err != nil || m.Error != nil || m.Result.ExceptionDetails != nil {
		b.t.Fatalf("Chromium: %v %s", err, phrase.Clip(string(text), 1000))
	}
	switch m.Method {
	case "Network.requestWillBeSent":
		b.requests = append(b.requests, m.Params.Request.URL)
	case "Runtime.exceptionThrown", "Log.entryAdded":
		b.complaints = append(b.complaints, string(text))
	case "Page.loadEventFired":
		b.loaded, b.arrived = true, true
	case "Page.navigatedWithinDocument":
		b.arrived = true
	}
	return m.ID, m.Result
}

// open shows the report of a document. The page must ask for nothing else, and throw nothing.
func (b *browser) open(t *testing.T, doc *Document, fragment string) {
	t.Helper()
	b.t = t
	page := pageOf(t, doc)
	b.requests, b.complaints, b.loaded = nil, nil, false
	b.call("Page.navigate", params{"url": page + fragment})
	for !b.loaded {
		b.receive()
	}
	if len(b.requests) != 1 || b.requests[0] != page || len(b.complaints) > 0 {
		t.Errorf("the page asked for %q and complained: %q", b.requests, b.complaints)
	}
}

// pageHelpers are in scope in every expression: shown() gives the changes that are not hidden, and find() searches.
const pageHelpers = `const $ = s => document.querySelector(s), all = s => [...document.querySelectorAll(s)],
	find = text => { $("#search").value = text; $("#search").dispatchEvent(new Event("input", {bubbles: true})) },
	shown = () => all(".changes > li").filter(li => !li.closest("[hidden], details:not([open])")),
	onScreen = e => { const box = e.getBoundingClientRect(); return e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + 12)) };`

// subjects is the expression for the names that the shown changes start with.
const subjects = `shown().map(li => li.querySelector(".subject").textContent).join()`

// eval returns the value of an expression.
func (b *browser) eval(expression string) string {
	b.t.Helper()
	return fmt.Sprint(b.call("Runtime.evaluate", params{"expression": "{" + pageHelpers + expression + "}", "returnByValue": true, "awaitPromise": true}).Result.Value)
}

// move does something that leads to another address, and waits until the browser is there.
func (b *browser) move(method string, p params) {
	b.t.Helper()
	b.arrived = false
	b.call(method, p)
	for !b.arrived {
		b.receive()
	}
}

func (b *browser) visit(t *testing.T, address string) {
	t.Helper()
	b.t = t
	b.move("Page.navigate", params{"url": address})
}

func (b *browser) back() {
	b.t.Helper()
	steps := b.call("Page.getNavigationHistory", params{})
	b.move("Page.navigateToHistoryEntry", params{"entryId": steps.Entries[steps.CurrentIndex-1].ID})
}

func (b *browser) reload() { b.move("Page.reload", params{}) }

func (b *browser) search(text string) { b.press(strings.Split("/"+text, "")...) }

// settle waits until the page has been drawn.
func (b *browser) settle() {
	b.t.Helper()
	b.eval("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))")
}

func (b *browser) want(expression, value string) {
	b.t.Helper()
	if got := b.eval(expression); got != value {
		b.t.Errorf("%s is %s, want %s", phrase.Clip(expression, 300), got, value)
	}
	if len(b.requests) > 1 || len(b.complaints) > 0 {
		b.t.Errorf("the page asked for %q and complained: %q", b.requests, b.complaints)
	}
}

func (b *browser) click(selector string) {
	b.t.Helper()
	var x, y float64
	at := b.eval(fmt.Sprintf(`$(%q).scrollIntoView({block: "center"}); const box = $(%[1]q).getBoundingClientRect();
		(box.x + box.width / 2) + " " + (box.y + box.height / 2)`, selector))
	if _, err := fmt.Sscan(at, &x, &y); err != nil {
		b.t.Fatal(err)
	}
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", params{"type": event, "x": x, "y": y, "button": "left", "clickCount": 1})
	}
}

// press types keys, which are characters or the names of a few others.
func (b *browser) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		down := params{"type": "keyDown", "key": key, "windowsVirtualKeyCode": map[string]int{"Tab": 9, "Enter": 13, " ": 32, "ArrowDown": 40}[key]}
		if text := strings.Replace(key, "Enter", "\r", 1); len(text) == 1 {
			down["text"] = text
		}
		b.call("Input.dispatchKeyEvent", down)
		b.call("Input.dispatchKeyEvent", params{"type": "keyUp", "key": key, "windowsVirtualKeyCode": down["windowsVirtualKeyCode"]})
	}
}

func (b *browser) resize(width, height int) {
	b.t.Helper()
	b.call("Emulation.setDeviceMetricsOverride", params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
}

func (b *browser) photograph(name string) {
	b.t.Helper()
	if *screenshots != "" {
		saved(b.t, *screenshots, name+".png", string(b.call("Page.captureScreenshot", params{}).Data))
	}
}
