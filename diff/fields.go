package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// fieldIndex finds a field's counterpart. It builds a map only for long lists whose order differs.
type fieldIndex struct {
	fields []*model.Field
	next   int
	byKey  map[string]int
}

func fieldKey(f *model.Field) string {
	if f.Extra != nil && f.Extra.Key != "" {
		return f.Extra.Key
	}
	return f.Name
}

// find returns the position of the field that pairs with f, or -1.
func (x *fieldIndex) find(f *model.Field) int {
	key := fieldKey(f)
	i := x.next
	switch {
	case i < len(x.fields) && fieldKey(x.fields[i]) == key:
	case len(x.fields) <= 32:
		i = slices.IndexFunc(x.fields, func(g *model.Field) bool { return fieldKey(g) == key })
	default:
		if x.byKey == nil {
			x.byKey = make(map[string]int, len(x.fields))
			for j, g := range x.fields {
				x.byKey[fieldKey(g)] = j + 1
			}
		}
		i = x.byKey[key] - 1
	}
	if i >= 0 {
		x.next = i + 1
	}
	return i
}

// compareFields compares the fields of a pair of objects.
func (w *walker) compareFields(p *pair) {
	index := fieldIndex{fields: p.new.Fields}
	paired := make([]bool, len(p.new.Fields))
	var removed, added []*model.Field
	for _, before := range p.old.Fields {
		if !w.sees(p, before) {
			continue
		}
		if i := index.find(before); i >= 0 && exists(p.new.Fields[i], p.side) {
			paired[i] = true
			w.compareField(site{in: p, old: before, new: p.new.Fields[i]})
		} else {
			removed = append(removed, before)
		}
	}
	for i, after := range p.new.Fields {
		if !paired[i] && w.sees(p, after) {
			added = append(added, after)
		}
	}
	if len(removed) > 0 {
		added = w.reportRemovedFields(p, removed, added)
	}
	for _, after := range added {
		w.reportAddedField(site{in: p, new: after})
	}
}

// sees reports whether a field takes part in the comparison of a pair.
func (w *walker) sees(p *pair, f *model.Field) bool {
	if w.blind.Has(model.ProviderOutputs) && p.side == model.Output && p.is(model.Provider) {
		return exists(f, p.side) && orAny(f.Type).Shape == model.String && len(f.Type.Enum) == 0
	}
	return exists(f, p.side)
}

// is reports whether the pair is the input or output of a kind of one of the categories.
func (p *pair) is(categories ...model.Category) bool {
	return p.kind != nil && slices.Contains(categories, p.kind.latest().Category)
}

func (p *pair) isArguments() bool {
	return p.side == model.Input && p.kind != nil && isCall(p.kind.latest())
}

// otherSide returns the new release's object that holds the pair's fields on the opposite side, or an empty one.
func (w *walker) otherSide(p *pair) *model.Type {
	var t *model.Type
	if p.kind != nil {
		t = either(p.side == model.Input, p.kind.new.Output, p.kind.new.Input)
	} else {
		t = w.new.otherSide(p.new, p.side)
	}
	return either(t != nil, t, noFields)
}

// holds reports whether an object has the counterpart of a field on a side.
func (x *fieldIndex) holds(f *model.Field, side model.Side) bool {
	i := x.find(f)
	return i >= 0 && exists(x.fields[i], side)
}

// reportRemovedFields reports the fields that are gone, and returns the added ones that do not simply replace them.
func (w *walker) reportRemovedFields(p *pair, removed, added []*model.Field) []*model.Field {
	heirs := newFieldHeirs(removed, added)
	own, outputs := fieldIndex{fields: p.new.Fields}, fieldIndex{fields: w.otherSide(p).Fields}
	for _, before := range removed {
		f := &finding{at: site{in: p, old: before}, situation: fieldRemoved, oldType: before.Type}
		f.old, f.sweepEssence = typeStyle{}.describe(before.Type), typeStyle{unnamed: true}.describe(before.Type)
		f.message = isRemoved.with(".")
		switch heir, proven := heirs.of(before, p.side); {
		case before.Role == model.Failure:
			f.situation = failureRemoved
		case before.Role == model.MediaType:
			f.keyword, f.message = before.Name, sentence("Media type "+code(before.Name)+" removed.")
		case own.find(before) >= 0:
			f.message = either(p.side == model.Input, isNow.with(" read-only."), isNow.with(" write-only."))
		case p.side == model.Input && outputs.holds(before, model.Output):
			f.message = either(p.isArguments(), isNow.with(" read-only: part of the result, and no longer an argument."), isNow.with(" read-only."))
		case heir != nil:
			f.heir, f.guessed = heir, !proven
			if proven {
				f.new = typeStyle{}.describe(heir.Type)
				f.message = either(heir.Type.Shape == model.List, isReplaced.with(" by a list."), isReplaced.with(" by a single value."))
			}
		}
		w.report(f)
	}
	return slices.DeleteFunc(added, func(f *model.Field) bool { return heirs.claimed[f] })
}

