package bump

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/gate/internal/policy"
)

func application(name, repository, chart, version string) string {
	return fmt.Sprintf("apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: %s}\nspec:\n  source:\n"+
		"    repoURL: %s\n    chart: %s\n    targetRevision: %s\n    helm: {valuesObject: {from: %[1]s}}\n", name, repository, chart, version)
}

func till(version string) string { return application("till", "https://example.com", "till", version) }

func ociRepository(ref string) string {
	return "apiVersion: source.toolkit.fluxcd.io/v1\nkind: OCIRepository\nmetadata: {name: till}\nspec:\n  url: oci://example.com/till\n  ref: " + ref
}

const (
	referringRelease = "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: till}, spec: {chartRef: {kind: OCIRepository, name: till}}}"
	tillMove         = " helm:https://example.com/till@1.0.0 helm:https://example.com/till@2.0.0"
)

func TestReleaseMoves(t *testing.T) {
	checkMoves(t, []moveTest{
		{
			name:   "only the source's file changes",
			both:   files{"release.yaml": referringRelease},
			before: files{"source.yaml": ociRepository("{tag: 1.0.0}")},
			after:  files{"source.yaml": ociRepository("{tag: 2.0.0}")},
			want:   []string{"source.yaml:6 helm:oci://example.com/till@1.0.0 helm:oci://example.com/till@2.0.0"},
		},
		{
			name:   "a digest alone",
			both:   files{"release.yaml": referringRelease},
			before: files{"source.yaml": ociRepository("{tag: 1.0.0, digest: 'sha256:a'}")},
			after:  files{"source.yaml": ociRepository("{tag: 1.0.0, digest: 'sha256:b'}")},
			want:   []string{"source.yaml:6 unexamined: till 1.0.0 1.0.0"},
		},
		{
			name:   "a source whose release is elsewhere",
			before: files{"source.yaml": ociRepository("{tag: 1.0.0}")},
			after:  files{"source.yaml": ociRepository("{tag: 2.0.0}")},
			want:   []string{"source.yaml:6 unexamined: oci://example.com/till 1.0.0 2.0.0"},
		},
		{
			name:   "the file and the release are renamed too",
			before: files{"a.yaml": till("1.0.0")},
			after:  files{"b.yaml": application("front", "https://example.com", "till", "2.0.0")},
			want:   []string{"b.yaml:8" + tillMove},
		},
		{
			name:   "production catches up with staging",
			both:   files{"staging.yaml": till("2.0.0")},
			before: files{"prod.yaml": till("1.0.0")},
			after:  files{"prod.yaml": till("2.0.0")},
			want:   []string{"prod.yaml:8" + tillMove},
		},
		{
			name:   "another address, and one more release",
			before: files{"a.yaml": till("1.0.0")},
			after:  files{"a.yaml": application("till", "example.com/oci", "till", "1.0.0"), "b.yaml": till("1.0.0")},
		},
		{
			name:   "added and removed",
			before: files{"a.yaml": till("1.0.0")},
			after:  files{"b.yaml": application("door", "https://example.com", "door", "1.0.0")},
			want:   []string{"b.yaml:8 passes: it was added", "a.yaml:0 passes: it was removed"},
		},
		{
			name:   "a range",
			before: files{"a.yaml": till("1.*")},
			after:  files{"a.yaml": till("2.*")},
			want:   []string{"a.yaml:8 unexamined: till 1.* 2.*"},
		},
		{
			name:   "the values of a chart of Applications",
			both:   files{"apps/Chart.yaml": "name: apps", "apps/templates/till.yaml": till("{{ .Values.till | quote }}")},
			before: files{"apps/values.yaml": "till: 1.0.0"},
			after:  files{"apps/values.yaml": "till: 2.0.0"},
			want:   []string{"apps/values.yaml:1" + tillMove},
		},
		{
			name:   "what one helmfile hands to another",
			both:   files{"a.yaml.gotmpl": "releases:\n- {name: a, chart: 'oci://example.com/till', version: {{ .Values.till }} }"},
			before: files{"helmfile.yaml": "helmfiles: [{path: a.yaml.gotmpl, values: [{till: 1.0.0}]}]"},
			after:  files{"helmfile.yaml": "helmfiles: [{path: a.yaml.gotmpl, values: [{till: 2.0.0}]}]"},
			want:   []string{"helmfile.yaml:1 helm:oci://example.com/till@1.0.0 helm:oci://example.com/till@2.0.0"},
		},
		{
			name:   "the input of a version that is computed",
			both:   files{"helmfile.yaml.gotmpl": "values: [env.yaml]\nreleases:\n- name: a\n  chart: ours/till\n  version: {{ get \"tag\" .Values }}"},
			before: files{"env.yaml": "other: 1\ntag: 1.0.0"},
			after:  files{"env.yaml": "other: 1\ntag: 2.0.0"},
			want:   []string{`env.yaml:2 unexamined: till {{ get "tag" .Values }} {{ get "tag" .Values }}`},
		},
		{
			name:   "a helmfile with a byte-order mark",
			before: files{"a.yaml": "\ufeffreleases: [{name: a, chart: 'oci://example.com/till', version: 1.0.0}]"},
			after:  files{"a.yaml": "\ufeffreleases: [{name: a, chart: 'oci://example.com/till', version: 2.0.0}]"},
			want:   []string{"a.yaml:1 helm:oci://example.com/till@1.0.0 helm:oci://example.com/till@2.0.0"},
		},
		{
			name:   "a manifest in JSON",
			before: files{"a.json": `{"apiVersion": "helm.cattle.io/v1", "kind": "HelmChart", "spec": {"repo": "https://example.com", "chart": "till", "version": "1.0.0"}}`},
			after:  files{"a.json": `{"apiVersion": "helm.cattle.io/v1", "kind": "HelmChart", "spec": {"repo": "https://example.com", "chart": "till", "version": "2.0.0"}}`},
			want:   []string{"a.json:1" + tillMove},
		},
		{
			name:   "a remote resource",
			before: files{"kustomization.yaml": "resources: ['https://me:secret@example.com/a//crds?ref=v1']"},
			after:  files{"kustomization.yaml": "resources: ['https://me:secret@example.com/a//crds?ref=v2']"},
			want:   []string{"kustomization.yaml:1 unexamined: https://example.com/a//crds v1 v2"},
		},
		{
			name:   "a file that no longer parses",
			before: files{"a.yaml": till("1.0.0")},
			after:  files{"a.yaml": till("[2.0.0")},
			want:   []string{"a.yaml:0 a.yaml:"},
		},
		{
			name:   "a skipped chart and a skipped file",
			before: files{"a.yaml": till("1.0.0"), "test/b.yaml": application("door", "https://example.com", "door", "1.0.0")},
			after:  files{"a.yaml": till("2.0.0"), "test/b.yaml": application("door", "https://example.com", "door", "2.0.0")},
			policy: policy.Policy{Skip: []string{"till"}, SkipFiles: []string{"test/*"}},
			want:   []string{"a.yaml:8 passes: `bump.skip` lists it"},
		},
	})
}

