package bump

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemadiff/schemadiff/gate/internal/policy"
)

type files map[string]string

// target follows a file whose content is "-> TARGET", which stands for a symbolic link.
func (f files) target(path string) string {
	if target, ok := strings.CutPrefix(f[path], "-> "); ok {
		return target
	}
	return path
}

func (f files) tree(side string) *tree {
	return &tree{
		read: func(path string) ([]byte, error) {
			if text, ok := f[f.target(path)]; ok {
				return []byte(text), nil
			}
			return nil, fs.ErrNotExist
		},
		list:     func() ([]string, error) { return slices.Sorted(maps.Keys(f)), nil },
		realPath: func(path string) (string, error) { return f.target(path), nil },
		locator:  func(path string) string { return side + ":" + path },
	}
}

func npmLock(versions ...string) string {
	var entries []string
	for i, v := range versions {
		entries = append(entries, fmt.Sprintf("\n"+`"w%d/node_modules/@pulumi/a": {"version": %q}`, i, v))
	}
	return `{"packages": {` + strings.Join(entries, ",") + "}}"
}

func packageJSON(spec string) string { return `{"dependencies": {"@pulumi/a": "` + spec + `"}}` }
func pyproject(spec string) string   { return "project.dependencies = ['pulumi-a" + spec + "']" }
func uvLock(version string) string {
	return "[[package]]\nname = 'pulumi-a'\nversion = '" + version + "'"
}

func chartLock(repository, version string) string {
	return "dependencies: [{name: a, repository: '" + repository + "', version: " + version + "}]"
}

const req = "requirements.txt"

type moveTest struct {
	name          string
	before, after files
	// both holds the files that do not change.
	both   files
	policy policy.Policy
	// want has a line for each move: its origin, and then its locators or the start of its error.
	want []string
}

func checkMoves(t *testing.T, tests []moveTest) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			before, after, all := files{}, files{}, files{}
			for _, into := range [][2]files{{before, test.both}, {before, test.before}, {after, test.both}, {after, test.after}, {all, before}, {all, after}} {
				maps.Copy(into[0], into[1])
			}
			changed := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(path string) bool { return before[path] == after[path] })
			moves, err := between(t.Context(), before.tree("old"), after.tree("new"), changed, &test.policy)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for i, m := range moves {
				line := fmt.Sprintf("%s:%d ", m.Origin.File, m.Origin.Line)
				switch {
				case m.Err == nil:
					line += m.OldLocator + " " + m.NewLocator
				case is[NothingToCompare](m.Err):
					line += "passes: " + m.Err.Error()
				case is[NotExamined](m.Err):
					line += fmt.Sprintf("unexamined: %s %s %s", m.Name, m.Old, m.New)
				default:
					if line += m.Err.Error(); i < len(test.want) && strings.HasPrefix(line, test.want[i]) {
						line = test.want[i]
					}
				}
				if got = append(got, strings.TrimSpace(line)); strings.Contains(fmt.Sprint(m), "secret") {
					t.Errorf("%v shows a credential", m)
				}
			}
			if d := cmp.Diff(test.want, got); d != "" {
				t.Error(d)
			}
		})
	}
}

