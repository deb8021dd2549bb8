package match

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// findLostNames finds the names in the code that the new release lacks although no change says so. When a field is
// removed, the class of its value often goes too, and only the field is reported. Code that imports that class breaks
// all the same, so the import counts as a use of the field. A module that goes with its kinds is treated alike.
func (j *judge) findLostNames(set *use.Set) {
	j.lostTypes, j.lostKinds = map[*model.Type][]site{}, map[*model.Kind][]site{}
	var referrers map[*model.Type][]*model.Type
	for _, term := range set.Terms {
		was := j.old.meaning(term)
		if !term.Is(use.Symbol) || was.sort == nothing || j.new.meaning(term).sort != nothing {
			continue
		}
		at := siteOf(term)
		at.spelling = term.Text
		switch {
		case was.sort == aModule && j.new.meaning(term.Of).sort != nothing:
			if k := j.old.unnamedKind(was.module); k != nil {
				j.lostKinds[k] = append(j.lostKinds[k], at)
			}
		case was.sort == aClass && was.kind == nil:
			if referrers == nil {
				referrers = referrersOf(j.old.api)
			}
			j.attributeLostType(was.typ, at, referrers)
		}
	}
}

// unnamedKind returns the first kind in a module, or nil if the code names one: it then hears of the loss anyway.
func (r *release) unnamedKind(m *module) (first *model.Kind) {
	for queue := []*module{m}; len(queue) > 0; queue = append(queue[1:], queue[0].order.children...) {
		for _, k := range queue[0].order.kinds {
			if len(r.kinds[k]) > 0 {
				return nil
			}
			if first == nil || k.Name.String() < first.Name.String() {
				first = k
			}
		}
	}
	return first
}

// attributeLostType records a place under a type that is gone, and under every other such type that refers to it. One
// of them is the type of the field that was removed.
func (j *judge) attributeLostType(lost *model.Type, at site, referrers map[*model.Type][]*model.Type) {
	seen := map[*model.Type]bool{}
	for queue := []*model.Type{lost}; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if seen[t] || t != lost && !t.Name.IsZero() && j.new.typeNamed(t.Name, t.Side) != nil {
			continue
		}
		seen[t] = true
		j.lostTypes[t] = append(j.lostTypes[t], at)
		queue = append(queue, referrers[t]...)
	}
}

func (r *release) typeNamed(name model.Name, side model.Side) *model.Type {
	return r.modules().descend(name.Group).typ(name.Name, side, "")
}

// referrersOf returns for each type those that refer to it.
func referrersOf(api *model.API) map[*model.Type][]*model.Type {
	referrers := map[*model.Type][]*model.Type{}
	queue := append([]*model.Type(nil), api.Types...)
	for _, k := range api.Kinds {
		queue = append(queue, orAny(k.Input), orAny(k.Output))
	}
	seen := map[*model.Type]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		referrer := queue[0]
		if seen[referrer] {
			continue
		}
		seen[referrer] = true
		holds := func(t *model.Type) {
			if t != nil && (!t.Shape.IsLeaf() || !t.Name.IsZero()) {
				referrers[t], queue = append(referrers[t], referrer), append(queue, t)
			}
		}
		holds(referrer.Elem)
		for _, f := range referrer.Fields {
			holds(f.Type)
		}
		for _, m := range referrer.Members {
			holds(m)
		}
	}
	return referrers
}
