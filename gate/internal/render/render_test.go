package render

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

func outputOf(t testing.TB, objects ...string) *Output {
	t.Helper()
	const separator = "---\n# Source: kiln/templates/a.yaml\n"
	out, err := parse([]byte(separator+strings.Join(objects, "\n"+separator)), "default")
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func object(apiVersion, kind, rest string) string {
	return fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: a}\n%s", apiVersion, kind, rest)
}

func TestConflicts(t *testing.T) {
	const rbac = "rbac.authorization.k8s.io/v1"
	for _, tc := range []struct{ apiVersion, kind, before, after, want string }{
		{"apps/v1", "Deployment", "spec: {selector: {matchLabels: {a: b}}}", "spec: {selector: {matchLabels: {a: c}}}", "[spec selector] [{matchLabels.a b c}]"},
		{"apps/v1", "Deployment", "spec: {selector: {matchLabels: {a: b}}, replicas: 1}", "spec: {selector: {matchLabels: {a: c, a: b}}}", ""},
		{"example.com/v1", "Deployment", "spec: {selector: a}", "spec: {selector: b}", ""},
		{"apps/v1", "StatefulSet", "spec: {}", "spec: {podManagementPolicy: OrderedReady, volumeClaimTemplates: []}", ""},
		{"apps/v1", "StatefulSet", "spec: {}", "spec: {volumeClaimTemplates: [{metadata: {name: a}}]}", "[spec volumeClaimTemplates] [{[0].metadata.name  a}]"},
		{rbac, "RoleBinding", "roleRef: {kind: Role}", "roleRef: {kind: ClusterRole, apiGroup: rbac.authorization.k8s.io}", "[roleRef] [{kind Role ClusterRole}]"},
		{"v1", "Service", "spec: {}", "spec: {clusterIP: None}", "[spec clusterIP] [{  None}]"},
		{"v1", "Service", "spec: {clusterIP: 10.0.0.1}", "spec: {}", ""},
		{"batch/v1", "Job", "spec: {ttlSecondsAfterFinished: 0, template: a}", "spec: {template: b}", ""},
		{"v1", "Secret", "data: {a: YQ==}", "type: Opaque\ndata: {a: Yg==}", ""},
		{"v1", "Secret", "immutable: true\ndata: {a: YQ==}", "data: {a: Yg==}", "[data] []"},
	} {
		got := ""
		for _, c := range Conflicts(outputOf(t, object(tc.apiVersion, tc.kind, tc.before)), outputOf(t, object(tc.apiVersion, tc.kind, tc.after)), nil) {
			got += fmt.Sprint(c.Field, c.Differences)
		}
		if got != tc.want {
			t.Errorf("%s from %s to %s: got %q, want %q", tc.kind, tc.before, tc.after, got, tc.want)
		}
	}
}

func TestEffectLeavesOutNoiseAndChecksums(t *testing.T) {
	render := func(token, heat string) *Output {
		return outputOf(t,
			object("v1", "ConfigMap", "data:\n  file: |\n    token "+token+"\n    heat "+heat),
			"kind: Pod\nmetadata:\n  name: pod-"+token+"\n  annotations: {checksum: "+strings.Repeat(heat, 16)+"}")
	}
	with, noise := render("one", "1e00"), NoiseBetween(render("one", "1e00"), render("two", "1e00"))
	want := Effect{"ConfigMap.data.file=heat 1e00": 1, "ConfigMap.data.file=heat 9e00": -1}
	if got := EffectOf(with, render("three", "9e00"), noise); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := EffectOf(with, render("three", "1e00"), noise); len(got) > 0 {
		t.Errorf("noise alone has the effect %v", got)
	}
}

func TestHelmGetsNoClusterAndNoPlugins(t *testing.T) {
	t.Setenv("KUBECONFIG", "prod")
	t.Setenv("HELM_KUBEAPISERVER", "prod")
	t.Setenv("HELM_PLUGINS", "prod")
	for _, variable := range environment("empty") {
		if strings.HasSuffix(variable, "=prod") {
			t.Errorf("helm is given %s", variable)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(object("apps/v1", "Deployment", "spec: {selector: {a: b}}"))
	f.Add(object("apiextensions.k8s.io/v1", crdKind, "spec:\n  versions:\n  - name: v1"))
	f.Fuzz(func(t *testing.T, text string) {
		out, err := parse([]byte("---\n# Source: a/b\n"+text), "default")
		if err == nil && len(EffectOf(out, out, nil))+len(Deleted(out, out)) > 0 {
			t.Error("an output differs from itself")
		}
	})
}
