package bump

import (
	"regexp"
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
	{"Dockerfile", "RUN npm i @ours/pulumi-a@V", "1 unexamined: @ours/pulumi-a 1.0.0 2.0.0"},
	{"Dockerfile", "RUN pip install ours_pulumi_a==V", "1 unexamined: ours_pulumi_a ==1.0.0 ==2.0.0"},
	{"a.props", `<PackageReference Version="V" Include="Pulumi.A"/>`, "1 unexamined: Pulumi.A 1.0.0 2.0.0"},
	{"lock.json", `[{"version": "V", "name": "flask"}, {"version": "V", "name": "pulumi-a"}]`, "1 unexamined: pulumi-a 1.0.0 2.0.0"},
	{"list.yml", "- version: V\n  name: pulumi-a\n- name: pulumi-b", "1 unexamined: pulumi-a 1.0.0 2.0.0"},
	{"a.fsx", `#r "nuget: Pulumi.A, V"`, "1 unexamined: Pulumi.A 1.0.0 2.0.0"},
	{"a.java", "//DEPS com.pulumi:a:V", "1 unexamined: com.pulumi:a 1.0.0 2.0.0"},
	{"ivy.xml", `<dependency org="com.pulumi" name="a" rev="V"/>`, "1 unexamined: pulumi-a 1.0.0 2.0.0"},
	{"Dockerfile", "RUN dotnet add package Pulumi.A -v V", "1 unexamined: Pulumi.A 1.0.0 2.0.0"},
	{"get.sh", "pulumi package add terraform-provider ours/a V", "1 unexamined: ours/a 1.0.0 2.0.0"},
	{"a.go", `w.InstallPlugin(ctx, "a", "vV")`, "1 unexamined: pulumi-a v1.0.0 v2.0.0"},
	{"pins", "acme_sdk V", "1 unexamined: acme_sdk 1.0.0 2.0.0"},
	{"a.ts", `import * as a from "npm:@pulumi/a@V";`, "1 unexamined: @pulumi/a 1.0.0 2.0.0"},
	{"a.py", "# /// script\n# dependencies = ['pulumi-a==V']\n# ///\n# pulumi-b==V", "2 unexamined: pulumi-a ==1.0.0 ==2.0.0"},
	{"history/news-feed/Dockerfile", "RUN pip install pulumi-a==V", "1 unexamined: pulumi-a ==1.0.0 ==2.0.0"},
	{"pins", "pulumi-skipped==V", "1 passes: `bump.skip` lists it"},

	{"main.tf", "x {\n  chart = \"shop\"\n\n  set {\n    version = \"0.1\"\n  }\n  version = \"V\"\n}", "7 unexamined: shop 1.0.0 2.0.0"},
	{"a.ts", `new Release("x", { chart: "shop", version: "V" });`, "1 unexamined: shop 1.0.0 2.0.0"},
	{"a.go", "\tChart:   pulumi.String(\"shop\"),\n\tVersion: pulumi.String(\"V\"),", "2 unexamined: shop 1.0.0 2.0.0"},
	{"a.yaml", "chart:\n  version: V\n  name: shop", "2 unexamined: shop 1.0.0 2.0.0"},
	{"a.yaml", "- remoteChart: till\n- chartName: ours/shop\n  chartVersion: V", "3 unexamined: shop 1.0.0 2.0.0"},
	{"a.yaml", "kind: HelmChartInflationGenerator\nname: shop\nversion: V", "3 unexamined: shop 1.0.0 2.0.0"},
	{"a.yaml", "- op: replace\n  path: /spec/chart/spec/version\n  value: V", "3 unexamined: a chart 1.0.0 2.0.0"},
	{"Makefile", "\t$(HELM) install x oci://example.com/shop:V", "1 unexamined: shop 1.0.0 2.0.0"},
	{"deploy.sh", "helm install -f conf/prod x ours/shop --version=V", "1 unexamined: shop 1.0.0 2.0.0"},
	{"cdk8s.yaml", "imports:\n- helm:https://example.com/shop@V", "2 unexamined: shop 1.0.0 2.0.0"},
	{"deploy.sh", "helm install x https://example.com/my-shop-V.tgz", "1 unexamined: my-shop 1.0.0 2.0.0"},
	{"ci.yml", "run: >\n  helm upgrade x ours/shop\n  -n x\n  --version V", "4 unexamined: shop 1.0.0 2.0.0"},
	{"deploy.sh", `helm install x ours/shop --version "${A:-V}"`, "1 unexamined: shop 1.0.0 2.0.0"},
	{"main.tf", "x {\n  chart = \"shop\"\n  version = try(var.a.version, \"V\")\n}", "3 unexamined: shop 1.0.0 2.0.0"},
	{"main.tf", "x {\n  chart = \"shop\"\n  version = lookup(var.a, \"version\", \"V\")\n}", "3 unexamined: shop 1.0.0 2.0.0"},
	{"a.ts", `new Release("x", { chart: "shop", version: args.version ?? "V" });`, "1 unexamined: shop 1.0.0 2.0.0"},
	{"play.yml", "chart_ref: ours/shop\nchart_version: \"{{ a | default('V') }}\"", "2 unexamined: shop 1.0.0 2.0.0"},
	{"fleet.yaml", "helm:\n  chart: shop\ntargetCustomizations:\n- name: prod\n  helm:\n    version: V", "6 unexamined: a chart 1.0.0 2.0.0"},
	{"helmfile.yaml", "helmfiles:\n- path: git::https://example.com/a.git@shop.yaml?ref=V", "2 unexamined: https://example.com/a.git@shop.yaml 1.0.0 2.0.0"},

	{"a.ts", "const version = 'V';\nnew Release('x', {chart: 'shop', version});", "1 unexamined: shop 1.0.0 2.0.0"},
	{"main.tf", "locals {\n  shop = \"V\"\n}\nx {\n  chart = \"shop\"\n  version = local.shop\n}", "2 unexamined: shop 1.0.0 2.0.0"},
	{"a.yaml", "labels:\n  front: V\n---\nchart: shop\ntargetRevision: '{{ index .metadata.labels \"front\" }}'", "2 unexamined: shop 1.0.0 2.0.0"},
	{"Dockerfile", "ARG CLOUD=V\nRUN pip install pulumi-a==${CLOUD}", "1 unexamined: pulumi-a ==1.0.0 ==2.0.0"},
	{"setup.py", "SDK = 'V'\nsetup(install_requires=['pulumi-a==' + SDK])", "1 unexamined: pulumi-a ==1.0.0 ==2.0.0"},
	{"ci.yml", "env:\n  SDK: V\nrun: npm i @pulumi/a@${{ env.SDK }}", "2 unexamined: @pulumi/a 1.0.0 2.0.0"},
	{"deploy.sh", "version=${version:-V}\nhelm install x ours/shop --version \"$version\"", "1 unexamined: shop 1.0.0 2.0.0"},
	{"pins.py", "MY_SHOP_CHART_VERSION = 'V'", "1 unexamined: my-shop 1.0.0 2.0.0"},
	{"pins.py", "# renovate: datasource=helm depName=shop\nFRONT = 'V'", "2 unexamined: shop 1.0.0 2.0.0"},

	{"deploy.sh", "A=V\nB=v$A\nC=\"${C:-$B}\"\nhelm install x ours/shop --version $C", "1 unexamined: shop v1.0.0 v2.0.0"},
	{"deploy.sh", "A=V\nversion=$A\nhelm install x ours/shop --version $version", "1 unexamined: shop 1.0.0 2.0.0"},
	{"Makefile", "A ?= V\nB := $(A)\nA := $(B)\nx:\n\tnpm i @pulumi/a@$(B)", "1 unexamined: @pulumi/a 1.0.0 2.0.0"},
	{"pins.py", "A = 'V'\nSHOP_CHART_VERSION = f'{A}'", "1 unexamined: shop 1.0.0 2.0.0"},
	{"a.py", "A = os.environ.get('A', 'V')\nArgs(chart='shop', version=A)", "1 unexamined: shop 1.0.0 2.0.0"},
	{"a.ts", "const a = config.get('a') ?? 'V';\nnew Release('x', {chart: 'shop', version: a});", "1 unexamined: shop 1.0.0 2.0.0"},

	{"up.sh", "kubectl apply -f https://example.com/vV/crds.yaml", "1" + crdsMove},
	{"up.sh", "echo 'Step # 1' && kubectl apply -f https://example.com/vV/crds.yaml # Again.", "1" + crdsMove},
	{"up.sh", "oc -n x create \\\n  --filename=\"https://me:secret@example.com/vV/crds.yaml?token=secret\"", "2" + crdsMove},
	{"up.sh", "curl -sL https://example.com/vV/crds.yaml | kubectl apply -f -", "1" + crdsMove},
	{"up.sh", "URL=https://example.com/vV/crds.yaml\nkubectl apply -f $URL", "1" + crdsMove},
	{"main.tf", "data \"http\" \"crds\" {\n  url = \"https://example.com/vV/crds.yaml\"\n}", "2" + crdsMove},
	{"Makefile", "A ?= V\nx:\n\t$(KUBECTL) apply --server-side -f https://example.com/v$(A)/crds.yaml", "1" + crdsMove},
	{"ci.yml", "env:\n  A: vV\nrun: kubectl apply -f https://example.com/${{ env.A }}/crds.yaml", "2" + crdsMove},
	{"Taskfile.yml", "vars:\n  A: vV\ncmd: kubectl apply -f https://example.com/{{.A}}/crds.yaml", "2" + crdsMove},
	{"a.ts", "const a = 'vV';\nnew k8s.yaml.ConfigFile('x', {file: 'https://example.com/' + a + '/crds.yaml'});", "1" + crdsMove},
	{"up.sh", "A=V\nkubectl apply -f https://example.com/shop-$A.yaml", "1 unexamined: https://example.com/shop-VERSION.yaml 1.0.0 2.0.0"},
	{"up.sh", "kubectl apply -k 'https://example.com/shop//crds?ref=vV'", "1 unexamined: https://example.com/shop//crds v1.0.0 v2.0.0"},
	{"Makefile", "\t$(KUSTOMIZE) build https://example.com/shop?ref=vV | k apply -f -", "1 unexamined: https://example.com/shop v1.0.0 v2.0.0"},

	{"up.sh", "curl -f https://example.com/vV/kubectl && kubectl apply -f a.yaml\n# kubectl apply -f https://example.com/vV/crds.yaml", ""},
	{"up.sh", "kubectl apply -f a.yaml; curl -f https://example.com/vV/x; echo See https://example.com/blob/vV/crds.yaml", ""},
	{"ci.yml", "include: https://example.com/vV/lint.gitlab-ci.yml\nimage: kubectl", ""},
	{"get.sh", "curl https://example.com/vV/settings.yaml", ""},
	{"a.yaml", "kubeTag: V # As in https://example.com/vV/crds.yaml", ""},
	{"up.sh", "helm install x . --kube-context a --create-namespace -f https://example.com/vV/values.yaml", ""},
	{"a.yaml", "kubeTag: x # It's from https://example.com/vV/crds.yaml", ""},
	{"Dockerfile", "RUN helm plugin install https://example.com/diff --version vV", ""},
	{"Pulumi.prod.yaml", "config:\n  pulumi-infra:version: V", ""},
	{"Dockerfile", "RUN npm i @pulumi/pulumi@V", ""},
	{"a.py", "if found_pulumi_version >= 'V': pass", ""},
	{"a.py", "APP = 'V'\nImage(\n  version=APP,\n)\nArgs(chart='shop', version=settings.version)", ""},
	{"a.yaml", "labels:\n  chart: shop\n  version: V", ""},
	{"a.yaml", "chart: shop\nimage:\n  tag: V", ""},
	{"Makefile", "CHART_VERSION = V\nHELM_VERSION = V\nx:\n\thelm package --version $(CHART_VERSION) .", ""},
	{"deploy.sh", "APP=V\nhelm install x ours/shop --version 3.0.0 --set image.tag=$APP", ""},
	{"README.md", "pip install pulumi-a==V", ""},
	{"docs/CHANGELOG", "pulumi-a V", ""},
	{"a.py", "import pulumi_a\nversion = 'V'\npulumi_a.rds.Instance(engine_version='V')\n# pulumi-a==V", ""},
	{"a.go", `pulumi.String("V"), pulumi.StringArray{"V"}`, ""},
	{"ci.yml", "uses: acme/pulumi-deploy@vV\npulumi-version: V\nimage: pulumi/pulumi-python:V\nrun: pip install pulumi==V && docker pull acme/my-pulumi-app:V", ""},
	{"package.json", "{\n\"name\": \"@pulumi/a\",\n\"version\": \"V\"\n}", ""},
	{"list.yml", "- name: pulumi-a\n- name: flask\n  version: V", ""},
	{"go.sum", "github.com/pulumi/pulumi-a/sdk vV h1:x", ""},
	{"data.bin", "\x00pulumi-a==V", ""},
}

