package instance

import (
	"cmp"
	"encoding/base64"
	"strconv"
	"time"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/schemadiff/schemadiff/internal/celrule"
	"github.com/schemadiff/schemadiff/model"
)

// MeetsRule runs one CEL rule of a type on a value that has been pruned and defaulted.
func MeetsRule(t *model.Type, rule *celrule.Rule, stored *Value) Verdict {
	if stored.Shape == model.Null {
		return Valid // The server runs no rule on null.
	}
	self := celValue(t, stored)
	if self == nil {
		return Unknown
	}
	holds, decided := rule.Run(self)
	if !decided {
		return Unknown
	}
	return validIf(holds)
}

// Upgrade returns the two forms of a type, ready for proofs about the rules of the second.
func Upgrade(before, after *model.Type) celrule.Upgrade {
	return celrule.Upgrade{Old: before, New: after, MayBe: func(t *model.Type, text string) bool {
		return AdmitPart(t, String(text)).Verdict() != Invalid
	}}
}

// celValue returns a value as the API server shows it to a rule, or nil if some part of it cannot be shown. The type
// has a say: 1 is a double in a field of type number, and "1h" a duration in one of that format.
func celValue(t *model.Type, v *Value) ref.Val {
	t = notNull(cmp.Or(t, anything))
	switch v.Shape {
	case model.Null:
		return types.NullValue
	case model.Boolean:
		return types.Bool(v.Text == "true")
	case model.Integer, model.Number:
		if n, err := strconv.ParseInt(v.Text, 10, 64); err == nil && t.Shape != model.Number {
			return types.Int(n)
		}
		if x, err := strconv.ParseFloat(v.Text, 64); err == nil {
			return types.Double(x)
		}
	case model.String:
		return celString(t, v.Text)
	case model.List:
		return celList(t, v)
	case model.Object:
		return celObject(t, v)
	}
	return nil
}

func celString(t *model.Type, text string) ref.Val {
	var value ref.Val = types.String(text)
	var err error
	timestamp := func(layout string) {
		var moment time.Time
		moment, err = time.Parse(layout, text)
		value = types.Timestamp{Time: moment}
	}
	switch {
	case hasConstraint(t, "format", `"date"`):
		timestamp(time.DateOnly)
	case hasConstraint(t, "format", `"date-time"`):
		timestamp(time.RFC3339)
	case hasConstraint(t, "format", `"duration"`):
		var span time.Duration
		span, err = time.ParseDuration(text)
		value = types.Duration{Duration: span}
	case hasConstraint(t, "format", `"byte"`):
		var data []byte
		data, err = base64.StdEncoding.DecodeString(text)
		value = types.Bytes(data)
	}
	if err != nil {
		return nil
	}
	return value
}

func celList(t *model.Type, v *Value) ref.Val {
	items := make([]ref.Val, len(v.Items))
	for i, item := range v.Items {
		if items[i] = celValue(t.Elem, item); items[i] == nil {
			return nil
		}
	}
	list := types.NewRefValList(types.DefaultTypeAdapter, items)
	if hasConstraint(t, listType, `"set"`) || hasConstraint(t, listType, `"map"`) {
		return unordered{list}
	}
	return list
}

func celObject(t *model.Type, v *Value) ref.Val {
	members := make(map[ref.Val]ref.Val, len(v.Members))
	for _, m := range v.Members {
		f := fieldNamed(t, m.Key)
		key := m.Key
		if f != nil {
			if m.Value.Shape == model.Null {
				continue // To a rule, a field that is null is not there.
			}
			key = celrule.Escape(key)
		}
		value := celValue(typeOfKey(t, f), m.Value)
		if value == nil {
			return nil
		}
		members[types.String(key)] = value
	}
	return types.NewRefValMap(types.DefaultTypeAdapter, members)
}

// unordered is a list of type "set" or "map", which equals any list of the same items.
type unordered struct{ traits.Lister }

// Equal implements [ref.Val].
func (u unordered) Equal(other ref.Val) ref.Val {
	list, ok := other.(traits.Lister)
	if !ok || list.Size() != u.Size() {
		return types.False
	}
	for items := list.Iterator(); items.HasNext() == types.True; {
		if u.Contains(items.Next()) != types.True {
			return types.False
		}
	}
	return types.True
}

// Add implements [traits.Adder]. The server merges such lists by their keys, which we leave undecided.
func (unordered) Add(ref.Val) ref.Val { return types.NoSuchOverloadErr() }
