package fix

import (
	"testing"

	"github.com/schemadiff/schemadiff/diff"
)

func TestCheckOfDoubts(t *testing.T) {
	at := func(subject, file string, impact diff.Impact) *finding {
		return &finding{
			Finding: &diff.Finding{Subject: subject}, change: &diff.Change{Rule: diff.FieldRemoved},
			use: &diff.Use{File: file, Line: 1, Impact: impact},
		}
	}
	mended := at("a", "edited.ts", diff.Used)
	before := []*finding{mended, at("a", "other.ts", diff.Maybe), at("b", "other.ts", diff.Maybe)}
	for name, test := range map[string]struct {
		after *finding
		holds bool
	}{
		"an old doubt shows in another file": {at("b", "edited.ts", diff.Maybe), true},
		"an old doubt becomes a use":         {at("b", "edited.ts", diff.Used), false},
		"a new doubt":                        {at("c", "edited.ts", diff.Maybe), false},
		"the use only becomes a doubt":       {at("a", "edited.ts", diff.Maybe), false},
	} {
		r := &round{findings: before, baseline: countCauses(before)}
		if err := r.check([]*proposal{{mends: []*finding{mended}}}, []*finding{test.after}); (err == nil) != test.holds {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
