package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// If n types all reach each other and each has changed, the lists of the kinds that reach them hold n² names. So past
// mostListed names in all, or mostMerged on the way to them, each list keeps only its first few.
const (
	mostListed = 1_000_000
	mostMerged = 5 * mostListed
	fewListed  = 20
)

// addReach gives the members of each group the kinds that reach them.
func (c *comparison) addReach(groups []*group) {
	r := newReachIndex(c, 0)
	if !r.canList(groups) {
		r = newReachIndex(c, fewListed)
	}
	for _, g := range groups {
		for _, m := range g.members {
			set := r.of(m.owner)
			if set.names == nil {
				for _, subject := range set.subjects {
					set.names = append(set.names, r.names[subject])
				}
			}
			m.ReachedFrom, m.ReachingKinds, g.reachCut = set.subjects, set.names, g.reachCut || set.cut
		}
	}
}

// reachIndex finds the kinds that reach a changed type.
type reachIndex struct {
	*comparison
	known map[*pair]*kindSet
	// names finds the name of a kind by its subject.
	names     map[string]model.Name
	ancestors ancestry
	// users leads from a type of the old release to what refers to it. It is built when it is first needed.
	users map[sidedType][]typeUser
}

// newReachIndex returns an index whose lists are cut at a length, or whole if that is 0.
func newReachIndex(c *comparison, longest int) *reachIndex {
	r := &reachIndex{comparison: c, known: map[*pair]*kindSet{}, names: map[string]model.Name{}}
	r.ancestors = ancestry{name: r.leadName, kinds: map[*pair]*kindSet{}, depth: map[*pair]int{}, longest: longest}
	return r
}

// canList reports whether the whole lists of all the groups are within the bounds.
func (r *reachIndex) canList(groups []*group) bool {
	listed := 0
	for _, g := range groups {
		longest := 0
		for _, m := range g.members {
			longest = max(longest, len(r.of(m.owner).subjects))
		}
		if listed += longest; listed > mostListed || r.ancestors.gaveUp() {
			return false
		}
	}
	return true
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
func (r *reachIndex) of(start *pair) *kindSet {
	if start.kind != nil && len(start.uses) == 0 || r.ancestors.gaveUp() {
		return noKinds
	}
	if known := r.known[start]; known != nil {
		return known
	}
	set := r.ancestors.of(start)
	if set == noKinds && r.old.reach[start.old].sides()&start.side != 0 {
		// The way to it has changed, as below a field that became a list.
		set = r.ancestors.newSet(r.inOldRelease(start.old, start.side), false)
	}
	if start.kind != nil {
		own := r.leadName(start.kind.latest())
		set = r.ancestors.newSet(slices.DeleteFunc(slices.Clone(set.subjects), func(s string) bool { return s == own }), set.cut)
	}
	r.known[start] = set
	return set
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
		// The root of a JSON Schema has no name to list.
		if r.new.kinds[k.Name] != nil && !k.Name.IsZero() {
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
