//go:build realdata

package realdata_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/schemadiff/schemadiff/internal/realdata"
)

// startRegistry runs Debian's docker-registry on loopback until the test ends, and returns its host and port.
func startRegistry(t *testing.T) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address, dir := listener.Addr().String(), t.TempDir()
	listener.Close()
	config := fmt.Sprintf("version: 0.1\nstorage: {filesystem: {rootdirectory: %q}}\nhttp: {addr: %q}\n", dir, address)
	if err := os.WriteFile(filepath.Join(dir, "config.yml"), []byte(config), 0o666); err != nil {
		t.Fatal(err)
	}
	server := exec.CommandContext(t.Context(), "docker-registry", "serve", filepath.Join(dir, "config.yml"))
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", address)
		if err == nil {
			conn.Close()
			return address
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

// The fixture's second release removes the value logLevel.
func TestChartsInARealRegistry(t *testing.T) {
	t.Parallel()
	host := startRegistry(t)
	packer := &scratchRepo{TB: t, dir: t.TempDir(), env: os.Environ()}
	for version, folder := range map[string]string{"1.0.0": "v1", "2.0.0": "v2", "v2.1.0": "v2", "2.2.0+7": "v2"} {
		packer.run(0, "helm", "package", "--version", version, filepath.Join(realdata.Root(t), "fixtures/chart", folder))
		packer.run(0, "helm", "push", "--plain-http", "studio-"+version+".tgz", "oci://"+host+"/charts")
	}
	const flux = `apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata: {name: studio}
spec: {url: "oci://HOST/charts/studio", ref: {tag: VERSION}}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: studio}
spec:
  chartRef: {kind: OCIRepository, name: studio}
  values: {logLevel: debug}
`
	const argo = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: studio}
spec:
  source:
    repoURL: HOST/charts
    chart: studio
    targetRevision: VERSION
    helm: {parameters: [{name: logLevel, value: debug}]}
`
	at := func(layout, version string) string {
		return strings.NewReplacer("HOST", host, "VERSION", version).Replace(layout)
	}
	for _, c := range []struct{ name, layout, version, want string }{
		{"Flux", flux, "2.0.0", "app.yaml:11"},
		{"a tag with a v", flux, "v2.1.0", "app.yaml:11"},
		{"a tag with build metadata", flux, "2.2.0_7", "app.yaml:11"},
		{"Argo CD", argo, "2.0.0", "app.yaml:9"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := newScratchRepo(t, "app.yaml", at(c.layout, "1.0.0"))
			r.write("app.yaml", at(c.layout, c.version))
			if out := r.bump(1, "--uses", "."); !strings.Contains(out, "logLevel") || !strings.Contains(out, c.want) {
				t.Errorf("the report does not name the value at %s:\n%s", c.want, out)
			}
			r.write("app.yaml", strings.ReplaceAll(at(c.layout, c.version), "logLevel", "nameOverride"))
			r.bump(0, "--uses", ".")
		})
	}

	t.Run("a chart that is not there does not hide the others", func(t *testing.T) {
		both := func(version string) string {
			return strings.ReplaceAll(at(argo, version), "studio", "absent") + "---\n" + at(flux, version)
		}
		r := newScratchRepo(t, "app.yaml", both("1.0.0"))
		r.write("app.yaml", both("2.0.0"))
		if out := r.bump(2, "--uses", "."); !strings.Contains(out, "absent") || !strings.Contains(out, "logLevel") {
			t.Errorf("the report does not name both:\n%s", out)
		}
	})

	t.Run("a release that stays behind does not count", func(t *testing.T) {
		moving := strings.ReplaceAll(argo, "logLevel", "nameOverride")
		r := newScratchRepo(t, "app.yaml", at(flux, "1.0.0")+"---\n"+at(moving, "1.0.0"))
		r.write("app.yaml", at(flux, "1.0.0")+"---\n"+at(moving, "2.0.0"))
		r.bump(0, "--uses", ".")
	})
}
