//go:build realdata

package fix_test

import (
	"archive/tar"
	"compress/gzip"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/schemadiff/schemadiff/gate"
	"github.com/schemadiff/schemadiff/loader"
)

// servePortal serves the two releases of testdata/portal as a chart repository, and returns its address.
func servePortal(t *testing.T) string {
	t.Helper()
	charts, _ := filepath.Abs("testdata/portal")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		folder, isChart := strings.CutSuffix(r.URL.Path, ".tgz")
		if !isChart {
			fmt.Fprint(w, "apiVersion: v1\nentries:\n  portal:\n  - {name: portal, version: 1.0.0, urls: [v1.tgz]}\n  - {name: portal, version: 2.0.0, urls: [v2.tgz]}\n")
			return
		}
		files := fstest.MapFS{}
		for _, name := range []string{"Chart.yaml", "values.yaml", "templates/config.yaml"} {
			data, _ := fs.ReadFile(os.DirFS(charts+folder), name)
			files["portal/"+name] = &fstest.MapFile{Data: data}
		}
		zipped := gzip.NewWriter(w)
		defer zipped.Close()
		archive := tar.NewWriter(zipped)
		defer archive.Close()
		if err := archive.AddFS(files); err != nil {
			t.Error(err)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// deployments is marked as a scenario is. MOVES is the version that the upgrade changes.
const deployments = `
-- base/kustomization.yaml --
resources: [release.yaml]
-- base/release.yaml --
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: ours}
spec: {url: "ADDRESS"}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: portal}
spec:
  chart:
    spec: {chart: portal, version: MOVES, sourceRef: {kind: HelmRepository, name: ours}}
  values:
-    metrics: {port: 1}
+    server:
+      metrics: {port: 1}
-- staging/kustomization.yaml --
resources: [../base]
-- production/kustomization.yaml --
resources: [../base]
patches:
  - patch: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: {name: portal}
      spec:
        values:
-          metrics: {port: 2}
+          server:
+            metrics: {port: 2}
-- helmfile.yaml --
repositories:
  - {name: ours, url: "ADDRESS"}
releases:
  - name: moves
    chart: ours/portal
    version: MOVES
    values: [shared.yaml, lower.yaml, own.yaml]
  - name: stays
    chart: ours/portal
    version: 1.0.0
    values: [shared.yaml]
-- argo.yaml --
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: portal}
spec:
  source:
    repoURL: ADDRESS
    chart: portal
    targetRevision: MOVES
    helm:
      valuesObject:
-        metrics: {port: 4}
+        server:
+          metrics: {port: 4}
      parameters:
-        - {name: metrics.port, value: "5"}
+        - {name: server.metrics.port, value: "5"}
-- k3s.yaml --
apiVersion: helm.cattle.io/v1
kind: HelmChart
metadata: {name: portal}
spec:
  repo: ADDRESS
  chart: portal
  version: MOVES
  valuesContent: |
-    metrics: {port: 6}
+    server:
+      metrics: {port: 6}
-- inflated/kustomization.yaml --
helmCharts:
  - {name: portal, repo: "ADDRESS", version: MOVES, valuesFile: values.yaml}
-- inflated/values.yaml --
-metrics: {port: 7}
+server:
+  metrics: {port: 7}
-- parent/Chart.yaml --
apiVersion: v2
name: site
version: 1.0.0
dependencies:
  - {name: portal, version: MOVES, repository: "ADDRESS"}
-- parent/values.yaml --
portal:
-  metrics: {port: 8}
+  server:
+    metrics: {port: 8}
-- shared.yaml --
metrics: {port: 3}
-- lower.yaml --
-server:
-  config: {url: overridden, timeout: 1s}
+configs:
+  main: {url: overridden, timeout: 1s}
-- own.yaml --
-server:
-  config: {url: vMOVES}
+configs:
+  main: {url: vMOVES}
`

func TestTheValuesOfReleasesThatMovedAreEdited(t *testing.T) {
	for _, render := range []gate.Render{gate.RenderNever, gate.RenderAlways} {
		t.Run(string(render), func(t *testing.T) { fixDeployments(t, render) })
	}
}

func fixDeployments(t *testing.T, render gate.Render) {
	t.Helper()
	address := servePortal(t)
	at := func(version string) (given, want map[string]string) {
		given, want = map[string]string{}, map[string]string{}
		for _, f := range txtar.Parse([]byte(strings.NewReplacer("ADDRESS", address, "MOVES", version).Replace(deployments))).Files {
			given[f.Name], want[f.Name] = sides(string(f.Data))
		}
		return given, want
	}
	base, _ := at("1.0.0")
	lay(t, base)
	for _, command := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm base"} {
		if out, err := exec.CommandContext(t.Context(), "git", strings.Fields(command)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", command, err, out)
		}
	}
	upgraded, want := at("2.0.0")
	for name, text := range upgraded {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	here, _ := filepath.Abs(".")
	opts := gate.Options{Policy: gate.Policy{Uses: []string{here}, Render: render}, Loader: loader.Options{CacheDir: t.TempDir()}}
	fixes, err := gate.FixBump(t.Context(), "HEAD", opts)
	if err == nil {
		err = fixes.Write(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	if len(fixes.Document.Comparisons) == 0 {
		t.Fatalf("the chart was not compared: %+v", fixes.Document.Bump)
	}
	expectFiles(t, want)
	if reasons := reasonsOf(fixes); len(reasons) != 1 || !strings.HasPrefix(reasons[0], "shared.yaml:1: the value is shared") {
		t.Errorf("left: %q", reasons)
	}
}
