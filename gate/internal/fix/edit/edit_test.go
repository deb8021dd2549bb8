package edit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o640)); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// replace gives a file of a workspace another text.
func replace(t *testing.T, w *Workspace, name, text string) {
	t.Helper()
	f, err := w.Open(name)
	if err == nil {
		f, err = f.With(text)
	}
	if err != nil {
		t.Fatal(err)
	}
	w.Set(name, f)
}

func TestGitTakesEveryPatch(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	t.Chdir(t.TempDir())
	random := rand.New(rand.NewPCG(1, 2))
	w := NewWorkspace([]string{"."})
	for i := range 200 {
		lineEnd := []string{"\n", "\r\n"}[i%2]
		var before, after []string
		for range 1 + random.IntN(30) {
			line := []string{"a: 1", "", "\té 🙂 ", "-- x", "+++ y", "ਊ"}[random.IntN(6)]
			before = append(before, line)
			after = append(after, [][]string{{line}, {line}, {line}, {line}, {line}, {}, {"new"}, {line, "more"}}[random.IntN(8)]...)
		}
		oldText, newText := strings.Join(before, lineEnd), strings.Join(after, lineEnd)+strings.Repeat(lineEnd, i/2%2)
		if got, _ := Apply(oldText, Between(oldText, newText)); got != newText {
			t.Fatalf("the edits from %q give %q, want %q", oldText, got, newText)
		}
		switch i / 4 % 4 {
		case 1:
			oldText = "\ufeff" + oldText
		case 2:
			oldText, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(oldText + " ")
		case 3:
			oldText, _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(oldText + " ")
		}
		name := fmt.Sprintf([]string{"%d.yaml", "my café/a %d.yaml", "it's/%d"}[i%3], i)
		writeFile(t, name, oldText)
		replace(t, w, name, newText)
	}
	patch, folder := w.Patch()
	git := exec.CommandContext(t.Context(), "git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
	git.Stdin = strings.NewReader(patch)
	if out, err := git.CombinedOutput(); err != nil || folder != "." {
		t.Fatalf("in %s: %v\n%s", folder, err, out)
	}
	for _, name := range w.Edited() {
		if got, want := readFile(t, name), w.files[name].edited.Data; !bytes.Equal([]byte(got), want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestAPatchNeverLeadsUpward(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "here/x", "")
	writeFile(t, "code/a/x", "1\n")
	writeFile(t, "code/b/x", "1\n")
	t.Chdir("here")
	w := NewWorkspace([]string{"../code"})
	replace(t, w, "../code/a/x", "2\n")
	replace(t, w, "../code/b/x", "2\n")
	if patch, folder := w.Patch(); filepath.Base(folder) != "code" || !strings.HasPrefix(patch, "--- a/a/x\n") {
		t.Errorf("in %s:\n%s", folder, patch)
	}
}

func TestOnlyFilesBelowThePathsOpen(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "infra/a", "1")
	writeFile(t, "infra-old/a", "1")
	names := []string{"infra-old/a", "infra/../infra-old/a", "infra", "standard input"}
	if os.Symlink("../infra-old/a", "infra/link") == nil {
		names = append(names, "infra/link")
	}
	for _, name := range names {
		if _, err := NewWorkspace([]string{"infra", "-"}).Open(name); !errors.Is(err, ErrOutside) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestWriteIsAllOrNothing(t *testing.T) {
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	for name, tt := range map[string]struct {
		ctx       context.Context
		meanwhile func()
		want      string
	}{
		"undisturbed":  {t.Context(), func() {}, "new"},
		"interrupted":  {interrupted, func() {}, "old"},
		"edited since": {t.Context(), func() { writeFile(t, "z/b", "theirs") }, "old"},
		"unwritable":   {t.Context(), func() { _ = os.RemoveAll("z") }, "old"},
	} {
		t.Chdir(t.TempDir())
		w := NewWorkspace([]string{"."})
		for _, file := range []string{"a", "z/b"} {
			writeFile(t, file, "old")
			replace(t, w, file, "new")
		}
		before, _ := os.Stat("a")
		tt.meanwhile()
		if err := w.Write(tt.ctx); (err == nil) != (tt.want == "new") || readFile(t, "a") != tt.want {
			t.Errorf("%s: got %v, and the file holds %q", name, err, readFile(t, "a"))
		}
		if after, _ := os.Stat("a"); after.Mode() != before.Mode() {
			t.Errorf("%s: the mode went from %v to %v", name, before.Mode(), after.Mode())
		}
		top, _ := filepath.Glob(".schemadiff*")
		below, _ := filepath.Glob("z/.schemadiff*")
		if left := slices.Concat(top, below); len(left) > 0 {
			t.Errorf("%s: left %v behind", name, left)
		}
	}
}
