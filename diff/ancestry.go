package diff

import (
	"github.com/schemadiff/schemadiff/diff/internal/list"
	"github.com/schemadiff/schemadiff/model"
)

// kindSet is the subjects of some kinds, sorted. All the pairs and findings that have the same ones share it.
type kindSet struct {
	subjects []string
	// names holds the same kinds in the same order, once a finding has needed them.
	names []model.Name
	// cut says that these are only the first of more.
	cut bool
}

var noKinds = &kindSet{}

// ancestry finds the kinds above each pair. All the pairs of a cycle have the same ones, so it works out each strongly
// connected component once, by Tarjan's algorithm.
type ancestry struct {
	name  func(*model.Kind) string
	kinds map[*pair]*kindSet
	// open holds the pairs whose component is not complete, and depth their positions in it.
	open  []*pair
	depth map[*pair]int
	// longest, unless it is 0, is the length at which a set is cut.
	longest int
	// merged counts the names that have gone into new sets.
	merged int
}

// gaveUp reports whether whole sets have proved too much work. Those made since are not to be used.
func (a *ancestry) gaveUp() bool { return a.longest == 0 && a.merged > mostMerged }

func (a *ancestry) of(p *pair) *kindSet {
	if a.kinds[p] == nil {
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
		} else if a.kinds[use.in] == nil {
			least = min(least, a.visit(use.in))
		}
	}
	if least == own {
		component := a.open[own:]
		set := a.above(component)
		for _, member := range component {
			a.kinds[member] = set
			delete(a.depth, member)
		}
		a.open = a.open[:own]
	}
	return least
}

func (a *ancestry) above(component []*pair) *kindSet {
	if a.gaveUp() {
		return noKinds
	}
	var subjects []string
	sets := map[*kindSet]bool{}
	for _, p := range component {
		if p.kind != nil {
			if subject := a.name(p.kind.latest()); subject != "" {
				subjects = append(subjects, subject)
			}
		}
		for _, use := range p.uses {
			if set := a.kinds[use.in]; set != nil && set != noKinds {
				sets[set] = true
			}
		}
	}
	cut := false
	for set := range sets {
		if len(sets) == 1 && len(subjects) == 0 {
			return set
		}
		subjects, cut = append(subjects, set.subjects...), cut || set.cut
	}
	return a.newSet(subjects, cut)
}

// newSet makes a set of subjects in any order. If cut is set, they are known to leave some out.
func (a *ancestry) newSet(subjects []string, cut bool) *kindSet {
	if len(subjects) == 0 {
		return noKinds
	}
	a.merged += len(subjects)
	subjects = list.SortedSet(subjects)
	if a.longest > 0 && len(subjects) > a.longest {
		subjects, cut = subjects[:a.longest:a.longest], true
	}
	return &kindSet{subjects: subjects, cut: cut}
}