func (w *walker) reportAddedField(at site) {
	after, p := at.new, at.in
	f := &finding{at: at, situation: optionalAdded, newType: after.Type}
	f.new, f.sweepEssence = typeStyle{}.describe(after.Type), typeStyle{unnamed: true}.describe(after.Type)
	f.message = isAdded.with(".")
	switch required := p.side == model.Input && after.Is(model.Required) && after.Extras().Const == ""; {
	case after.Role == model.MediaType:
		f.keyword, f.message = after.Name, sentence("Media type "+code(after.Name)+" added.")
	case required && hasDefault(after):
		f.situation, f.message = defaultedAdded, isAdded.with(" as required, with a default.")
	case required, p.stored && after.Is(model.Required) && !hasDefault(after):
		f.situation, f.message = requiredAdded, isAdded.with(" as required.")
	case p.stored && slices.ContainsFunc(p.old.Constraints, func(c model.Constraint) bool { return c.Class == model.Permission }):
		f.situation, f.message = declaredAdded, isAdded.with(" with a type, where any value was kept.")
	}
	w.report(f)
}

func hasDefault(f *model.Field) bool {
	return f.Extras().Default != "" || len(f.Extras().DefaultEnv) > 0
}

// compareField compares a field that both releases have.
func (w *walker) compareField(at site) {
	before, after, p := at.old, at.new, at.in
	v, compared := unchanged, plainlySame(before.Type, after.Type)
	if after.Is(model.Repeatable) {
		v, compared = w.compareRepeated(at)
	}
	if !compared {
		v = w.compareTypes(at, before.Type, after.Type)
	}
	if before.Is(model.Required) != after.Is(model.Required) && w.seesRequired(at) {
		w.reportRequiredness(at)
		v &^= either(after.Is(model.Required), nullLost, nullGained)
	}
	w.reportVariance(at, before.Type, after.Type, v)

	if before.Flags != after.Flags {
		w.compareFlags(at)
	}
	defaultChanged := (before.Extra != nil || after.Extra != nil) && w.compareExtras(at)

	was, is := documented{before.Doc, before.Deprecated}, documented{after.Doc, after.Deprecated}
	if p.side == model.Output && w.blind.Has(model.OutputDeprecation) || w.blind.Has(model.ArgumentDeprecation) && p.isArguments() {
		was.deprecated, is.deprecated = nil, nil
	}
	if w.PairByUse && before.Doc != after.Doc && (before.Doc == "" || after.Doc == "") {
		// Inlining a type moves its docstring to the field.
		was.doc, is.doc = cmp.Or(before.Doc, typeDoc(before.Type)), cmp.Or(after.Doc, typeDoc(after.Type))
	}
	w.compareDocs(at, was, is, defaultChanged)
}

// typeDoc returns the docstring of a type, or of the one that it makes nullable.
func typeDoc(t *model.Type) string {
	t = orAny(t)
	if t.Doc == "" && len(t.Members) == 2 {
		return cmp.Or(t.Members[0].Doc, t.Members[1].Doc)
	}
	return t.Doc
}

// plainlySame is the fast path for the commonest types.
func plainlySame(a, b *model.Type) bool {
	return a != nil && b != nil && a.Shape == b.Shape && a.Shape < model.List && a.Name.IsZero() && b.Name.IsZero() &&
		len(a.Enum)+len(b.Enum)+len(a.Constraints)+len(b.Constraints) == 0
}

func (w *walker) seesRequired(at site) bool {
	switch p := at.in; {
	case p.side == model.Output:
		return !w.blind.Has(model.OutputRequiredness)
	case at.new.Extras().Const != "":
		// The SDK fills it in.
		return false
	case p.isArguments():
		return !w.blind.Has(model.ArgumentRequiredness)
	default:
		return !w.blind.Has(model.ArgumentTypeRequiredness) || !w.inArguments(p)
	}
}

