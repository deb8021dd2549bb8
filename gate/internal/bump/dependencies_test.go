package bump

import (
	"fmt"
	"slices"
	"testing"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
	"github.com/schemadiff/schemadiff/gate/internal/policy"
)

func TestFilesThatLeadToOthers(t *testing.T) {
	const moved = " pypi:pulumi-a@1 pypi:pulumi-a@2"
	pom := func(version string) string {
		return "<project><properties>\n<a>" + version + "</a></properties></project>"
	}
	checkMoves(t, []moveTest{
		{
			name: "an include of any name", both: files{req: "-c deps/pins"},
			before: files{"deps/pins": "pulumi-a==1"}, after: files{"deps/pins": "pulumi-a==2"}, want: []string{"deps/pins:1" + moved},
		},
		{
			name: "a switched include", both: files{"one": "pulumi-a==1", "two": "pulumi-a==2"},
			before: files{req: "-r one"}, after: files{req: "-r two"}, want: []string{"two:1" + moved},
		},
		{
			name: "an include that is switched to a broken file", both: files{"one": "pulumi-a==1", "two": "pulumi-a 2"},
			before: files{req: "-r one"}, after: files{req: "-r two"}, want: []string{"two:0 two:1: not a requirement"},
		},
		{
			name:   "an include from elsewhere",
			before: files{req: "-c https://example.com/1.txt"}, after: files{req: "-c https://u:secret@example.com/2.txt"},
			want: []string{req + ":1 unexamined: " + req},
		},
		{name: "a new file that includes an old one", both: files{req: "pulumi-a==1"}, after: files{"dev/" + req: "-r ../" + req}},
		{
			name: "the target of a link", both: files{"uv.lock": "-> locks/prod"},
			before: files{"locks/prod": uvLock("1")}, after: files{"locks/prod": uvLock("2")}, want: []string{"uv.lock:3" + moved},
		},
		{
			name: "a switched link", both: files{"one": "pulumi-a==1", "two": "pulumi-a==2"},
			before: files{req: "-> one"}, after: files{req: "-> two"}, want: []string{req + ":1" + moved},
		},
		{
			name:   "any depth, and prose there",
			before: files{"requirements/a/b.txt": "pulumi-a==1", "requirements/a/notes.txt": "some words"},
			after:  files{"requirements/a/b.txt": "pulumi-a==2", "requirements/a/notes.txt": "more words"},
			want:   []string{"requirements/a/b.txt:1" + moved},
		},
		{
			name: "a new lock beside an old one", both: files{req: "pulumi-a==1"},
			after: files{"uv.lock": uvLock("2")}, want: []string{"uv.lock:3" + moved},
		},
		{name: "a new lock that agrees", both: files{req: "pulumi-a==1"}, after: files{"uv.lock": uvLock("1")}},
		{
			name: "a new project elsewhere", both: files{req: "pulumi-a==1"},
			after: files{"x/uv.lock": uvLock("2")}, want: []string{"x/uv.lock:3 passes: it was added"},
		},
		{
			name: "one of two locks goes", both: files{"uv.lock": uvLock("2")},
			before: files{req: "pulumi-a==1"}, want: []string{"uv.lock:3" + moved},
		},
		{
			name:   "a property of the parent",
			both:   files{"m/pom.xml": "<project><parent/><dependency><groupId>com.pulumi</groupId><artifactId>a</artifactId><version>${a}</version></dependency></project>"},
			before: files{"pom.xml": pom("1.0.0")}, after: files{"pom.xml": pom("2.0.0")},
			want: []string{"pom.xml:2 pulumi:a@1.0.0 pulumi:a@2.0.0"},
		},
		{
			name: "a property of the build", both: files{"app/build.gradle": `implementation "com.pulumi:a:$aVersion"` + "\n" + `implementation "com.pulumi:pulumi:$aVersion"`},
			before: files{"gradle.properties": "aVersion=1.0.0"}, after: files{"gradle.properties": "aVersion=2.0.0"},
			want: []string{"gradle.properties:1 pulumi:a@1.0.0 pulumi:a@2.0.0"},
		},
		{
			name:   "a project file breaks, and another is mended",
			before: files{"Pulumi.yaml": "packages: {a: a@1.0.0}", "x/Pulumi.yaml": "{"}, after: files{"Pulumi.yaml": "{", "x/Pulumi.yaml": "packages: {b: b@1.0.0}"},
			want: []string{"Pulumi.yaml:0 Pulumi.yaml:1:", "x/Pulumi.yaml:0 unexamined: x/Pulumi.yaml"},
		},
		{
			name:   "Ansible's requirements",
			before: files{"requirements.yaml": "- src: a"}, after: files{"requirements.yaml": "- src: b"},
		},
	})
}

