package fix

import (
	"cmp"
	"errors"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

// finding is one place where the user's code meets a change.
type finding struct {
	// Finding is the member of the change that the place touches.
	*diff.Finding
	change *diff.Change
	use    *diff.Use
	// obstacle says why the place is not edited. It reads on from "Not edited:".
	obstacle error
}

// The obstacles that any kind of edit can meet.
var (
	errUnproven = errors.New("the releases do not prove what should stand here")
	errGuessed  = errors.New("the successor is only a guess")
	errUnsure   = errors.New("it is not sure that the change touches this place")
	errNotFound = errors.New("it is not spelled out on this line")
)

// findingsOf returns the uses of the changes that ask for something. One that the team has accepted does not, nor
// does the new name of an enum member.
func findingsOf(result *diff.Result) (findings []*finding) {
	for i := range result.Changes {
		c := &result.Changes[i]
		if c.Level < diff.Warning || c.Accepted != nil || c.Rule == diff.EnumValueAdded {
			continue
		}
		for j := range c.Uses {
			if member := memberOf(c, &c.Uses[j]); member != nil {
				findings = append(findings, &finding{Finding: member, change: c, use: &c.Uses[j]})
			}
		}
	}
	return findings
}

// memberOf prefers the input side, since only what the code gives can be edited.
func memberOf(c *diff.Change, u *diff.Use) (member *diff.Finding) {
	subject := cmp.Or(u.Subject, c.Subject)
	for i := range c.Findings {
		if f := &c.Findings[i]; f.Subject == subject && (member == nil || f.Side == model.Input && member.Side != model.Input) {
			member = f
		}
	}
	return member
}

func (f *finding) line() model.Location { return model.Location{File: f.use.File, Line: f.use.Line} }

// cause tells findings apart whatever lines they move to, and however their change is folded.
type cause struct {
	rule                   diff.RuleID
	subject, keyword, file string
}

func (f *finding) cause() cause { return cause{f.change.Rule, f.Subject, f.change.Keyword, f.use.File} }

// changeKey is a change, in whichever file it is met.
type changeKey struct {
	rule    diff.RuleID
	subject string
}

func (f *finding) changeKey() changeKey { return changeKey{f.change.Rule, f.Subject} }

func countCauses(findings []*finding) map[cause]int {
	counts := map[cause]int{}
	for _, f := range findings {
		counts[f.cause()]++
	}
	return counts
}

func decline(obstacle error, findings ...*finding) {
	for _, f := range findings {
		f.obstacle = obstacle
	}
}
