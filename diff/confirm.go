package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff/internal/decide"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// What holds at one place need not hold for the whole input. A member of an anyOf may tighten while another takes its
// values, and a member of a oneOf may loosen until it overlaps the next, so that values which fit both are refused.

// confirm holds the findings against the whole inputs that they lie in.
func (w *walker) confirm() {
	if w.Generated || w.blind.Has(model.Constraints) {
		return
	}
	for _, f := range w.findings {
		if f.refused != nil && f.at.in.side == model.Input && !f.at.in.stored {
			w.confirmFinding(f)
		}
	}

	doubts := w.findOverlaps()
	broken := map[*pair]bool{}
	for _, f := range w.findings {
		if f.level() == Breaking && f.at.in.side == model.Input {
			markAbove(f.at.in, broken)
		}
	}
	unharmed := map[[2]*model.Type]bool{}
	for _, in := range w.wholeInputs() {
		if broken[in.at.in] {
			continue
		}
		switch f, answer := w.findOverlooked(in); answer {
		case decide.Found:
			markAbove(f.at.in, broken)
		case decide.None:
			unharmed[[2]*model.Type{in.old, in.new}] = true
		}
	}
	for _, c := range doubts {
		w.warnOfOverlap(c, unharmed)
	}
}

func (w *walker) confirmFinding(f *finding) {
	// A validator has the last word on a document. A server behind an HTTP API may well refuse what the schema lets pass.
	isDocument := w.old.hasDocument
	if f.level() < Warning || f.level() == Breaking && !isDocument {
		return
	}
	ways, covered := f.ways()
	f.refused.outOfReach = len(ways) == 0
	if f.example = w.exampleFor(f, ways); f.example != nil {
		f.raise()
		return
	}
	// A chart is validated with its defaults, so a key that its schema requires may be one that nobody had to write.
	if isDocument && (w.old.Chart == nil || !f.refused.ofOwner) {
		var answer decide.Answer
		if f.example, answer = w.anyExampleFor(f, ways, covered); answer == decide.None {
			f.clear()
		}
	}
}

// raise makes an undecided finding breaking, since it has an example.
func (f *finding) raise() {
	switch f.situation {
	case declaredUndecided:
		f.situation = declaredNarrower
	case undecided:
		f.situation = tightened
	}
}

// markAbove marks a pair and all that lead to it.
func markAbove(start *pair, marked map[*pair]bool) {
	for stack := []*pair{start}; len(stack) > 0; {
		p := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; !marked[p] {
			marked[p] = true
			for _, use := range p.uses {
				stack = append(stack, use.in)
			}
		}
	}
}

// wholeInputs returns the documents and the bodies that both releases have. A custom resource has no alternatives that
// could overlap, so its findings tell all.
func (w *walker) wholeInputs() (inputs []*wholeInput) {
	add := func(in *wholeInput) {
		if in != nil {
			inputs = append(inputs, in)
		}
	}
	for _, p := range w.roots {
		if !p.stored {
			add(documentAt(p))
		}
	}
	for _, at := range w.mediaTypes {
		add(bodyAt(at))
	}
	return inputs
}

// findOverlooked searches an input in which no finding breaks for a value that is refused all the same, and reports it.
func (w *walker) findOverlooked(in *wholeInput) (*finding, decide.Answer) {
	if w.prover.validator.Same(in.old, in.new) {
		return nil, decide.None
	}
	e, answer := w.search(way{input: in}, nil, true)
	if e == nil {
		return nil, answer
	}
	problem := e.problems[0]
	at, before, after, depth := w.descend(in, problem.Path)
	for _, step := range problem.Path[:depth] {
		if e.part != nil && step.IsItem() {
			e.part = e.part.Items[step.Index]
		} else {
			e.part = e.part.Get(step.Key)
		}
	}

	// A constraint that could not be decided on its own is the likely cause.
	i := slices.IndexFunc(w.findings, func(f *finding) bool { return f.situation == undecided && f.refused != nil && f.at.equals(at) })
	if i >= 0 {
		w.findings[i].situation, w.findings[i].example = tightened, e
		return w.findings[i], answer
	}
	f := &finding{at: at, situation: refusedAsWhole, keyword: "schema", oldType: before, newType: after, example: e, refused: refusing()}
	f.message = noLongerAccepts.with(" every value that it did.")
	if problem.Keyword == "combinator" {
		f.keyword, f.message = "oneOf", nowOverlaps
	}
	w.findings = append(w.findings, f)
	return f, answer
}

// descend follows a path into an input for as long as the walk has paired its fields. It returns the site that it comes
// to, the types there, and how many steps it took.
func (w *walker) descend(in *wholeInput, path []instance.Step) (at site, before, after *model.Type, depth int) {
	at, before, after = in.at, in.at.in.old, in.at.in.new
	if at.old != nil {
		before, after = at.old.Type, at.new.Type
	}
	for ; depth < len(path); depth++ {
		if path[depth].IsItem() {
			if before.Shape != model.List || after.Shape != model.List {
				break
			}
			at, before, after = at.into(model.List), orAny(before.Elem), orAny(after.Elem)
			continue
		}
		next, ok := w.fieldBelow(at, path[depth].Key)
		if !ok {
			break
		}
		at, before, after = next, orAny(next.old.Type), orAny(next.new.Type)
	}
	return at, before, after, depth
}

// fieldBelow returns the site of a field that both releases have in the object at a site.
func (w *walker) fieldBelow(at site, key string) (site, bool) {
	var owners []*pair
	if at.isWholePair() {
		owners = append(owners, at.in)
	}
	for _, p := range w.compared {
		if slices.ContainsFunc(p.uses, at.equals) {
			owners = append(owners, p)
		}
	}
	isKey := func(f *model.Field) bool { return f.Name == key }
	for _, p := range owners {
		if i, j := slices.IndexFunc(p.old.Fields, isKey), slices.IndexFunc(p.new.Fields, isKey); i >= 0 && j >= 0 {
			return site{in: p, old: p.old.Fields[i], new: p.new.Fields[j]}, true
		}
	}
	return site{}, false
}