func find(t *testing.T, before, after files, changed ...string) Move {
	t.Helper()
	moves, err := between(t.Context(), before.tree("old"), after.tree("new"), changed, &policy.Policy{})
	if err != nil || len(moves) != 1 {
		t.Fatal(moves, err)
	}
	return moves[0]
}

func TestAMoveHasTheValuesOfItsOwnReleases(t *testing.T) {
	stays := application("stays", "https://example.com", "till", "1.0.0")
	move := find(t, files{"a.yaml": till("1.0.0"), "b.yaml": stays}, files{"a.yaml": till("2.0.0"), "b.yaml": stays}, "a.yaml")
	if len(move.Releases) != 1 || move.Releases[0].Values.TextAt("from") != "till" || move.Releases[0].Before.Chart.Version != "1.0.0" {
		t.Errorf("got %+v", move.Releases)
	}

	chart := func(version, value string) files {
		return files{
			"Chart.yaml":  "name: site\ndependencies: [{name: a, alias: b, repository: 'https://example.com', version: " + version + "}]",
			"values.yaml": "b: {port: " + value + "}",
		}
	}
	move = find(t, chart("1.0.0", "1"), chart("2.0.0", "2"), "Chart.yaml", "values.yaml")
	if len(move.Releases) != 1 || move.Releases[0].Values.TextAt("port") != "2" || move.Releases[0].Before.Values.TextAt("port") != "1" {
		t.Errorf("got %+v", move.Releases)
	}
}

