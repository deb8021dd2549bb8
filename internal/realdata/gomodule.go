package realdata

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// GoModule returns the path of a published Go module's zip, in the module cache.
func GoModule(t testing.TB, path, version string) string {
	t.Helper()
	return fetch(t, "go:"+path+"@"+version)
}

// fetchGo checks a module by the hash that go.sum would hold, since two proxies may zip the same files differently.
func fetchGo(ctx context.Context, pin, release string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", "mod", "download", "-json", release)
	cmd.Dir = os.TempDir() // Within the checkout, go would add the module to go.sum.
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	var module struct{ Zip, Sum string }
	if err := json.Unmarshal(out, &module); err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return module.Zip, checkPin(pin, module.Sum)
}
