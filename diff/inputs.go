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
	in := &wholeInput{
		at: site{in: at.in, old: at.old, new: at.new}, old: at.old.Extras().Literal, new: at.new.Extras().Literal, written: at.old.Type,
	}
	if in.old == nil || in.new == nil || len(at.in.uses) == 0 {
		return nil
	}
	in.kind = at.in.uses[0].in.kind
	return in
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

// waysTo returns some ways to a site, the shortest first.
func waysTo(start site) (ways []way, covered coverage) {
	type climb struct {
		at    site
		below []decide.Step
	}
	covered = everyWay
	visits := map[*pair]int{}
	queue := []climb{{at: start}}
	for i := 0; i < len(queue); i++ {
		at := queue[i].at
		steps := append(at.valueSteps(), queue[i].below...)
		if in := bodyAt(at); in != nil {
			ways = append(ways, way{in, steps})
			continue
		}
		if visits[at.in]++; visits[at.in] > mostVisits {
			covered = min(covered, everyInput)
			continue
		}
		if in := documentAt(at.in); in != nil {
			ways = append(ways, way{in, steps})
		} else if at.in.kind != nil {
			covered = min(covered, everyInput)
		}
		uses := at.in.uses
		if len(uses) > mostUses {
			uses, covered = uses[:mostUses], someInputs
		}
		if len(uses) > 0 && (len(queue) > mostClimbs || len(steps) > mostDepth) {
			uses, covered = nil, someInputs
		}
		for _, use := range uses {
			queue = append(queue, climb{use, steps})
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

// leadingTo returns the conditions on a whole input under which the value at the end of the way meets the given ones.
func (w way) leadingTo(conditions []decide.Condition) []decide.Condition {
	for _, step := range slices.Backward(w.steps) {
		conditions = []decide.Condition{decide.Has(step, conditions...)}
	}
	return conditions
}
