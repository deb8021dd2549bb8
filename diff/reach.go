package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff/internal/list"
	"github.com/schemadiff/schemadiff/model"
)

// reachIndex finds the kinds that reach a changed type.
type reachIndex struct {
	*comparison
	known map[*pair]kindList
	// names finds the name of a kind by its subject.
	names     map[string]model.Name
	ancestors ancestry
	// users leads from a type of the old release to what refers to it. It is built when it is first needed.
	users map[sidedType][]typeUser
}

func newReachIndex(c *comparison) *reachIndex {
	r := &reachIndex{comparison: c, known: map[*pair]kindList{}, names: map[string]model.Name{}}
	r.ancestors = ancestry{name: r.leadName, kinds: map[*pair][]string{}, depth: map[*pair]int{}}
	return r
}

// kindList holds the same kinds twice, in the order of their subjects.
type kindList struct {
	subjects []string
	names    []model.Name
}

type sidedType struct {
	t    *model.Type
	side model.Side
}

// typeUser is a type or a kind.
type typeUser struct {
	t    *model.Type
	kind *model.Kind
}

// of returns the other kinds that reach a pair. A twin is named by the kind that it repeats.
func (r *reachIndex) of(start *pair) kindList {
	if start.kind != nil && len(start.uses) == 0 {
		return kindList{}
	}
	if known, ok := r.known[start]; ok {
		return known
	}
	names := slices.Clone(r.ancestors.of(start))
	if len(names) == 0 && r.old.reach[start.old].sides()&start.side != 0 {
		// The way to it has changed, as below a field that became a list.
		names = r.inOldRelease(start.old, start.side)
	}
	names = slices.DeleteFunc(list.SortedSet(names), func(name string) bool {
		return name == "" || start.kind != nil && name == r.leadName(start.kind.latest())
	})
	kinds := kindList{subjects: names}
	for _, subject := range names {
		kinds.names = append(kinds.names, r.names[subject])
	}
	r.known[start] = kinds
	return kinds
}

// ancestry finds the kinds above each pair. All the pairs of a cycle have the same ones, so it works out each strongly
// connected component once, by Tarjan's algorithm.
type ancestry struct {
	name func(*model.Kind) string
	// kinds holds sorted sets, which pairs share.
	kinds map[*pair][]string
	// open holds the pairs whose component is not complete, and depth their positions in it.
	open  []*pair
	depth map[*pair]int
}

func (a *ancestry) of(p *pair) []string {
	if _, done := a.kinds[p]; !done {
		a.visit(p)
	}
	return a.kinds[p]
}

// visit returns the least depth of the open pairs that lie above p.
func (a *ancestry) visit(p *pair) int {
	own := len(a.open)
	least := own
	a.open, a.depth[p] = append(a.open, p), own
	for _, use := range p.uses {
		if depth, open := a.depth[use.in]; open {
			least = min(least, depth)
		} else if _, done := a.kinds[use.in]; !done {
			least = min(least, a.visit(use.in))
		}
	}
	if least == own {
		component := a.open[own:]
		names := a.above(component)
		for _, member := range component {
			a.kinds[member] = names
			delete(a.depth, member)
		}
		a.open = a.open[:own]
	}
	return least
}

func (a *ancestry) above(component []*pair) (names []string) {
	if p := component[0]; len(component) == 1 && p.kind == nil && len(p.uses) == 1 {
		return a.kinds[p.uses[0].in]
	}
	for _, p := range component {
		if p.kind != nil {
			names = append(names, a.name(p.kind.latest()))
		}
		for _, use := range p.uses {
			names = append(names, a.kinds[use.in]...)
		}
	}
	return list.SortedSet(names)
}

// inOldRelease returns the kinds that reached a type and are still there.
func (r *reachIndex) inOldRelease(start *model.Type, side model.Side) (names []string) {
	if r.users == nil {
		r.indexUsers()
	}
	seen := map[*model.Type]bool{start: true}
	for queue := []*model.Type{start}; len(queue) > 0; queue = queue[1:] {
		for _, user := range r.users[sidedType{queue[0], side}] {
			if user.kind != nil {
				names = append(names, r.leadName(user.kind))
			} else if !seen[user.t] {
				seen[user.t] = true
				queue = append(queue, user.t)
			}
		}
	}
	return names
}

func (r *reachIndex) indexUsers() {
	r.users = map[sidedType][]typeUser{}
	var stack []sidedType
	add := func(used sidedType, user typeUser) {
		if r.users[used] = append(r.users[used], user); len(r.users[used]) == 1 && used.t != nil {
			stack = append(stack, used)
		}
	}
	for _, k := range r.old.Kinds {
		if r.new.kinds[k.Name] != nil {
			add(sidedType{k.Input, model.Input}, typeUser{kind: k})
			add(sidedType{k.Output, model.Output}, typeUser{kind: k})
		}
	}
	var parts []*model.Type
	for len(stack) > 0 {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		parts = r.old.appendParts(parts[:0], at.t, use(at.side))
		for _, part := range parts {
			add(sidedType{part, at.side}, typeUser{t: at.t})
		}
	}
}

// leadName returns the subject of a kind, or of the one that it is a twin of.
func (r *reachIndex) leadName(k *model.Kind) string {
	name := k.Name
	if !k.TwinOf.IsZero() && r.new.kinds[k.TwinOf] != nil {
		name = k.TwinOf
	}
	subject := name.String()
	r.names[subject] = name
	return subject
}
