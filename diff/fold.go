package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// sweepSize is the number of owners at which the same change in each becomes one.
const sweepSize = 10

// group is findings that will be one change.
type group struct {
	members []*placed
	level   Level
	sweep   bool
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
	groups = merge(groups, 2, true, promiseKey)
	groups = merge(groups, 1, false, func(g *group) (foldKey, bool) { return sharedKey(g, c.PairByUse) })
	groups = merge(groups, sweepSize, true, sweepKey)

	changes := make([]Change, len(groups))
	for i, g := range groups {
		changes[i] = g.change()
	}
	return changes
}

// merge joins the groups that have the same key, wherever they hold enough owners between them.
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
	rule                           RuleID
	level                          Level
	owner                          model.Name
	path, keyword, essence, detail string
	origin                         *finding
	fields                         [2]*model.Field
}

// twinKey joins the sides of a subject, and the same change in its twins.
func twinKey(g *group) (foldKey, bool) {
	f := g.members[0]
	key := foldKey{rule: f.rule, owner: f.root, path: f.Path, keyword: f.keyword, essence: f.sameness()}
	if f.rule == KindRemoved {
		key.level = f.Level
	}
	return key, true
}

// promiseKey joins the outputs that merely became required, which a generator does by the hundred.
func promiseKey(g *group) (RuleID, bool) {
	return FieldRequired, g.members[0].rule == FieldRequired && g.level == Compatible
}

// sharedKey joins what is one declaration in several places: a field that objects inherit, a pair of named types that
// is reported at each of its uses, and the same edit to the same shape in custom resources, which spell their types
// out in every place and version.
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
	key.owner.Name = strings.Join(sortedSet(names), " ")
	return key, true
}

// sweepKey joins the same change to the same field in unrelated owners.
func sweepKey(g *group) (foldKey, bool) {
	return g.valueKey(), !g.sweep && !isOfKind(g.members[0].finding)
}

// isOfKind reports whether a finding is about the life of a kind, which is always told kind by kind.
func isOfKind(f *finding) bool {
	return f.rule == KindAdded || f.rule == KindRemoved || f.rule == Deprecated && f.at.in.old == nil
}

// valueKey holds a group's rule, level, field name and values, type names aside.
func (g *group) valueKey() foldKey {
	f := g.speaker()
	key := foldKey{rule: f.rule, level: g.level, keyword: f.keyword, essence: f.sameness(), detail: f.sweepEssence + string(f.tag)}
	if field := cmp.Or(f.New.Field, f.Old.Field); field != nil {
		key.path = field.Name + f.at.nesting
	}
	if f.rule == FieldRemoved {
		// "Now read-only" is not "removed".
		key.essence = f.message.String() + cmp.Or(f.heir, &model.Field{}).Name
	}
	return key
}

// follows reports whether a member only repeats another: a twin, or an operation's use of a named type.
func (p *placed) follows() bool {
	return p.Twin || p.New.Kind != nil && p.New.Kind.Category == model.Operation
}

// leadership orders members: the most stable first, then those that others repeat, then by subject.
func leadership(a, b *placed) int {
	return cmp.Or(cmp.Compare(b.Stability, a.Stability), cmp.Compare(either(a.follows(), 1, 0), either(b.follows(), 1, 0)),
		strings.Compare(a.Subject, b.Subject), cmp.Compare(a.Side, b.Side), cmp.Compare(b.Level, a.Level),
		cmp.Compare(either(a.Old.Kind == nil, 1, 0), either(b.Old.Kind == nil, 1, 0)),
		strings.Compare(a.message.String(), b.message.String()), strings.Compare(a.new, b.new), strings.Compare(a.old, b.old))
}

// speaker returns the member whose words and values stand for the group: the leading one among the worst.
func (g *group) speaker() *placed {
	return slices.MinFunc(g.members, func(a, b *placed) int { return cmp.Or(cmp.Compare(b.Level, a.Level), leadership(a, b)) })
}

func (g *group) change() Change {
	slices.SortStableFunc(g.members, leadership)
	f := g.speaker()
	c := Change{
		Rule: f.rule, Sweep: g.sweep, Keyword: f.keyword, Old: f.old, New: f.new, Values: f.values,
		Guessed: g.members[0].guessed, PromotedFrom: g.members[0].promotedFrom.String(), WholeGroup: f.wholeGroup, Tag: f.tag,
		Findings: make([]Finding, len(g.members)),
	}
	said := f.message
	if g.sweep && f.nameless != nil && slices.ContainsFunc(g.members, func(m *placed) bool { return m.old != f.old || m.new != f.new }) {
		c.Old, c.New, said = f.nameless.old, f.nameless.new, f.nameless.message
	}
	c.Message, c.Statement = said.String(), said.statement()
	if heir := g.members[0].heir; heir != nil {
		c.SuccessorSymbol = heir.Symbol
	}
	if f.edit != nil {
		c.Words = f.edit.words
		if f.tag == TagFeatureGate {
			c.FeatureGate = f.edit.gate
		}
	}
	for i, m := range g.members {
		c.Findings[i] = m.Finding
	}
	c.derive()
	return c
}
