package realdata

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

//go:embed pins/*.txt
var pins embed.FS

// pinned returns the hash of a pin, or "" if it has none.
func pinned(pin string) string {
	names, _ := fs.Glob(pins, "pins/*.txt") // The pattern is valid, and embedded files can be read.
	for _, name := range names {
		data, _ := pins.ReadFile(name)
		for line := range strings.Lines(string(data)) {
			if words := strings.Fields(line); len(words) == 2 && words[1] == pin {
				return words[0]
			}
		}
	}
	return ""
}

// download says where a package is kept, and which command puts it in the current folder.
func download(pin string) (path string, argv []string, err error) {
	source, spec, _ := strings.Cut(pin, ":")
	name, version, _ := strings.Cut(spec, "==")
	stem := "pypi/" + strings.ReplaceAll(name, "-", "_") + "-" + version
	pip := []string{"python3", "-m", "pip", "download", "--quiet", "--no-deps"}
	switch source {
	case "pypi":
		return stem + "-py3-none-any.whl", append(pip, "--only-binary", ":all:", spec), nil
	case "sdist":
		return stem + ".tar.gz", append(pip, "--no-binary", name, spec), nil
	case "npm":
		stem = strings.NewReplacer("@", "-", "/", "-").Replace(strings.TrimPrefix(spec, "@"))
		return "npm/" + stem + ".tgz", []string{"npm", "pack", "--silent", "--ignore-scripts", spec}, nil
	}
	return "", nil, fmt.Errorf("%s: not a pypi, sdist or npm pin", pin)
}

// Fetch returns the path of a pinned package, which it downloads if the cache lacks it.
func Fetch(ctx context.Context, pin string) (string, error) {
	if release, ok := strings.CutPrefix(pin, "go:"); ok {
		return fetchGo(ctx, pin, release)
	}
	name, argv, err := download(pin)
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	path := filepath.Join(cache, "schemadiff-testdata", filepath.FromSlash(name))
	unlock, err := lock(path)
	if err != nil {
		return "", err
	}
	defer unlock()

	want := pinned(pin)
	got, err := hashFile(path)
	if err != nil || want != "" && got != want {
		if err := downloadTo(ctx, path, argv); err != nil {
			return "", err
		}
		if got, err = hashFile(path); err != nil {
			return "", err
		}
	}
	return path, checkPin(pin, got)
}

func checkPin(pin, got string) error {
	switch want := pinned(pin); want {
	case got:
		return nil
	case "":
		return fmt.Errorf("not pinned: add the line %q to a file in internal/realdata/pins", got+"  "+pin)
	default:
		return fmt.Errorf("%s has the hash %s, but is pinned to %s", pin, got, want)
	}
}

func downloadTo(ctx context.Context, path string, argv []string) error {
	dir, err := os.MkdirTemp(filepath.Dir(path), "download")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := run(ctx, dir, argv...); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	if len(entries) != 1 {
		return fmt.Errorf("%s wrote %d files, not one", strings.Join(argv, " "), len(entries))
	}
	return os.Rename(filepath.Join(dir, entries[0].Name()), path)
}

func hashFile(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	h := sha256.New()
	if _, err := io.Copy(h, f); err != nil {
		return "", err
	}
	return hex.EncodeToString(h.Sum(nil)), nil
}
