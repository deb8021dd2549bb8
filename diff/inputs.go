package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/diff/internal/decide"
	"github.com/schemadiff/schemadiff/model"
)

// A wholeInput is all that a user hands to one validator, in both releases: a document, a chart's values, a custom
// resource or the body of a request.
type wholeInput struct {
	// at is where the walk met it, and kind the kind that takes it.
	at   site
	kind *kindPair
	// old and new admit exactly the valid inputs. written is the old type as the walk saw it.
	old, new, written *model.Type
}

// documentAt returns the input that a pair is, if it is a kind's and something validates it.
func documentAt(p *pair) *wholeInput {
	if p.kind == nil || p.side != model.Input {
		return nil
	}
	in := &wholeInput{at: site{in: p}, kind: p.kind, old: p.old, new: p.new, written: p.old}
	if p.stored {
		return in
	}
	if in.old, in.new = literalOf(p.kind.old), literalOf(p.kind.new); in.old == nil || in.new == nil {
		return nil
	}
	return in
}

func literalOf(k *model.Kind) *model.Type {
	if k.Literal == nil && k.Category == model.Document && k.Input != nil && k.Input.Shape == model.Any && len(k.Input.Constraints) == 0 {
		return k.Input // A chart without a schema.
	}
	return k.Literal
}

// bodyAt returns the input that a site lies at the top of, if it is the media type of a request's body.
func bodyAt(at site) *wholeInput {
	if at.old == nil || at.new == nil || at.in.side != model.Input {
		return nil
	}
	before, after := at.old.Extras().Literal, at.new.Extras().Literal
	if before == nil || after == nil || len(at.in.uses) == 0 {
		return nil
	}
	return &wholeInput{
		at: site{in: at.in, old: at.old, new: at.new}, kind: at.in.uses[0].in.kind, old: before, new: after, written: at.old.Type,
	}
}

func (in *wholeInput) isDocument() bool { return in.kind.new.Category == model.Document }

// A way leads from a whole input down to a place in it.
type way struct {
	input *wholeInput
	steps []decide.Step
}

// A shared type can have countless ways to it, and every change to it looks for them. So the search passes through one
// pair at most mostVisits times, follows mostUses of its uses, and ends after mostClimbs sites or mostDepth steps.
const (
	mostVisits = 8
	mostUses   = 100
	mostClimbs = 1000
	mostDepth  = 64
)

// coverage says how complete a list of ways is.
type coverage uint8

const (
	someInputs coverage = iota
	// everyInput means that there is a way from each whole input that holds the site.
	everyInput
	everyWay
)

// A climb is a site on the way up from a finding. Few lead to an input, so the steps are spelled out only for those.
type climb struct {
	at *site
	// below is the index of the climb that this one came from, or -1. depth counts the steps down from here.
	below, depth int
}

// stepsDown returns the steps from the climb at index i to the site where the climbs began.
func stepsDown(climbs []climb, i int) (steps []decide.Step) {
	for ; i >= 0; i = climbs[i].below {
		steps = append(steps, climbs[i].at.valueSteps()...)
	}
	return steps
}

// waysTo returns some ways to a site, the shortest first.
func waysTo(start site) (ways []way, covered coverage) {
	covered = everyWay
	visits := map[*pair]int{}
	queue := []climb{{&start, -1, start.valueDepth()}}
	for i := 0; i < len(queue); i++ {
		at, depth := *queue[i].at, queue[i].depth
		if in := bodyAt(at); in != nil {
			ways = append(ways, way{in, stepsDown(queue, i)})
			continue
		}
		if visits[at.in]++; visits[at.in] > mostVisits {
			covered = min(covered, everyInput)
			continue
		}
		if in := documentAt(at.in); in != nil {
			ways = append(ways, way{in, stepsDown(queue, i)})
		} else if at.in.kind != nil {
			covered = min(covered, everyInput)
		}
		uses := at.in.uses
		if len(uses) > mostUses {
			uses, covered = uses[:mostUses], someInputs
		}
		if len(uses) > 0 && (len(queue) > mostClimbs || depth > mostDepth) {
			uses, covered = nil, someInputs
		}
		for j := range uses {
			queue = append(queue, climb{&uses[j], i, depth + uses[j].valueDepth()})
		}
	}
	slices.SortStableFunc(ways, func(a, b way) int {
		return cmp.Or(cmp.Compare(len(a.steps), len(b.steps)), strings.Compare(a.input.kind.new.Name.String(), b.input.kind.new.Name.String()),
			slices.CompareFunc(a.steps, b.steps, func(x, y decide.Step) int { return strings.Compare(x.Key, y.Key) }))
	})
	return ways, covered
}

// valueSteps returns the way from a value of the site's pair to the value at the site.
func (s site) valueSteps() (steps []decide.Step) {
	for _, step := range s.steps() {
		next := decide.Step{In: step.In, Key: step.Name, Index: -1}
		if index, err := strconv.Atoi(step.Name); step.In == model.List && err == nil {
			next.Index = index
		}
		if step.In == model.Map && s.field() == nil && len(steps) == 0 {
			next.Owner = s.in.new
		}
		if step.In != model.Variants {
			steps = append(steps, next)
		}
	}
	return steps
}

// valueDepth counts the steps of [site.valueSteps].
func (s site) valueDepth() (depth int) {
	if f := s.field(); f != nil && stepTo(f).In != model.Variants {
		depth++
	}
	for _, step := range s.inner {
		if step.In != model.Variants {
			depth++
		}
	}
	return depth
}

// leadingTo returns the conditions on a whole input under which the value at the end of the way meets the given ones.
func (w way) leadingTo(conditions []decide.Condition) []decide.Condition {
	for _, step := range slices.Backward(w.steps) {
		conditions = []decide.Condition{decide.Has(step, conditions...)}
	}
	return conditions
}
