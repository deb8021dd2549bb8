//go:build realdata

package source_test

import (
	"context"
	"encoding/pem"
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

	"github.com/schemadiff/schemadiff/loader/internal/source"
	"github.com/schemadiff/schemadiff/loader/internal/source/helm"
	"github.com/schemadiff/schemadiff/loader/internal/source/npm"
	"github.com/schemadiff/schemadiff/loader/internal/source/pypi"
	"github.com/schemadiff/schemadiff/loader/internal/source/sourcetest"
)

// bench is a real client's surroundings: a loopback index, none of the machine's own settings, and a current folder
// that is full of traps. It fails the test if a trap springs or a temporary file is left.
type bench struct {
	index
	home string
	// url is the index's address, and login is that with a password in it.
	url, login string
}

func newBench(t *testing.T) *bench {
	b := &bench{home: t.TempDir(), index: index{stalled: make(chan struct{}, 16)}}
	b.witness = filepath.Join(b.home, "witness")
	server := httptest.NewServer(b.handler())
	t.Cleanup(server.Close)
	b.url = server.URL
	b.login = strings.Replace(b.url, "://", "://user:"+sourcetest.Secret+"@", 1)

	settings := []string{"PIP", "UV", "NPM", "HELM", "HTTP", "HTTPS", "ALL"}
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if family, _, _ := strings.Cut(strings.ToUpper(name), "_"); slices.Contains(settings, family) {
			t.Setenv(name, "")
			os.Unsetenv(name)
		}
	}
	t.Setenv("XDG_CONFIG_HOME", b.home)
	t.Setenv("XDG_CACHE_HOME", b.home)

	project := t.TempDir()
	python := fmt.Sprintf("open(%q, 'w')", b.witness)
	for name, content := range map[string]string{
		"pip.py": python, "sitecustomize.py": python,
		"loader.cjs":   fmt.Sprintf("require('fs').writeFileSync(%q, '')", b.witness),
		"package.json": `{"workspaces": ["**"]}`,
		".npmrc":       "@acme:registry=" + b.url + "/absent/\n",
		"uv.toml":      "no-index = true\n",
	} {
		write(t, filepath.Join(project, name), content)
	}
	temp := filepath.Join(project, "tmp") // Some CI systems keep it within the checkout.
	if err := os.Mkdir(temp, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Chdir(project)
	t.Setenv("TMPDIR", temp)
	t.Setenv("PYTHONPATH", project)
	t.Setenv("NODE_OPTIONS", "--require "+filepath.Join(project, "loader.cjs"))
	t.Cleanup(func() {
		if _, err := os.Stat(b.witness); err == nil {
			t.Error("code from a package or from the project was run")
		}
		sourcetest.ExpectEntries(t, temp, 0)
	})
	return b
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// suite is what every client must do.
type suite struct {
	source source.Source
	// locator writes the locator of a package, up to and including the @.
	locator func(name string) string
	latest  string
	// missing, stalled and truncated are phrases of the errors for these faults.
	missing, stalled, truncated string
}

func (s suite) run(t *testing.T, b *bench) {
	parallel := func(name string, test func(t *testing.T, env *source.Env)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, sourcetest.Env(t))
		})
	}
	parallel("download", func(t *testing.T, env *source.Env) {
		sourcetest.Expect(t, s.source, env, s.locator("private")+"1.1.0", "1.1.0")
		env.Offline = true
		sourcetest.Expect(t, s.source, env, s.locator("private")+"1.1.0", "1.1.0")
	})
	parallel("latest", func(t *testing.T, env *source.Env) {
		sourcetest.Expect(t, s.source, env, s.locator("acme")+"latest", s.latest)
	})
	parallel("range", func(t *testing.T, env *source.Env) {
		acme := s.locator("acme")
		sourcetest.ExpectRange(t, s.source, env, acme+"1.1.0..1.10.0", acme+"1.1.0 "+acme+"1.2.0 "+acme+"1.10.0")
		env.Prereleases = true
		if got, err := s.source.Expand(t.Context(), env, acme+"1..1.2"); len(got) != 4 || !strings.Contains(got[2], "rc") {
			t.Errorf("with pre-releases, the range is %v, %v", got, err)
		}
	})
	for _, fault := range []struct{ name, version, phrase string }{
		{"acme", "7.0.0", s.missing},
		{"status-401", "1.0.0", "401"},
		{"status-429", "1.0.0", "429"},
		{"status-503", "1.0.0", "503"},
		{"stalled", "1.0.0", s.stalled},
		{"truncated", "1.0.0", s.truncated},
	} {
		if fault.phrase == "" {
			continue
		}
		parallel(fault.name+"@"+fault.version, func(t *testing.T, env *source.Env) {
			_, err := s.source.Load(t.Context(), env, s.locator(fault.name)+fault.version)
			t.Log(err)
			sourcetest.ExpectError(t, errors.New(strings.ReplaceAll(fmt.Sprint(err), fault.name, "NAME")), fault.phrase)
			sourcetest.ExpectEntries(t, env.Cache.Dir, 0)
		})
	}
	parallel("interrupted", func(t *testing.T, env *source.Env) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		go func() {
			<-b.stalled
			cancel()
		}()
		if _, err := s.source.Load(ctx, env, s.locator("interrupted")+"1.0.0"); !errors.Is(err, context.Canceled) {
			t.Errorf("got the error %v", err)
		}
		sourcetest.ExpectEntries(t, env.Cache.Dir, 0)
	})
}