// inArguments reports whether a function's arguments reach the pair.
func (w *walker) inArguments(p *pair) bool {
	return (w.old.reach[p.old]|w.new.reach[p.new])&asArgument != 0
}

func (w *walker) reportRequiredness(at site) {
	f, input := &finding{at: at}, at.in.side == model.Input
	switch {
	case !at.new.Is(model.Required):
		f.situation, f.message = madeOptional, either(input, isNow.with(" optional."), mayNow.with(" be absent."))
		if inputs := (fieldIndex{fields: w.otherSide(at.in).Fields}); !input && w.Generated && inputs.holds(at.new, model.Input) {
			f.situation = madeOptionalEcho
		}
	case hasDefault(at.new):
		f.situation, f.message = madeRequiredDefaulted, either(input, isNow.with(" required, with a default."), isNow.with(" always present."))
	default:
		f.situation, f.message = madeRequired, either(input || at.in.stored, isNow.with(" required."), isNow.with(" always present."))
	}
	w.report(f)
}

func (w *walker) compareFlags(at site) {
	before, after, p := at.old, at.new, at.in
	if before.Is(model.Secret) != after.Is(model.Secret) &&
		(!w.blind.Has(model.NestedSecrets) || p.is(model.Resource, model.Component, model.Provider)) {
		if after.Is(model.Secret) {
			w.report(&finding{at: at, situation: secretNow, new: "secret", message: isNow.with(" secret.")})
		} else {
			w.report(&finding{at: at, situation: secretNoLonger, old: "secret", message: isNoLonger.with(" secret.")})
		}
	}

	// A hint that goes proves nothing.
	replaces := either(w.blind.Has(model.ReplacementHints), model.Replaces, model.Replaces|model.WillReplace)
	if !before.Is(replaces) && after.Is(replaces) {
		w.report(&finding{at: at, situation: replacesNow, new: "replace", message: sentence("A change to it now replaces the resource.")})
	} else if before.Is(model.Replaces) && !after.Is(replaces) {
		w.report(&finding{at: at, situation: replacesNoLonger, old: "replace", message: sentence("A change to it no longer replaces the resource.")})
	}

	// A function has a plain form and one that takes outputs, whatever its types say.
	if before.Is(model.Plain) != after.Is(model.Plain) && p.side == model.Input && !w.inArguments(p) {
		f := &finding{at: at, keyword: "plain", situation: typeWidened, old: "plain", message: nowAccepts.with(" the output of another resource.")}
		if after.Is(model.Plain) {
			f.situation, f.old, f.new, f.message = typeNarrowed, "", "plain", noLongerAccepts.with(" the output of another resource.")
		}
		w.report(f)
	}
}

// compareExtras compares constants and defaults, and reports whether the default changed.
func (w *walker) compareExtras(at site) bool {
	before, after, p := at.old.Extras(), at.new.Extras(), at.in
	if before.Const != after.Const && (p.side == model.Input || !w.blind.Has(model.OutputConstants)) && !w.migrating {
		from, to := string(before.Const), string(after.Const)
		w.report(&finding{at: at, situation: typeUnknown, keyword: "constant", old: from, new: to, message: valueMessage("constant", from, to)})
	}

	from, to := describeDefault(before), describeDefault(after)
	switch {
	case from == to, w.blind.Has(model.Defaults), w.blind.Has(model.ArgumentDefaults) && p.isArguments():
		return false
	case w.Generated && p.side == model.Output:
		// An SDK applies no default to what it receives.
	default:
		s := either(p.stored && from != "" && to != "", storedDefaultChanged, defaultChanged)
		w.report(&finding{at: at, situation: s, old: from, new: to, message: valueMessage("default", from, to)})
	}
	return true
}

func describeDefault(x model.FieldExtra) string {
	var sources []string
	for _, name := range x.DefaultEnv {
		sources = append(sources, "$"+name)
	}
	if x.Default != "" {
		sources = append(sources, string(x.Default))
	}
	return strings.Join(sources, " or ")
}

// valueMessage says that something with a value was added, dropped or changed.
func valueMessage(noun, from, to string) message {
	switch {
	case from == "":
		return sentence("New " + noun + " " + code(to) + ".")
	case to == "":
		return sentence("The " + noun + " " + code(from) + " is dropped.")
	default:
		return sentence("The " + noun + " changes " + fromTo(from, to) + ".")
	}
}
