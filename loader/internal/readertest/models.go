package readertest

import (
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

// Files maps the paths of a folder to their contents.
type Files = map[string]string

// Load reads a folder that must be readable.
func (read Reader) Load(t testing.TB, folder Files) *model.API {
	t.Helper()
	api, err := read.Folder(t, folder)
	if err != nil {
		t.Fatal(err)
	}
	return api
}

// Fixture reads a path below the fixtures folder, from a test in a format's package.
func (read Reader) Fixture(t testing.TB, path string) *model.API {
	t.Helper()
	api, err := read.Path(t, "../../../../fixtures/"+path)
	if err != nil {
		t.Fatal(err)
	}
	return api
}

// Refuses checks that reading a folder fails with a message that holds all the parts.
func (read Reader) Refuses(t testing.TB, folder Files, parts ...string) {
	t.Helper()
	_, err := read.Folder(t, folder)
	if err == nil || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(err.Error(), part) }) {
		t.Errorf("got the error %v, want one with %q", err, parts)
	}
}

// ExpectBetween is [Expect] for two models, which may come from different readers. It returns the changes, and ends the
// test if they are not the ones wanted.
func ExpectBetween(t testing.TB, before, after *model.API, want ...string) []diff.Change {
	t.Helper()
	result, err := diff.Compare(before, after, diff.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if Expect(t, result, want...); t.Failed() {
		t.FailNow()
	}
	return result.Changes
}

// Replace replaces text that must occur, given as pairs of old and new.
func Replace(t testing.TB, text string, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("there is no %q to replace", pair[0])
		}
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}
