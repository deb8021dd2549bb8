//go:build realdata

package realdata_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/internal/realdata"
)

// TestActionInstalls runs the action's first steps against a server with one release, for a source that prints "built".
func TestActionInstalls(t *testing.T) {
	t.Parallel()
	r := newScratchRepo(t, "go.mod", "module example.com/action\n\ngo 1.21\n")
	r.write("cmd/schemadiff/main.go", "package main\n\nfunc main() { println(\"built\") }\n")
	r.write("site/schemadiff", "#!/bin/sh\necho downloaded\n")
	r.run(0, "sh", "-c", "chmod +x site/schemadiff && tar -czf site/archive -C site schemadiff")
	archive, err := os.ReadFile(filepath.Join(r.dir, "site/archive"))
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		switch strings.TrimPrefix(req.URL.Path, "/acme/schemadiff/releases/download/") {
		case "v1.2.0/schemadiff_1.2.0_linux_amd64.tar.gz", "v1.3.0/schemadiff_1.3.0_linux_amd64.tar.gz":
			_, _ = w.Write(archive)
		case "v1.2.0/checksums.txt", "v1.3.0/checksums.txt":
			fmt.Fprintf(w, "%x  schemadiff_1.2.0_linux_amd64.tar.gz\n0a1b  schemadiff_1.3.0_linux_amd64.tar.gz\n", sha256.Sum256(archive))
		default:
			http.NotFound(w, req)
		}
	}))
	defer server.Close()

	// install returns what the installed program prints, and the step's outputs.
	install := func(ref string, code int) (printed, outputs string) {
		t.Helper()
		temp, script := t.TempDir(), filepath.Join(realdata.Root(t), "action/install.sh")
		job := *r
		job.env = append(job.env, "RUNNER_TEMP="+temp, "RUNNER_OS=Linux", "RUNNER_ARCH=X64", "GITHUB_ACTION_PATH="+r.dir,
			"GITHUB_SERVER_URL="+server.URL, "GO_DOWNLOADS="+server.URL, "ACTION_REPOSITORY=acme/schemadiff", "ACTION_REF="+ref,
			"GITHUB_OUTPUT="+temp+"/output", "GITHUB_ENV="+temp+"/env", "GITHUB_PATH="+temp+"/path")
		job.run(code, "bash", script, "download")
		written, _ := os.ReadFile(temp + "/output")
		if ref == "main" {
			job.run(0, "bash", script, "build")
		}
		if left, _ := filepath.Glob(temp + "/[ep]*"); left != nil {
			t.Errorf("the job's environment was changed through %v", left)
		}
		return strings.TrimSpace(job.run(0, "sh", "-c", `"$RUNNER_TEMP/schemadiff-bin/schemadiff" 2>&1 || true`)), string(written)
	}
	if printed, outputs := install("v1.2.0", 0); printed != "downloaded" || outputs != "" {
		t.Errorf("at a release: %q, with the outputs %q", printed, outputs)
	}
	if printed, outputs := install("v1.3.0", 2); printed == "downloaded" || outputs != "" {
		t.Errorf("with a wrong checksum: %q, with the outputs %q", printed, outputs)
	}
	printed, key := install("main", 0)
	if printed != "built" || !strings.HasPrefix(key, "cache-key=schemadiff-linux-amd64-") {
		t.Errorf("at a branch: %q, with the outputs %q", printed, key)
	}
	if _, same := install("v1.4.0", 0); same != key {
		t.Errorf("a tag with no release has the outputs %q, want %q", same, key)
	}
	r.write("cmd/schemadiff/more.go", "package main\n")
	if _, other := install("0a1b", 0); other == key {
		t.Error("the cache's key did not change with the source")
	}
}