const crdsMove = " unexamined: https://example.com/VERSION/crds.yaml v1.0.0 v2.0.0"

var placeholder = regexp.MustCompile(`V\b`)

// moving returns a test in which each V of a file goes from 1.0.0 to 2.0.0.
func moving(name, file, text string, both files, want ...string) moveTest {
	at := func(version string) files { return files{file: placeholder.ReplaceAllString(text, version)} }
	return moveTest{name: name, before: at("1.0.0"), after: at("2.0.0"), both: both, want: want}
}

func TestNet(t *testing.T) {
	var tests []moveTest
	for _, n := range netted {
		test := moving(n.file, n.file, n.text, nil)
		test.policy = policy.Policy{Packages: []string{"acme-*"}, Skip: []string{"*-skipped"}}
		if n.want != "" {
			test.want = []string{n.file + ":" + n.want}
		}
		tests = append(tests, test)
	}
	checkMoves(t, append(tests, []moveTest{
		moving("a vendored module", "vendor/example.com/a/up.sh", "kubectl apply -f https://example.com/vV/crds.yaml", files{"vendor/modules.txt": "# a"}),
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
			name:   "manifests go from a branch to a tag",
			before: files{"x": "kubectl apply -f https://example.com/us/shop/main/all.yaml -f https://example.com/us/till/v1.0/all.yaml"},
			after:  files{"x": "kubectl apply -f https://example.com/us/shop/v2.0/all.yaml -f https://example.com/us/door/v3.0/all.yaml"},
			want:   []string{"x:1 unexamined: https://example.com/us/shop/VERSION/all.yaml  v2.0"},
		},
		{
			name:   "archives are replaced",
			before: files{"charts/shop-1.0.0.tgz": "\x00", "w/pulumi_a-1.0.0-py3-none-any.whl": "\x00", "w/flask-1.0.0.tar.gz": "\x00"},
			after:  files{"charts/shop-2.0.0.tgz": "\x00", "w/pulumi_a-2.0.0-py3-none-any.whl": "\x00", "w/flask-2.0.0.tar.gz": "\x00"},
			want:   []string{"w/pulumi_a-2.0.0-py3-none-any.whl:0 unexamined: pulumi_a 1.0.0 2.0.0", "charts/shop-2.0.0.tgz:0 unexamined: shop 1.0.0 2.0.0"},
		},
		{
			name: "a binary lock", before: files{"bun.lockb": "\x00@pulumi/a\x01"}, after: files{"bun.lockb": "\x00@pulumi/a\x02"},
			want: []string{"bun.lockb:0 unexamined: bun.lockb"},
		},
	}...))
}

