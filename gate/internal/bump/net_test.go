package bump

import (
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/gate/internal/policy"
)

// netted has files that no reader knows, with V for the version, and what the net says of each.
var netted = []struct{ file, text, want string }{
	{"setup.py", `setup(install_requires=["flask==1.0", "pulumi_a[x] == V"])`, "1 unexamined: pulumi_a == 1.0.0 == 2.0.0"},
	{"Dockerfile", "FROM scratch\nRUN npm i -g @pulumi/a@V", "2 unexamined: @pulumi/a 1.0.0 2.0.0"},
	{"Dockerfile", "ARG PULUMI_AZURE_NATIVE_VERSION=V", "1 unexamined: PULUMI_AZURE_NATIVE 1.0.0 2.0.0"},
	{"Makefile", "\tpulumi plugin install resource a vV", "1 unexamined: pulumi-a v1.0.0 v2.0.0"},
	{"get.sh", "curl -O https://example.com/pulumi-resource-a-vV-linux.tar.gz", "1 unexamined: pulumi-resource-a v1.0.0 v2.0.0"},
	{"get.sh", "go get github.com/pulumi/pulumi-a/sdk/v3@vV", "1 unexamined: pulumi-a v1.0.0 v2.0.0"},
	{"env", "# renovate: datasource=pypi depName=pulumi-a\nA=V", "2 unexamined: pulumi-a 1.0.0 2.0.0"},
	{"paket.lock", "    Pulumi.A (V)", "1 unexamined: Pulumi.A 1.0.0 2.0.0"},
	{"build.sbt", `"com.pulumi" % "a" % "V"`, "1 unexamined: pulumi-a 1.0.0 2.0.0"},
	{"other.lock", "[[p]]\nname = \"pulumi-a\"\nsource = \"x\"\nversion = \"V\"", "4 unexamined: pulumi-a 1.0.0 2.0.0"},
	{"lock.json", "{\n  \"@pulumi/a\": {\n    \"version\": \"V\"\n  }\n}", "3 unexamined: @pulumi/a 1.0.0 2.0.0"},
	{"lock.json", `{"name": "@pulumi/a", "version": "V"}`, "1 unexamined: @pulumi/a 1.0.0 2.0.0"},
	{"ivy.xml", "<id>Pulumi.A</id>\n<version>V</version>", "2 unexamined: Pulumi.A 1.0.0 2.0.0"},
	{"environment.yml", "dependencies:\n  - pulumi-a>=0.1,<V", "2 unexamined: pulumi-a >=0.1,<1.0.0 >=0.1,<2.0.0"},
	{"pyproject.toml", "tool.hatch.envs.x.dependencies = ['pulumi-a==V']", "1 unexamined: pulumi-a ==1.0.0 ==2.0.0"},
	{"main.tf", "resource \"helm_release\" \"x\" {\n  version = \"V\"\n  chart   = \"shop\"\n}", "2 unexamined: shop 1.0.0 2.0.0"},
	{"deploy.sh", "helm upgrade --install x ours/shop \\\n  --version V \\\n  --wait", "2 unexamined: shop 1.0.0 2.0.0"},
	{"build.properties", "pulumi.a.version=V", "1 unexamined: pulumi.a 1.0.0 2.0.0"},
	{"pins", "acme_sdk V", "1 unexamined: acme_sdk 1.0.0 2.0.0"},

	{"README.md", "pip install pulumi-a==V", ""},
	{"docs/CHANGELOG", "pulumi-a V", ""},
	{"a.py", "import pulumi_a\nversion = 'V'\npulumi_a.rds.Instance(engine_version='V')\n# pulumi-a==V", ""},
	{"a.go", `pulumi.String("V"), pulumi.StringArray{"V"}`, ""},
	{"ci.yml", "uses: acme/pulumi-deploy@vV\npulumi-version: V\nimage: pulumi/pulumi-python:V\nrun: pip install pulumi==V my-pulumi-app==V pulumi-skipped==V", ""},
	{"package.json", "{\n\"name\": \"@pulumi/a\",\n\"version\": \"V\"\n}", ""},
	{"list.yml", "- name: pulumi-a\n- name: flask\n  version: V", ""},
	{"go.sum", "github.com/pulumi/pulumi-a/sdk vV h1:x", ""},
	{"data.bin", "\x00pulumi-a==V", ""},
}

func TestNet(t *testing.T) {
	var tests []moveTest
	for _, n := range netted {
		at := func(version string) files {
			return files{n.file: strings.NewReplacer("_VERSION", "_VERSION", "NATIVE", "NATIVE", "V", version).Replace(n.text)}
		}
		test := moveTest{name: n.file, before: at("1.0.0"), after: at("2.0.0"), policy: policy.Policy{Packages: []string{"acme-*"}, Skip: []string{"*-skipped"}}}
		if n.want != "" {
			test.want = []string{n.file + ":" + n.want}
		}
		tests = append(tests, test)
	}
	checkMoves(t, append(tests, []moveTest{
		{name: "lines only move", before: files{"x": "pulumi-a==1\npulumi-b==2"}, after: files{"x": "\npulumi-b==2\npulumi-a==1"}},
		{name: "a file is renamed", before: files{"x": "pulumi-a==1"}, after: files{"y": "pulumi-a==1"}},
		{name: "a package is added", after: files{"x": "pulumi-a==1"}},
		{
			name: "a pin is dropped", before: files{"x": "pip install pulumi-a==1"}, after: files{"x": "pip install pulumi-a"},
			want: []string{"x:1 unexamined: pulumi-a ==1"},
		},
		{
			name: "a new file disagrees with a lock", both: files{"uv.lock": uvLock("1")}, after: files{"x": "pulumi-a==2", "y": "pulumi-a==1"},
			want: []string{"x:1 unexamined: pulumi-a 1 ==2"},
		},
		{
			name:   "a lock has the same move",
			before: files{"uv.lock": uvLock("1"), "x": "pulumi_a==1"}, after: files{"uv.lock": uvLock("2"), "x": "pulumi_a==2"},
			want: []string{"uv.lock:3 pypi:pulumi-a@1 pypi:pulumi-a@2"},
		},
		{
			name: "a binary lock", before: files{"bun.lockb": "\x00@pulumi/a\x01"}, after: files{"bun.lockb": "\x00@pulumi/a\x02"},
			want: []string{"bun.lockb:0 unexamined: bun.lockb"},
		},
	}...))
}

func FuzzSightings(f *testing.F) {
	for _, n := range netted {
		f.Add(strings.ReplaceAll(n.text, "V", "1.0.0"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		scan := scanner{file: "file", packages: []string{"acme*"}}
		for _, s := range scan.sightings(text) {
			if s.name == "" || s.at.Line < 1 || s.at.Line > len(scan.lines) {
				t.Fatalf("%+v has no name or no line of the file", s)
			}
			if why := s.unexamined("1.0.0"); strings.Count(string(why), "`")%2 != 0 {
				t.Fatalf("the backticks do not pair: %s", why)
			}
		}
	})
}
