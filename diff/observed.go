package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// Observed returns a change that no comparison of two models can find, because it shows only with a user's files, as
// when a chart is rendered. Its level is that of the rule's first case. The keyword tells it from others of its rule at
// that place, and the message has the form of [Change.Message].
func Observed(rule RuleID, at Place, keyword, message string) Change {
	f := Finding{Place: at, Subject: at.subject("."), Owner: at.Owner, Path: pathOf(at.Steps, wireName), Stability: at.Owner.Stability()}
	if i := slices.IndexFunc(situations, func(s *situation) bool { return s.rule == rule }); i >= 0 {
		f.Level = situations[i].Input
	}
	if at.Owner.IsZero() {
		f.Side = model.Input
	}
	c := Change{Rule: rule, Keyword: keyword, Message: message, Findings: []Finding{f}}
	c.derive()
	return c
}
