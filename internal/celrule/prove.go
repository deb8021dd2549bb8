package celrule

import (
	"maps"
	"slices"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"

	"github.com/schemadiff/schemadiff/model"
)

// Upgrade is a type of a CRD before and after a release.
type Upgrade struct {
	Old, New *model.Type
	// MayBe reports whether a string may be a value of a type. It lets a proof use patterns and lengths.
	MayBe func(t *model.Type, text string) bool
}

// mostSteps bounds one proof. The rules of real CRDs take a few hundred.
const mostSteps = 20_000

// Keeps reports whether a rule of the new type is sure to hold for every value that the old type took, with the old
// type's own rules. So it is for `!has(self.timer) || has(self.size)` if timer is a new field. False proves nothing.
//
// The proof goes by cases. It evaluates the rule with no value at hand, and wherever the result depends on the value
// (is this field there? which member of the enum is it? is this number below 5?) it tries each answer that the old
// type allows. What it cannot see into, such as a call to matches, may have any result, but the same one in every
// rule. In each case that is left, the rule must hold, or an old rule must have refused the value.
func (u Upgrade) Keeps(rule *Rule) bool {
	if rule.onCreate || rule.syntax() == nil {
		return false
	}
	var premises []ast.Expr
	for _, c := range u.Old.Constraints {
		if c.Keyword != Keyword {
			continue
		}
		// An old transition rule said nothing about new objects.
		if old := Parse(c.Value.Text()); old.syntax() != nil && !old.onCreate && (rule.IsTransition() || !old.IsTransition()) {
			premises = append(premises, old.syntax())
		}
	}
	p := &proof{Upgrade: u}
	return p.inEveryCase(newCase(), func(c *evaluation) bool {
		roots := scope{"self": c.place("self", u.Old, u.New), "oldSelf": c.place("oldSelf", u.Old, u.New)}
		if c.holds(rule.syntax(), roots) {
			return true
		}
		c.assuming = true
		return slices.ContainsFunc(premises, func(premise ast.Expr) bool { return !c.holds(premise, roots) })
	})
}

// proof is what all the cases of one proof share.
type proof struct {
	Upgrade
	steps int
	// abandoned says that the rule reads something that we cannot reason about, or that the proof is too long.
	abandoned bool
}

// facts are the answers that make up one case.
type facts struct {
	// answers holds each answer by its question, such as "has self.timer".
	answers map[string]int
	// ranges holds what is left of each number's range, and texts the value of each string that has been given one.
	ranges map[string]interval
	texts  map[string]string
	// items counts the items that have been given a name.
	items int
}

func newCase() facts {
	return facts{answers: map[string]int{}, ranges: map[string]interval{}, texts: map[string]string{}}
}

// evaluation is the evaluation of the rules in one case.
type evaluation struct {
	*proof
	facts
	// forks are the questions of this case in the order in which they come up, of which asked have so far.
	forks []fork
	asked int
	// assuming is set for the old rules. Witnesses are the items on which the new rule failed, by their list.
	assuming  bool
	witnesses map[string][]term
	// loops are those whose results are not known.
	loops []loop
}

type fork struct{ answer, answers int }

// inEveryCase reports whether a claim is true however the questions that it asks are answered, given some facts.
func (p *proof) inEveryCase(given facts, claim func(*evaluation) bool) bool {
	var forks []fork
	for {
		c := &evaluation{proof: p, forks: forks, witnesses: map[string][]term{}}
		c.facts = facts{maps.Clone(given.answers), maps.Clone(given.ranges), maps.Clone(given.texts), given.items}
		if !claim(c) || p.abandoned {
			return false
		}
		// The next case is this one up to the last question that has an answer left.
		forks = c.forks
		for len(forks) > 0 && forks[len(forks)-1].answer == forks[len(forks)-1].answers-1 {
			forks = forks[:len(forks)-1]
		}
		if len(forks) == 0 {
			return true
		}
		forks[len(forks)-1].answer++
	}
}

// fork returns this case's answer to a new question that has some number of answers.
func (c *evaluation) fork(answers int) int {
	if c.asked == len(c.forks) {
		c.forks = append(c.forks, fork{answers: answers})
	}
	c.asked++
	return c.forks[c.asked-1].answer
}

// choose is fork for a question that may have been asked before.
func (c *evaluation) choose(question string, answers int) int {
	answer, ok := c.answers[question]
	if !ok {
		answer = c.fork(answers)
		c.answers[question] = answer
	}
	return answer
}

func (c *evaluation) whether(question string) bool { return c.choose(question, 2) == 1 }

// holds reports whether an expression is true. It is for the places where an error is as bad as false.
func (c *evaluation) holds(e ast.Expr, names scope) bool {
	call := e.AsCall()
	switch args := call.Args(); call.FunctionName() {
	case operators.LogicalAnd:
		return c.holds(args[0], names) && c.holds(args[1], names)
	case operators.LogicalOr:
		return c.holds(args[0], names) || c.holds(args[1], names)
	case operators.Conditional:
		switch c.truth(c.eval(args[0], names)) {
		case types.True:
			return c.holds(args[1], names)
		case types.False:
			return c.holds(args[2], names)
		}
		return false
	case operators.All:
		if list := c.eval(call.Target(), names); len(args) == 2 && list.isCollection() {
			return c.holdsForAll(list, e, names)
		}
	}
	return c.truth(c.eval(e, names)) == types.True
}

// holdsForAll evaluates list.all(x, …) for a list of any length. If the new rule fails, it fails on some item, so one
// item that may be anything stands for them all. An old rule about the same list held for that item too.
func (c *evaluation) holdsForAll(list term, e ast.Expr, names scope) bool {
	variable, body := e.AsCall().Args()[0].AsIdent(), e.AsCall().Args()[1]
	if c.assuming {
		return !slices.ContainsFunc(c.witnesses[list.name], func(item term) bool { return !c.holds(body, names.with(variable, item)) })
	}
	if c.compare(c.size(list), 0) == 0 {
		return true
	}
	item := c.anyItem(list)
	c.witnesses[list.name] = append(c.witnesses[list.name], item)
	return c.holds(body, names.with(variable, item))
}