func TestOneDependantMoves(t *testing.T) {
	const moved = " npm:@pulumi/a@1.0.0 npm:@pulumi/a@2.0.0"
	each := func(format string) (before, after string) { return fmt.Sprintf(format, 1), fmt.Sprintf(format, 2) }
	var tests []moveTest
	for name, format := range map[string]string{
		"pnpm-lock.yaml": "{lockfileVersion: '9.0', packages: {'@pulumi/a@1.0.0': {}, '@pulumi/a@2.0.0': {}}, " +
			"importers: {w: {dependencies: {'@pulumi/a': {specifier: 'catalog:x', version: %d.0.0(peer@1.0.0)}}}}}",
		"package-lock.json": `{"packages": {"w": {"dependencies": {"@pulumi/a": "*"}}, "w/node_modules/@pulumi/a": {"version": "%d.0.0"}, ` +
			`"x/node_modules/@pulumi/a": {"version": "1.0.0"}, "node_modules/@pulumi/a": {"version": "2.0.0"}}}`,
		"bun.lock": `{"lockfileVersion": 1, "workspaces": {"w": {"name": "w", "dependencies": {"@pulumi/a": "*"}}}, ` +
			`"packages": {"w/@pulumi/a": ["@pulumi/a@%d.0.0"], "x/@pulumi/a": ["@pulumi/a@1.0.0"], "@pulumi/a": ["@pulumi/a@2.0.0"]}}`,
		"yarn.lock": "{__metadata: {version: 8}, '@pulumi/a@npm:*': {version: %d.0.0, resolution: '@pulumi/a@npm:x'}, " +
			"b: {version: 1.0.0, resolution: '@pulumi/a@npm:x'}, c: {version: 2.0.0, resolution: '@pulumi/a@npm:x'}}",
		"pnpm-workspace.yaml": "catalogs: {x: {'@pulumi/a': %d.0.0}, y: {'@pulumi/a': 1.0.0}, z: {'@pulumi/a': 2.0.0}}",
		"package.json":        `{"dependencies": {"@pulumi/a": "*"}, "overrides": {"@pulumi/a": "%d.0.0"}}`,
	} {
		before, after := each(format)
		tests = append(tests, moveTest{name: name, before: files{name: before}, after: files{name: after}, want: []string{name + ":1" + moved}})
	}
	lock := `{"packages": {"node_modules/@pulumi/a": {"version": "1.0.0", "resolved": "https://example.com/%s/a-1.0.0.tgz"}}}`
	checkMoves(t, append(tests, moveTest{
		name:   "the same version from a tarball",
		before: files{"package-lock.json": fmt.Sprintf(lock, "@pulumi/a/-")}, after: files{"package-lock.json": fmt.Sprintf(lock, "builds")},
		want: []string{"package-lock.json:1 it comes from a commit"},
	}))
}

