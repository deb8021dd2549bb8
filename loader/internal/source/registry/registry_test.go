package registry_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/schemadiff/schemadiff/loader/internal/archivetest"
	"github.com/schemadiff/schemadiff/loader/internal/source"
	"github.com/schemadiff/schemadiff/loader/internal/source/helm"
	"github.com/schemadiff/schemadiff/loader/internal/source/npm"
	"github.com/schemadiff/schemadiff/loader/internal/source/pypi"
	"github.com/schemadiff/schemadiff/loader/internal/source/sourcetest"
	"github.com/schemadiff/schemadiff/model"
)

// TestMain puts stand-ins for the clients first on the PATH. The tests with the tag realdata use the real ones.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"pip": func() {
			fake("download", "x.whl", archivetest.Zip, "acme (1.2.0)\nAvailable versions: 1.3.0rc1, 1.2.0, 1.1.0, 1.0.0\n")
		},
		"npm": func() { fake("pack", "x.tgz", archivetest.TarGz, `["1.1.0", "1.0.0", "1.2.0"]`) },
		"helm": func() {
			fake("pull", "x.tgz", archivetest.TarGz, `[{"name": "ours", "url": "https://example.com/charts"}]`)
		},
	})
}

// fake logs its call, and then prints the answer or downloads, with the fault that $FAULT names.
func fake(download, file string, pack func([]archivetest.Entry) []byte, answer string) {
	log, _ := os.OpenFile(os.Getenv("CALLS"), os.O_WRONLY|os.O_APPEND, 0)
	folder, _ := os.Getwd()
	fmt.Fprintln(log, filepath.Base(folder), os.Getenv("PYTHONPATH")+os.Getenv("NODE_OPTIONS"), os.Args[1:])
	if os.Args[1] != download {
		fmt.Print(answer)
		return
	}
	data := pack(archivetest.Files("acme/api", "api fresh"))
	switch os.Getenv("FAULT") {
	case "refused":
		fmt.Fprintf(os.Stderr, "401 from https://user:%s@example.com/simple?token=%[1]s\n", sourcetest.Secret)
		os.Exit(1)
	case "nothing":
		return
	case "truncated":
		data = data[:len(data)/2]
	case "page":
		data = []byte("<html>Sign in</html>")
	case "plain":
		data = pack(archivetest.Files("acme/README", "No API here."))
	}
	if err := os.WriteFile(file, data, 0o600); err != nil {
		panic(err)
	}
}

