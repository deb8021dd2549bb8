package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff/internal/list"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

func (w *walker) compareAttributes(at site, olds, news []model.Attribute) {
	lost, gained := byKeyword(list.Missing(olds, news)), byKeyword(list.Missing(news, olds))
	for _, a := range slices.SortedFunc(maps.Keys(lost), compareKeywords) {
		s, values := attributeBroken, lost[a]
		if a.Class == model.Behavior || a.Class == model.Convenience {
			s = attributeMoved
		}
		if a.Class != model.Identity && a.Class != model.Behavior {
			w.reportAttributes(at, s, loses, a.Keyword, values)
		} else if len(gained[a]) > 0 {
			from, to := values[0], gained[a][0]
			w.report(&finding{at: at, situation: s, keyword: a.Keyword, old: from, new: to, message: valueMessage(a.Keyword, from, to)})
		}
	}
	for _, a := range slices.SortedFunc(maps.Keys(gained), compareKeywords) {
		switch a.Class {
		case model.Mode:
			w.reportAttributes(at, attributeMoved, gains, a.Keyword, gained[a])
		case model.Capability, model.Convenience:
			w.reportAttributes(at, attributeGained, gains, a.Keyword, gained[a])
		}
	}
}

// byKeyword collects the values of attributes under the attribute without its value.
func byKeyword(attributes []model.Attribute) map[model.Attribute][]string {
	values := map[model.Attribute][]string{}
	for _, a := range attributes {
		key := model.Attribute{Class: a.Class, Keyword: a.Keyword}
		values[key] = append(values[key], a.Value)
	}
	return values
}

func compareKeywords(a, b model.Attribute) int {
	return cmp.Or(strings.Compare(a.Keyword, b.Keyword), cmp.Compare(a.Class, b.Class))
}

func (w *walker) reportAttributes(at site, s *situation, v verb, noun string, values []string) {
	values = list.SortedSet(values)
	f := &finding{at: at, situation: s, keyword: noun, values: values}
	if v == loses {
		f.old = strings.Join(values, ", ")
	} else {
		f.new = strings.Join(values, ", ")
	}
	plural := noun + "s"
	if stem, ok := strings.CutSuffix(noun, "y"); ok {
		plural = stem + "ies"
	}
	f.message = v.with(" the " + english.Plural(len(values), noun, plural) + " " + codeList(values) + ".")
	w.report(f)
}

// compareAliases reports the aliases that a kind lost: a resource that was created under such a name will now be
// replaced. An alias that names a kind of either release is left out, since it only follows that kind's own change.
func (w *walker) compareAliases(at site, k *kindPair) {
	var lost []string
	for _, alias := range list.Missing(k.old.Aliases, k.new.Aliases) {
		if w.old.kinds[alias] == nil && w.new.kinds[alias] == nil {
			lost = append(lost, alias.String())
		}
	}
	if lost = list.SortedSet(lost); len(lost) > 0 {
		w.report(&finding{at: at, situation: attributeMoved, keyword: "alias", values: lost,
			message: noLongerTakes.with(" over what was created as " + codeList(lost) + ".")})
	}
}

func (w *walker) compareAccess(at site, olds, news []model.Credentials) {
	if len(olds)+len(news) == 0 {
		return
	}
	f := &finding{at: at, old: describeAccess(olds), new: describeAccess(news)}
	switch {
	case !admitsAll(news, olds):
		f.situation = securityTightened
	case !admitsAll(olds, news):
		f.situation = securityLoosened
	default:
		return
	}
	f.message = sentence("The credentials it needs change from " + english.Code(f.old) + " to " + english.Code(f.new) + ".")
	w.report(f)
}

// admitsAll reports whether every caller who holds one of the sets in callers meets one of the sets in access.
func admitsAll(access, callers []model.Credentials) bool {
	if len(callers) == 0 {
		callers = []model.Credentials{nil}
	}
	return len(access) == 0 || !slices.ContainsFunc(callers, func(held model.Credentials) bool {
		return !slices.ContainsFunc(access, func(needed model.Credentials) bool { return len(list.Missing(needed, held)) == 0 })
	})
}

func describeAccess(access []model.Credentials) string {
	var alternatives []string
	for _, credentials := range access {
		alternatives = append(alternatives, cmp.Or(strings.Join(list.SortedSet(slices.Clone(credentials)), " and "), "none"))
	}
	return cmp.Or(strings.Join(list.SortedSet(alternatives), " or "), "none")
}
