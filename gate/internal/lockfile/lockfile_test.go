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

// outline lists packages as "name version", "name range:…", "name in:path", "name generated" or "name elsewhere".
func outline(file File) string {
	var lines []string
	for _, p := range file.Packages {
		p, _ = Expand(p, []*File{&file})
		forms := map[Form]string{Pinned: p.Spec, Ranged: "range:" + p.Spec, Elsewhere: "elsewhere", Local: "in:" + p.Spec, Generated: "generated"}
		lines = append(lines, strings.TrimSpace(p.Name+" "+forms[p.Form]))
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), ", ")
}

const (
	pythonLocked = "acme-core 1.0.0, pulumi-acme 2.4.0, pulumi-direct elsewhere, pulumiverse-gadget 0.3.0a17"
	pythonWanted = "pulumi-acme range:>=2,<3, pulumi-direct elsewhere, pulumiverse-gadget 0.3.0a17"
	nodeLocked   = "@acme/core 1.0.0, @pulumi/acme 1.9.0, @pulumi/acme 2.4.0, @pulumi/direct in:direct.tgz, " +
		"@pulumiverse/gadget 0.3.0-alpha.17, acme_kit 3.0.0, version 5.0.0"
	workspaceLocked = "@acme/core 1.0.0, @pulumi/acme 1.9.0, @pulumi/acme 2.4.0, @pulumi/kept in:sdks/kept"
	dotnetLocked    = "Pulumi.Acme 2.4.0, Pulumiverse.Gadget 0.3.0-alpha.17"
	javaLocked      = "com.pulumi:acme 2.4.0, com.pulumi:gadget 0.3.0, com.pulumi:kiln 1.1.0"
	uvLocked        = "acme-core 1.0.0, pulumi-acme 2.4.0, pulumi-direct elsewhere, pulumi-site elsewhere, pulumiverse-gadget 0.3.0a17"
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
	"npm-3/package.json": "@acme/core range:^1.0.0, @pulumi/acme range:^2.0.0, @pulumi/direct in:direct.tgz, " +
		"@pulumiverse/gadget 0.3.0-alpha.17, acme_kit range:^3.0.0",
	"yarn-1/yarn.lock":                        nodeLocked,
	"yarn-4/yarn.lock":                        strings.Replace(nodeLocked, "version 5", "site in:., version 5", 1),
	"pnpm-7/pnpm-lock.yaml":                   nodeLocked,
	"pnpm-8/pnpm-lock.yaml":                   nodeLocked,
	"pnpm-10/pnpm-lock.yaml":                  nodeLocked,
	"pnpm-11/pnpm-lock.yaml":                  nodeLocked,
	"bun/bun.lock":                            nodeLocked,
	"npm-workspace/package-lock.json":         workspaceLocked + ", new in:apps/new, old in:apps/old",
	"yarn-1-workspace/yarn.lock":              workspaceLocked,
	"yarn-4-workspace/yarn.lock":              workspaceLocked + ", new in:apps/new, old in:apps/old, site in:.",
	"bun-workspace/bun.lock":                  workspaceLocked + ", new in:apps/new, old in:apps/old",
	"pnpm-workspace/pnpm-lock.yaml":           workspaceLocked,
	"pnpm-workspace/pnpm-workspace.yaml":      "@pulumi/acme range:^1.0.0, @pulumi/acme range:^2.0.0",
	"uv-kept/pyproject.toml":                  "pulumi-kept in:sdks/kept",
	"uv-kept/uv.lock":                         "pulumi-kept in:sdks/kept, site elsewhere",
	"uv-kept/pylock.toml":                     "pulumi-kept in:sdks/kept",
	"rye/requirements.lock":                   "acme-core 1.0.0, in:sdks/kept, pulumi-acme 2.4.0",
	"dotnet/site.csproj":                      dotnetLocked,
	"dotnet/packages.lock.json":               dotnetLocked,
	"dotnet-central/Directory.Packages.props": dotnetLocked,
	"gradle/gradle.lockfile":                  javaLocked,
	"gradle/pom.xml":                          javaLocked,
	"go/go.mod":                               "example.com/pulumi-acme/sdk v2.4.0, example.com/pulumi-direct/sdk v0.0.0-20240101000000-0123456789ab, example.com/pulumi-gadget/sdk v0.3.0",
	"helm/Chart.lock":                         "acme 2.4.0, direct in:direct, gadget v0.3.0",
	"helm/Chart.yaml":                         "acme range:^2.0.0, direct in:direct, gadget v0.3.0",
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
				if line := lines[p.Line-1]; p.Form != Elsewhere && p.Form != Local && (!strings.Contains(line, p.Spec) || strings.Contains(line, "resolved \"")) {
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
	{"requirements.txt", "-e .\n-e git+https://example.com/a@1#egg=a[x]\n./w/b_c-1.0-py3-none-any.whl\nd-2.tar.gz\nvendor/e\n${X}\n--pre\n-", "a elsewhere, b-c in:w/b_c-1.0-py3-none-any.whl, d in:d-2.tar.gz, in:., in:vendor/e"},
	{"requirements.txt", "a @ file:my%20sdks/caf%C3%A9\nb @ file:///${PROJECT_ROOT}/b%201#egg=b\n-e ./c\\ 1\n./d%201", "a in:my sdks/café, b in:b 1, in:c 1, in:d%201"},
	{"uv.lock", "package = [{version = '1', name = 'a'}]", "a 1"},
	{"poetry.lock", "[[package]]\nname = 'a'\nversion = '1'\n[package.dependencies]\nversion = '2'\n[[package]]\nname = 'b'\nversion = '2'\n[package.source]\ntype = 'git'", "a 1, b elsewhere"},
	{"pyproject.toml", "dependency-groups.x = [{include-group = 'y'}, 'a>1']\nproject.optional-dependencies.z = ['b==2']", "a range:>1, b 2"},
	{"pyproject.toml", "[tool.poetry.group.x.dependencies]\na = '1.2'\nb = [{version = '1'}, {version = '2.*'}]\nc = '*'", "a 1.2, b 1, b range:==2.*, c range:*"},
	{"package.json", `{"devDependencies": {"a": "=1.0.0", "b": "1.2", "c": "o/r#v1", "d": "workspace:*", "e": "catalog:", "f": "npm:@s/g"}}`, "@s/g range:, a 1.0.0, b range:1.2, c elsewhere, d range:workspace:*, e range:catalog:"},
	{"package-lock.json", `{"packages": {"": {"version": "1.0.0"}, "w": {"name": "w", "version": "1.0.0"}, "node_modules/w": {"link": true, "resolved": "w"},
		"w/node_modules/a": {"version": "1.0.0+x"}, "node_modules/g": {"version": "1.0.0", "resolved": "git+ssh://example.com/g#1"}}}`, "a 1.0.0+x, g elsewhere, w in:w"},
	{"yarn.lock", "a@1, a@^1:\n    dependencies:\n        version \"9\"\n    version \"1.0.0\"\n\"b@link:../b\":\n\tversion \"0.0.0\"\n", "a 1.0.0, b in:../b"},
	{"yarn.lock", "__metadata: {version: 8}\nx: {version: 1.0.0, resolution: 'a@patch:a@npm%3A1.0.0#p'}\ny: {version: 1.0.0, resolution: 'a@npm:1.0.0'}", "a 1.0.0"},
	{"pnpm-lock.yaml", "lockfileVersion: '6.0'\npackages:\n  example.com/a/1.0.0: {name: a, version: 1.0.0, resolution: {tarball: 'https://example.com/a.tgz'}}", "a 1.0.0"},
	{"go.mod", "module m\nlater (\n x\n)\nrequire (\n a.com/a v1.0.0\n a.com/b v1.0.0\n a.com/c v1.0.0\n)\n" +
		"replace a.com/a => ../a\nreplace a.com/b v0.9.0 => a.com/b v1.1.0\nreplace a.com/c => a.com/fork v1.0.0\n", "a.com/a in:../a, a.com/b v1.0.0, a.com/c v1.0.0"},
	{"requirements.txt", "-e sdk\na @ file:///a\nb @ file:sdks/b\n-e ./c[x] ; os_name == 'nt'", "a elsewhere, b in:sdks/b, in:c, in:sdk"},
	{"requirements.lock", "dependencies:\n- {name: a, version: 1.0.0, repository: '@r'}", "a 1.0.0"},
	{"poetry.lock", "[[package]]\nname = 'a'\nversion = '1'\n[package.source]\ntype = 'directory'\nurl = 'sdks/a'", "a in:sdks/a"},
	{"pyproject.toml", "tool.uv.override-dependencies = ['a==1']\ntool.pdm.dev-dependencies.x = ['-e b @ file:///${PROJECT_ROOT}/sdks/b']", "a 1, b in:sdks/b"},
	{"package.json", `{"dependencies": {"a": "^1", "b": "^1"}, "overrides": {"a": "2.0.0", "x": {".": "1.0.0", "b": "3.0.0"}, "c": "$c"}}`, "a 2.0.0, b 3.0.0, b range:^1, x 1.0.0"},
	{"package.json", `{"resolutions": {"**/@s/a": "1.0.0", "x/@s/b": "2.0.0", "c@npm:^1": "3.0.0"}, "pnpm": {"overrides": {"x@1>@s/d@>=2": "4.0.0"}}}`, "@s/a 1.0.0, @s/b 2.0.0, @s/d 4.0.0, c 3.0.0"},
	{"package-lock.json", `{"packages": {"node_modules/@s/a": {"version": "1.0.0", "resolved": "https://example.com/builds/a-1.0.0.tgz"},
		"node_modules/@s/b": {"version": "1.0.0", "resolved": "https://example.com/download/@s%2fb/1.0.0/0a1b"}}}`, "@s/a elsewhere, @s/b 1.0.0"},
	{"pnpm-lock.yaml", "lockfileVersion: '9.0'\npackages:\n  a@https://example.com/a.tgz: {version: 1.0.0, resolution: {tarball: 'https://example.com/a.tgz'}}", "a elsewhere"},
	{"bun.lock", `{"lockfileVersion": 1, "packages": {"a": ["a@1.0.0", "", {"x": ",}"},], "b": ["b@https://example.com/b.tgz", {}],},}`, "a 1.0.0, b elsewhere"},
	{"Pulumi.yaml", "packages: {a: a@1.0.0, x: {source: pulumi/pulumi/b, version: 2.0.0}, c: {source: terraform-provider, parameters: [o/c, 1.0.0]}, d: ./d, e: e}\n" +
		"resources: {r: {type: 'f:index:R', options: {version: 3.0.0}}}", "a 1.0.0, b 2.0.0, c generated, d in:d, e range:, f 3.0.0"},
	{"a.csproj", `<Project><PropertyGroup><V>1.2</V></PropertyGroup><ItemGroup><PackageReference Include="A" Version="$(v)"/><PackageReference Include="B"/>
		<PackageReference Update="C"><Version>[2.0.0]</Version></PackageReference><PackageReference Include="D" VersionOverride="3.*"/></ItemGroup></Project>`, "A 1.2.0, C 2.0.0, D range:3.*"},
	{"pom.xml", `<project><properties><a.v>${w}</a.v><w>1.0.0</w><x>${x}</x></properties><dependencies><dependency><groupId>g</groupId><artifactId>a</artifactId>
		<version>${a.v}</version></dependency><dependency><groupId>g</groupId><artifactId>b</artifactId><version>${x}</version></dependency></dependencies></project>`, "g:a 1.0.0, g:b range:${x}"},
	{"build.gradle.kts", `val v = "1.0.0"
		extra["w"] = "2.0.0"
		implementation("g:a:$v") // "g:z:1.0.0"
		implementation("g:b:${property("w")}")
		implementation(group = "g", name = "c", version = v)
		implementation("g:d:[1,2)")`, "g:a 1.0.0, g:b 2.0.0, g:c 1.0.0, g:d range:[1,2)"},
	{"libs.versions.toml", "versions.v = {strictly = '1.0.0'}\n[libraries]\na = {module = 'g:a', version.ref = 'v'}\nb = 'g:b:2.0.0'\nc = {group = 'g', name = 'c', version = '3.0.0'}\nd.module = 'g:d'", "g:a 1.0.0, g:b 2.0.0, g:c 3.0.0"},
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
		if name == "gradle/gradle.lockfile" {
			continue // It is read line by line, and both sides of a conflict count.
		}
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
		"notes.txt": false, "requirements/prod/a.txt": true, "my-requirements/a.txt": false, "go.mod.bak": false, "my-package.json": false,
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
