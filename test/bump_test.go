//go:build realdata

package realdata_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/realdata"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report"
)

// scratchRepo is a git repository with a cache of its own, in which main has one commit.
type scratchRepo struct {
	testing.TB
	dir string
	env []string
}

func newScratchRepo(t testing.TB, file, content string) *scratchRepo {
	r := &scratchRepo{TB: t, dir: t.TempDir(), env: append(os.Environ(), "SCHEMADIFF_CACHE_DIR="+t.TempDir(), "GITHUB_STEP_SUMMARY=")}
	r.write(file, content)
	r.run(0, "git", "init", "-qb", "main")
	r.commit()
	return r
}

func (r *scratchRepo) commit() {
	r.run(0, "git", "add", ".")
	r.run(0, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", "commit", "-qm", "base")
}

func (r *scratchRepo) write(file, content string) {
	path := filepath.Join(r.dir, file)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		r.Fatal(err)
	}
}

// run returns the standard output of a program, which must exit with code.
func (r *scratchRepo) run(code int, program string, args ...string) string {
	r.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(r.Context(), program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = r.dir, r.env, &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != code {
		r.Fatalf("%s: %v, want exit code %d\n%s%s", cmd, err, code, &stdout, &stderr)
	}
	return stdout.String()
}

func (r *scratchRepo) bump(code int, args ...string) string {
	r.Helper()
	return r.run(code, realdata.Binary(r.TB), append([]string{"bump", "--base", "main"}, args...)...)
}

// withoutClients leaves only git on the PATH, so that nothing can be fetched.
func (r *scratchRepo) withoutClients() {
	git, err := exec.LookPath("git")
	folder := r.TempDir()
	if err := errors.Join(err, os.Symlink(git, filepath.Join(folder, "git"))); err != nil {
		r.Fatal(err)
	}
	r.env = append(r.env, "PATH="+folder)
}

// realBump moves the Kubernetes provider across the release that made HostAlias.ip required.
type realBump struct {
	file, layout, old, new string
	line                   int
	archive                func(t testing.TB, version string) string
}

var realBumps = []realBump{
	{
		file: "requirements.txt", layout: "pulumi>=3,<4\npulumi-kubernetes==%s\n", old: "4.10.0a1710288589", new: "4.20.0", line: 2,
		archive: func(t testing.TB, version string) string { return realdata.Wheel(t, "pulumi-kubernetes", version) },
	},
	{
		file: "package-lock.json", old: "4.10.0", new: "4.26.0", line: 3,
		layout:  "{\"lockfileVersion\": 3, \"packages\": {\n  \"node_modules/@pulumi/kubernetes\": {\n    \"version\": %q\n}}}\n",
		archive: func(t testing.TB, version string) string { return realdata.NPM(t, "@pulumi/kubernetes", version) },
	},
}

func (b realBump) repo(t testing.TB) *scratchRepo {
	r := newScratchRepo(t, b.file, fmt.Sprintf(b.layout, b.old))
	r.write(b.file, fmt.Sprintf(b.layout, b.new))
	return r
}

func TestBumpOfRealPackages(t *testing.T) {
	for _, b := range realBumps {
		t.Run(b.file, func(t *testing.T) {
			t.Parallel()
			r := b.repo(t)
			first := r.bump(1)
			if !strings.Contains(first, "core/v1:HostAlias.ip") {
				t.Errorf("the report does not name the break:\n%s", first)
			}
			r.withoutClients()
			if second := r.bump(1); second != first {
				t.Errorf("from the cache the report differs:\n%s", second)
			}

			r.bump(0, "--accept", "Every host alias has an address.")
			var doc report.Document
			if err := json.Unmarshal([]byte(r.bump(0, "--offline", "-f", "json")), &doc); err != nil || len(doc.Comparisons) != 1 {
				t.Fatalf("%d comparisons, %v", len(doc.Comparisons), err)
			}
			result := doc.Comparisons[0]
			accepted := slices.DeleteFunc(result.Changes, func(c diff.Change) bool { return c.Accepted == nil })
			if len(accepted) != 8 || result.Origin != (model.Location{File: b.file, Line: b.line}) || doc.Notes != nil {
				t.Errorf("%d changes are accepted, want 8; origin %v; notes %q", len(accepted), result.Origin, doc.Notes)
			}
		})
	}
}

func TestBumpOfTheCoreSDKPassesUnchecked(t *testing.T) {
	t.Parallel()
	const layout = `{"dependencies": {"@pulumi/pulumi": %q}}`
	r := newScratchRepo(t, "package.json", fmt.Sprintf(layout, "3.278.0"))
	r.write("package.json", fmt.Sprintf(layout, "3.279.0"))
	if out := r.bump(0); !strings.Contains(out, "@pulumi/pulumi") || !strings.Contains(out, "no API model") {
		t.Errorf("the package is not listed as not checked:\n%s", out)
	}
}

func TestBumpOfAGoSDKAndAChart(t *testing.T) {
	t.Parallel()
	const (
		goMod     = "module example.com/site\n\nrequire github.com/pulumi/pulumi-tls/sdk/%s\n"
		chartLock = "dependencies:\n- name: gateway\n  repository: %s\n  version: %s\n"
	)
	site := newScratchRepo(t, "README", "")
	server := httptest.NewServer(http.FileServer(http.Dir(site.dir)))
	defer server.Close()
	publish := func(to, from string) {
		if err := os.CopyFS(filepath.Join(site.dir, to), os.DirFS(realdata.Shared(t, from))); err != nil {
			t.Fatal(err)
		}
	}
	for _, tag := range []string{"v4.11.1", "v5.0.0"} {
		publish("pulumi/pulumi-tls/"+tag+"/provider/cmd/pulumi-resource-tls", "corpus/pulumi-tls/"+tag)
	}
	for _, version := range []string{"1.1.0", "1.2.0"} {
		publish(version+"/crds", "corpus/gateway-api/v"+version+"/standard")
		site.write(version+"/Chart.yaml", "apiVersion: v2\nname: gateway\nversion: "+version)
		site.run(0, "helm", "package", version)
	}
	site.run(0, "helm", "repo", "index", ".")

	r := newScratchRepo(t, "go.mod", fmt.Sprintf(goMod, "v4 v4.11.1"))
	r.write("chart/Chart.lock", fmt.Sprintf(chartLock, server.URL, "1.1.0"))
	r.commit()
	r.write("go.mod", fmt.Sprintf(goMod, "v5 v5.0.0"))
	r.write("chart/Chart.lock", fmt.Sprintf(chartLock, server.URL, "1.2.0"))
	r.env = append(r.env, "SCHEMADIFF_GITHUB_URL="+server.URL, "GOPROXY=off", "GOMODCACHE="+t.TempDir()) // The schema stands in.
	out := r.bump(1)
	for _, want := range []string{"gateway 1.1.0 to 1.2.0", "HTTPRoute.spec.rules", "github.com/pulumi/pulumi-tls v4.11.1 to v5.0.0", "keyAlgorithm"} {
		if !strings.Contains(out, want) {
			t.Errorf("the report lacks %q:\n%s", want, out)
		}
	}
}

// BenchmarkBumpFromCache reports the time of a second run of bump as a multiple of comparing the two local files.
func BenchmarkBumpFromCache(b *testing.B) {
	for _, bump := range realBumps {
		b.Run(bump.file, func(b *testing.B) {
			r := bump.repo(b)
			before, after := bump.archive(b, bump.old), bump.archive(b, bump.new)
			r.bump(1)
			var cached, local time.Duration
			for b.Loop() {
				start := time.Now()
				r.bump(1)
				between := time.Now()
				r.run(1, realdata.Binary(b), "check", before, after)
				cached, local = cached+between.Sub(start), local+time.Since(between)
			}
			b.ReportMetric(float64(cached)/float64(local), "x-local")
		})
	}
}
