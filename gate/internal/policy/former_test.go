package policy

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
)

// compareField compares two JSON Schemas whose one field, a, has the given schemas.
func compareField(t *testing.T, before, after string) *diff.Result {
	t.Helper()
	load := func(field string) *model.API {
		path := filepath.Join(t.TempDir(), "schema.json")
		text := `{"$schema": "https://json-schema.org/draft/2020-12/schema", "properties": {"a": ` + field + `}}`
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		api, err := loader.Load(t.Context(), path, loader.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return api
	}
	r, err := diff.Compare(load(before), load(after), diff.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestPolicyOfTheFirstRelease(t *testing.T) {
	const (
		entry = "accept: [{rule: constraint-changed, subject: a, reason: known}]"
		level = "rules: {constraint-changed: compatible}"
		stale = "The accept entry for `a` (`p.yaml:1`) matches nothing."
	)
	pattern := [2]string{`{"type": "string", "pattern": "^a+$"}`, `{"type": "string", "pattern": "^a$"}`}
	tuple := [2]string{`{"prefixItems": [{}, {"type": "string"}]}`, `{"prefixItems": [{}, {"type": "integer"}]}`}
	newPattern := [2]string{`{"type": "string"}`, pattern[1]}
	for _, test := range []struct {
		name         string
		edit         [2]string
		policy, want string
	}{
		{"pattern", pattern, entry, "breaking a accepted:known"},
		{"pattern's level", pattern, level, "compatible a"},
		{"the present rule comes first", pattern, "rules: {constraint-changed: compatible, constraint-tightened: warning}", "warning a"},
		{"loosened pattern", [2]string{pattern[1], pattern[0]}, entry, "compatible a accepted:known"},
		{"format", [2]string{`{"type": "string", "format": "date"}`, `{"type": "string", "format": "uuid"}`}, entry, "breaking a accepted:known"},
		{"new not", [2]string{`{"type": "string"}`, `{"type": "string", "not": {"const": "x"}}`}, entry, "breaking a accepted:known"},
		{"tuple", tuple, entry, "breaking a[1] accepted:known"},
		{"tuple's level", tuple, level, "compatible a[1]"},
		{"a new pattern was always tightened", newPattern, entry, "breaking a; " + stale},
		{"and keeps its level", newPattern, level, "breaking a"},
		{"so was a bound", [2]string{`{"type": "integer", "maximum": 5}`, `{"type": "integer", "maximum": 4}`}, entry, "breaking a; " + stale},
	} {
		t.Run(test.name, func(t *testing.T) {
			p, err := parse("p.yaml", []byte(test.policy))
			if err != nil {
				t.Fatal(err)
			}
			r, ledger := compareField(t, test.edit[0], test.edit[1]), NewLedger("p.yaml", p.Accept, time.Now())
			ledger.Observe(r)
			p.Select(r)
			ledger.Accept(r)
			r.Notes = ledger.Notes()
			if got := outline(r); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
