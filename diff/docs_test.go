package diff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/model"
)

// docEdit compares two releases that differ in the docstring of the field "frameCount".
func docEdit(t testing.TB, side model.Side, before, after string) []Change {
	t.Helper()
	api := func(doc string) *model.API {
		fields := &model.Type{Shape: model.Object, Fields: []*model.Field{{Name: "frameCount", Type: stringType, Doc: doc}}}
		k := &model.Kind{Name: model.Name{Group: "index", Name: "Hive"}, Input: fields}
		if side == model.Output {
			k.Input, k.Output = nil, fields
		}
		return &model.API{Kinds: []*model.Kind{k}}
	}
	r, err := Compare(api(before), api(after), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r.Changes
}

func summarize(changes []Change) string {
	var parts []string
	for _, c := range changes {
		switch {
		case c.FeatureGate != nil:
			parts = append(parts, fmt.Sprint(*c.FeatureGate))
		case c.Rule == DocChanged:
			parts = append(parts, string(c.Tag))
		case c.Rule == DefaultChanged:
			parts = append(parts, c.Old+" -> "+c.New)
		default:
			parts = append(parts, string(c.Rule))
		}
	}
	return strings.Join(parts, ", ")
}

func TestWhatAnEditMeans(t *testing.T) {
	const base = "The number of frames."
	for _, tc := range []struct{ before, after, want string }{
		{base, "The  number\r\n of\u00a0frames.\n", ""},
		{base, "The number of combs.", "wording"},
		{"", base, "wording"},
		{base + " Defaults to 10. Cannot be updated.", "", "wording"},
		{"", base + " Needs the WideFrames feature gate.", "wording"},
		{base, "the number of `frames`", "cosmetic"},
		{"See https://example.com/a for more.", "See https://example.com/b for more.", "cosmetic"},
		{"At least 1.", "At least -1.", "wording"},
		{"At most 1.5 kg.", "At most 15 kg.", "wording"},

		{base + " This is an alpha field and needs the WideFrames feature gate.", base, "{WideFrames dropped alpha }"},
		{base + ` Only read when the feature-gate WideFrames is on.`, base, "{WideFrames dropped  }"},
		{base, base + " Needs the `WideFrames` feature flag.", "{WideFrames added  }"},
		{"An alpha field behind the WideFrames feature gate.", "A beta field behind the WideFrames feature gate.", "{WideFrames moved alpha beta}"},
		{"An alpha field that requires enabling WideFrames feature.", "A beta field that requires enabling WideFrames feature.", "{WideFrames moved alpha beta}"},
		{"Behind the WideFrames feature gate.", "Kept behind the WideFrames feature gate.", "wording"},
		{base, base + " A handy feature of the hive.", "wording"},

		{base + " Defaults to 10.", base + " Defaults to 120.", "10 -> 120"},
		{"Default is `true`.", "Default is `false`.", "true -> false"},
		{"Default value is Wood.", `Default: "Wax"`, "Wood -> Wax"},
		{"One of `oak` (default), `ash`.", "One of `oak`, `ash` (default).", "oak -> ash"},
		{"Defaults to `10`.", "The default is 10.", "wording"},
		{base, base + " Defaults to 10.", "default"},
		{base + " Defaults to 10.", base, "default"},
		{"Defaults to the size of the box.", "Defaults to half the size of the box.", "wording"},

		{base, base + " This field is immutable.", "immutability"},
		{base + " Cannot be updated.", base, "immutability"},
		{"This field is immutable.", "This field was immutable in 1.28 and now is mutable.", "immutability"},
		{"Immutable.", "Cannot be changed.", "wording"},

		{base, base + " Deprecated: use frames.", "deprecated"},
		{base, "**Deprecated** " + base, "deprecated"},
		{base, base + "\n\n<p><br /></p>\n\n> **Deprecated**: no longer read.", "deprecated"},
		{base, "(Deprecated) " + base, "deprecated"},
		{base, "DEPRECATED - " + base, "deprecated"},
		{base, base + " This field is deprecated.", "deprecated"},
		{base, base + " The `frame_count` argument has been deprecated.", "deprecated"},
		{base, base + " FrameCount is deprecated since v2.", "deprecated"},
		{base, base + ` The "example.com/frames" annotation is deprecated.`, "wording"},
		{base, base + " Replaces the deprecated `size` field.", "wording"},
		{base, base + " Deprecated sizes are ignored.", "wording"},
		{base, base + " This field is not deprecated.", "wording"},
		{base, base + " Whether the box is deprecated.", "wording"},
		{base + " Deprecated: use size.", base + " Deprecated: use frames.", "wording"},
		{"*Keep it small.* Deprecated: it goes in v3.", "frameCount is deprecated: it will go. *Keep it small.*", "wording"},
		{"Deprecated use size.", "Deprecated: use size instead.", "wording"},
		{"Frames is deprecated and goes in the next release.", "frameCount is deprecated and goes in the next release.", "wording"},
		{"The size annotation is deprecated.", "The size annotation is deprecated. This field is deprecated.", "deprecated"},
		{"Defaults to 1.", "Defaults to 2. Deprecated: use frames.", "1 -> 2, deprecated"},
	} {
		if got := summarize(docEdit(t, model.Input, tc.before, tc.after)); got != tc.want {
			t.Errorf("%q to %q: got %q, want %q", tc.before, tc.after, got, tc.want)
		}
	}
}

func TestADeprecationQuotesItsReason(t *testing.T) {
	const base = "The number of frames in the box."
	for after, want := range map[string]string{
		"Deprecated: " + base:                           "Deprecated.",
		"(Deprecated) " + base:                          "Deprecated.",
		"DEPRECATED - Number of frames in the box.":     "Deprecated.",
		"Deprecated: " + base + " Use size.":            "Deprecated: `Use size.`",
		base + " Deprecated: use size.":                 "Deprecated: `use size.`",
		"**Deprecated**: The box is now sized. " + base: "Deprecated: `The box is now sized.`",
	} {
		if changes := docEdit(t, model.Input, base, after); len(changes) != 1 || changes[0].Message != want {
			t.Errorf("%q: got %+v, want %q", after, changes, want)
		}
	}
}

func TestAnOutputHasNoDefault(t *testing.T) {
	for _, before := range []string{"Size.", "Size. Defaults to 1."} {
		if got := summarize(docEdit(t, model.Output, before, "Size. Defaults to 2.")); got != "wording" {
			t.Errorf("from %q: got %q, want wording", before, got)
		}
	}
}

// FuzzDocstrings checks that any two docstrings are read without a panic, and that a word diff gives both back.
func FuzzDocstrings(f *testing.F) {
	f.Add("Defaults to 1. An alpha field behind the AB feature gate.", "Deprecated: `x`. Defaults to \"2\".")
	f.Add("a\xff b", "a\xfe\u00a0b")
	f.Fuzz(func(t *testing.T, before, after string) {
		changes := docEdit(t, model.Input, before, after)
		bare := func(s string) string { return strings.Join(strings.Fields(s), "") }
		if len(changes) == 0 && bare(before) != bare(after) {
			t.Fatal("an edit was missed")
		}
		for _, c := range changes {
			var was, is []string
			for _, s := range c.Words {
				if s.Op != Insert {
					was = append(was, s.Text)
				}
				if s.Op != Delete {
					is = append(is, s.Text)
				}
			}
			if strings.Join(was, " ") != collapse(before) || strings.Join(is, " ") != collapse(after) {
				t.Errorf("the word diff %v does not give the docstrings back", c.Words)
			}
			if strings.Count(c.Message, "`")%2 != 0 {
				t.Errorf("unpaired backtick in %q", c.Message)
			}
		}
	})
}
