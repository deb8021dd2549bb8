package diff

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// compareConstraints compares the constraints of two types, keyword by keyword.
func (w *walker) compareConstraints(at site, before, after *model.Type) {
	if slices.Equal(before.Constraints, after.Constraints) {
		return
	}
	type both struct{ olds, news []model.Constraint }
	byKeyword := map[string]*both{}
	var keywords []string
	group := func(c model.Constraint) *both {
		if byKeyword[c.Keyword] == nil {
			byKeyword[c.Keyword] = &both{}
			keywords = append(keywords, c.Keyword)
		}
		return byKeyword[c.Keyword]
	}
	for _, c := range before.Constraints {
		group(c).olds = append(group(c).olds, c)
	}
	for _, c := range after.Constraints {
		group(c).news = append(group(c).news, c)
	}
	var findings []*finding
	for _, keyword := range keywords {
		g := byKeyword[keyword]
		class := slices.Concat(g.olds, g.news)[0].Class
		if class != model.Merging && w.blind.Has(model.Constraints) {
			continue
		}
		if (keyword == "prefixItems" || keyword == "additionalItems") && w.comparesByPosition(before, after) {
			continue
		}
		if before.Shape == model.Integer && after.Shape == model.Integer && slices.EqualFunc(g.olds, g.news, sameOnIntegers) {
			continue
		}
		for _, f := range judgeKeyword(class, g.olds, g.news) {
			f.at, f.keyword, f.oldType, f.newType = at, keyword, before, after
			w.proveConstraint(f)
			findings = append(findings, f)
		}
	}
	for _, f := range joinRanges(findings) {
		w.report(f)
	}
}

// sameOnIntegers reports whether two bounds are "over 0" and "at least 1", or the like.
func sameOnIntegers(a, b model.Constraint) bool {
	if a.Exclusive {
		a, b = b, a
	}
	inclusive, exclusive := a.Value.Number(), b.Value.Number()
	if a.Exclusive || !b.Exclusive || inclusive == nil || exclusive == nil || !inclusive.IsInt() {
		return false
	}
	gap := big.NewRat(1, 1)
	if a.Class == model.UpperBound {
		gap.Neg(gap)
	}
	return new(big.Rat).Sub(inclusive, exclusive).Cmp(gap) == 0
}

// judgeKeyword judges the constraints that share a keyword.
func judgeKeyword(class model.ConstraintClass, olds, news []model.Constraint) []*finding {
	if class == model.LowerBound || class == model.UpperBound {
		olds, news = tightest(olds), tightest(news)
	}
	lost, gained := lacking(olds, news), lacking(news, olds)
	switch {
	case class == model.Merging && (len(lost) == 0 || len(gained) == 0):
		return nil
	case len(lost) == 1 && len(gained) == 1:
		if s := judgeEdit(lost[0], gained[0]); s != nil {
			return []*finding{editedConstraint(s, lost[0], gained[0])}
		}
		return nil
	}

	// Among several rules that went and came, one that keeps its explanation was edited.
	var findings []*finding
	byNote := map[string]int{}
	for i, c := range gained {
		byNote[c.Note] = i
	}
	edited := make([]bool, len(gained))
	for _, c := range lost {
		if i, ok := byNote[c.Note]; ok && c.Note != "" && !edited[i] {
			edited[i] = true
			findings = append(findings, editedConstraint(undecided, c, gained[i]))
			continue
		}
		f := &finding{lost: &c, old: constraintValue(c), message: noLongerHas.with(" " + constraintPhrase(c) + ".")}
		_, f.situation = judgePresence(class)
		findings = append(findings, f)
	}
	for i, c := range gained {
		if !edited[i] {
			f := &finding{gained: &c, new: constraintValue(c), message: nowHas.with(" " + constraintPhrase(c) + ".")}
			f.situation, _ = judgePresence(class)
			findings = append(findings, f)
		}
	}
	return findings
}

