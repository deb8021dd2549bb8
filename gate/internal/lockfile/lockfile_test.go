package lockfile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

// outline lists packages as "name version", "name range:…" or "name elsewhere".
func outline(file File) string {
	var lines []string
	for _, p := range file.Packages {
		lines = append(lines, p.Name+" "+map[Form]string{Pinned: p.Spec, Ranged: "range:" + p.Spec, Elsewhere: "elsewhere"}[p.Form])
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), ", ")
}

const (
	pythonLocked = "acme-core 1.0.0, pulumi-acme 2.4.0, pulumi-direct elsewhere, pulumiverse-gadget 0.3.0a17"
	pythonWanted = "pulumi-acme range:>=2,<3, pulumi-direct elsewhere, pulumiverse-gadget 0.3.0a17"
	nodeLocked   = "@acme/core 1.0.0, @pulumi/acme 1.9.0, @pulumi/acme 2.4.0, @pulumi/direct elsewhere, " +
		"@pulumiverse/gadget 0.3.0-alpha.17, acme_kit 3.0.0, version 5.0.0"
	uvLocked = "acme-core 1.0.0, pulumi-acme 2.4.0, pulumi-direct elsewhere, pulumi-site elsewhere, pulumiverse-gadget 0.3.0a17"
)

// realFiles says what each file that testdata/remake.py keeps must read as.
var realFiles = map[string]string{
	"pip-freeze/requirements.txt": pythonLocked,
	"pip-lock/pylock.toml":        pythonLocked,
	"uv-compile/requirements.txt": pythonLocked,
	"uv/uv.lock":                  uvLocked,
	"uv/pylock.dev.toml":          pythonLocked,
	"uv/pyproject.toml":           pythonWanted,
	"poetry/poetry.lock":          pythonLocked,
	"poetry/pyproject.toml":       "pulumi-acme range:^2, pulumi-direct elsewhere, pulumiverse-gadget 0.3.0a17",
	"pipenv/Pipfile.lock":         pythonLocked,
	"pipenv/Pipfile":              pythonWanted,
	"npm-1/package-lock.json":     nodeLocked,
	"npm-2/package-lock.json":     nodeLocked,
	"npm-3/package-lock.json":     nodeLocked,
	"npm-3/package.json": "@acme/core range:^1.0.0, @pulumi/acme range:^2.0.0, @pulumi/direct elsewhere, " +
		"@pulumiverse/gadget 0.3.0-alpha.17, acme_kit range:^3.0.0",
	"yarn-1/yarn.lock":       nodeLocked,
	"yarn-4/yarn.lock":       nodeLocked,
	"pnpm-7/pnpm-lock.yaml":  nodeLocked,
	"pnpm-8/pnpm-lock.yaml":  nodeLocked,
	"pnpm-10/pnpm-lock.yaml": nodeLocked,
	"pnpm-11/pnpm-lock.yaml": nodeLocked,
	"go/go.mod":              "example.com/pulumi-acme/sdk v2.4.0, example.com/pulumi-direct/sdk elsewhere, example.com/pulumi-gadget/sdk v0.3.0",
	"helm/Chart.lock":        "acme 2.4.0, direct elsewhere, gadget v0.3.0",
	"helm/Chart.yaml":        "acme range:^2.0.0, direct elsewhere, gadget v0.3.0",
}

