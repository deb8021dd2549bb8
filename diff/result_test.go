package diff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

func Example() {
	release := func(version string, flags model.Flags) *model.API {
		port := &model.Field{Name: "port", Type: &model.Type{Shape: model.Integer}, Flags: flags}
		return &model.API{Version: version, Kinds: []*model.Kind{{
			Name:  model.Name{Group: "apps/v1", Name: "Service"},
			Input: &model.Type{Shape: model.Object, Fields: []*model.Field{port}},
		}}}
	}
	result, err := diff.Compare(release("2.3.0", 0), release("2.4.0", model.Required), diff.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, c := range result.Changes {
		fmt.Println(c.Level, c.Subject, c.Message)
	}
	fmt.Println("next version:", result.Versioning.Next)
	// Output:
	// breaking apps/v1:Service.port Now required.
	// next version: 3.0.0
}

func compare(t testing.TB, before, after *model.API) *diff.Result {
	t.Helper()
	r, err := diff.Compare(before, after, diff.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// withKinds returns a release that has the kinds "group:Name", each documented by what follows a space.
func withKinds(version string, kinds ...string) *model.API {
	api := &model.API{Version: version}
	for _, k := range kinds {
		k, doc, _ := strings.Cut(k, " ")
		group, name, _ := strings.Cut(k, ":")
		api.Kinds = append(api.Kinds, &model.Kind{Name: model.Name{Group: group, Name: name}, Doc: doc})
	}
	return api
}

func TestVersionVerdict(t *testing.T) {
	old := []string{"a/v1:A", "a/v1beta1:B", "a/v1alpha1:C"}
	for _, tc := range []struct {
		from, to string
		kinds    []string
		want     string
	}{
		{"1.2.3", "1.2.3", old, "none none true "},
		{"1.2.3", "1.2.4", []string{"a/v1:A doc", old[1], old[2]}, "patch patch true 1.2.4"},
		{"1.2.3", "1.2.4", append([]string{"a/v1:D"}, old...), "patch minor false 1.3.0"},
		{"1.2.3", "1.3.0", old[:2], "minor minor true 1.3.0"},
		{"v1.2.3", "v1.3.0", old[:1], "minor major false v2.0.0"},
		{"1.2.3", "2.0.0-rc.1", old[:1], "major major true 2.0.0"},
		{"0.2.3", "0.3.0", old[:1], "minor minor true 0.3.0"},
		{"2.0.0-rc.1", "2.0.0", old[:1], "prerelease major - "},
		{"2.0.0", "2.0.0-rc.1", old[:1], "downgrade major - "},
		{"1.2.3", "", old[:1], "unknown major - 2.0.0"},
	} {
		v := compare(t, withKinds(tc.from, old...), withKinds(tc.to, tc.kinds...)).Versioning
		ok := "-"
		if v.OK != nil {
			ok = fmt.Sprint(*v.OK)
		}
		if got := fmt.Sprintf("%s %s %s %s", v.Declared, v.Required, ok, v.Next); got != tc.want {
			t.Errorf("%s to %s: got %q, want %q", tc.from, tc.to, got, tc.want)
		}
	}
}

func TestGate(t *testing.T) {
	before := withKinds("1.0.0", "a/v1:A", "a/v1alpha1:B")
	after := withKinds("1.0.1", "a/v1:A doc", "a/v1:C")
	for _, tc := range []struct {
		gate      diff.Gate
		failing   int
		alphaOnly bool
	}{
		{diff.Gate{FailOn: diff.FailOnBreaking}, 1, true},
		{diff.Gate{FailOn: diff.FailOnBreaking, MinStability: model.Beta}, 0, false},
		{diff.Gate{FailOn: diff.FailOnWarning}, 1, true},
		{diff.Gate{FailOn: diff.FailOnSemver}, 2, false},
		{diff.Gate{FailOn: diff.FailOnAny}, 3, false},
		{diff.Gate{FailOn: diff.FailOnNever}, 0, false},
	} {
		r := compare(t, before, after)
		if err := r.Judge(tc.gate); err != nil {
			t.Fatal(err)
		}
		if g := r.Gate; len(g.Failing) != tc.failing || g.Passed != (tc.failing == 0) || g.AlphaOnly != tc.alphaOnly {
			t.Errorf("%v: got %+v", tc.gate, g)
		}
	}

	for name, excuse := range map[string]func(*diff.Change){
		"accepted": func(c *diff.Change) { c.Accepted = &diff.Acceptance{Reason: "unused"} },
		"unused":   func(c *diff.Change) { c.Impact = diff.Unused },
		"lowered":  func(c *diff.Change) { c.SetLevel(diff.Warning) },
	} {
		r := compare(t, before, after)
		excuse(&r.Changes[0])
		if err := r.Judge(diff.Gate{FailOn: diff.FailOnBreaking}); err != nil || !r.Gate.Passed {
			t.Errorf("a change that is %s fails the gate (%v)", name, err)
		}
	}

	if err := compare(t, after, before).Judge(diff.Gate{FailOn: diff.FailOnSemver}); err == nil || !strings.Contains(err.Error(), "1.0.0 is older") {
		t.Errorf("judging a downgrade's version number: got %v", err)
	}
}

func TestAnUnknownThresholdIsAnError(t *testing.T) {
	for _, threshold := range []diff.FailOn{"", "Breaking"} {
		r := compare(t, withKinds("1.0.0"), withKinds("1.0.0"))
		if err := r.Judge(diff.Gate{FailOn: threshold}); err == nil || r.Gate != nil {
			t.Errorf("%q: got the verdict %v and the error %v", threshold, r.Gate, err)
		}
	}
}

func TestFamiliesDoNotMix(t *testing.T) {
	_, err := diff.Compare(&model.API{Format: "crd", Family: "kubernetes"}, &model.API{Format: "openapi-3", Family: "http"}, diff.Options{})
	if err == nil || !strings.Contains(err.Error(), "crd with openapi-3") {
		t.Errorf("got %v", err)
	}
}

func TestTwoProductsEarnANote(t *testing.T) {
	r := compare(t, &model.API{Product: "hive"}, &model.API{Product: "kiln"})
	if want := []string{"These are two different packages, `hive` and `kiln`."}; !slices.Equal(r.Notes, want) {
		t.Errorf("got %q", r.Notes)
	}
}

func TestSweepsAndSplitting(t *testing.T) {
	release := func(owners int, fields ...*model.Field) *model.API {
		api := &model.API{}
		for i := range owners {
			name := model.Name{Group: "a/v1alpha1", Name: fmt.Sprint("K", i)}
			if i == 7 {
				name.Group = "a/v1"
			}
			api.Kinds = append(api.Kinds, &model.Kind{Name: name, Input: &model.Type{Shape: model.Object, Fields: fields}})
		}
		return api
	}
	region := &model.Field{Name: "region", Type: &model.Type{Shape: model.String}}
	if got := len(compare(t, release(9, region), release(9)).Changes); got != 9 {
		t.Errorf("nine owners give %d changes, want nine", got)
	}
	if got := len(compare(t, release(12), release(0)).Changes); got != 12 {
		t.Errorf("twelve removed kinds give %d changes, want twelve", got)
	}

	changes := compare(t, release(10, region), release(10)).Changes
	if c := changes[0]; len(changes) != 1 || !c.Sweep || c.Subject != "a/v1:K7.region" || len(c.Also) != 9 || c.Stability != model.Stable {
		t.Fatalf("ten owners give %+v", changes)
	}
	stable, alpha := changes[0].Split(func(f *diff.Finding) bool { return f.Stability == model.Stable })
	if stable.ID != changes[0].ID || stable.Sweep || len(stable.Also) != 0 {
		t.Errorf("the leading part is %+v", stable)
	}
	if alpha.ID == stable.ID || alpha.Subject != "a/v1alpha1:K0.region" || alpha.Stability != model.Alpha || len(alpha.Also) != 8 {
		t.Errorf("the rest is %+v", alpha)
	}
	if none, all := changes[0].Split(func(*diff.Finding) bool { return false }); none != nil || all.ID != changes[0].ID {
		t.Errorf("splitting off nothing gives %v and %v", none, all)
	}
}
