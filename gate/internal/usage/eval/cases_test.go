package eval_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

// TestCases runs testdata/*.txtar. Each file there is a program of its own, with the package imported as acme, unless its
// name starts with "+": then it belongs to the program before it. Its lines that start with "#>" or "//>" are its [facts].
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for files := archive.Files; len(files) > 0; {
			end := 1
			for end < len(files) && strings.HasPrefix(files[end].Name, "+") {
				end++
			}
			program := files[:end]
			files = files[end:]
			t.Run(filepath.Base(path)+"/"+program[0].Name, func(t *testing.T) {
				var want []string
				for line := range strings.Lines(string(program[0].Data)) {
					if fact, ok := strings.CutPrefix(strings.TrimLeft(line, "#/"), "> "); ok {
						want = append(want, strings.TrimSpace(fact))
					}
				}
				slices.Sort(want)
				if d := cmp.Diff(want, facts(evaluate(t, program))); d != "" {
					t.Errorf("(-want +got):\n%s", d)
				}
			})
		}
	}
}