func TestWhatIsNotExaminedHasItsCommand(t *testing.T) {
	fromGit := func(version string) string {
		return strings.Replace(application("till", "https://example.com/till.git", "deploy/till", version), "chart:", "path:", 1)
	}
	remote := func(version string) string { return "resources: ['https://example.com/" + version + "/crds.yaml']" }
	for _, c := range [][4]string{
		{"a.yaml", till("1.0.0"), till("2.x"), "check helm:https://example.com/till@1.0.0 helm:https://example.com/till@VERSION`"},
		{"a.yaml", fromGit("v1"), fromGit("v2;reboot"), "check git:v1:deploy/till 'git:v2;reboot:deploy/till'`"},
		{"kustomization.yaml", remote("v1.0"), remote("v2.0"), "check https://example.com/v1.0/crds.yaml https://example.com/v2.0/crds.yaml`"},
	} {
		if move := find(t, files{c[0]: c[1]}, files{c[0]: c[2]}, c[0]); !is[NotExamined](move.Err) || !strings.Contains(move.Err.Error(), c[3]) {
			t.Errorf("got %v, want %s", move.Err, c[3])
		}
	}
}

func TestMovesBesideLocalFolders(t *testing.T) {
	fromGit := func(revision string) files {
		return files{"app.yaml": "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: till}\nspec:\n" +
			"  source: {repoURL: 'https://example.com/till', path: till, targetRevision: " + revision + "}"}
	}
	chart := func(version, template string) files {
		return files{"till/Chart.yaml": "name: till\nversion: " + version, "till/templates/a.yaml": template}
	}
	const release = "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: till}, " +
		"spec: {chart: {spec: {chart: till, sourceRef: {kind: GitRepository, name: till}}}}}"
	source := func(tag string) files {
		return files{"a.yaml": release + "\n---\n{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: till}, " +
			"spec: {url: 'https://example.com/till', ref: {tag: " + tag + "}}}"}
	}
	checkMoves(t, []moveTest{
		{
			name: "Argo CD's tag moves", both: chart("1.0.0", "a: 1"), before: fromGit("v1.0.0"), after: fromGit("v2.0.0"),
			want: []string{"app.yaml:5 unexamined: https://example.com/till//till v1.0.0 v2.0.0"},
		},
		{name: "Argo CD's branch changes", both: chart("1.0.0", "a: 1"), before: fromGit("main"), after: fromGit("trial")},
		{
			name: "Flux's tag moves", both: chart("1.0.0", "a: 1"), before: source("v1.0.0"), after: source("v2.0.0"),
			want: []string{"a.yaml:3 unexamined: https://example.com/till v1.0.0 v2.0.0"},
		},
		{
			name: "a copy of a chart is replaced", both: files{"a.yaml": release}, before: chart("1.0.0", "a: 1"), after: chart("2.0.0", "a: 2"),
			want: []string{"a.yaml:1 unexamined: till 1.0.0 2.0.0"},
		},
		{name: "only its number changes", both: fromGit("main"), before: chart("1.0.0", "a: 1"), after: chart("2.0.0", "a: 1")},
	})
}

func TestRemoteAddresses(t *testing.T) {
	var tests []moveTest
	for _, addresses := range [][3]string{
		{"old/v1.0.0", "new/v2.0.0", "new/VERSION/crds.yaml v1.0.0 v2.0.0"},
		{"abc1234", "def5678", "VERSION/crds.yaml abc1234 def5678"},
		{"main", "v2.0.0", "VERSION/crds.yaml  v2.0.0"},
		{"k8s-1.30/v1.0.0", "k8s-1.30/v2.0.0", "k8s-VERSION/VERSION/crds.yaml 1.30/v1.0.0 1.30/v2.0.0"},
		{"old/v1.0.0", "new/v1.0.0", ""},
	} {
		at := func(folder string) files {
			return files{"kustomization.yaml": "resources: [https://example.com/" + folder + "/crds.yaml]"}
		}
		test := moveTest{name: addresses[1], before: at(addresses[0]), after: at(addresses[1])}
		if addresses[2] != "" {
			test.want = []string{"kustomization.yaml:1 unexamined: https://example.com/" + addresses[2]}
		}
		tests = append(tests, test)
	}
	checkMoves(t, tests)
}