func TestPackagesInTheRepository(t *testing.T) {
	const code, compared = "sdks/a/acme_a/thing.py", " old:sdks/a new:sdks/a"
	sdk := func(more files) files {
		more["sdks/a/acme_a/pulumi-plugin.json"] = "{}"
		return more
	}
	editable := func(name, version string) string {
		return "[[package]]\nname = '" + name + "'\nversion = '" + version + "'\nsource.editable = 'sdks/a'"
	}
	generated := func(version string) string {
		return "packages: {a: {source: terraform-provider, parameters: [o/a, " + version + "]}}"
	}
	one, two := files{code: "1"}, files{code: "2"}
	tests := []moveTest{
		{name: "nothing depends on it", both: sdk(files{}), before: one, after: two},
		{name: "the project's own code", both: files{"uv.lock": editable("pulumi-infra", "1")}, before: one, after: two},
		{
			name: "the policy names it", both: files{"uv.lock": editable("client", "1")}, before: one, after: two,
			policy: policy.Policy{Packages: []string{"client"}}, want: []string{"uv.lock:3" + compared},
		},
		{
			name: "one move, though Pulumi.yaml and the SDK's own files state it too", both: sdk(files{}),
			before: files{"uv.lock": editable("pulumi-a", "1.0.0"), "Pulumi.yaml": generated("1.0.0"), code: "pulumi-b==1"},
			after:  files{"uv.lock": editable("pulumi-a", "2.0.0"), "Pulumi.yaml": generated("2.0.0"), code: "pulumi-b==2"},
			want:   []string{"uv.lock:3" + compared},
		},
		{
			name:   "git ignores it",
			before: files{"uv.lock": editable("pulumi-b", "1"), "Pulumi.yaml": generated("1.0.0")},
			after:  files{"uv.lock": editable("pulumi-b", "2"), "Pulumi.yaml": generated("2.0.0")},
			want:   []string{"Pulumi.yaml:1 unexamined: a 1.0.0 2.0.0", "uv.lock:3 unexamined: pulumi-b 1 2"},
		},
		{
			name:   "from a registry into the repository",
			before: files{"uv.lock": uvLock("1")}, after: sdk(files{"uv.lock": editable("pulumi-a", "2")}),
			want: []string{"uv.lock:3 pypi:pulumi-a@1 new:sdks/a"},
		},
		{
			name:   "another archive",
			before: files{req: "./pulumi_a-1-py3-none-any.whl", "pulumi_a-1-py3-none-any.whl": "1"},
			after:  files{req: "./pulumi_a-2-py3-none-any.whl", "pulumi_a-2-py3-none-any.whl": "2"},
			want:   []string{req + ":1 old:pulumi_a-1-py3-none-any.whl new:pulumi_a-2-py3-none-any.whl"},
		},
		{name: "a subchart is edited", both: files{"Chart.lock": chartLock("file://sdks/a", "1.0.0")}, before: one, after: two},
		{
			name:   "a subchart gets a new version",
			before: files{"Chart.lock": chartLock("file://sdks/a", "1.0.0"), code: "1"}, after: files{"Chart.lock": chartLock("file://sdks/a", "2.0.0"), code: "2"},
			want: []string{"Chart.lock:1" + compared},
		},
	}
	// No dependency file changes in any of these.
	for origin, both := range map[string]files{
		"uv.lock:3":          {"uv.lock": editable("acme-a", "1")},
		"x/" + req + ":1":    {"x/" + req: "-e ./sdks/a"},
		"x/package.json:1":   {"x/package.json": packageJSON("file:../sdks/a")},
		"x/go.mod:2":         {"x/go.mod": "require example.com/a v0.0.0\nreplace example.com/a => ../sdks/a"},
		"go.mod:1":           {"go.mod": "require example.com/a v0.1.0", "go.work": "use ./sdks/a", "sdks/a/go.mod": "module example.com/a"},
		"pyproject.toml:1":   {"pyproject.toml": pyproject("") + "\ntool.uv.workspace.members = ['sdks/*']", "sdks/a/pyproject.toml": "project.name = 'pulumi_a'"},
		"w/b/package.json:1": {"package.json": `{"workspaces": ["w/**", "sdks/*"]}`, "w/b/package.json": packageJSON("1.0.0"), "sdks/a/package.json": `{"name": "@pulumi/a"}`},
	} {
		tests = append(tests, moveTest{name: origin, both: sdk(both), before: one, after: two, want: []string{origin + compared}})
	}
	checkMoves(t, tests)
}

