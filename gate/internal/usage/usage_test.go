package usage_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
)

// pair is two releases.
type pair [2]*model.API

// loadPair loads fixtures/PATTERN, in which * stands for v1 and v2.
func loadPair(t testing.TB, pattern string) (p pair) {
	t.Helper()
	for i, release := range [...]string{"v1", "v2"} {
		var err error
		path := filepath.Join("../../../fixtures", strings.Replace(pattern, "*", release, 1))
		if p[i], err = loader.Load(t.Context(), path, loader.Options{}); err != nil {
			t.Fatal(err)
		}
	}
	return p
}

func (p pair) judge(t testing.TB, code *usage.Code) *diff.Result {
	t.Helper()
	result, err := diff.Compare(p[0], p[1], diff.Options{})
	if err == nil {
		err = code.Judge(result, p[0], p[1])
	}
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// uses lists where code meets a change that may break it, as "FILE:LINE: IMPACT SUBJECT", less the subject's group.
func (p pair) uses(t testing.TB, paths ...string) []string {
	t.Helper()
	code, err := usage.Options{}.Read(t.Context(), paths)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, c := range p.judge(t, code).Changes {
		if (c.Impact == diff.Unused) != (len(c.Uses) == 0) {
			t.Errorf("%s is %v, with %d uses", c.Subject, c.Impact, len(c.Uses))
		}
		for _, u := range c.Uses {
			if c.Level >= diff.Warning {
				lines = append(lines, fmt.Sprintf("%s:%d: %v %s", u.File, u.Line, u.Impact, c.Subject[strings.Index(c.Subject, ":")+1:]))
			}
		}
	}
	slices.Sort(lines)
	return lines
}

// extract writes an archive to a new folder, and makes that the working one.
func extract(t *testing.T, archive *txtar.Archive) {
	t.Helper()
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
}

var marker = regexp.MustCompile(`(?:#|//) (used|maybe) (\S.*)`)

// TestReaders runs testdata/*.txtar. Each top-level file or folder there is a program of its own, and is held against
// the fixtures on the archive's first line. A comment "used SUBJECT…" or "maybe SUBJECT…" states every use on its line.
func TestReaders(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		want := map[string][]string{}
		for _, f := range archive.Files {
			program, _, _ := strings.Cut(f.Name, "/")
			lines := want[program]
			for i, line := range strings.Split(string(f.Data), "\n") {
				if m := marker.FindStringSubmatch(line); m != nil {
					for subject := range strings.FieldsSeq(m[2]) {
						lines = append(lines, fmt.Sprintf("%s:%d: %s %s", f.Name, i+1, m[1], subject))
					}
				}
			}
			slices.Sort(lines)
			want[program] = lines
		}
		fixtures, _, _ := strings.Cut(string(archive.Comment), "\n")
		for pattern := range strings.FieldsSeq(fixtures) {
			t.Run(filepath.Base(path)+"/"+pattern, func(t *testing.T) {
				releases := loadPair(t, pattern)
				extract(t, archive)
				for program, lines := range want {
					if d := cmp.Diff(lines, releases.uses(t, program)); d != "" {
						t.Errorf("%s (-want +got):\n%s", program, d)
					}
				}
			})
		}
	}
}
