package match

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// doubt is why a use is a maybe.
type doubt uint8

const (
	sure doubt = iota
	// unknownValue is one that comes from where the reader does not follow.
	unknownValue
	spread
	// changed is a container that other code may have changed.
	changed
	// passedOn is an output, and passedName a class or a module, that goes where the reader does not follow.
	passedOn
	passedName
	reassigned
	conditional
	ambiguous
	recorded
	// undecided is a known value against a rule that cannot be worked out here.
	undecided
)

// mostDoubts bounds the places that are listed for one change on a mere maybe.
const mostDoubts = 20

// doubts tracks the types that the code may build or read out of the reader's sight.
type doubts struct {
	ignores ignores
	tests   map[string]bool
	origins []*origin
	byStart map[start]*origin
	// reachedBy holds for each type the origins that reach it.
	reachedBy map[reach][]*origin
	// doubtedClasses and doubtedKinds may be named out of sight.
	doubtedClasses map[*model.Type][]site
	doubtedKinds   map[*model.Kind][]site
	// escaped holds what escape has already taken apart.
	escaped map[*use.Value]bool
}

type typeOnSide struct {
	typ  *model.Type
	side model.Side
}

// start is a type on one side, or all of a module on some sides.
type start struct {
	typeOnSide
	module *module
	weight
}

// weight sets apart the sites that may turn out not to count, so that they never crowd out one that does.
type weight struct{ byName, ignored bool }

// reach is a type as the sites of one weight reach it.
type reach struct {
	typeOnSide
	weight
}

// origin groups the places that lose sight of the same thing, such as every line that hands a bucket to a library, so
// that the types below it are walked only once.
type origin struct {
	weight
	types []typeOnSide
	sites []site
}

func newDoubts(set *use.Set) doubts {
	return doubts{
		ignores: set.Ignores, tests: set.Tests,
		byStart: map[start]*origin{}, reachedBy: map[reach][]*origin{}, doubtedClasses: map[*model.Type][]site{},
		doubtedKinds: map[*model.Kind][]site{}, escaped: map[*use.Value]bool{},
	}
}

// originAt adds a site to an origin, and returns the origin if it is new.
func (d *doubts) originAt(s start, at site) *origin {
	if d.tests[at.entryFile()] {
		return nil
	}
	s.weight = weight{at.byName, d.ignores.covering(at) != nil}
	if o := d.byStart[s]; o != nil {
		o.sites = d.appendDoubt(o.sites, at)
		return nil
	}
	o := &origin{weight: s.weight, sites: []site{at}}
	d.byStart[s], d.origins = o, append(d.origins, o)
	return o
}

func (d *doubts) appendDoubt(sites []site, at site) []site {
	alike, ignored := 0, d.ignores.covering(at) != nil
	for _, s := range sites {
		if (d.ignores.covering(s) != nil) != ignored {
			continue
		}
		if alike++; alike >= mostDoubts || s.at == at.at && s.causeAt() == at.causeAt() {
			return sites
		}
	}
	return append(sites, at)
}

// doubtType records that a value of a type, and so of all that it reaches, is built or read out of sight.
func (d *doubts) doubtType(t *model.Type, side model.Side, at site) {
	if t == nil || t.Shape.IsLeaf() && t.Name.IsZero() {
		return
	}
	if o := d.originAt(start{typeOnSide: typeOnSide{t, side}}, at); o != nil {
		o.types = []typeOnSide{{t, side}}
	}
}

func (d *doubts) doubtOutput(t *model.Type, at site) {
	at.doubt = passedOn
	d.doubtType(t, model.Output, at)
}

func (d *doubts) doubtClass(t *model.Type, at site) {
	at.doubt = passedName
	d.doubtedClasses[t] = d.appendDoubt(d.doubtedClasses[t], at)
}

// doubtAllOutputs records that any resource of the package may be read.
func (r *release) doubtAllOutputs(at site) {
	at.doubt = passedOn
	if o := r.originAt(start{typeOnSide: typeOnSide{side: model.Output}, module: r.root}, at); o != nil {
		for _, k := range r.api.Kinds {
			o.types = append(o.types, typeOnSide{k.Output, model.Output})
		}
	}
}