func TestAProviderIsSoughtInEveryFormat(t *testing.T) {
	locators, err := inOtherFormats(lockfile.Package{Ecosystem: lockfile.NuGet, Name: "Pulumi.AwsApiGateway", Spec: "1.0.0"})
	for _, want := range []string{"pulumi:aws-apigateway@1.0.0", "npm:@pulumi/aws-apigateway@1.0.0", "pypi:pulumi-aws-apigateway@1.0.0"} {
		if !slices.Contains(locators, want) {
			t.Errorf("%s is not among %v (%v)", want, locators, err)
		}
	}
}

func TestOneAliasOfAChartMoves(t *testing.T) {
	entry := func(alias, version string) string {
		return "\n- {name: a, alias: " + alias + ", version: " + version + ", repository: 'https://example.com'}"
	}
	checkMoves(t, []moveTest{
		moving("the others keep both versions", "Chart.yaml", "dependencies:"+entry("old", "1.0.0")+entry("new", "2.0.0")+entry("next", "V"), nil,
			"Chart.yaml:4 helm:https://example.com/a@1.0.0 helm:https://example.com/a@2.0.0"),
	})
}

func TestProvidersOfAYAMLProgram(t *testing.T) {
	const move = ":1 pulumi:a@1.0.0 pulumi:a@2.0.0"
	checkMoves(t, []moveTest{
		moving("a call", "Pulumi.yaml", "variables: {x: {fn::invoke: {function: a:getX, options: {version: V}}}}", nil, "Pulumi.yaml"+move),
		moving("a plugin", "Pulumi.yaml", "plugins: {providers: [{name: a, path: bin, version: V}]}", nil, "Pulumi.yaml:1 unexamined: a 1.0.0 2.0.0"),
		moving("another tool's file", "Main.yaml", "packages: {curl: curl@V}\nresources: {x: {type: web, options: {version: V}}}", nil),
		moving("a program of its own", "Main.yaml", "resources: {x: {type: a:X, options: {version: V}}}", nil, "Main.yaml"+move),
		moving("JSON", "Pulumi.json", `{"packages": {"a": "a@V"}}`, nil, "Pulumi.json"+move),
	})
}

func TestAPackageThatChangesItsHome(t *testing.T) {
	const terraform = "x {\n  chart = \"till\"\n  version = \"1.0.0\"\n}"
	checkMoves(t, []moveTest{
		{
			name: "a project joins a workspace", both: files{"uv.lock": uvLock("2"), "a/pyproject.toml": pyproject(">=1")},
			before: files{"a/uv.lock": uvLock("1")}, want: []string{"uv.lock:3 pypi:pulumi-a@1 pypi:pulumi-a@2"},
		},
		{
			name: "a project goes", both: files{"uv.lock": uvLock("2")},
			before: files{"a/uv.lock": uvLock("1"), "a/pyproject.toml": pyproject(">=1")}, want: []string{"a/uv.lock:0 passes: it was removed"},
		},
		{
			name:   "from setup.py",
			before: files{"setup.py": "setup(install_requires=['pulumi-a==1'])"}, after: files{"pyproject.toml": pyproject("==2")},
			want: []string{"pyproject.toml:1 unexamined: pulumi-a ==1 2"},
		},
		{
			name:   "from a parent chart",
			before: files{"w/Chart.yaml": "name: w\ndependencies: [{name: till, repository: 'https://example.com', version: 1.0.0}]"},
			after:  files{"a.yaml": till("2.0.0")},
			want:   []string{"w/Chart.yaml:0 passes: it was removed", "a.yaml:8 unexamined: till 1.0.0 2.0.0"},
		},
		{name: "from Terraform", before: files{"a.tf": terraform}, after: files{"a.yaml": till("2.0.0")}, want: []string{"a.yaml:8 unexamined: till 1.0.0 2.0.0"}},
		{name: "at one version", before: files{"a.tf": terraform}, after: files{"a.yaml": till("1.0.0")}, want: []string{"a.yaml:8 passes: it was added"}},
		{
			name:   "a file is renamed beside a new release",
			before: files{"a.tf": terraform}, after: files{"b.tf": terraform, "a.yaml": till("2.0.0")}, want: []string{"a.yaml:8 passes: it was added"},
		},
	})
}

