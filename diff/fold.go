package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff/internal/list"
	"github.com/schemadiff/schemadiff/model"
)

// sweepSize is the number of owners at which the same change in each becomes one.
const sweepSize = 10

// group is findings that will be one change.
type group struct {
	members []*placed
	level   Level
	sweep   bool
	// reachCut says that the members list only some of the kinds that reach them.
	reachCut bool
}

// fold makes one change of each cause.
func (c *comparison) fold(findings []*placed) []Change {
	groups := make([]*group, len(findings))
	for i, f := range findings {
		groups[i] = &group{members: findings[i : i+1 : i+1], level: f.Level}
	}
	groups = merge(groups, 1, false, twinKey)
	for _, g := range groups {
		g.demoteOutputProse()
	}
	groups = merge(groups, 2, true, alwaysPresentKey)
	groups = merge(groups, 1, false, func(g *group) (foldKey, bool) { return sharedKey(g, c.PairByUse) })
	groups = merge(groups, 2, true, causeKey)
	groups = merge(groups, sweepSize, true, sweepKey)
	c.addReach(groups)

	changes := make([]Change, len(groups))
	for i, g := range groups {
		changes[i] = g.change()
	}
	c.illustrateAll(changes, groups)
	return changes
}

// merge joins the groups that have the same key, where there are at least so many of them. If sweep is set, what it
// joins is marked as a sweep.
func merge[K comparable](groups []*group, least int, sweep bool, key func(*group) (K, bool)) []*group {
	byKey := make(map[K]int, len(groups))
	var sets [][]*group
	for i, g := range groups {
		k, ok := key(g)
		if at, seen := byKey[k]; ok && seen {
			sets[at] = append(sets[at], g)
			continue
		}
		if ok {
			byKey[k] = len(sets)
		}
		sets = append(sets, groups[i:i+1:i+1])
	}
	merged := make([]*group, 0, len(sets))
	for _, set := range sets {
		if len(set) < least {
			merged = append(merged, set...)
			continue
		}
		first := set[0]
		for _, g := range set[1:] {
			first.members, first.level, first.sweep = append(first.members, g.members...), max(first.level, g.level), sweep
		}
		merged = append(merged, first)
	}
	return merged
}

type foldKey struct {
	rule                             RuleID
	level                            Level
	owner                            model.Name
	path, keyword, foldValue, detail string
	origin                           *finding
	fields                           [2]*model.Field
}

// twinKey joins the sides of a subject, and the same change in its twins.
func twinKey(g *group) (foldKey, bool) {
	f := g.members[0]
	key := foldKey{rule: f.rule, owner: f.root, path: f.Path, keyword: f.keyword, foldValue: f.foldedBy()}
	if f.rule == KindRemoved {
		key.level = f.Level
	}
	return key, true
}

// alwaysPresentKey joins the outputs that are now always present. One release of a generator can do that to hundreds.
func alwaysPresentKey(g *group) (RuleID, bool) {
	return FieldRequired, g.members[0].rule == FieldRequired && g.level == Compatible
}

// sharedKey joins the findings that come from one declaration, although it shows in several places:
//   - a field that several objects inherit;
//   - a change between two types that is reported at each place that uses them;
//   - the same edit to objects with the same fields in stored kinds. A CRD cannot name a type, so its authors' one Go
//     struct is written out again in every place and version.
func sharedKey(g *group, byUse bool) (foldKey, bool) {
	f := g.members[0]
	p := f.at.in
	if g.sweep || isOfKind(f.finding) {
		return foldKey{}, false
	}
	if !p.stored && (!byUse || f.at.field() == nil) {
		return foldKey{origin: f.finding}, true
	}
	key := g.valueKey()
	if !p.stored {
		key.fields = [2]*model.Field{f.at.old, f.at.new}
		return key, true
	}
	if f.Old.Owner == nil {
		key.owner, _ = f.Owner.SplitVersion()
		return key, true
	}
	names := make([]string, len(f.Old.Owner.Fields))
	for i, field := range f.Old.Owner.Fields {
		names[i] = field.Name
	}
	key.owner.Name = strings.Join(list.SortedSet(names), " ")
	return key, true
}

