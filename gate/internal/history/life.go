package history

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/policy"
	"github.com/schemadiff/schemadiff/model"
)

// Widen returns patterns that also match what lies within each subject, in every API version of its group. A life goes
// on when v1alpha3 becomes v1beta1.
func Widen(subjects ...string) []string {
	var patterns []string
	for _, subject := range subjects {
		forms := []string{subject}
		if group, rest, ok := strings.Cut(subject, ":"); ok {
			if lineage, version := (model.Name{Group: group}).SplitVersion(); version != "" {
				forms[0] = lineage.Group + "/v*:" + rest
			}
		}
		for _, step := range [...]string{".", " ", "[]", "{}"} {
			forms = append(forms, forms[0]+step+"*")
		}
		patterns = append(patterns, forms...)
	}
	return patterns
}

// life tells what happened to a subject itself. The types that it merely reaches have lives of their own.
func life(subject string, steps []Step) Life {
	within := policy.NewGlobs(Widen(subject)...)
	l := Life{Subject: subject}
	for _, s := range steps {
		for i := range s.Changes {
			c := &s.Changes[i]
			at := slices.IndexFunc(c.Findings, func(f diff.Finding) bool { return within.Match(f.Subject) })
			if at < 0 || c.Rule == diff.DocChanged && !c.Tag.Notable() {
				continue
			}
			l.Events = append(l.Events, Event{Release: s.Release, Change: c, Finding: &c.Findings[at]})
		}
	}
	return l
}