// doubtModule records that anything in a module may be named, built and read.
func (r *release) doubtModule(m *module, at site) {
	o := r.originAt(start{module: m}, at)
	if o == nil {
		return
	}
	for queue := []*module{m}; len(queue) > 0; queue = append(queue[1:], queue[0].order.children...) {
		for _, k := range queue[0].order.kinds {
			r.doubtedKinds[k] = r.appendDoubt(r.doubtedKinds[k], at)
			o.types = append(o.types, typeOnSide{k.Input, model.Input}, typeOnSide{k.Output, model.Output})
		}
		for _, t := range queue[0].order.types {
			r.doubtClass(t, at)
			o.types = append(o.types, typeOnSide{t, model.Input}, typeOnSide{t, model.Output})
		}
	}
}

// escape records that a value goes where it may be read, called or searched in any way.
func (r *release) escape(v *use.Value, at site) {
	for queue := []*use.Value{v}; len(queue) > 0; queue = queue[1:] {
		switch v := queue[0]; {
		case v.IsTerm():
			// A resource is passed by reference.
			at.byName = r.meaning(v).kind != nil
			r.escapeTerm(v, at)
		case v.Kind > use.Literal && !r.escaped[v] && !v.Is(use.Options):
			r.escaped[v] = true
			queue = append(queue, v.Items...)
			for _, entry := range v.Entries {
				queue = append(queue, entry.Value)
			}
		}
	}
}

func (r *release) escapeTerm(term *use.Value, at site) {
	m := r.meaning(term)
	at.doubt = passedName
	switch m.sort {
	case aModule:
		r.doubtModule(m.module, at)
	case aKind, aGetter, aFile:
		r.doubtType(m.kind.Input, model.Input, at)
		r.doubtType(m.kind.Output, model.Output, at)
	case aClass:
		r.doubtType(m.typ, m.side, at)
		r.doubtClass(m.typ, at)
	case data:
		at.doubt = passedOn
		if m.side == model.Output || m.field != nil {
			r.doubtType(m.typ, m.side, at)
		}
		if m.typ != nil && m.typ.Shape == model.Any {
			r.readUntyped(m, at)
		}
	}
}

// propagateDoubts works out which types each origin reaches.
func (r *release) propagateDoubts() {
	for _, o := range r.origins {
		for queue := o.types; len(queue) > 0; queue = queue[1:] {
			t, side := queue[0].typ, queue[0].side
			if t == nil || t.Shape.IsLeaf() && t.Name.IsZero() {
				continue
			}
			// A type that enough origins reach needs no more, and nor does anything that it reaches.
			key := reach{queue[0], o.weight}
			known := r.reachedBy[key]
			if len(known) >= mostDoubts || len(known) > 0 && known[len(known)-1] == o {
				continue
			}
			r.reachedBy[key] = append(known, o)
			queue = append(queue, typeOnSide{t.Elem, side})
			for _, f := range t.Fields {
				if exists(f, side) {
					queue = append(queue, typeOnSide{f.Type, side})
				}
			}
			for _, m := range t.Members {
				if side == model.Output || !lenientIn(t.Members, m) {
					queue = append(queue, typeOnSide{m, side})
				}
			}
			if k := r.byName[t.Name]; t.Shape == model.Reference && k != nil && side == model.Output {
				queue = append(queue, typeOnSide{k.Output, side})
			}
		}
	}
}

// doubtsAbout returns the places that may build or read a type out of sight. field is the part of it in question, or nil.
func (r *release) doubtsAbout(t *model.Type, side model.Side, field *model.Field) []site {
	named := side == model.Input || field == nil || r.set.Names[use.Fold(field.Name)] || r.set.Names[use.Fold(field.Symbol)] && field.Symbol != ""
	var sites []site
	for _, w := range [...]weight{{}, {byName: true}, {ignored: true}, {byName: true, ignored: true}} {
		for _, o := range r.reachedBy[reach{typeOnSide{t, side}, w}] {
			if named || !w.byName {
				sites = append(sites, o.sites...)
			}
		}
	}
	return sites
}
