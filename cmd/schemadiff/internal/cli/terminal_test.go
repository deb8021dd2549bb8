package cli

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemadiff/schemadiff/loader"
)

func TestProgressKeepsOneLineAndClearsIt(t *testing.T) {
	var screen strings.Builder
	line := &progressLine{w: &screen, width: 30}
	for _, p := range []loader.Progress{
		{Locator: "a\x1b"},
		{Locator: "a\x1b", Bytes: 500, Total: 1000},
		{Locator: "a\x1b", Bytes: 501, Total: 1000},
		{Locator: "k8s:1.32", Bytes: 2_500_000},
		{Locator: "a\x1b", Done: true},
		{Locator: "k8s:1.32", Done: true},
	} {
		line.update(p)
	}
	want := []string{"", `Fetching a\x1b`, `Fetching a\x1b 50%`, `Fetching a\x1b 50%, k8s:1.32 `, "Fetching k8s:1.32 2.5 MB", ""}
	if d := cmp.Diff(want, strings.Split(screen.String(), "\r\x1b[K")); d != "" {
		t.Error(d)
	}
}
