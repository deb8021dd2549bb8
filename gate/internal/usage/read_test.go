package usage_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/schemadiff/schemadiff/gate/internal/usage"
)

func TestBadCodeIsRefusedByName(t *testing.T) {
	deep := func(open, shut string) string { return strings.Repeat(open, 100_000) + strings.Repeat(shut, 100_000) }
	for _, tc := range []struct{ file, content, want string }{
		{"a.py", "x = 1\ny = 'open\n", "a.py:2: "},
		{"a.py", "f(1,\n", "a.py:"},
		{"a.py", "import pulumi_acme\u00a0as\u00a0acme\n", `a.py:1: "pulumi_acme\u00a0as\u00a0acme" holds a space`},
		{"a.py", "x = " + deep("[", "]"), "nesting"},
		{"a.py", "x = " + strings.Repeat("lambda: ", 100_000) + "1", "nesting"},
		{"a.ts", "\nconst s = `open", "a.ts:2: "},
		{"a.ts", "x = " + deep("(", ")"), "nesting"},
		{"a.ts", "x = " + strings.Repeat("() => ", 100_000) + "1", "nesting"},
		{"a.yaml", "a: 1\n  b: 2\n", "a.yaml:2"},
		{"main.go", "package main\nimport \"example.com/sdk/go/pulumi\"\nfunc main( {", "main.go:3: expected"},
		{"deep.go", "package main // example.com/pulumi\nvar _ = " + strings.Repeat("[]any{", 600) + strings.Repeat("}", 600), "deep.go:2: over the nesting limit"},
		{"Program.cs", "using Pulumi;", "Program.cs: cannot read a program in this language"},
		{"Pulumi.yaml", "name: a\nruntime: dotnet\n", "Pulumi.yaml: cannot read a program in this language (dotnet)"},
		{"Pulumi.yaml", "name: a\nruntime: python\n", "Pulumi.yaml: found none of this project's python sources"},
		{"notes.txt", "", "holds no program"},
	} {
		t.Run(tc.file, func(t *testing.T) {
			extract(t, &txtar.Archive{Files: []txtar.File{{Name: "code/" + tc.file, Data: []byte(tc.content)}}})
			if _, err := (usage.Options{}).Read(t.Context(), []string{"code"}); err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("got %v, want %q", err, tc.want)
			}
		})
	}
}

// A chain is flat in the source and deep as a tree.
func TestLongChainsAreReadOrRefused(t *testing.T) {
	releases := loadPair(t, "acme/*/schema.json")
	for _, name := range []string{"a.py", "a.ts"} {
		for _, link := range []string{".b", "()", "[0]", " + a"} {
			extract(t, &txtar.Archive{Files: []txtar.File{{Name: name, Data: []byte("x = a" + strings.Repeat(link, 200_000))}}})
			code, err := usage.Options{}.Read(t.Context(), []string{name})
			if err != nil && !strings.Contains(err.Error(), "nesting") || err == nil && releases.judge(t, code).Usage.Found {
				t.Errorf("%s with %q: got %v, want no use or the nesting limit", name, link, err)
			}
		}
	}
}

func fuzzReader(f *testing.F, extension string) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if filepath.Ext(file.Name) == extension {
				f.Add(file.Data)
			}
		}
	}
	releases, path := loadPair(f, "acme/*/schema.json"), filepath.Join(f.TempDir(), "code"+extension)
	f.Fuzz(func(t *testing.T, text []byte) {
		if err := os.WriteFile(path, text, 0o666); err != nil {
			t.Fatal(err)
		}
		code, err := usage.Options{}.Read(t.Context(), []string{path})
		if err != nil {
			if !strings.Contains(err.Error(), filepath.Base(path)) {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		for _, c := range releases.judge(t, code).Changes {
			for _, u := range c.Uses {
				if u.File == "" || u.Line < 1 || u.Line > len(text)+1 {
					t.Errorf("%s is used at %q:%d", c.Subject, u.File, u.Line)
				}
			}
		}
	})
}

func FuzzPython(f *testing.F)     { fuzzReader(f, ".py") }
func FuzzTypeScript(f *testing.F) { fuzzReader(f, ".ts") }
func FuzzGo(f *testing.F)         { fuzzReader(f, ".go") }
func FuzzData(f *testing.F)       { fuzzReader(f, ".yaml") }
