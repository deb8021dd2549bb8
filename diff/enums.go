package diff

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff/internal/list"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// compareEnums compares the values that two types of one class allow.
func (w *walker) compareEnums(at site, before, after *model.Type) variance {
	had, has := len(before.Enum) > 0, len(after.Enum) > 0
	switch {
	case !had && !has, w.blind.Has(model.Enums):
	case had && has:
		w.compareMembers(at, before, after)
	case w.Generated && has:
		return narrowed
	case w.Generated:
		// In an SDK an enum is a class. A program that names it breaks, although every value is still allowed.
		return unrelated
	case has:
		values := w.labels(after.Enum)
		w.report(&finding{at: at, situation: tightened, keyword: "enum", values: values, oldType: before, newType: after,
			message: isNow.with(" limited to " + codeList(values) + ".")})
	default:
		values := w.labels(before.Enum)
		w.report(&finding{at: at, situation: loosened, keyword: "enum", values: values, oldType: before, newType: after,
			message: isNoLonger.with(" limited to " + codeList(values) + ".")})
	}
	return unchanged
}

func (w *walker) membersAreCode() bool { return w.Generated && !w.blind.Has(model.EnumNames) }

// memberKey identifies a member. In an SDK its name and its value can each change alone.
type memberKey struct {
	name  string
	value model.Value
}

func (w *walker) memberKey(e model.EnumValue) memberKey {
	// A name that only restates the value gives the same code as none.
	if !w.membersAreCode() || e.Name == e.Value.Text() {
		return memberKey{value: e.Value}
	}
	return memberKey{e.Name, e.Value}
}

func (w *walker) labels(values []model.EnumValue) []string {
	labels := make([]string, len(values))
	for i, e := range values {
		labels[i] = w.label(e)
	}
	return list.SortedSet(labels)
}

func (w *walker) label(e model.EnumValue) string {
	if w.membersAreCode() && e.Name != "" {
		return e.Name
	}
	return e.Value.Text()
}

func (w *walker) compareMembers(at site, before, after *model.Type) {
	if slices.Equal(before.Enum, after.Enum) {
		return
	}
	olds, news := w.membersByKey(before), w.membersByKey(after)
	var removed, added, newlyDeprecated, restored []model.EnumValue
	for _, was := range before.Enum {
		is, ok := w.findMember(news, was)
		switch {
		case !ok:
			removed = append(removed, was)
		case (was.Deprecated == nil) == (is.Deprecated == nil) || w.blind.Has(model.EnumDeprecation):
			if w.membersAreCode() || !w.Generated {
				w.compareMemberDocs(at, w.label(is), was.Doc, is.Doc)
			}
		case is.Deprecated != nil:
			newlyDeprecated = append(newlyDeprecated, is)
		default:
			restored = append(restored, is)
		}
	}
	for _, is := range after.Enum {
		if _, ok := w.findMember(olds, is); !ok {
			added = append(added, is)
		}
	}

	noun, removal := "value", valuesRemoved
	if w.Generated {
		noun, removal = "member", membersRemoved
	}
	report := func(members []model.EnumValue, s *situation, v verb) {
		if len(members) == 0 {
			return
		}
		values := w.labels(members)
		// Many more are listed of those that go, since readers look for the ones that they use.
		most := 60
		if s == valuesAdded {
			most = 8
		}
		w.report(&finding{at: at, situation: s, values: values, oldType: before, newType: after,
			message: v.with(" the " + english.Plural(len(values), noun, noun+"s") + " " + codeListOf(most, values) + ".")})
	}
	report(removed, removal, loses)
	report(added, valuesAdded, gains)
	report(newlyDeprecated, deprecated, deprecates)
	report(restored, undeprecated, noLongerDeprecates)
}

func (w *walker) membersByKey(t *model.Type) map[memberKey]model.EnumValue {
	byKey := make(map[memberKey]model.EnumValue, len(t.Enum))
	for _, e := range t.Enum {
		byKey[w.memberKey(e)] = e
		if unnamed := (memberKey{value: e.Value}); spellsValue(e) {
			if _, taken := byKey[unnamed]; !taken {
				byKey[unnamed] = e
			}
		}
	}
	return byKey
}

// findMember also pairs a member that has no name with one whose name a generator would have derived from the value.
func (w *walker) findMember(byKey map[memberKey]model.EnumValue, e model.EnumValue) (model.EnumValue, bool) {
	if found, ok := byKey[w.memberKey(e)]; ok {
		return found, !w.membersAreCode() || found.Name == e.Name || found.Name == "" || e.Name == ""
	}
	found, ok := byKey[memberKey{value: e.Value}]
	return found, ok && found.Name == "" && spellsValue(e)
}

func spellsValue(e model.EnumValue) bool {
	return e.Name != "" && strings.EqualFold(english.Letters(e.Name), english.Letters(e.Value.Text()))
}
