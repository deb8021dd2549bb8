package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff/internal/list"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// The keywords of HTTP APIs that no validator checks, and that clients and servers act on.
const (
	// discriminator names the field that tells the members of a union apart, and discriminatorValue is a value of it.
	discriminator      = "discriminator"
	discriminatorValue = "discriminator value"
	// discriminatorMapping holds for each such value the name of its member.
	discriminatorMapping = "discriminator mapping"
	// extensibleEnum lists the values that are known so far. Readers have been told to expect more.
	extensibleEnum = "x-extensible-enum"
)

// judgeAsSent corrects a finding about one of those keywords. It reports false if it has reported others in its place.
func (w *walker) judgeAsSent(f *finding) bool {
	switch edited := f.old != "" && f.new != ""; {
	case f.keyword == discriminator && edited, f.keyword == discriminatorValue && edited:
		f.situation = discriminatorChanged
	case f.keyword == discriminatorMapping:
		if edited {
			w.compareMappings(f)
		}
		return false
	case f.keyword == extensibleEnum:
		return w.compareKnownValues(f)
	}
	return true
}

// compareMappings reports each value of a discriminator that now stands for another member. A member that has merely
// got a new name is the same on the wire.
func (w *walker) compareMappings(f *finding) {
	olds, news := instance.Parse(model.Value(f.old)), instance.Parse(model.Value(f.new))
	for _, was := range olds.Members {
		is := news.Get(was.Key)
		if is == nil || is.Text == was.Value.Text || !w.old.names[model.Name{Name: is.Text}] || !w.new.names[model.Name{Name: was.Value.Text}] {
			continue
		}
		which := "The discriminator value " + english.Literal(was.Key)
		if was.Key == "" {
			which = "A discriminator that is missing or unknown"
		}
		w.report(&finding{
			at: f.at, situation: discriminatorChanged, keyword: "discriminator target", old: was.Value.Text, new: is.Text, values: []string{was.Key},
			oldType: f.oldType, newType: f.newType,
			message: sentence(which + " now means " + english.Code(is.Text) + ", not " + english.Code(was.Value.Text) + "."),
		})
	}
}

// compareKnownValues compares an extensible enum with the list of either sort that the other release has.
func (w *walker) compareKnownValues(f *finding) bool {
	olds, news := knownValues(f.oldType), knownValues(f.newType)
	if len(olds) == 0 {
		f.situation = undecided // A server may refuse what it does not list.
	} else if len(news) == 0 {
		f.situation = loosened
	}
	if len(olds) == 0 || len(news) == 0 {
		return true
	}
	report := func(values []string, s *situation, v verb) {
		if len(values) > 0 {
			w.report(&finding{at: f.at, situation: s, values: values, oldType: f.oldType, newType: f.newType,
				message: v.with(" the " + english.Plural(len(values), "value ", "values ") + codeList(values) + ".")})
		}
	}
	report(list.Missing(olds, news), valuesRemoved, loses)
	report(list.Missing(news, olds), knownValuesAdded, gains)
	return false
}

func knownValues(t *model.Type) []string {
	var values []string
	for _, member := range t.Enum {
		values = append(values, member.Value.Text())
	}
	if i := slices.IndexFunc(t.Constraints, func(k model.Constraint) bool { return k.Keyword == extensibleEnum }); i >= 0 {
		for _, item := range instance.Parse(t.Constraints[i].Value).Items {
			values = append(values, item.JSON().Text())
		}
	}
	return list.SortedSet(values)
}
