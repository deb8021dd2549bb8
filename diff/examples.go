package diff

import (
	"encoding/json"
	"slices"

	"github.com/schemadiff/schemadiff/diff/internal/decide"
	"github.com/schemadiff/schemadiff/internal/celrule"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// An example is a whole input that the old release accepts and the new one does not.
type example struct {
	input *wholeInput
	whole *instance.Value
	// part is the value at the place of the finding.
	part *instance.Value
	// problems are what the new release has against it.
	problems []instance.Problem
}

// mostWays bounds the ways to a finding that are searched for an example.
const mostWays = 32

// exampleFor searches for an input that is refused on account of a finding. Only inputs that a user can be expected to
// write count.
func (c *comparison) exampleFor(f *finding, ways []way) *example {
	// Rules are slow to run. If no value is found that breaks one, no whole input will be.
	if f.keyword == celrule.Keyword && f.refused.value == nil {
		if _, answer := c.prover.server.Find(decide.Is(f.oldType), f.refused.conditions[0]); answer != decide.Found {
			return nil
		}
	}
	// A way that is ruled out costs little. One that is given up on has used a whole budget.
	const mostGivenUp = 2
	givenUp := 0
	for _, w := range ways[:min(len(ways), mostWays)] {
		e, answer := c.search(w, f.refused.conditions, true)
		if answer == decide.Unknown {
			givenUp++
		}
		if e != nil || givenUp == mostGivenUp {
			return e
		}
	}
	return nil
}

// anyExampleFor is exampleFor for all the inputs that a validator takes. The answer None proves that there is none.
func (c *comparison) anyExampleFor(f *finding, ways []way, covered coverage) (*example, decide.Answer) {
	proved := len(ways) > 0 && (covered >= everyInput || len(c.old.Kinds) == 1)
	for _, w := range ways[:min(len(ways), mostWays)] {
		e, answer := c.search(w, f.refused.conditions, false)
		if answer != decide.None {
			return e, answer
		}
	}
	if proved && (covered < everyWay || len(ways) > mostWays) {
		// Some ways were not tried. That is no matter if the inputs refuse nothing at all.
		proved = !slices.ContainsFunc(ways, func(w way) bool {
			_, answer := c.search(way{input: w.input}, nil, false)
			return answer != decide.None
		})
	}
	if proved {
		return nil, decide.None
	}
	return nil, decide.Unknown
}

// ways returns the ways to the values that a finding refuses.
func (f *finding) ways() ([]way, coverage) {
	switch {
	case f.refused.outOfReach:
		return nil, someInputs
	case f.refused.ofOwner:
		return waysTo(site{in: f.at.in})
	}
	return waysTo(f.at)
}

// search looks for an example in which the value at the end of a way meets some conditions.
func (c *comparison) search(w way, conditions []decide.Condition, likelyOnly bool) (*example, decide.Answer) {
	in := w.input
	solver, before, after := c.prover.client, in.old, in.new
	switch {
	case in.at.in.stored:
		solver, before, after = c.prover.server, c.withoutIdentity(in.old), c.withoutIdentity(in.new)
	case in.isDocument():
		solver = c.prover.validator
	}
	goal := w.leadingTo(conditions)
	question := append([]decide.Condition{decide.Is(before), decide.IsNot(after)}, goal...)
	if likelyOnly && !in.at.in.stored {
		question = append(question, decide.Like(in.written))
	}
	if c.old.Chart != nil && in.isDocument() {
		question = append(question, decide.Is(noFields)) // Values are always an object.
	}
	v, answer := solver.Find(question...)
	if answer != decide.Found {
		return nil, answer
	}

	e := &example{input: in, whole: v, part: v}
	if len(w.steps) > 0 {
		e.part = solver.Part(goal[0], v, len(w.steps))
	}
	switch {
	case in.at.in.stored:
		e.whole = asManifest(v, in.kind.old.Name)
	case c.old.Chart != nil && c.new.Chart != nil:
		e.whole = shrink(v, func(smaller *instance.Value) bool {
			return solver.Meets(smaller, goal...) && len(c.refusals(in, smaller)) > 0
		})
	}
	if e.problems = c.refusals(in, e.whole); len(e.problems) == 0 {
		return nil, decide.Unknown
	}
	return e, decide.Found
}

// refusals returns what the new release surely has against an input, provided that the old one surely accepts it.
// Every example passes through here before it is shown.
func (c *comparison) refusals(in *wholeInput, v *instance.Value) []instance.Problem {
	judge := func(r *release, t *model.Type) instance.Outcome {
		switch {
		case in.at.in.stored:
			return instance.Admit(t, v)
		case r.Chart != nil:
			return instance.Check(t, overDefaults(v, r.Chart.Values))
		default:
			return instance.Check(t, v)
		}
	}
	if judge(c.old, in.old).Verdict() != instance.Valid {
		return nil
	}
	return slices.DeleteFunc(judge(c.new, in.new).Problems, func(p instance.Problem) bool { return p.Verdict != instance.Invalid })
}

// illustrateAll searches for the examples on two cores. A solver's answers depend on what it was asked before, so each
// gets every other change: the examples are then the same on any machine.
func (c *comparison) illustrateAll(changes []Change, groups []*group) {
	var refusing []int
	for i, g := range groups {
		if slices.ContainsFunc(g.members, (*placed).refusesInput) {
			refusing = append(refusing, i)
		}
	}
	everyOther := func(c *comparison, first int) {
		for n := first; n < len(refusing); n += 2 {
			c.illustrate(&changes[refusing[n]], groups[refusing[n]].members)
		}
	}
	wait := c.start(func(c *comparison) { everyOther(c, 1) })
	everyOther(c, 0)
	wait()
}

func (p *placed) refusesInput() bool {
	return p.Level == Breaking && p.Side == model.Input && p.refused != nil
}

// illustrate gives a change that breaks an input its example, and says in the message which value is refused.
func (c *comparison) illustrate(change *Change, members []*placed) {
	// The members of a change are alike, but one may lie where it is easier to find an example. A rule is slow to run.
	tries := 3
	if change.Keyword == celrule.Keyword {
		tries = 1
	}
	for _, m := range members {
		if !m.refusesInput() {
			continue
		}
		if tries--; tries < 0 {
			break
		}
		e := m.example
		if e == nil {
			ways, _ := m.ways()
			e = c.exampleFor(m.finding, ways)
		}
		if e == nil {
			continue
		}
		change.Example, change.ExampleFor = json.RawMessage(e.whole.JSON()), e.input.kind.old.Name.String()
		if !slices.ContainsFunc(e.problems, func(p instance.Problem) bool { return p.Keyword == instance.Pruned }) {
			change.mention(e.part)
		}
		return
	}
	// A parameter is part of no whole input, but the value that its type refuses is still worth showing.
	if f := members[0]; f.refusesInput() {
		if ways, _ := f.ways(); len(ways) == 0 {
			change.mention(f.refused.value)
		}
	}
}

// mention ends the message with a value that is now refused, where that says more than the message does.
func (c *Change) mention(v *instance.Value) {
	const longest = 60
	if v == nil || c.Rule != ConstraintTightened && c.Rule != FieldAdded || c.Keyword == "enum" || c.Rule == FieldAdded && v.Shape == model.Object {
		return
	}
	text := string(v.JSON())
	if quoted := english.CodeUpTo(text, longest); quoted == "`"+text+"`" {
		remark := " " + quoted + " is now refused."
		c.Message += remark
		if c.Statement.One != "" {
			c.Statement.One, c.Statement.Many = c.Statement.One+remark, c.Statement.Many+remark
		}
	}
}