func TestRangesThatNeedNoLock(t *testing.T) {
	const unlocked = "pyproject.toml:1 its range changed"
	compiled := func(version string) files {
		return files{"pyproject.toml": pyproject(">=" + version), "requirements/prod.txt": "pulumi-a==" + version}
	}
	vendored := func(parent, own string) files {
		return files{"Chart.yaml": chartLock("https://example.com", parent), "charts/a/Chart.yaml": chartLock("https://example.com/inner", own)}
	}
	checkMoves(t, []moveTest{
		moving("the core SDK", "package.json", `{"dependencies": {"@pulumi/pulumi": "^V"}}`, nil, "package.json:1 passes: it has no API model"),
		{name: "its clauses change places", before: files{req: "pulumi-a>=1,<2"}, after: files{req: "pulumi-a <2, >=1"}},
		{name: "pins of any name move with it", before: compiled("1"), after: compiled("2"), want: []string{"pyproject.toml:1 pypi:pulumi-a@1 pypi:pulumi-a@2"}},
		moving("pins that stay", "pyproject.toml", pyproject("<V"), files{"requirements-min.txt": "pulumi-a==0.1"}, unlocked),
		{
			name: "inside a chart that moves", before: vendored("1.0.0", "1.x"), after: vendored("2.0.0", "2.x"),
			want: []string{"Chart.yaml:1 helm:https://example.com/a@1.0.0 helm:https://example.com/a@2.0.0"},
		},
		{name: "inside one that stays", before: vendored("1.0.0", "1.x"), after: vendored("1.0.0", "2.x"), want: []string{"charts/a/Chart.yaml:1 its range changed"}},
	})
}

func TestSDKsThatNoFileNames(t *testing.T) {
	const plugin, text = "sdks/a/pulumi_a/pulumi-plugin.json", `{"resource": true, "name": "a", "version": "V"}`
	const block = `"pulumi": {"resource": true, "name": "a"}}`
	unversioned := files{"sdks/a/package.json": `{"version": "${VERSION}", ` + block}
	checkMoves(t, []moveTest{
		moving("Python", plugin, text, nil, plugin+":0 unexamined: pulumi-a 1.0.0 2.0.0"),
		moving("Node", "sdks/a/package.json", `{"pulumi": {"name": "base", "version": "0.1.0", "parameterization": `+text+`}}`, nil,
			"sdks/a/package.json:0 unexamined: pulumi-a 1.0.0 2.0.0"),
		moving("only the package has a version", "sdks/a/package.json", `{"version": "V", `+block, nil, "sdks/a/package.json:0 unexamined: pulumi-a 1.0.0 2.0.0"),
		moving("no version at all", "sdks/a/b/c.ts", "V", unversioned, "sdks/a/package.json:0 unexamined: pulumi-a"),
		moving("the version stays", "sdks/a/b/c.ts", "V", files{"sdks/a/package.json": `{"version": "1.0.0", ` + block}),
		moving("code beside an SDK", "sdks/c.ts", "V", unversioned),
		moving("a file names it", plugin, text, files{req: "./sdks/a"}, req+":1 old:sdks/a new:sdks/a"),
		moving("a program", "package.json", `{"name": "a", "version": "V"}`, nil),
	})
}