func readReal(t testing.TB, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata/real", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func parse(t *testing.T, name, text string) File {
	t.Helper()
	file, err := KindOf(name).Parse(name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestFilesOfTheRealTools(t *testing.T) {
	if stored, _ := filepath.Glob("testdata/real/*/*"); len(stored) != len(realFiles) {
		t.Errorf("%d files are stored, and %d are tested", len(stored), len(realFiles))
	}
	for name, want := range realFiles {
		t.Run(name, func(t *testing.T) {
			text := readReal(t, name)
			file := parse(t, name, text)
			if got := outline(file); got != want {
				t.Errorf("\n got %s\nwant %s", got, want)
			}
			lines := strings.Split(text, "\n")
			for _, p := range file.Packages {
				if line := lines[p.Line-1]; p.Form != Elsewhere && (!strings.Contains(line, p.Spec) || strings.Contains(line, "://")) {
					t.Errorf("%s: line %d is not that of the version: %s", p.Name, p.Line, line)
				}
			}

			utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			for how, saved := range map[string]string{
				"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"), "BOM": "\ufeff" + text, "UTF-16": utf16,
				"no last line end": strings.TrimSpace(text), "trailing spaces": strings.ReplaceAll(text, "\n", "  \n"),
			} {
				if d := cmp.Diff(file, parse(t, name, saved)); d != "" {
					t.Errorf("saved with %s:\n%s", how, d)
				}
			}
		})
	}
}

var spellings = []struct{ name, text, want string }{
	{"requirements.txt", "A.b_c[x, y] == 1.0 ; os_name == 'nt' # pin\n", "a-b-c 1.0"},
	{"requirements.txt", "a\\\n==1.0\\\n --hash=x\n# b==2 \\\nc===3\rd\t(==4)", "a 1.0, c 3, d 4"},
	{"requirements.txt", "a==2.*\nb\nc~=1.2\nd==${V}\ne>=1,==1.5\nf;python_version<'3'", "a range:==2.*, b range:, c range:~=1.2, d range:==${V}, e 1.5, f range:"},
	{"requirements.txt", "-e .\n-e git+https://example.com/a@1#egg=a[x]\n./w/b_c-1.0-py3-none-any.whl\nd-2.tar.gz\nvendor/e\n${X}\n--pre\n-", "a elsewhere, b-c elsewhere, d elsewhere"},
	{"uv.lock", "package = [{version = '1', name = 'a'}]", "a 1"},
	{"poetry.lock", "[[package]]\nname = 'a'\nversion = '1'\n[package.dependencies]\nversion = '2'\n[[package]]\nname = 'b'\nversion = '2'\n[package.source]\ntype = 'git'", "a 1, b elsewhere"},
	{"pyproject.toml", "dependency-groups.x = [{include-group = 'y'}, 'a>1']\nproject.optional-dependencies.z = ['b==2']", "a range:>1, b 2"},
	{"pyproject.toml", "[tool.poetry.group.x.dependencies]\na = '1.2'\nb = [{version = '1'}, {version = '2.*'}]\nc = '*'", "a 1.2, b 1, b range:==2.*, c range:*"},
	{"package.json", `{"devDependencies": {"a": "=1.0.0", "b": "1.2", "c": "o/r#v1", "d": "workspace:*", "e": "catalog:", "f": "npm:@s/g"}}`, "@s/g range:, a 1.0.0, b range:1.2, c elsewhere, e range:catalog:"},
	{"package-lock.json", `{"packages": {"": {"version": "1.0.0"}, "w": {"name": "w", "version": "1.0.0"}, "node_modules/w": {"link": true, "resolved": "w"},
		"w/node_modules/a": {"version": "1.0.0+x"}, "node_modules/g": {"version": "1.0.0", "resolved": "git+ssh://example.com/g#1"}}}`, "a 1.0.0+x, g elsewhere, w elsewhere"},
	{"yarn.lock", "a@1, a@^1:\n    dependencies:\n        version \"9\"\n    version \"1.0.0\"\n\"b@link:../b\":\n\tversion \"0.0.0\"\n", "a 1.0.0, b elsewhere"},
	{"yarn.lock", "__metadata: {version: 8}\nx: {version: 1.0.0, resolution: 'a@patch:a@npm%3A1.0.0#p'}\ny: {version: 1.0.0, resolution: 'a@npm:1.0.0'}", "a 1.0.0"},
	{"pnpm-lock.yaml", "lockfileVersion: '6.0'\npackages:\n  example.com/a/1.0.0: {name: a, version: 1.0.0, resolution: {tarball: 'https://example.com/a.tgz'}}", "a 1.0.0"},
	{"go.mod", "module m\nlater (\n x\n)\nrequire (\n a.com/a v1.0.0\n a.com/b v1.0.0\n a.com/c v1.0.0\n)\n" +
		"replace a.com/a => ../a\nreplace a.com/b v0.9.0 => a.com/b v1.1.0\nreplace a.com/c => a.com/fork v1.0.0\n", "a.com/a elsewhere, a.com/b v1.0.0, a.com/c elsewhere"},
	{"Chart.lock", "dependencies: [{name: a, version: 1.10, repository: '@r'}]", "a 1.10"},
}

func TestSpellings(t *testing.T) {
	for _, test := range spellings {
		if got := outline(parse(t, test.name, test.text)); got != test.want {
			t.Errorf("%s\n%s\n got %s\nwant %s", test.name, test.text, got, test.want)
		}
	}
}

func TestIncludes(t *testing.T) {
	file := parse(t, "a/requirements.txt", "-r base.txt\n-c../pins.txt\n--requirement=\"x y.in\"\n-r https://example.com/r.txt\n")
	if d := cmp.Diff([]string{"a/base.txt", "pins.txt", "a/x y.in"}, file.Includes); d != "" {
		t.Error(d)
	}
}

func TestBrokenFilesAreRefused(t *testing.T) {
	// Whatever the format, a merge conflict is named by its file and line.
	for name := range realFiles {
		lines := strings.SplitAfter(readReal(t, name), "\n")
		text := strings.Join(slices.Insert(lines, len(lines)-2, "<<<<<<< HEAD\n=======\n>>>>>>> main\n"), "")
		var line int
		_, err := KindOf(name).Parse(name, []byte(text))
		if _, scanErr := fmt.Sscanf(fmt.Sprint(err), name+":%d", &line); scanErr != nil {
			t.Errorf("%s with a conflict: %v", name, err)
		}
	}
	for _, test := range []struct{ name, text, want string }{
		{"requirements.txt", "\na 1.0", "requirements.txt:2: not a requirement"},
		{"uv.lock", "", "uv.lock: not a lockfile: it has neither packages nor a format version"},
		{"uv.lock", "[[package]]\nname = 'a'\n", "uv.lock:2: a package has neither a version nor a source"},
		{"uv.lock", "[[package]]\nname = 'a'\nname = 'b'", `uv.lock:3: the key "name" is defined twice`},
		{"uv.lock", "a = " + strings.Repeat("[", 600) + strings.Repeat("]", 600), "uv.lock:1: over the nesting limit of 500 levels"},
		{"package-lock.json", "", "package-lock.json: the file is empty"},
		{"package-lock.json", "{}", `package-lock.json: not a lockfile: it has no "lockfileVersion"`},
		{"pnpm-lock.yaml", "- a", "pnpm-lock.yaml:1: expected keys and values"},
		{"yarn.lock", "a@1:\n", "yarn.lock:1: a package has no version"},
	} {
		if _, err := KindOf(test.name).Parse(test.name, []byte(test.text)); err == nil || err.Error() != test.want {
			t.Errorf("%q:\n got %v\nwant %s", test.text, err, test.want)
		}
	}
}

func TestKindOf(t *testing.T) {
	for name, want := range map[string]bool{
		"requirements-dev.txt": true, "a b/é/dev-requirements.txt": true, "requirements/base.txt": true, "x/pylock.a.toml": true,
		"notes.txt": false, "requirements/docs/a.txt": false, "go.mod.bak": false, "my-package.json": false,
	} {
		if got := KindOf(name) != nil; got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for name := range realFiles {
		f.Add(uint8(slices.Index(kinds, KindOf(name))), readReal(f, name))
	}
	for _, test := range spellings {
		f.Add(uint8(slices.Index(kinds, KindOf(test.name))), test.text)
	}
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		file, err := kinds[int(kind)%len(kinds)].Parse("file", []byte(text))
		if err != nil && !strings.HasPrefix(err.Error(), "file") {
			t.Fatalf("the error does not name the file: %v", err)
		}
		for _, p := range file.Packages {
			if p.Line < 1 || p.Line > len(text)+1 {
				t.Fatalf("%+v has no line of the file", p)
			}
		}
	})
}
