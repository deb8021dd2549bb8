package diff

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff/internal/list"
	"github.com/schemadiff/schemadiff/model"
)

// Split divides a change into the members for which in is true and the rest. Each part has its own subject, level and
// ID, and is nil if it has no member. A change that was decoded from JSON has no findings and cannot be split.
func (c *Change) Split(in func(*Finding) bool) (selected, rest *Change) {
	var yes, no []Finding
	for i := range c.Findings {
		if in(&c.Findings[i]) {
			yes = append(yes, c.Findings[i])
		} else {
			no = append(no, c.Findings[i])
		}
	}
	return c.with(yes), c.with(no)
}

func (c *Change) with(findings []Finding) *Change {
	if len(findings) == 0 {
		return nil
	}
	part := *c
	part.Findings = findings
	part.derive()
	if part.Subject != c.Subject {
		// These are worked out for the leading member alone.
		part.Example, part.ExampleFor = nil, ""
		part.Guessed, part.Migration, part.PromotedFrom = c.Guessed && part.Successor != "", nil, ""
	}
	return &part
}

// SetLevel overrides the level of a change and of all its members.
func (c *Change) SetLevel(level Level) {
	c.Level = level
	for i := range c.Findings {
		c.Findings[i].Level = level
	}
}

// severities yields the level and stability of each member, since they can differ within one change. A field that
// becomes required may be breaking on the input of an alpha kind, and compatible on the output of a stable one.
func (c *Change) severities() iter.Seq2[Level, model.Stability] {
	return func(yield func(Level, model.Stability) bool) {
		if len(c.Findings) == 0 {
			yield(c.Level, c.Stability)
		}
		for i := range c.Findings {
			if !yield(c.Findings[i].Level, c.Findings[i].Stability) {
				return
			}
		}
	}
}

// derive sets the fields that sum up the findings, the first of which leads.
func (c *Change) derive() {
	lead := &c.Findings[0]
	c.Subject, c.Successor, c.Location = lead.Subject, lead.Successor, lead.Location
	c.Upstream = lead.Upstream
	c.Level, c.Stability, c.Sides, c.Also, c.ReachedFrom = Docs, model.Alpha, 0, nil, nil
	taken := map[*string]bool{}
	for i := range c.Findings {
		f := &c.Findings[i]
		c.Level, c.Stability = max(c.Level, f.Level), max(c.Stability, f.Stability)
		c.Sides |= Sides(f.Side)
		if f.Subject != c.Subject {
			c.Also = append(c.Also, f.Subject)
		}
		if f.Upstream == "" {
			c.Upstream = ""
		}
		// Findings share their lists, and a sweep may have the same long one thousands of times.
		if len(f.ReachedFrom) > 0 && !taken[&f.ReachedFrom[0]] {
			taken[&f.ReachedFrom[0]] = true
			c.ReachedFrom = append(c.ReachedFrom, f.ReachedFrom...)
		}
	}
	c.Also, c.ReachedFrom = list.SortedSet(c.Also), list.SortedSet(c.ReachedFrom)
	c.Sweep = c.Sweep && len(c.Also) > 0

	values := append([]string{string(c.Rule), c.Subject, c.Keyword, c.Old, c.New}, c.Values...)
	sum := sha256.Sum256([]byte(strings.Join(values, "\x00")))
	c.ID = hex.EncodeToString(sum[:6])
}

// SetChanges replaces the changes of a result, orders them, and brings the summary and the version verdict up to date.
// It clears r.Gate.
func (r *Result) SetChanges(changes []Change) {
	if changes == nil {
		changes = []Change{}
	}
	sortChanges(changes)
	r.Changes, r.Summary, r.Gate = changes, Summary{}, nil
	for i := range changes {
		switch changes[i].Level {
		case Breaking:
			r.Summary.Breaking++
		case Warning:
			r.Summary.Warning++
		case Compatible:
			r.Summary.Compatible++
		case Docs:
			r.Summary.Docs++
		}
	}
	r.judgeVersion()
}

// sortChanges sorts through pointers, because a Change is large.
func sortChanges(changes []Change) {
	order := make([]*Change, len(changes))
	for i, c := range slices.Clone(changes) {
		order[i] = &c
	}
	slices.SortStableFunc(order, func(a, b *Change) int {
		return cmp.Or(cmp.Compare(b.Level, a.Level), cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Keyword, b.Keyword), cmp.Compare(a.ID, b.ID))
	})
	for i, c := range order {
		changes[i] = *c
	}
}

// Detach drops the findings' pointers into the two models, so that a result can be kept without them.
func (r *Result) Detach() {
	for i := range r.Changes {
		findings := r.Changes[i].Findings
		for j := range findings {
			findings[j].Old, findings[j].New = Anchor{}, Anchor{}
		}
	}
}
