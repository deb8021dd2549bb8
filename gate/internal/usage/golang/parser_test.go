package golang

import (
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/internal/textenc"
)

// TestSpansHoldOnDisk checks the bytes that a fix would edit.
func TestSpansHoldOnDisk(t *testing.T) {
	const source = "// café 🙂\npackage a\nimport s \"example.com/s\"\nvar _ = &s.Args{\n\tA: &s.B{},\n\tC: `x\ny`,\n\tD: m{\"e\": f(-1)},\n}\n"
	want := []string{
		`"example.com/s"`, "Args", "A", "&s.B{}", "B", "C", "`x\r\ny`", "D", `m{"e": f(-1)}`, `"e"`, "f(-1)", "-1",
	}
	raw := []byte("\ufeff" + strings.ReplaceAll(source, "\n", "\r\n"))
	file, err := textenc.NewFile(raw)
	if err != nil {
		t.Fatal(err)
	}
	body, err := parse("a.go", file.Text)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	var visit func(*syntax.Node)
	visit = func(n *syntax.Node) {
		switch n.Op {
		case syntax.Import, syntax.Scalar:
			got = append(got, string(raw[n.Start:n.End]))
		case syntax.Attr:
			got = append(got, string(raw[n.NameSpan.Start:n.NameSpan.End]))
		case syntax.Pair:
			got = append(got, string(raw[n.NameSpan.Start:n.NameSpan.End]), string(raw[n.Start:n.End]))
		}
		for _, kid := range n.Kids {
			visit(kid)
		}
	}
	if visit(syntax.NewFile("a.go", "/a.go", Language, body, file).Body); !slices.Equal(got, want) {
		t.Errorf("\n got %q\nwant %q", got, want)
	}
}

func TestPackageName(t *testing.T) {
	used := map[string]bool{"v1": true, "v3": true, "storage": true, "yaml": true, "difflib": true, "apps": true}
	for path, want := range map[string]string{
		"example.com/pulumi-a/sdk/v4/go/a/apps/v1": "v1",
		"example.com/pulumi-a/sdk/v4/go/a/helm/v3": "v3",
		"example.com/pulumi-a-sdk/storage/v3":      "storage",
		"example.com/yaml.v3":                      "yaml",
		"example.com/go-difflib":                   "difflib",
	} {
		if got := packageName(path, used); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}
