package files

import (
	"os"
	"path/filepath"
	"testing"
)

func TestHeldFileIsNotReadAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "api.json")
	if err := os.WriteFile(path, []byte("{}"), 0o600); err != nil {
		t.Fatal(err)
	}
	set, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	held, err := set.Files[0].Hold()
	set.Close()
	if err != nil || string(held) != "{}" {
		t.Fatalf("got %q, %v", held, err)
	}
	err = Each(t.Context(), set.Files, func(_ int, data []byte) error {
		if &data[0] != &held[0] {
			t.Error("Each made a copy")
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}