// watch returns a function that gives the clients' calls since it was last called.
func watch(t *testing.T) func() string {
	path := filepath.Join(t.TempDir(), "calls")
	t.Setenv("CALLS", path)
	calls := func() string {
		data, _ := os.ReadFile(path)
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	calls()
	return calls
}

var clients = []struct {
	source  source.Source
	locator string
	// safeguard is the flag that keeps the package's code from running, or its name from being a flag.
	safeguard string
}{
	{pypi.Source, "pypi:acme@1.2.0", "--only-binary :all:"},
	{npm.Source, "npm:acme@1.2.0", "--ignore-scripts"},
	{helm.Source, "helm:ours/acme@1.2.0", "-- ours/acme"},
}

func TestSecondRunStartsNoClient(t *testing.T) {
	calls := watch(t)
	for _, c := range clients {
		env := sourcetest.Env(t)
		var events []bool
		env.Progress = func(_ string, _, _ int64, done bool) { events = append(events, done) }
		api := sourcetest.Expect(t, c.source, env, c.locator, "fresh")
		if api.Name != "acme" || api.Version != "1.2.0" || (api.Scheme == model.PEP440) != strings.HasPrefix(c.locator, "pypi") {
			t.Errorf("%s is taken for %+v", c.locator, api)
		}
		if got := calls(); !strings.Contains(got, c.safeguard) || !strings.HasPrefix(got, "work ") {
			t.Errorf("%s ran %s", c.locator, got)
		}
		for _, env.Offline = range []bool{false, true} {
			sourcetest.Expect(t, c.source, env, c.locator, "fresh")
		}
		if got := calls(); got != "" || fmt.Sprint(events) != "[false true]" {
			t.Errorf("from the cache, %s ran %q and reported %v", c.locator, got, events)
		}
	}
}

func TestFaultsLeaveNoCacheEntry(t *testing.T) {
	watch(t)
	for fault, phrase := range map[string]string{
		"refused":   "failed: 401 from https://example.com/simple",
		"nothing":   "left 0",
		"truncated": "truncated",
		"page":      "not an archive",
	} {
		t.Setenv("FAULT", fault)
		for _, c := range clients {
			env := sourcetest.Env(t)
			_, err := c.source.Load(t.Context(), env, c.locator)
			sourcetest.ExpectError(t, err, phrase)
			sourcetest.ExpectEntries(t, env.Cache.Dir, 0)
		}
	}
}

func TestPackageWithoutAPIIsCached(t *testing.T) {
	calls, env := watch(t), sourcetest.Env(t)
	t.Setenv("FAULT", "plain")
	for _, spelling := range []string{"pypi:acme-core@1.0", "pypi:Acme_.Core@1.0"} {
		if _, err := pypi.Source.Load(t.Context(), env, spelling); fmt.Sprint(err) != "no API model" {
			t.Errorf("got the error %v", err)
		}
	}
	if got := calls(); strings.Count(got, "\n") != 1 {
		t.Errorf("ran %s", got)
	}
}

func TestDamagedEntryIsReplaced(t *testing.T) {
	watch(t)
	const locator = "npm:acme@1.2.0"
	env := sourcetest.Env(t)
	sourcetest.Expect(t, npm.Source, env, locator, "fresh")
	path, _ := env.Cache.Find(locator)
	if err := os.Truncate(path, 20); err != nil {
		t.Fatal(err)
	}
	env.Offline = true
	_, err := npm.Source.Load(t.Context(), env, locator)
	sourcetest.ExpectError(t, err, "may be damaged")
	for _, env.Offline = range []bool{false, true} {
		sourcetest.Expect(t, npm.Source, env, locator, "fresh")
	}
}

func TestConcurrentRunsShareACache(t *testing.T) {
	watch(t)
	env := sourcetest.Env(t)
	var runs sync.WaitGroup
	for range 6 {
		runs.Go(func() {
			if _, err := pypi.Source.Load(t.Context(), env, "pypi:acme@1.2.0"); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	sourcetest.ExpectEntries(t, env.Cache.Dir, 1)
}

func TestLatestAndRanges(t *testing.T) {
	calls, env := watch(t), sourcetest.Env(t)
	if api := sourcetest.Expect(t, pypi.Source, env, "pypi:acme@latest", "fresh"); api.Version != "1.2.0" {
		t.Errorf("the latest is %s", api.Version)
	}
	for _, env.Offline = range []bool{false, true} {
		calls()
		sourcetest.ExpectRange(t, pypi.Source, env, "pypi:acme@1.1..latest", "pypi:acme@1.1.0 pypi:acme@1.2.0")
		sourcetest.ExpectRange(t, npm.Source, env, "npm:@a/b@1.0.0..1.1.0", "npm:@a/b@1.0.0 npm:@a/b@1.1.0")
	}
	sourcetest.ExpectRange(t, npm.Source, env, "npm:acme@latest", "npm:acme@latest")
	_, err := npm.Source.Expand(t.Context(), env, "npm:acme@1..2")
	sourcetest.ExpectError(t, err, "--offline")
	for _, locator := range []string{"pypi:acme@latest", "pypi:acme@1.0.0"} {
		_, err := pypi.Source.Load(t.Context(), env, locator)
		sourcetest.ExpectError(t, err, "--offline")
	}
	if got := calls(); got != "" {
		t.Errorf("offline, ran %s", got)
	}
}

func TestProjectCodeIsKeptFromClients(t *testing.T) {
	calls := watch(t)
	t.Setenv("NODE_OPTIONS", "")
	t.Setenv("PYTHONPATH", "/project")
	sourcetest.Expect(t, pypi.Source, sourcetest.Env(t), "pypi:acme@1.2.0", "fresh")
	t.Setenv("PYTHONPATH", "")
	for _, options := range []string{"--require /project/.pnp.cjs", "--use-openssl-ca"} {
		t.Setenv("NODE_OPTIONS", options)
		sourcetest.Expect(t, npm.Source, sourcetest.Env(t), "npm:acme@1.2.0", "fresh")
	}
	if got := calls(); strings.Contains(got, "/project") || !strings.Contains(got, "--use-openssl-ca") {
		t.Errorf("ran %s", got)
	}
}

func TestNamesAndVersionsStayWhatTheyAre(t *testing.T) {
	calls := watch(t)
	names := []string{"", "-e", "--index-url=x", ".", "..", "../x", "/x", "a b", "a;b", "a&b", "a[b]", "a.whl", "a.tgz", "a\nb", "a==1", "é"}
	versions := []string{"", "-1", "--pre", "1.*", "1.x.0", ">=1", "^1.0.0", "1.0.0 ", "1.0.0;x", "../1", "file:x", "1.0.0-a.tgz",
		"1.0.0+a.zip", "next", "https://example.com/a.tgz", "1.0.0..2.0.0"}
	for _, c := range clients {
		before, _, _ := strings.Cut(c.locator, "acme")
		locators := []string{before + "acme"}
		for _, name := range names {
			locators = append(locators, before+name+"@1.0.0")
		}
		for _, version := range versions {
			locators = append(locators, before+"acme@"+version)
		}
		switch before {
		case "npm:":
			locators = append(locators, "npm:acme@1.0", "npm:user/repo@1.0.0", "npm:@acme@1.0.0", "npm:@acme/../x@1.0.0", "npm:a@npm:b@1.0.0")
		case "helm:ours/":
			locators = append(locators, "helm:acme@1.0.0", "helm:--x/acme@1.0.0", "helm:./acme@1.0.0", "helm:file:///x/acme@1.0.0")
		}
		for _, locator := range locators {
			if _, err := c.source.Load(t.Context(), sourcetest.Env(t), locator); err == nil {
				t.Errorf("%q is accepted", locator)
			}
			if got := calls(); got != "" {
				t.Errorf("%q ran %s", locator, got)
			}
		}
	}
}

func TestMissingClient(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for _, c := range clients {
		_, err := c.source.Load(t.Context(), sourcetest.Env(t), c.locator)
		sourcetest.ExpectError(t, err, "on the PATH")
	}
}
