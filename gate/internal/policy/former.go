package policy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/celrule"
	"github.com/schemadiff/schemadiff/model"
)

// The first release judged constraints by their spelling, and gave constraint-changed to all that it could not read off:
// an edited pattern, say. Such a change is now decided, and so has another rule. A policy that names it as it was
// named then must keep its meaning.

// The keywords that the first release left undecided, when they were edited and also when they came or went.
var (
	undecidedEdits    = []string{"pattern", "format", celrule.Keyword, "combinator", "anyOf", "oneOf", "dependentRequired", "x-kubernetes-list-map-keys"}
	undecidedKeywords = []string{
		"not", "if", "then", "else", "contains", "propertyNames", "patternProperties", "dependentSchemas",
		"prefixItems", "additionalItems", "unevaluatedProperties", "unevaluatedItems",
	}
)

// A name is how a policy refers to one member of a change.
type name struct {
	rule    diff.RuleID
	subject string
}

// formerName returns the name that the first release had for a member of a change, if it had another rule there.
func formerName(c *diff.Change, f *diff.Finding) (name, bool) {
	if c.Rule == diff.DocChanged {
		return name{}, false
	}
	if tuple, ok := tupleAbove(f); ok {
		return name{diff.ConstraintChanged, tuple}, true
	}
	isDecided := c.Rule == diff.ConstraintTightened || c.Rule == diff.ConstraintLoosened
	isEdit := c.Old != "" && c.New != ""
	switch {
	case isDecided && c.Keyword == "patternProperties" && !strings.HasSuffix(f.Subject, "{}"):
		// It was a constraint on the values of the map.
		return name{diff.ConstraintChanged, strings.TrimSuffix(f.Subject, "(root)") + "{}"}, true
	case isDecided && slices.Contains(undecidedKeywords, c.Keyword), isDecided && isEdit && slices.Contains(undecidedEdits, c.Keyword):
		return name{diff.ConstraintChanged, f.Subject}, true
	case c.Rule == diff.ConstraintChanged && c.Keyword == "format" && c.Old == "" && (c.New == "int32" || c.New == "float"):
		// These were taken to be enforced in a CRD.
		return name{diff.ConstraintTightened, f.Subject}, true
	}
	return name{}, false
}

// tupleAbove returns the subject of the tuple that a finding lies in: "size" for "size[1].unit". A tuple used to be
// compared as a whole.
func tupleAbove(f *diff.Finding) (string, bool) {
	for _, step := range f.Place.Steps {
		if step.In == model.List && step.Name != "" {
			tuple, _, _ := strings.Cut(f.Subject, "["+step.Name+"]")
			return cmp.Or(tuple, "(root)"), true
		}
	}
	return "", false
}

// levelOf returns the level that the policy sets for a change: that of its rule, or else that of its former rule.
func (p *Policy) levelOf(c *diff.Change) (diff.Level, bool) {
	if level, ok := p.Levels[c.Rule]; ok {
		return level, true
	}
	var rule diff.RuleID
	for i := range c.Findings {
		former, ok := formerName(c, &c.Findings[i])
		if !ok {
			return 0, false
		}
		rule = former.rule
	}
	level, ok := p.Levels[rule]
	return level, ok
}