// sweepKey joins the same change to the same field in unrelated owners.
func sweepKey(g *group) (foldKey, bool) {
	return g.valueKey(), !g.sweep && !isOfKind(g.members[0].finding)
}

// isOfKind reports whether a kind itself was added, removed or deprecated. Each such kind gets a change of its own.
func isOfKind(f *finding) bool {
	return f.rule == KindAdded || f.rule == KindRemoved || f.rule == Deprecated && f.at.in.old == nil
}

// valueKey holds a group's rule, level, field name and values, type names aside.
func (g *group) valueKey() foldKey {
	f := g.representative()
	key := foldKey{rule: f.rule, level: g.level, keyword: f.keyword, foldValue: f.foldedBy(), detail: f.sweepValue + string(f.tag)}
	if field := cmp.Or(f.New.Field, f.Old.Field); field != nil {
		key.path = field.Name + writeSteps(f.at.inner, wireName)
	}
	if f.rule == FieldRemoved {
		// "Now read-only" is not "removed".
		key.foldValue = f.message.String() + cmp.Or(f.successorField, &model.Field{}).Name
	}
	return key
}

// isRepeat reports whether a member only repeats another: a twin, or an operation's use of a named type.
func (p *placed) isRepeat() bool {
	return p.Twin || p.New.Kind != nil && p.New.Kind.Category == model.Operation
}

// leadOrder orders the members of a change, the first of which gives it its subject: the most stable first, then an
// original before its twin, then by subject.
func leadOrder(a, b *placed) int {
	return cmp.Or(cmp.Compare(b.Stability, a.Stability), falseFirst(a.isRepeat(), b.isRepeat()),
		strings.Compare(a.Subject, b.Subject), cmp.Compare(a.Side, b.Side), cmp.Compare(b.Level, a.Level),
		falseFirst(a.Old.Kind == nil, b.Old.Kind == nil),
		strings.Compare(a.message.String(), b.message.String()), strings.Compare(a.new, b.new), strings.Compare(a.old, b.old))
}

// falseFirst compares two booleans.
func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	default:
		return 1
	}
}

// representative returns the member whose message and values the change shows: the first of those with the worst level.
func (g *group) representative() *placed {
	return slices.MinFunc(g.members, func(a, b *placed) int { return cmp.Or(cmp.Compare(b.Level, a.Level), leadOrder(a, b)) })
}

func (g *group) change() Change {
	slices.SortStableFunc(g.members, leadOrder)
	f := g.representative()
	c := Change{
		Rule: f.rule, Sweep: g.sweep, Keyword: f.keyword, Old: f.old, New: f.new, Values: f.values,
		Guessed: g.members[0].guessed, PromotedFrom: g.members[0].promotedFrom.String(), WholeGroup: f.wholeGroup, Tag: f.tag,
		ReachedFromCut: g.reachCut, Findings: make([]Finding, len(g.members)),
	}
	said := f.message
	if g.sweep && f.nameless != nil && slices.ContainsFunc(g.members, func(m *placed) bool { return m.old != f.old || m.new != f.new }) {
		c.Old, c.New, said = f.nameless.old, f.nameless.new, f.nameless.message
	}
	c.Message, c.Statement = said.String(), said.statement()
	if successor := g.members[0].successorField; successor != nil {
		c.SuccessorSymbol = successor.Symbol
	}
	if f.edit != nil {
		c.Words = f.edit.words
		if f.tag == TagFeatureGate {
			c.FeatureGate = f.edit.featureGate()
		}
	}
	for i, m := range g.members {
		c.Findings[i] = m.Finding
	}
	c.derive()
	return c
}
