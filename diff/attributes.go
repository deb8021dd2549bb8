package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// compareStorage reports each kind whose objects are now stored in another version.
func (w *walker) compareStorage() {
	if w.blind.Has(model.Attributes) {
		return
	}
	stored := map[model.Name]*model.Kind{}
	for _, k := range w.old.Kinds {
		if k.Storage {
			lineage, _ := k.Name.SplitVersion()
			stored[lineage] = k
		}
	}
	for _, after := range w.new.Kinds {
		lineage, to := after.Name.SplitVersion()
		if before := stored[lineage]; after.Storage && before != nil && before.Name != after.Name {
			_, from := before.Name.SplitVersion()
			w.report(&finding{
				at: site{in: &pair{kind: &kindPair{before, after}}}, situation: attributeMoved, keyword: "storage version",
				old: from, new: to, message: valueMessage("storage version", from, to),
			})
		}
	}
}

func (w *walker) compareAttributes(at site, olds, news []model.Attribute) {
	lost, gained := byKeyword(missing(olds, news)), byKeyword(missing(news, olds))
	for _, a := range slices.SortedFunc(maps.Keys(lost), compareKeywords) {
		s, values := either(a.Class == model.Behavior || a.Class == model.Convenience, attributeMoved, attributeBroken), lost[a]
		if a.Class != model.Identity && a.Class != model.Behavior {
			w.reportAttributes(at, s, loses, a.Keyword, values)
		} else if len(gained[a]) > 0 {
			from, to := values[0], gained[a][0]
			w.report(&finding{at: at, situation: s, keyword: a.Keyword, old: from, new: to, message: valueMessage(a.Keyword, from, to)})
		}
	}
	for _, a := range slices.SortedFunc(maps.Keys(gained), compareKeywords) {
		if a.Class != model.Identity && a.Class != model.Behavior {
			w.reportAttributes(at, either(a.Class == model.Mode, attributeMoved, attributeGained), gains, a.Keyword, gained[a])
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
	values = sortedSet(values)
	f := &finding{at: at, situation: s, keyword: noun, values: values}
	if v == loses {
		f.old = strings.Join(values, ", ")
	} else {
		f.new = strings.Join(values, ", ")
	}
	if stem, ok := strings.CutSuffix(noun, "y"); len(values) > 1 {
		noun = stem + either(ok, "ies", "s")
	}
	f.message = v.with(" the " + noun + " " + codeList(values) + ".")
	w.report(f)
}

// compareAliases reports the former names that a kind no longer answers to, since what was created under one is now
// replaced. An alias of a kind that either release has comes and goes with that kind.
func (w *walker) compareAliases(at site, k *kindPair) {
	var lost []string
	for _, alias := range missing(k.old.Aliases, k.new.Aliases) {
		if w.old.kinds[alias] == nil && w.new.kinds[alias] == nil {
			lost = append(lost, alias.String())
		}
	}
	if lost = sortedSet(lost); len(lost) > 0 {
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
	f.message = sentence("The credentials it needs change from " + code(f.old) + " to " + code(f.new) + ".")
	w.report(f)
}

// admitsAll reports whether every caller who holds one of the sets in callers meets one of the sets in access.
func admitsAll(access, callers []model.Credentials) bool {
	if len(callers) == 0 {
		callers = []model.Credentials{nil}
	}
	return len(access) == 0 || !slices.ContainsFunc(callers, func(held model.Credentials) bool {
		return !slices.ContainsFunc(access, func(needed model.Credentials) bool { return len(missing(needed, held)) == 0 })
	})
}

func describeAccess(access []model.Credentials) string {
	var alternatives []string
	for _, credentials := range access {
		alternatives = append(alternatives, either(len(credentials) > 0, strings.Join(sortedSet(slices.Clone(credentials)), " and "), "none"))
	}
	return either(len(access) > 0, strings.Join(sortedSet(alternatives), " or "), "none")
}
