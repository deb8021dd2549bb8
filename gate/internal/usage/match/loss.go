package match

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// findLosses finds the names in the code that the new release lacks although no change says so: a type or a module
// that goes with its users is no change of its own. Each is charged to what held it.
func (j *judge) findLosses(set *use.Set) {
	j.lostTypes, j.lostKinds = map[*model.Type][]site{}, map[*model.Kind][]site{}
	var holders map[*model.Type][]*model.Type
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
			if holders == nil {
				holders = holdersOf(j.old.api)
			}
			j.chargeHolders(was.typ, at, holders)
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

// chargeHolders charges a lost type, and those that hold it up to the first that the new release still has.
func (j *judge) chargeHolders(lost *model.Type, at site, holders map[*model.Type][]*model.Type) {
	seen := map[*model.Type]bool{}
	for queue := []*model.Type{lost}; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if seen[t] || t != lost && !t.Name.IsZero() && j.new.typeNamed(t.Name, t.Side) != nil {
			continue
		}
		seen[t] = true
		j.lostTypes[t] = append(j.lostTypes[t], at)
		queue = append(queue, holders[t]...)
	}
}

func (r *release) typeNamed(name model.Name, side model.Side) *model.Type {
	return r.modules().descend(name.Group).typ(name.Name, side, "")
}

// holdersOf returns for each type those that refer to it.
func holdersOf(api *model.API) map[*model.Type][]*model.Type {
	holders := map[*model.Type][]*model.Type{}
	queue := append([]*model.Type(nil), api.Types...)
	for _, k := range api.Kinds {
		queue = append(queue, orAny(k.Input), orAny(k.Output))
	}
	seen := map[*model.Type]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		holder := queue[0]
		if seen[holder] {
			continue
		}
		seen[holder] = true
		holds := func(t *model.Type) {
			if t != nil && (t.Shape >= model.List || !t.Name.IsZero()) {
				holders[t], queue = append(holders[t], holder), append(queue, t)
			}
		}
		holds(holder.Elem)
		for _, f := range holder.Fields {
			holds(f.Type)
		}
		for _, m := range holder.Members {
			holds(m)
		}
	}
	return holders
}
