package jsonschema

import "slices"

// branchSet is the branches of one choice. Each of a base's subtypes asks which of them it holds, so with thousands of
// subtypes the answer must not take a look at them all.
type branchSet struct {
	all []use
	// inBase holds the parts of the schema that has the choice.
	inBase map[part]bool
	// byPart files each branch under the rarest of the parts that it adds to the base, and unfiled holds those that add
	// only further choices. Both are built when they are first needed.
	byPart  map[part][]use
	unfiled []use
}

func (c *Converter) branches(p part) *branchSet {
	if known := c.branchesOf[p]; known != nil {
		return known
	}
	set := new(branchSet)
	if p.keyword == "" {
		for _, subtype := range c.Subtypes[p.Node] {
			set.all = append(set.all, c.unwrap(subtype))
		}
	}
	for _, branch := range p.Node.Get(p.keyword).Items() {
		set.all = append(set.all, c.unwrap(Target{Schema: p.With(branch)}))
	}
	c.branchesOf[p] = set
	return set
}

func (c *Converter) fileBranches(p part, set *branchSet) {
	set.inBase, set.byPart = setOf(c.parts(use{Target: Target{Schema: p.Schema}})), map[part][]use{}
	holders := map[part]int{}
	for _, b := range set.all {
		for _, held := range c.parts(b) {
			holders[held]++
		}
	}
	for _, b := range set.all {
		added := slices.DeleteFunc(slices.Clone(c.parts(b)), func(p part) bool { return set.inBase[p] || p.role == choice })
		if len(added) == 0 {
			set.unfiled = append(set.unfiled, b)
			continue
		}
		rarest := slices.MinFunc(added, func(a, b part) int { return holders[a] - holders[b] })
		set.byPart[rarest] = append(set.byPart[rarest], b)
	}
}

// holdsBranch reports whether the parts already hold a whole branch of the choice p, as when Cat extends Pet and Pet is
// one of Cat and Dog. A branch that adds nothing to Pet does not count: Pet itself holds that one.
func (c *Converter) holdsBranch(p part, parts []part) bool {
	if len(parts) == 1 || !c.spend(len(parts), p.Schema) {
		return false
	}
	set, held := c.branches(p), setOf(parts)
	if set.byPart == nil {
		c.fileBranches(p, set)
	}
	isHeld := func(b use) bool {
		all := c.parts(b)
		return c.spend(len(all), b.Schema) &&
			slices.ContainsFunc(all, func(p part) bool { return held[p] && !set.inBase[p] }) &&
			!slices.ContainsFunc(all, func(p part) bool { return !held[p] && !c.choosing[p] })
	}
	return slices.ContainsFunc(parts, func(p part) bool { return slices.ContainsFunc(set.byPart[p], isHeld) }) ||
		slices.ContainsFunc(set.unfiled, isHeld)
}

func setOf(parts []part) map[part]bool {
	set := make(map[part]bool, len(parts))
	for _, p := range parts {
		set[p] = true
	}
	return set
}
