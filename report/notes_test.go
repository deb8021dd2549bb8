package report

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
)

// These tests go from CRDs to release notes, since what a reader counts depends on how the engine folds.

// crd returns a CRD with the same schema in each version. The fields of its spec and status are in YAML's flow style.
func crd(group, kind, spec, status string, versions ...string) string {
	text := fmt.Sprintf(`---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[3]ss.%[1]s}
spec:
  group: %[1]s
  scope: Namespaced
  names: {kind: %[2]s, plural: %[3]ss}
  versions:
`, group, kind, strings.ToLower(kind))
	for i, version := range versions {
		text += fmt.Sprintf("    - {name: %s, served: true, storage: %t, schema: {openAPIV3Schema: {type: object, properties: {spec: %s, status: %s}}}}\n",
			version, i == 0, spec, status)
	}
	return text
}

// object returns the schema of an object. A field that is only a name is a string.
func object(fields ...string) string {
	fields = slices.Clone(fields)
	for i, field := range fields {
		if !strings.Contains(field, ":") {
			fields[i] += ": {type: string}"
		}
	}
	return "{type: object, properties: {" + strings.Join(fields, ", ") + "}}"
}

func requiring(schema string, names ...string) string {
	return strings.Replace(schema, "{", "{required: ["+strings.Join(names, ", ")+"], ", 1)
}

