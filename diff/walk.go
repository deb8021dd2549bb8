package diff

import (
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// walker compares each pair of types once for each side. It works from a queue, so depth and cycles cost nothing.
type walker struct {
	*comparison
	pairs    map[pairKey]*pair
	queue    []*pair
	findings []*finding
	edits    map[[2]string]*edit
	prints   map[printKey]uint64
	scalars  map[*model.Field]*model.Type

	// compared holds the pairs that have left the queue, in that order. roots holds the inputs and outputs of the kinds,
	// and mediaTypes the sites of the media types that both releases have.
	compared, roots []*pair
	mediaTypes      []site
	// openTuples holds the tuples that are being compared.
	openTuples map[pairKey]bool

	// byName is set once the kinds are done, and the remaining types are paired by their names. The walk then does not
	// follow a field into a named type: that type is compared in its own turn, on the sides where it is really used.
	byName bool
	// migrating is set when a kind is held against its successor, where names differ by design.
	migrating bool
	// shortenedRoutes says that [walker.resolve] left out subjects. See [walker.newRouter].
	shortenedRoutes bool
}

func newWalker(c *comparison) *walker {
	return &walker{
		comparison: c,
		pairs:      make(map[pairKey]*pair, min(len(c.old.reach), len(c.new.reach))),
		scalars:    map[*model.Field]*model.Type{},
		openTuples: map[pairKey]bool{},
		edits:      map[[2]string]*edit{},
		prints:     map[printKey]uint64{},
	}
}

type pairKey struct {
	old, new *model.Type
	side     model.Side
}

// kindPair is a kind in both releases. One of the two is nil if it was added or removed.
type kindPair struct{ old, new *model.Kind }

// latest returns the kind as it last was.
func (k *kindPair) latest() *model.Kind {
	if k.new != nil {
		return k.new
	}
	return k.old
}

// pair is two types that stand for each other on one side. For a kind itself, the key is zero.
type pair struct {
	pairKey
	// kind is set if the pair is a kind's own input or output.
	kind *kindPair
	// named is the type under whose name changes are reported. If it and kind are nil, they are reported at each of
	// the uses.
	named *model.Type
	// uses are the places that refer to the pair.
	uses []site
	// stored says that the pair is part of a kind whose schema applies to stored objects.
	stored bool
}

var noFields = &model.Type{Shape: model.Object}

// enterKind queues a kind's input and output, and returns their pairs.
func (w *walker) enterKind(k *kindPair) (roots []*pair) {
	for _, key := range [...]pairKey{{k.old.Input, k.new.Input, model.Input}, {k.old.Output, k.new.Output, model.Output}} {
		if key.old == nil && key.new == nil {
			continue
		}
		if key.old == nil {
			key.old = noFields
		}
		if key.new == nil {
			key.new = noFields
		}
		p := &pair{pairKey: key, kind: k, stored: k.new.AppliesToStored()}
		roots, w.roots = append(roots, p), append(w.roots, p)
		if !belongsTo(key.old, k.old) || !belongsTo(key.new, k.new) {
			at := site{in: p}
			w.reportVariance(at, key.old, key.new, w.compareTypes(at, key.old, key.new))
			continue
		}
		if w.pairs[key] == nil {
			w.pairs[key] = p
		}
		w.queue = append(w.queue, p)
	}
	return roots
}

func belongsTo(t *model.Type, k *model.Kind) bool {
	return t.Name.IsZero() || t.Name == k.Name && t.Shape != model.Reference
}

// enter records that a site refers to a pair of types, and queues the pair if it is new.
func (w *walker) enter(at site, before, after *model.Type) {
	sameName := !before.Name.IsZero() && before.Name == after.Name
	if sameName && (w.byName || w.migrating) {
		return
	}
	key := pairKey{w.ownScalar(at.old, before, at.in.old), w.ownScalar(at.new, after, at.in.new), at.in.side}
	p := w.pairs[key]
	if p == nil {
		p = &pair{pairKey: key, named: w.namedBy(before, after), stored: at.in.stored}
		w.pairs[key] = p
		w.queue = append(w.queue, p)
	}
	p.uses = append(p.uses, at)
	if !sameName && w.namesAreCode() && !before.Name.IsZero() && !after.Name.IsZero() {
		w.reportRenamed(at, p)
	}
}

// ownScalar returns t, or the field's own copy of it if it is a scalar that all plain fields of a schema share. Two
// fields that went from a string to the enum Color have then made two changes, each at its own line.
func (w *walker) ownScalar(f *model.Field, t, owner *model.Type) *model.Type {
	if w.Generated || f == nil || f.Type != t || !t.Name.IsZero() || !t.Shape.IsLeaf() || t.Location.File != "" {
		return t
	}
	if w.scalars[f] == nil {
		w.scalars[f] = new(*t)
		w.scalars[f].Location = model.Location{File: owner.Location.File, Line: int(f.Line)}
	}
	return w.scalars[f]
}

// namedBy returns the type under whose name the differences between two types are reported. There is none if a field
// went from Cat to Dog and both types still exist: neither has changed, so the differences are the field's.
func (w *walker) namedBy(before, after *model.Type) *model.Type {
	switch {
	case w.migrating:
		return nil
	case !before.Name.IsZero() && before.Name == after.Name:
		return after
	case w.new.names[before.Name]:
		return nil
	case w.PairByUse && !after.Name.IsZero() && !w.old.names[after.Name]:
		return after
	case !w.PairByUse && !before.Name.IsZero():
		return before
	}
	return nil
}

func (w *walker) namesAreCode() bool {
	return w.Generated && !w.migrating && !w.blind.Has(model.TypeNames)
}

func (w *walker) reportRenamed(at site, p *pair) {
	from, to := p.old.Name.String(), p.new.Name.String()
	f := &finding{situation: w.renaming(), old: from, new: to, oldType: p.old, newType: p.new}
	switch {
	case p.named == nil:
		f.at, f.message = at, nowUses.with(" the type "+english.Code(to)+" in place of "+english.Code(from)+".")
	case len(p.uses) == 1:
		f.at, f.message, f.successor = site{in: p}, isRenamed.with("."), p.new.Name
	default:
		return
	}
	w.report(f)
}

// drain compares the queued pairs and all that they lead to.
func (w *walker) drain() {
	for i := 0; i < len(w.queue); i++ {
		p := w.queue[i]
		if p.old == p.new {
			continue // Two releases share the types of a file that did not change.
		}
		at := site{in: p}
		w.reportVariance(at, p.old, p.new, w.compareContent(at, p.old, p.new))
		w.compareSymbols(p)
		if p.named != nil && !p.old.Name.IsZero() && !w.isKind(p.named) {
			w.compareDocs(at, documented{p.old.Doc, nil}, documented{p.new.Doc, nil}, false)
		}
	}
	w.compared, w.queue = append(w.compared, w.queue...), w.queue[:0]
}

// isKind reports whether a type is the same thing as a kind, so that its docstring is already compared as the kind's.
func (c *comparison) isKind(t *model.Type) bool {
	return c.KindsAreTypes && c.old.kinds[t.Name] != nil && c.new.kinds[t.Name] != nil
}

// compareUnpairedTypes compares the named types that no pair of kinds has led to.
func (w *walker) compareUnpairedTypes() {
	if w.blind.Has(model.UnreachedTypes) {
		return
	}
	w.byName = true
	for _, before := range w.old.Types {
		after := w.new.copies[typeCopy{before.Name, before.Side}]
		if after == nil {
			w.reportLoneType(before, nil)
			continue
		}
		sides := w.sidesOf(before, after)
		for _, side := range [...]model.Side{model.Input, model.Output} {
			if key := (pairKey{before, after, side}); sides&side != 0 && w.pairs[key] == nil {
				w.pairs[key] = &pair{pairKey: key, named: after}
				w.queue = append(w.queue, w.pairs[key])
			}
		}
	}
	w.drain()
	for _, after := range w.new.Types {
		w.reportLoneType(nil, after)
	}
}

// sidesOf returns the sides on which a named type counts.
func (w *walker) sidesOf(before, after *model.Type) model.Side {
	was, is := w.old.reach[before].sides(), w.new.reach[after].sides()
	switch {
	case after.Side == model.Output:
		// No kind may seem to reach it, since an SDK types a union of outputs as Any, and still returns its members.
		return model.Output
	case after.Side == model.Input || was&is != 0:
		return was & is
	case w.Generated && len(before.Enum) > 0:
		return model.Input
	case was|is == 0:
		return model.Input | model.Output
	}
	return 0
}

// reportLoneType reports a type that came or went by itself, and not with its users. One of the two is nil.
func (w *walker) reportLoneType(before, after *model.Type) {
	t, in, other := after, w.new, w.old
	if after == nil {
		t, in, other = before, w.old, w.new
	}
	if t.Side != 0 || in.reach[t] != 0 || other.names[t.Name] || w.KindsAreTypes && in.kinds[t.Name] != nil {
		return
	}
	f := &finding{situation: typeAdded, message: isAdded.with(", as a type that no kind uses.")}
	if after == nil {
		f.situation, f.message = typeRemoved, isRemoved.with(", as a type that no kind used.")
		if w.Generated && len(t.Enum) > 0 {
			f.situation = enumRemoved
		}
	}
	f.at, f.oldType, f.newType = site{in: &pair{pairKey: pairKey{old: before, new: after}, named: t}}, before, after
	w.report(f)
}
