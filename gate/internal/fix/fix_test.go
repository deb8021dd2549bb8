package fix_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
)

// A scenario is a file of testdata. Its first line names two releases, with * for v1 and v2. Each top-level file or
// folder in it is a program of its own, in which a line that starts with - is there only before the fix, and one that
// starts with + only after it. The file "reasons" has a line for each finding that is left: its place after the fix,
// which may be left out, and the start of its reason.
type scenario struct {
	name            string
	before, after   gate.Release
	programs, files []string
	given, want     map[string]string
	reasons         []string
}

func scenarios(t *testing.T) (all []scenario) {
	t.Helper()
	folder, _ := filepath.Abs("testdata")
	paths, _ := filepath.Glob(filepath.Join(folder, "*.txtar"))
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pattern, _, _ := strings.Cut(string(archive.Comment), "\n")
		s := scenario{name: filepath.Base(path), given: map[string]string{}, want: map[string]string{}}
		s.before.Locator = filepath.Join(folder, strings.Replace(pattern, "*", "v1", 1))
		s.after.Locator = filepath.Join(folder, strings.Replace(pattern, "*", "v2", 1))
		for _, f := range archive.Files {
			if f.Name == "reasons" {
				s.reasons = strings.Split(strings.TrimSpace(string(f.Data)), "\n")
				continue
			}
			if program, _, _ := strings.Cut(f.Name, "/"); !slices.Contains(s.programs, program) {
				s.programs = append(s.programs, program)
			}
			s.files = append(s.files, f.Name)
			s.given[f.Name], s.want[f.Name] = sides(string(f.Data))
		}
		all = append(all, s)
	}
	if len(all) == 0 {
		t.Fatal("no scenarios")
	}
	return all
}

func sides(marked string) (before, after string) {
	for line := range strings.Lines(marked) {
		switch {
		case line[0] == '-' && line != "---\n":
			before += line[1:]
		case line[0] == '+':
			after += line[1:]
		default:
			before, after = before+line, after+line
		}
	}
	return before, after
}

// lay writes files into a new folder, and makes that the working one.
func lay(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// fix edits one program on disk.
func (s scenario) fix(t *testing.T, program string) *gate.Fixes {
	t.Helper()
	fixes, err := gate.Fix(t.Context(), s.before, s.after, gate.Options{Policy: gate.Policy{Uses: []string{program}, Render: gate.RenderNever}})
	if err == nil {
		err = fixes.Write(t.Context())
	}
	if err != nil {
		t.Fatalf("%s: %v", program, err)
	}
	return fixes
}

func expectFiles(t *testing.T, want map[string]string) {
	t.Helper()
	for name, text := range want {
		if got, err := os.ReadFile(name); err != nil || string(got) != text {
			t.Errorf("%s (-want +got): %v\n%s", name, err, cmp.Diff(text, string(got)))
		}
	}
}

// reasonsOf lists the findings that are left as "FILE:LINE: REASON".
func reasonsOf(fixes *gate.Fixes) (reasons []string) {
	var changes []diff.Change
	for _, comparison := range fixes.Document.Comparisons {
		changes = append(changes, comparison.Changes...)
	}
	for _, c := range changes {
		for _, u := range c.Uses {
			if _, reason, ok := strings.Cut(u.Advice, "Not edited: "); ok {
				reasons = append(reasons, fmt.Sprintf("%s:%d: %s", u.File, u.Line, reason))
			}
		}
	}
	return reasons
}

func TestScenarios(t *testing.T) {
	for _, s := range scenarios(t) {
		t.Run(s.name, func(t *testing.T) {
			lay(t, s.given)
			var reasons []string
			for _, program := range s.programs {
				reasons = append(reasons, reasonsOf(s.fix(t, program))...)
			}
			expectFiles(t, s.want)
			for _, want := range s.reasons {
				i := slices.IndexFunc(reasons, func(got string) bool { return strings.Contains(got, want) })
				if i < 0 {
					t.Errorf("no finding is left with %q", want)
					continue
				}
				reasons = slices.Delete(reasons, i, i+1)
			}
			if len(reasons) > 0 {
				t.Errorf("also left:\n%s", strings.Join(reasons, "\n"))
			}
		})
	}
}

func TestAFileWithTwoNamesIsMendedUnderBoth(t *testing.T) {
	kilns, _ := filepath.Abs("testdata/kilns")
	s := scenario{before: gate.Release{Locator: filepath.Join(kilns, "v1.yaml")}, after: gate.Release{Locator: filepath.Join(kilns, "v2.yaml")}}
	given, want := sides("-apiVersion: pottery.example.com/v1beta1\n+apiVersion: pottery.example.com/v1\nkind: Kiln\nmetadata: {name: a}\n")
	lay(t, map[string]string{"site/kiln.yaml": given})
	if err := os.Symlink("kiln.yaml", "site/link.yaml"); err != nil {
		t.Skip(err)
	}
	if left := reasonsOf(s.fix(t, "site")); len(left) > 0 {
		t.Errorf("left: %q", left)
	}
	expectFiles(t, map[string]string{"site/kiln.yaml": want, "site/link.yaml": want})
}