func pypiLocator(name string) string { return "pypi:" + name + "@" }

func expectNoWheel(t *testing.T) {
	_, err := pypi.Source.Load(t.Context(), sourcetest.Env(t), "pypi:acme@0.9.0")
	sourcetest.ExpectError(t, err, "download the sdist")
}

func TestPip(t *testing.T) {
	b := newBench(t)
	config, constraints := filepath.Join(b.home, "pip.conf"), filepath.Join(b.home, "constraints.txt")
	write(t, constraints, "private==1.0.0\n")
	write(t, config, fmt.Sprintf("[global]\nrequire-virtualenv = true\nrequire-hashes = true\nno-binary = :all:\nconstraint = %s\n", constraints))
	t.Setenv("PIP_CONFIG_FILE", config)
	t.Setenv("PIP_INDEX_URL", b.login+"/simple/")
	t.Setenv("PIP_RETRIES", "0")
	t.Setenv("PIP_RESUME_RETRIES", "0")
	t.Setenv("PIP_TIMEOUT", "2")
	expectNoWheel(t)
	suite{
		source: pypi.Source, locator: pypiLocator, latest: "1.10.0",
		missing: "no version 7.0.0; the newest found: 1.10.0, 1.2.0, 1.1.0", stalled: "pip failed", truncated: "pip failed",
	}.run(t, b)
}

func TestUV(t *testing.T) {
	bin := t.TempDir()
	uv, err := exec.LookPath("uv")
	if err == nil {
		err = os.Symlink(uv, filepath.Join(bin, "uv"))
	}
	if err != nil {
		t.Fatal(err)
	}
	python, err := exec.CommandContext(t.Context(), "python3", "-c", "import sys; print(sys.executable, end='')").Output()
	if err != nil {
		t.Fatal(err)
	}
	b := newBench(t)
	t.Setenv("PATH", bin)
	t.Setenv("UV_PYTHON", string(python))
	t.Setenv("UV_PYTHON_DOWNLOADS", "never")
	t.Setenv("UV_DEFAULT_INDEX", b.login+"/simple/")
	t.Setenv("UV_HTTP_RETRIES", "0")
	t.Setenv("UV_HTTP_TIMEOUT", "2")
	t.Setenv("UV_LINK_MODE", "symlink")
	expectNoWheel(t)
	suite{
		source: pypi.Source, locator: pypiLocator, latest: "1.10.0",
		missing: "no version of", stalled: "uv failed", truncated: "uv failed",
	}.run(t, b)
}

