package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/term"

	"github.com/schemadiff/schemadiff/internal/plaintext"
	"github.com/schemadiff/schemadiff/loader"
)

// terminal reports whether w is a terminal that obeys escapes, and its width, which is 0 if unknown.
func terminal(w io.Writer) (ok bool, width int) {
	f, isFile := w.(*os.File)
	if !isFile || !term.IsTerminal(int(f.Fd())) {
		return false, 0
	}
	width, _, _ = term.GetSize(int(f.Fd()))
	return os.Getenv("TERM") != "dumb" && enableEscapes(f), max(width, 0)
}

// terminalStyle says how to write text to w.
func terminalStyle(w io.Writer) (color bool, width int) {
	ok, width := terminal(w)
	return ok && os.Getenv("NO_COLOR") == "", width
}

// progressOn returns a function that shows downloads on w, or nil if w is no terminal.
func progressOn(w io.Writer) func(loader.Progress) {
	ok, width := terminal(w)
	if !ok {
		return nil
	}
	return (&progressLine{w: w, width: width}).update
}

// progressLine keeps one line up to date with the downloads under way, and clears it after the last.
type progressLine struct {
	w     io.Writer
	width int

	mu     sync.Mutex
	active []loader.Progress
	shown  string
}

func (l *progressLine) update(p loader.Progress) {
	l.mu.Lock()
	defer l.mu.Unlock()
	i := slices.IndexFunc(l.active, func(a loader.Progress) bool { return a.Locator == p.Locator })
	if i < 0 {
		i, l.active = len(l.active), append(l.active, p)
	}
	if l.active[i] = p; p.Done {
		l.active = slices.Delete(l.active, i, i+1)
	}
	if line := l.text(); line != l.shown {
		l.shown = line
		fmt.Fprint(l.w, "\r\x1b[K"+line)
	}
}

func (l *progressLine) text() string {
	if len(l.active) == 0 {
		return ""
	}
	parts := make([]string, len(l.active))
	for i, p := range l.active {
		parts[i] = plaintext.Visible(p.Locator)
		switch {
		case p.Total > 0:
			parts[i] += fmt.Sprintf(" %d%%", 100*p.Bytes/p.Total)
		case p.Bytes > 0:
			parts[i] += fmt.Sprintf(" %.1f MB", float64(p.Bytes)/1e6)
		}
	}
	line := []rune("Fetching " + strings.Join(parts, ", "))
	// A line that wraps cannot be cleared.
	if l.width > 0 && len(line) >= l.width {
		line = line[:l.width-1]
	}
	return string(line)
}