func TestMoves(t *testing.T) {
	checkMoves(t, []moveTest{
		{
			name:   "only candidates",
			before: files{req: "flask==1\npulumi==3.0\nPulumi_A==1.0\npulumiverse-b==1\npulumi-same==1.0"},
			after:  files{req: "flask==2\npulumi==3.1\npulumi-a==2.0\npulumiverse-b==2\npulumi-same==1.0.0"},
			want:   []string{req + ":3 pypi:pulumi-a@1.0 pypi:pulumi-a@2.0", req + ":4 pypi:pulumiverse-b@1 pypi:pulumiverse-b@2"},
		},
		{
			name:   "the policy adds and skips",
			before: files{req: "acme_sdk==1\npulumi-a==1", "testdata/x/" + req: "pulumi-b==1", "node_modules/x/package.json": "{"},
			after:  files{req: "acme_sdk==2\npulumi-a==2", "testdata/x/" + req: "pulumi-b==2"},
			policy: policy.Policy{Packages: []string{"Acme_*"}, Skip: []string{"pulumi-a"}, SkipFiles: []string{"testdata/*"}},
			want:   []string{req + ":1 pypi:acme-sdk@1 pypi:acme-sdk@2", req + ":2 passes: `bump.skip` lists it"},
		},
		{
			name:   "added and removed",
			before: files{req: "pulumi-a==1"}, after: files{req: "pulumi-b>=1"},
			want: []string{req + ":0 passes: it was removed", req + ":1 passes: it was added"},
		},
		{
			name:   "one move in three files",
			before: files{"pyproject.toml": pyproject(">=1"), req: "pulumi-a==1", "uv.lock": uvLock("1")},
			after:  files{"pyproject.toml": pyproject(">=2"), req: "pulumi-a==2", "uv.lock": uvLock("2")},
			want:   []string{"uv.lock:3 pypi:pulumi-a@1 pypi:pulumi-a@2"},
		},
		{
			name:   "another package manager",
			before: files{req: "pulumi-a==1"}, after: files{"pyproject.toml": pyproject(">=1"), "uv.lock": uvLock("2")},
			want: []string{"uv.lock:3 pypi:pulumi-a@1 pypi:pulumi-a@2"},
		},
		{name: "renamed", before: files{req: "pulumi-a==1"}, after: files{"x/" + req: "pulumi-a==1"}},
		{
			name:   "a pin becomes a range with a lock",
			before: files{"pyproject.toml": pyproject("==1")}, after: files{"pyproject.toml": pyproject(">=1"), "uv.lock": uvLock("2")},
			want: []string{"uv.lock:3 pypi:pulumi-a@1 pypi:pulumi-a@2"},
		},
		{
			name:   "an included file",
			before: files{req: "-r deps/a.txt", "deps/a.txt": "-r b.in\n-r a.txt", "deps/b.in": "pulumi-a==1", "notes.txt": "some prose"},
			after:  files{req: "-r deps/a.txt", "deps/a.txt": "-r b.in\n-r a.txt", "deps/b.in": "pulumi-a==2", "notes.txt": "more prose"},
			want:   []string{"deps/b.in:1 pypi:pulumi-a@1 pypi:pulumi-a@2"},
		},
		{
			name:   "a range with no lock",
			before: files{req: "pulumi-a>=1\npulumi-b>=1\npulumi-c>=1"}, after: files{req: "pulumi-a>=2\npulumi-b==2\npulumi-c >= 1"},
			want: []string{req + ":1 its range changed, and no lock", req + ":2 it had a range"},
		},
		{
			name:   "a range that constraints pin",
			before: files{req: "-c pins.txt\npulumi-a>=1", "pins.txt": "pulumi-a==3"},
			after:  files{req: "-c pins.txt\npulumi-a>=2", "pins.txt": "pulumi-a==3"},
		},
		{
			name:   "a lock that was not updated",
			before: files{"w/pyproject.toml": pyproject(">=1"), "uv.lock": uvLock("1")},
			after:  files{"w/pyproject.toml": pyproject(">=2"), "uv.lock": uvLock("1")},
			want:   []string{"w/pyproject.toml:1 its range changed, and uv.lock holds no version"},
		},
		{
			name:   "a workspace moves to a version that the lock already has",
			before: files{"w/package.json": packageJSON("^1"), "package-lock.json": npmLock("1.0.0", "1.0.0", "2.0.0")},
			after:  files{"w/package.json": packageJSON("^2"), "package-lock.json": npmLock("1.0.0", "2.0.0", "2.0.0")},
			want:   []string{"w/package.json:1 npm:@pulumi/a@1.0.0 npm:@pulumi/a@2.0.0"},
		},
		{
			name:   "two lines of releases move apart",
			before: files{"package-lock.json": npmLock("10.0.0", "9.0.0", "1.0.0")}, after: files{"package-lock.json": npmLock("10.1.0", "9.1.0", "1.0.0")},
			want: []string{"package-lock.json:3 npm:@pulumi/a@9.0.0 npm:@pulumi/a@9.1.0", "package-lock.json:2 npm:@pulumi/a@10.0.0 npm:@pulumi/a@10.1.0"},
		},
		{
			name:   "a second version arrives",
			before: files{"package-lock.json": npmLock("1.0.0")}, after: files{"package-lock.json": npmLock("2.0.0", "1.0.0")},
			want: []string{"package-lock.json:2 npm:@pulumi/a@1.0.0 npm:@pulumi/a@2.0.0"},
		},
		{
			name:   "a second version goes",
			before: files{"package-lock.json": npmLock("1.0.0", "2.0.0")}, after: files{"package-lock.json": npmLock("2.0.0")},
			want: []string{"package-lock.json:2 npm:@pulumi/a@1.0.0 npm:@pulumi/a@2.0.0"},
		},
		{
			name:   "a source is never shown",
			before: files{req: "pulumi-a==1\npulumi-b @ file:///b"}, after: files{req: "pulumi-a @ git+https://u:secret@example.com/a\npulumi-b @ file:///b"},
			want: []string{req + ":1 it comes from a commit"},
		},
		{
			name:   "a version cannot become a range of locators",
			before: files{req: "pulumi-a==1"}, after: files{req: "pulumi-a==1..2"},
			want: []string{req + ":1 its version is not that of one release"},
		},
		{
			name:   "a chart moves to another repository",
			before: files{"Chart.lock": chartLock("@acme", "1.0.0")}, after: files{"Chart.lock": chartLock("oci://example.com/charts/", "v2.0.0")},
			want: []string{"Chart.lock:1 helm:acme/a@1.0.0 helm:oci://example.com/charts/a@v2.0.0"},
		},
		{
			name:   "a broken file hides no other",
			before: files{req: "pulumi-a==1", "uv.lock": uvLock("1"), "yarn.lock": "?"}, after: files{req: "pulumi-a==2", "uv.lock": "[[", "yarn.lock": ""},
			want: []string{req + ":1 pypi:pulumi-a@1 pypi:pulumi-a@2", "uv.lock:0 uv.lock:1: not valid TOML", "yarn.lock:0 at the merge base, yarn.lock:1:"},
		},
	})
}