func TestReleasesThatAnApplicationBuilds(t *testing.T) {
	root := func(kustomize string) string {
		return "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: root}\nspec:\n  source:\n    path: base\n" + kustomize
	}
	patch := func(version string) string {
		return "patches: [{target: {name: till}, patch: '[{op: replace, path: /spec/source/targetRevision, value: " + version + "}]'}]"
	}
	const base = "resources: [till.yaml]"
	checkMoves(t, []moveTest{
		{
			name:   "the Application patches the version",
			both:   files{"base/kustomization.yaml": base, "base/till.yaml": till("0.1.0")},
			before: files{"root.yaml": root("    kustomize: {" + patch("1.0.0") + "}")},
			after:  files{"root.yaml": root("    kustomize: {" + patch("2.0.0") + "}")},
			want:   []string{"root.yaml:7" + tillMove},
		},
		{
			name:   "a base runs as it is, and under an overlay that is ahead",
			both:   files{"base/kustomization.yaml": base, "root.yaml": root(""), "stage/kustomization.yaml": "resources: [../base]\n" + patch("2.0.0")},
			before: files{"base/till.yaml": till("1.0.0")},
			after:  files{"base/till.yaml": till("2.0.0")},
			want:   []string{"base/till.yaml:8" + tillMove},
		},
		{
			name:   "a newcomer has the namespace that a release left",
			before: files{"b.yaml": till("1.0.0") + "  destination: {namespace: old}"},
			after:  files{"a.yaml": till("3.0.0") + "  destination: {namespace: old}", "b.yaml": till("2.0.0") + "  destination: {namespace: new}"},
			want:   []string{"a.yaml:8 passes: it was added", "b.yaml:8" + tillMove},
		},
	})
}

func TestOneReleaseDoesNotStandForAnother(t *testing.T) {
	const terraform = "x {\n  chart = \"till\"\n  version = \"V\"\n}"
	beside := func(name, file, text string, uses []string, want ...string) moveTest {
		test := moving(name, file, text, nil, append([]string{"a.yaml:8" + tillMove}, want...)...)
		test.before["a.yaml"], test.after["a.yaml"], test.policy.Uses = till("1.0.0"), till("2.0.0"), uses
		return test
	}
	all := []string{"."}
	const helmfile = "repositories: [{name: ours, url: 'https://example.com'}]\nreleases:\n- name: a\n  chart: ours/till\n  version: ~V"
	locked := moving("a range and its lock", "helmfile.yaml", helmfile, nil, "helmfile.lock:1"+tillMove)
	locked.before["helmfile.lock"] = "dependencies: [{name: till, version: 1.0.0}]"
	locked.after["helmfile.lock"] = "dependencies: [{name: till, version: 2.0.0}]"
	locked.policy.Uses = all
	checkMoves(t, []moveTest{
		beside("a range", "b.yaml", application("b", "https://example.com", "till", "^V"), all, "b.yaml:8 unexamined: till ^1.0.0 ^2.0.0"),
		beside("values in Terraform", "b.tf", terraform, all, "b.tf:3 unexamined: till 1.0.0 2.0.0"),
		beside("no values count", "b.tf", terraform, nil),
		locked,
		{
			name:   "a provider of the chart's name",
			before: files{"a.yaml": till("1.0.0"), "x": "pulumi-till==1.0.0"}, after: files{"a.yaml": till("2.0.0"), "x": "pulumi-till==2.0.0"},
			want: []string{"x:1 unexamined: pulumi-till ==1.0.0 ==2.0.0", "a.yaml:8" + tillMove},
		},
	})
}