// judgePresence returns what it means to gain a constraint of a class, and to lose one.
func judgePresence(class model.ConstraintClass) (gained, lost *situation) {
	switch class {
	case model.Uninterpreted:
		return undecided, undecided
	case model.Permission:
		return loosened, tightenedStored
	default:
		return tightened, loosened
	}
}

// judgeEdit judges a constraint whose value changed. It returns nil if the two values mean the same.
func judgeEdit(before, after model.Constraint) *situation {
	from, to := before.Value.Number(), after.Value.Number()
	switch before.Class {
	case model.Merging:
		if text := after.Value.Text(); text == "set" || text == "map" {
			return tightenedStored
		}
	case model.LowerBound, model.UpperBound:
		if from != nil && to != nil {
			return [...]*situation{loosened, nil, tightened}[compareBounds(after, before)+1]
		}
	case model.Divisor:
		if from != nil && to != nil && from.Sign() != 0 && to.Sign() != 0 {
			if new(big.Rat).Quo(from, to).IsInt() {
				return loosened
			}
			return tightened
		}
	}
	return undecided
}

// compareBounds returns 1 if a is the tighter of two bounds of one class, and -1 if b is.
func compareBounds(a, b model.Constraint) int {
	x, y := a.Value.Number(), b.Value.Number()
	if x == nil || y == nil {
		return 0
	}
	if a.Class == model.UpperBound {
		x, y = y, x
	}
	return cmp.Or(x.Cmp(y), falseFirst(a.Exclusive, b.Exclusive))
}

func tightest(bounds []model.Constraint) []model.Constraint {
	if len(bounds) < 2 {
		return bounds
	}
	return []model.Constraint{slices.MaxFunc(bounds, compareBounds)}
}

// lacking returns the constraints of some that other does not have, in the order of their values.
func lacking(some, other []model.Constraint) (rest []model.Constraint) {
	present := make(map[string]bool, len(other))
	for _, c := range other {
		present[constraintValue(c)] = true
	}
	for _, c := range some {
		if value := constraintValue(c); !present[value] {
			present[value] = true
			rest = append(rest, c)
		}
	}
	slices.SortFunc(rest, func(a, b model.Constraint) int { return strings.Compare(string(a.Value), string(b.Value)) })
	return rest
}

func editedConstraint(s *situation, before, after model.Constraint) *finding {
	from, to := constraintValue(before), constraintValue(after)
	f := &finding{situation: s, lost: &before, gained: &after, old: from, new: to}
	f.message = its.with(" " + keywordOf(after) + " changes " + fromTo(from, to) + ".")
	if after.Note != "" {
		f.message = its.with(" " + keywordOf(after) + " with the message " + english.Code(after.Note) + " is edited.")
	}
	return f
}

// keywordOf writes a keyword as code, unless it is a phrase of the loader's, such as "CEL rule".
func keywordOf(c model.Constraint) string {
	if isPhrase(c) {
		return c.Keyword
	}
	return english.Code(c.Keyword)
}

func isPhrase(c model.Constraint) bool {
	return c.Class != model.Uninterpreted && strings.Contains(c.Keyword, " ")
}

func constraintValue(c model.Constraint) string {
	text := cmp.Or(c.Value.Text(), `""`)
	if c.Exclusive {
		return text + " (exclusive)"
	}
	return text
}

// constraintPhrase names a constraint. A long CEL rule is hard to read, so it is known by its message if it has one.
func constraintPhrase(c model.Constraint) string {
	const shortRule = 60
	value := constraintValue(c)
	switch {
	case c.Value == "true":
		return english.Code(c.Keyword)
	case c.Note != "" && len(value) > shortRule:
		return "a " + keywordOf(c) + " with the message " + english.Code(c.Note)
	case c.Note != "":
		return "the " + keywordOf(c) + " " + english.Literal(value) + ", with the message " + english.Code(c.Note)
	case isPhrase(c):
		return "the " + keywordOf(c) + " " + english.Literal(value)
	default:
		return english.Literal(c.Keyword + ": " + value)
	}
}