func TestNPM(t *testing.T) {
	b := newBench(t)
	config := filepath.Join(b.home, "npmrc")
	write(t, config, fmt.Sprintf("%s/npm/:_authToken=%s\n", strings.TrimPrefix(b.url, "http:"), sourcetest.Secret))
	t.Setenv("npm_config_userconfig", config)
	t.Setenv("npm_config_globalconfig", filepath.Join(b.home, "absent"))
	t.Setenv("npm_config_registry", b.url+"/npm/")
	t.Setenv("npm_config_cache", filepath.Join(b.home, "npm"))
	t.Setenv("npm_config_fetch_retries", "0")
	t.Setenv("npm_config_fetch_timeout", "2000")
	sourcetest.Expect(t, npm.Source, sourcetest.Env(t), "npm:@acme/widgets@1.2.0-rc.1", "1.2.0-rc.1")
	suite{
		source: npm.Source, locator: func(name string) string { return "npm:" + name + "@" }, latest: "1.2.0",
		missing: "no version 7.0.0; the newest found: 1.10.0", stalled: "npm failed", truncated: "npm failed",
	}.run(t, b)
}

func TestHelm(t *testing.T) {
	b := newBench(t)
	// helm waits two minutes for a stalled reply, and cannot be told otherwise.
	suite{
		source: helm.Source, locator: func(name string) string { return "helm:" + b.login + "/charts/" + name + "/acme@" }, latest: "1.10.0",
		missing: "no version 7.0.0; the newest found: 1.10.0", truncated: "helm failed",
	}.run(t, b)
}

func TestHelmUsesAddedRepositories(t *testing.T) {
	b := newBench(t)
	config := filepath.Join(b.home, "repositories.yaml")
	write(t, config, fmt.Sprintf("repositories:\n- {name: ours, url: %q, username: user, password: %s}\n- {name: down, url: %q}\n",
		b.url+"/charts/private/", sourcetest.Secret, b.url+"/charts/status-503"))
	t.Setenv("HELM_REPOSITORY_CONFIG", config)
	env := sourcetest.Env(t)
	sourcetest.Expect(t, helm.Source, env, "helm:ours/acme@1.0.0", "1.0.0")
	sourcetest.Expect(t, helm.Source, env, "helm:"+b.url+"/charts/short/acme@1.2", "1.2")
	sourcetest.Expect(t, helm.Source, env, "helm:"+b.url+"/charts/private/acme@1.1.0", "1.1.0")
	for locator, phrase := range map[string]string{
		"helm:theirs/acme@1.0.0":           "run helm repo add",
		"helm:down/acme@1.0.0":             "503 Service",
		"helm:ours/acme@1.2":               "no version 1.2;",
		"helm:ours/absent@1.0.0":           "absent",
		"helm:s3://example.com/acme@1.0.0": "only after helm repo add",
	} {
		_, err := helm.Source.Load(t.Context(), env, locator)
		t.Log(err)
		sourcetest.ExpectError(t, err, phrase)
	}
}

func TestHelmOCI(t *testing.T) {
	b := newBench(t)
	server := httptest.NewTLSServer(b.handler())
	defer server.Close()
	certificate := filepath.Join(b.home, "ca.pem")
	write(t, certificate, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	t.Setenv("SSL_CERT_FILE", certificate)
	system := http.DefaultClient.Transport
	http.DefaultClient.Transport = server.Client().Transport
	defer func() { http.DefaultClient.Transport = system }()
	env, charts := sourcetest.Env(t), "helm:oci://"+server.Listener.Addr().String()+"/charts/"
	prefixed, acme := charts+"prefixed@", charts+"guarded@"
	sourcetest.ExpectRange(t, helm.Source, env, prefixed+"v1.1.0..1.2", prefixed+"v1.1.0 "+prefixed+"v1.2.0")
	sourcetest.Expect(t, helm.Source, env, prefixed+"latest", "1.10.0")
	sourcetest.Expect(t, helm.Source, env, prefixed+"1.1.0", "1.1.0")
	sourcetest.Expect(t, helm.Source, env, acme+"1.1.0", "1.1.0")
	sourcetest.Expect(t, helm.Source, env, acme+"latest", "1.10.0")
	sourcetest.ExpectRange(t, helm.Source, env, acme+"0..1.2", acme+"1.0.0 "+acme+"1.1.0 "+acme+"1.2.0")
	env.Prereleases = true
	sourcetest.ExpectRange(t, helm.Source, env, acme+"1.1.0..1.2.0", acme+"1.1.0 "+acme+"1.2.0-rc.1 "+acme+"1.2.0")
	_, err := helm.Source.Load(t.Context(), env, acme+"7.0.0")
	sourcetest.ExpectError(t, err, "not found")
}
