// Package decide finds a JSON value that meets some conditions, or proves that there is none.
//
// That decides whether a change breaks: a new type accepts all that the old one did if no value is of the old type and
// not of the new. And if there is such a value, it is the example to show.
//
// A value has one shape, so each shape is tried in turn. For that shape the conditions become a formula of plain facts,
// such as "at most 5 characters" or "has the key port" (formula.go). A search picks facts that make the formula true
// (search.go), and for each pick tries to build a value: number.go, text.go, list.go and object.go. The items and
// members of a value are found in the same way, one level down.
//
// Every value is checked by package instance before it is returned. The question is too hard in general, so the search
// has a budget, and the answer [Unknown].
package decide

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/schemadiff/schemadiff/diff/internal/pattern"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// Answer says how a search ended.
type Answer uint8

// The answers.
const (
	// None is the proof that no value meets the conditions.
	None Answer = iota
	Unknown
	Found
)

const (
	// mostSteps bounds one search. A step takes about two microseconds. Once a solver has taken plentySteps in all, each
	// further search gets only fewSteps, which is enough for a constraint but not for a large input.
	mostSteps   = 60_000
	plentySteps = 600_000
	fewSteps    = 2000
	// deepest bounds the nesting of a value, and longest its strings and lists.
	deepest = 64
	longest = 5000
)

// Options says who judges the values. The zero value is a JSON Schema validator.
type Options struct {
	// Server judges them as the Kubernetes API server does: with defaults, and no undeclared keys.
	Server bool
	// DeclaredOnly makes [Like] stricter: a key that its type does not declare is out even if another type requires it.
	DeclaredOnly bool
}

// A Solver answers questions about the types of two releases, and remembers the answers. It is not safe for concurrent use.
type Solver struct {
	Options

	ids      map[Condition]int
	results  map[string]result
	formulas map[formulaKey]*formula
	verdicts map[verdictKey]instance.Verdict
	tags     map[tagsKey]*tags
	types    *types
	patterns pattern.Finder

	// open holds the depth of each question that is being answered, and shallowest the least depth of one that came up
	// again within itself, and was assumed to have no answer.
	open       map[string]int
	shallowest int
	// assumed holds the questions that have no answer if an open one has none, each with the depth of that one.
	// assumedOrder holds them as they came.
	assumed      map[string]int
	assumedOrder []string

	// steps counts all the work so far. The present search began with budget steps to spend, and ends at limit.
	steps, budget, limit int
}

// New returns a Solver.
func New(opts Options) *Solver {
	return &Solver{
		Options: opts, ids: map[Condition]int{}, results: map[string]result{}, formulas: map[formulaKey]*formula{},
		verdicts: map[verdictKey]instance.Verdict{}, types: newTypes(), open: map[string]int{}, assumed: map[string]int{},
		tags: map[tagsKey]*tags{},
	}
}

// Find returns a small value that meets all the conditions, if the answer is [Found].
func (s *Solver) Find(conditions ...Condition) (*instance.Value, Answer) {
	s.budget = mostSteps
	if s.steps > plentySteps {
		s.budget = fewSteps
	}
	s.limit = s.steps + s.budget
	r := s.solve(conditions)
	return r.value, r.answer
}

// Same reports whether two types are written alike, names and docstrings aside.
func (s *Solver) Same(a, b *model.Type) bool { return s.types.same(a, b) }

// spend counts work, and reports whether the search may go on.
func (s *Solver) spend(steps int) bool {
	s.steps += steps
	return s.steps < s.limit
}

// settled reports whether a value is good enough to stop looking for a smaller one. Most of the budget is kept for the
// value that it is a part of.
func (s *Solver) settled(r result) bool {
	return r.answer == Found && (len(r.json) == 1 || s.limit-s.steps < s.budget*3/4)
}

type result struct {
	answer Answer
	value  *instance.Value
	json   model.Value
}

var none, unknown = result{answer: None}, result{answer: Unknown}

func found(v *instance.Value) result { return result{Found, v, v.JSON()} }

// or returns the result of a search that could go either of two ways. Of two values it keeps the shorter.
func (r result) or(other result) result {
	if cmp.Or(cmp.Compare(other.answer, r.answer), cmp.Compare(len(r.json), len(other.json)), cmp.Compare(r.json, other.json)) > 0 {
		return other
	}
	return r
}

// solve is [Solver.Find] within the budget that is left.
func (s *Solver) solve(conditions []Condition) result {
	key := s.keyOf(conditions)
	if r, ok := s.results[key]; ok {
		return r
	}
	// The smallest value of a recursive type never holds another that would do as well. So a question that comes up
	// within itself can be taken to have no answer there.
	for _, known := range [...]map[string]int{s.open, s.assumed} {
		if depth, ok := known[key]; ok {
			s.shallowest = min(s.shallowest, depth)
			return none
		}
	}
	depth := len(s.open)
	if !s.spend(10+len(conditions)) || depth > deepest {
		return unknown
	}
	outer, earlier := s.shallowest, len(s.assumedOrder)
	s.open[key], s.shallowest = depth, depth
	r := s.solveByShape(conditions)
	delete(s.open, key)
	s.remember(key, r, earlier)
	s.shallowest = min(outer, s.shallowest)
	return r
}

// remember keeps the result of a question that has just been closed, and settles what was assumed while it was open,
// which is s.assumedOrder[earlier:].
func (s *Solver) remember(key string, r result, earlier int) {
	if r.answer == None && s.shallowest < len(s.open) {
		// It rests on a question further out, and so now does all that rested on it.
		s.assumedOrder = append(s.assumedOrder, key)
		for _, k := range s.assumedOrder[earlier:] {
			s.assumed[k] = s.shallowest
		}
		return
	}
	// Another search may get further than one that ran out of steps.
	lasting := r.answer != Unknown || s.steps < s.limit
	for _, k := range s.assumedOrder[earlier:] {
		if delete(s.assumed, k); lasting && r.answer != Found {
			s.results[k] = r
		}
	}
	if s.assumedOrder = s.assumedOrder[:earlier]; lasting {
		s.results[key] = r
	}
}

// shapes lists the shapes of values. Number stands for the numbers that are not integers.
var shapes = [...]model.Shape{model.Integer, model.String, model.List, model.Object, model.Number, model.Boolean, model.Null}

func (s *Solver) solveByShape(conditions []Condition) result {
	guide, conditions := splitGuide(conditions)
	best := none
	for _, shape := range shapes {
		if !guide.allows(shape) {
			continue
		}
		parts := make([]*formula, len(conditions))
		for i, c := range conditions {
			parts[i] = s.formulaOf(c, shape)
		}
		search := search{Solver: s, shape: shape, guide: guide, conditions: conditions}
		if best = best.or(search.run(choice{}, all(parts...))); s.settled(best) {
			break
		}
	}
	return best
}

func (s *Solver) keyOf(conditions []Condition) string {
	ids := make([]int, len(conditions))
	for i, c := range conditions {
		if ids[i] = s.ids[c]; ids[i] == 0 {
			ids[i] = len(s.ids) + 1
			s.ids[c] = ids[i]
		}
	}
	slices.Sort(ids)
	var key []byte
	for _, id := range slices.Compact(ids) {
		key = binary.AppendUvarint(key, uint64(id))
	}
	return string(key)
}
