package source

import (
	"slices"
	"testing"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/usage"
)

// FuzzEdits asks everything of every value, and renames every name. Nothing may panic, whatever it refuses.
func FuzzEdits(f *testing.F) {
	names := []string{"a.py", "a.ts", "a.go"}
	f.Add(uint8(0), "from p.m import (A,\n  B as C)\nimport p.m.n as x\ndef f(v, w={'k': [1]}):\n  return A(k=v if w else None, **w)\nf(x.D.E)\n")
	f.Add(uint8(1), "import p, { A, B as C } from 'p/m';\nconst { m: { D } } = require('p');\nconst k = [1], o: p.T = { k };\nnew A({ ...o }, D);\n")
	f.Add(uint8(2), "package a\nimport (\n\t\"example.com/p/sdk/go/p/m\"\n)\nvar _ = m.A(&m.B{K: m.L{x.Int(1)}, M: map[string]any{\"k\": 1}})\n")
	f.Fuzz(func(_ *testing.T, language uint8, text string) {
		name := names[int(language)%len(names)]
		file, err := Parse(name, text, usage.LanguageOf(name))
		if err != nil {
			return
		}
		never := func(string) bool { return false }
		for _, n := range file.Nodes {
			file.Sinks(n, never)
			file.Literal(n)
			parts, _ := file.Present(n, func([]string) bool { return true })
			for _, part := range parts {
				wrapped, _ := file.List(part)
				edit.Apply(text, wrapped)
			}
			unwrapped, _ := file.Unwrap(n)
			if edit.Apply(text, unwrapped); n.IsMember() {
				edit.Apply(text, file.Rekey(n, "x", nil))
			}
		}
		for _, to := range []func([]string) []string{
			func(old []string) []string { return append(slices.Clone(old[:len(old)-1]), "Other") },
			func(old []string) []string { return []string{old[0], "other", old[len(old)-1]} },
			func(old []string) []string { return slices.Insert(slices.Clone(old), 1, "other") },
		} {
			edits, _ := file.Rename(Renaming{Exported: never, Declared: never, To: func(old []string) []string {
				if len(old) < 2 || old[len(old)-1] == "B" {
					return nil
				}
				return to(old)
			}})
			edit.Apply(text, edits)
		}
	})
}
