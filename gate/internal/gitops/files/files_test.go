package files_test

import (
	"testing"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/files"
)

func TestMatch(t *testing.T) {
	for c, want := range map[[2]string]bool{
		{"apps/*", "apps/till"}:                           true,
		{"apps/*", "apps/till/prod"}:                      false,
		{"apps/**/app.json", "apps/app.json"}:             true,
		{"apps/**/app.json", "apps/till/prod/app.json"}:   true,
		{"apps/**/app.json", "other/till/app.json"}:       false,
		{"apps/**/app.json", "apps/till/my-app.json"}:     false,
		{"**.yaml", "apps/till.yaml"}:                     true,
		{"apps/*/**/prod/*.yaml", "apps/a/b/prod/v.yaml"}: true,
		{"apps/***/x", "apps/a/x"}:                        true,
		{"apps/[", "apps/["}:                              false,
	} {
		if got := files.Match(c[0], c[1]); got != want {
			t.Errorf("%s against %s: got %v", c[0], c[1], got)
		}
	}
}

func TestIsYAML(t *testing.T) {
	for name, want := range map[string]bool{
		"kiln.yml": true, "kiln.yaml.j2": true, "kiln.yaml.tftpl": true, "kiln.yaml.erb": true, "kiln.yaml.in": true,
		"kiln.yaml.bak": false, "requirements.in": false, "nginx.conf.j2": false,
	} {
		if got := files.IsYAML(name); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