func TestNetFollowsVariables(t *testing.T) {
	const (
		release  = "x {\n  chart = \"shop\"\n  version = var.front\n}"
		template = "source:\n  chart: shop\n  targetRevision: {{ .Values.shop.version }}"
		program  = "resources:\n  key:\n    type: a:Key\n    properties:\n      version: ${app}\n    options:\n      version: ${v}"
	)
	checkMoves(t, []moveTest{
		moving("a default in Terraform", "variables.tf", "variable \"front\" {\n  default = \"V\"\n}", files{"main.tf": release},
			"variables.tf:2 unexamined: shop 1.0.0 2.0.0"),
		moving("a constant of another module", "lib/pins.py", "FRONT: str = 'V'", files{"app/a.py": "Args(chart='shop', version=pins.FRONT)"},
			"lib/pins.py:1 unexamined: shop 1.0.0 2.0.0"),
		moving("a property that MSBuild imports", "eng/pins.xml", "<Cloud>V</Cloud>",
			files{"a.csproj": `<Project><ItemGroup><PackageReference Include="Pulumi.A" Version="$(Cloud)"/></ItemGroup></Project>`},
			"eng/pins.xml:1 unexamined: Pulumi.A 1.0.0 2.0.0"),
		moving("a file has its own", "a/env", "FRONT=V", files{"b/x.sh": "FRONT=3.0.0\nhelm install x ours/shop --version $FRONT"}),
		moving("the values of one cluster", "prod/values.yaml", "shop:\n  version: V", files{"apps/templates/a.yaml": template},
			"prod/values.yaml:2 unexamined: shop 1.0.0 2.0.0"),
		moving("another key's version", "apps/values.yaml", "till:\n  version: V", files{"apps/templates/a.yaml": template}),
		moving("a reader has the move", "a.yaml", till("V")+"extra:\n  addonChartVersion: V", nil, "a.yaml:8"+tillMove),
		moving("a chain through three files", "pins.env", "A=V", files{"b/env": "FRONT=$A", "c/x.sh": "helm install x ours/shop --version $FRONT"},
			"pins.env:1 unexamined: shop 1.0.0 2.0.0"),
		moving("a local value in Terraform", "variables.tf", "variable \"a\" {\n  default = \"V\"\n}",
			files{"locals.tf": "locals {\n  front = var.a\n}", "main.tf": release}, "variables.tf:2 unexamined: shop 1.0.0 2.0.0"),
		{
			name: "a variable is set from another than it was", both: files{"x.sh": "helm install x ours/shop --version $FRONT"},
			before: files{"env": "OLD=1.0.0\nNEW=2.0.0\nFRONT=$OLD"}, after: files{"env": "OLD=1.0.0\nNEW=2.0.0\nFRONT=$NEW"},
			want: []string{"env:3 unexamined: shop 1.0.0 2.0.0"},
		},
		{
			name:   "a version moves into a variable",
			before: files{"x": "pulumi plugin install resource a 1.0.0\npulumi plugin install resource b 1.0.0"},
			after:  files{"x": "A=2.0.0\nB=1.0.0\npulumi plugin install resource a $A\npulumi plugin install resource b $B"},
			want:   []string{"x:3 unexamined: pulumi-a 1.0.0 2.0.0"},
		},
		moving("a stack's configuration", "Pulumi.prod.yaml", "config:\n  site:front: V", files{"a.py": "Args(chart='shop', version=config.require('front'))"},
			"Pulumi.prod.yaml:2 unexamined: shop 1.0.0 2.0.0"),
		moving("a variable of a YAML program", "Pulumi.yaml", "variables:\n  v: V\n"+program, nil, "Pulumi.yaml:2 unexamined: pulumi-a 1.0.0 2.0.0"),
		moving("its configuration", "Pulumi.prod.yaml", "config:\n  site:cloud: V", files{"Pulumi.yaml": strings.Replace(program, "{v}", "{cloud}", 1)},
			"Pulumi.prod.yaml:2 unexamined: pulumi-a 1.0.0 2.0.0"),
		moving("another of its variables", "Pulumi.yaml", "variables:\n  v: 1.0.0\n  app: V\n"+program, nil),
		moving("a common name elsewhere", "a/x.yaml", "version: V", files{"b/x.py": "Args(chart='shop', version=version)"}),
	})
}

func FuzzSightings(f *testing.F) {
	for _, n := range netted {
		f.Add(strings.ReplaceAll(n.text, "V", "1.0.0"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		byName := map[string][]variable{}
		for _, v := range variablesIn("file", splitLines(text)) {
			byName[v.name] = append(byName[v.name], v)
		}
		if marked, _ := markReferences("file", text, byName); len(splitLines(marked)) != len(splitLines(text)) {
			t.Fatalf("the markers change the lines: %q", marked)
		}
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

func TestAChainOfAmbiguousVariablesStaysSmall(t *testing.T) {
	const count = 4 * mostMeanings
	text := strings.Repeat("A=1.0.0\n", count) + strings.Repeat("B=$A\n", count) + strings.Repeat("C=$B\n", count)
	c := &change{policy: &policy.Policy{}}
	_, derived := c.follow(t.Context(), variablesIn("env", splitLines(text)), []string{"env"}, func(string) string { return text })
	if want := 2 * count * mostMeanings; len(derived) != want {
		t.Errorf("%d variables are derived, want %d", len(derived), want)
	}
}