func compareTexts(t *testing.T, before, after string) *diff.Result {
	t.Helper()
	var apis []*model.API
	for _, text := range []string{before, after} {
		path := filepath.Join(t.TempDir(), "api.yaml")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		api, err := loader.Load(t.Context(), path, loader.Options{})
		if err != nil {
			t.Fatal(err)
		}
		apis = append(apis, api)
	}
	r, err := diff.Compare(apis[0], apis[1], diff.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r.Detach()
	return r
}

func notesOf(t *testing.T, r *diff.Result) string {
	t.Helper()
	return written(t, Markdown, alone(r), Options{Embedded: true})
}

const oven = "oven.example.com"

func TestKubernetesTypesAreSetAside(t *testing.T) {
	mount := func(more ...string) string {
		return object(append([]string{"mountPath", "mountPropagation", "readOnly", "subPath", "subPathExpr", "name"}, more...)...)
	}
	r := compareTexts(t,
		crd(oven, "Kiln", object("data: "+mount(), "logs: "+mount()), object(), "v1"),
		crd(oven, "Kiln", object("data: "+requiring(mount("recursiveReadOnly", "glaze"), "name"), "logs: "+mount("recursiveReadOnly")), object(), "v1"))
	own, collapsed, _ := strings.Cut(notesOf(t, r), "<details>")
	wantAll(t, own, "**1 breaking change.** Also 1 addition.\n", "`spec.data.name` is now required", "gains `spec.data.glaze`")
	wantNone(t, own, "recursiveReadOnly")
	wantAll(t, collapsed, "<summary>In embedded Kubernetes types: 1 addition</summary>", "- `VolumeMount.recursiveReadOnly` is added.\n\n</details>\n")
	for _, format := range []Format{JSON, SARIF, JUnit, HTML} {
		wantAll(t, written(t, format, alone(r), Options{}), "Kiln.spec.data.recursiveReadOnly")
	}
	wantNone(t, notesOf(t, judged(r, diff.Gate{FailOn: diff.FailOnAny})), "<details>")
}

func TestKubernetesChangesNameTheirOwnKinds(t *testing.T) {
	api := func(inBoth, inKiln []string) string {
		mount := "data: " + object(append([]string{"mountPath", "mountPropagation", "readOnly", "subPath", "subPathExpr", "name"}, inBoth...)...)
		probe := "probe: " + object(append(strings.Fields("exec failureThreshold httpGet initialDelaySeconds periodSeconds successThreshold tcpSocket timeoutSeconds"), inKiln...)...)
		return crd(oven, "Kiln", object(mount, probe), object(), "v1") + crd(oven, "Wheel", object(mount), object(), "v1")
	}
	own, collapsed, _ := strings.Cut(notesOf(t, compareTexts(t, api(nil, nil), api([]string{"recursiveReadOnly"}, []string{"grpc"}))), "<details>")
	wantNone(t, own, "### Added")
	wantAll(t, collapsed, "In `oven.example.com/v1` Kiln:\n\n- `Probe.grpc` is added.\n",
		"In `oven.example.com/v1` Kiln and Wheel:\n\n- `VolumeMount.recursiveReadOnly` is added.\n")
}

func TestAShortenedReportClosesWhatItOpens(t *testing.T) {
	doc := alone(release())
	doc.Comparisons[0].Changes = slices.DeleteFunc(doc.Comparisons[0].Changes, func(c diff.Change) bool { return c.Upstream == "" })
	for i := range 20 {
		c := doc.Comparisons[0].Changes[0]
		c.Upstream, c.Message, c.Statement = fmt.Sprint("Volume.field", i), fmt.Sprint("Edit ", i, "."), diff.Statement{}
		doc.Comparisons[0].Changes = append(doc.Comparisons[0].Changes, c)
	}
	opened := false
	for limit := range len(written(t, Markdown, doc, Options{})) {
		out := written(t, Markdown, doc, Options{MaxBytes: limit + 1})
		if len(out) > limit+1 || strings.Count(out, "<details>") != strings.Count(out, "</details>") {
			t.Fatalf("in %d bytes:\n%s", limit+1, out)
		}
		opened = opened || strings.Contains(out, "<details>") && strings.Contains(out, "Left out")
	}
	if !opened {
		t.Error("no shortened report kept a part of the collapsed list")
	}
}

func TestAReaderCountsCauses(t *testing.T) {
	status := object("heat", "load", "phase")
	r := compareTexts(t,
		crd(oven, "Kiln", object("cone: {type: integer, minimum: 1}", "url: {type: string, minLength: 1}"), requiring(status, "heat", "load"), "v1")+
			crd(oven, "Wheel", object(), requiring(object("rpm"), "rpm"), "v1"),
		crd(oven, "Kiln", object("cone: {type: integer, minimum: 2, maximum: 9, multipleOf: 2}", "url: {type: string, maxLength: 80}"), status, "v1")+
			crd(oven, "Wheel", object(), object("rpm"), "v1"))
	out := notesOf(t, checked(r))
	wantAll(t, out, "**Failed: 3 breaking changes.**\n",
		"`spec.cone` now has `multipleOf: 2`. Its range changes from `at least 1` to `2 to 9`.",
		"`spec.url`: its length changes from `at least 1` to `at most 80`.",
		"- Some status fields may now be absent.\n  - In `oven.example.com/v1` Kiln, at `status.heat` and `status.load`\n  - In `oven.example.com/v1` Wheel, at `status.rpm`\n")
	wantNone(t, out, "### Changed")

	// Each keeps its ID where a program may look for it.
	for _, format := range []Format{JSON, JUnit, HTML} {
		for _, c := range r.Changes {
			wantAll(t, written(t, format, alone(r), Options{}), c.ID)
		}
	}

	// What a policy accepts is not merged with what it does not.
	i := slices.IndexFunc(r.Changes, func(c diff.Change) bool { return strings.HasSuffix(c.Subject, "rpm") })
	r.Changes[i].Accepted = &diff.Acceptance{Reason: "unused"}
	wantAll(t, notesOf(t, checked(r)), "**Failed: 3 breaking changes.** 1 breaking change accepted.", "Kiln: `status.heat` and `status.load` may now be absent.\n")
}

func TestANewStatusStandsUnderOneHeading(t *testing.T) {
	with := crd(oven, "Kiln", object(), object("heat"), "v1")
	without := strings.Replace(with, ", status: "+object("heat"), "", 1)
	out := notesOf(t, compareTexts(t, without, strings.Replace(with, "served: true", "served: true, subresources: {status: {}}", 1)))
	wantAll(t, out, "Kiln gains the subresource `status`.")
	wantNone(t, out, "### Added")
	wantAll(t, notesOf(t, compareTexts(t, without, with)), "Kiln gains `status`.")
}

func TestOneEditInManyPlacesIsOneSentence(t *testing.T) {
	provider := func(more ...string) (text string) {
		settings := func(own string) string { return object(append([]string{own}, more...)...) }
		spec, status := object("wanted: "+settings("a"), "initial: "+settings("b")), object("seen: "+settings("c"))
		text = crd("oven.m.example.com", "Kiln", spec, status, "v1") + crd(oven, "Kiln", spec, status, "v1", "v2")
		if len(more) > 0 {
			text += crd("oven.m.example.com", "Shelf", object(), object(), "v1") + crd(oven, "Shelf", object(), object(), "v1")
		}
		return text
	}
	r := compareTexts(t, provider(), provider("cone", "tags"))
	wantAll(t, notesOf(t, r),
		"- `oven.example.com/v1` and `oven.m.example.com/v1` Shelf is added.\n",
		"- `oven.example.com/v1`, `v2` and `oven.m.example.com/v1` Kiln gains `cone` and `tags` under `spec.initial`, `spec.wanted` and `status.seen`.\n")
	wantAll(t, written(t, Text, alone(r), Options{}),
		"oven.example.com/v1:Kiln.spec.initial.cone is added. Also under spec.wanted and status.seen, and in v2 and oven.m.example.com/v1 Kiln.\n")
}

func TestABreakNamesEachOwnersPaths(t *testing.T) {
	api := func(fields ...string) string {
		tls := "tls: " + object(fields...)
		return crd(oven, "Kiln", object("vent: "+object(tls), "door: "+object(tls)), object(), "v1") + crd(oven, "Wheel", object(tls), object(), "v1")
	}
	r := compareTexts(t, api("ca", "key"), api("ca"))
	wantAll(t, notesOf(t, r), "- `tls.key` is removed.\n  - In `oven.example.com/v1` Kiln, under `spec.door` and `spec.vent`\n  - In `oven.example.com/v1` Wheel, under `spec`\n")
	wantAll(t, written(t, Text, alone(r), Options{}), "Kiln.spec.door.tls.key is removed. Also under spec.vent; in Wheel under spec.\n")
}

func TestReachIsSaidOnce(t *testing.T) {
	reached := diff.Change{ReachedFrom: rulesAdded(diff.Change{}).ReachedFrom}
	doc := alone(result("acme", "1.0.0", "1.1.0", diff.Minor, rulesAdded(diff.Change{}),
		change(diff.FieldAdded, diff.Compatible, "core/v1:Secret.seal", "Added.", diff.Change{}),
		change(diff.FieldAdded, diff.Compatible, "core/v1:Volume.image", "Added.", reached)))
	wantAll(t, written(t, Markdown, doc, Options{}), "- Reached from Pod, PodTemplate and 3 other kinds:\n"+
		"  - `core/v1` Container gains `restart_rules`.\n  - `core/v1` Volume gains `image`.\n- `core/v1` Secret gains `seal`.\n")
	if out := written(t, Text, doc, Options{}); strings.Count(out, "Reached from") != 1 {
		t.Errorf("the kinds are not named once:\n%s", out)
	}
}

func TestAStatedDefaultStandsWithItsFieldsChange(t *testing.T) {
	r := compareTexts(t, crd(oven, "Kiln", object("sync: {type: boolean, description: How to sync.}"), object(), "v1"),
		crd(oven, "Kiln", object("sync: {type: integer, description: How to sync. Defaults to 1.}"), object(), "v1"))
	out := notesOf(t, r)
	wantAll(t, out, "**1 breaking change.**\n", "to `integer`. The documentation now gives the default as `1`.\n")
	wantNone(t, out, "### Documentation")
	wantNone(t, written(t, Markdown, alone(r), Options{Docs: DocsNone}), "default")
}

func TestALongMigrationCountsWhatNeedsNoEdit(t *testing.T) {
	m := &diff.Migration{Differences: []diff.Difference{{Path: "spec.gone", Level: diff.Breaking, Message: "Removed."}}}
	for i := range 8 {
		m.Differences = append(m.Differences, diff.Difference{Path: "spec.kept", Level: diff.Compatible, Message: fmt.Sprint("Eased ", i, ".")})
	}
	doc := alone(result("acme", "1.0.0", "2.0.0", diff.Major, alphaRemoved(diff.Change{Successor: "devices/v1:DeviceClass", Migration: m})))
	wantAll(t, written(t, Markdown, doc, Options{}), "  - `spec.gone`: removed.\n  - And 8 compatible differences.\n")
	wantAll(t, written(t, HTML, doc, Options{}), "eased 7")
}

func TestSeveralFieldsHaveTheirLimits(t *testing.T) {
	api := func(most string) string {
		return crd(oven, "Kiln", object("a: {type: string, maxLength: "+most+"}", "b: {type: string, maxLength: "+most+"}"), object(), "v1")
	}
	wantAll(t, notesOf(t, compareTexts(t, api("4"), api("8"))), "`spec.a` and `spec.b`: their `maxLength` changes from `4` to `8`.")
}

func TestThePageShowsAnExampleAsText(t *testing.T) {
	c := portRequired(diff.Change{Example: []byte(`{"name":"</pre><b>"}`), ExampleFor: "apps/v1:Service"})
	out := written(t, HTML, alone(result("acme", "1.0.0", "2.0.0", diff.Major, c)), Options{})
	wantAll(t, out, "no longer works, for apps/v1:Service</summary><pre>{&#10;  &#34;name&#34;: &#34;&lt;/pre&gt;&lt;b&gt;&#34;&#10;}</pre>")
	checkInert(t, HTML, out)
}

func TestAFailedGateSaysWhyABreakDoesNotCount(t *testing.T) {
	api := func(fields ...string) string {
		return crd(oven, "Kiln", object(append(fields, "heat")...), object(), "v1") + crd("lab.example.com", "Wheel", object(fields...), object(), "v1alpha1")
	}
	r := judged(compareTexts(t, api("fuel"), api()), diff.Gate{FailOn: diff.FailOnBreaking, MinStability: model.Beta})
	wantAll(t, notesOf(t, r), "**Failed: 1 breaking change.** 1 breaking change in alpha APIs does not count.\n")
}
