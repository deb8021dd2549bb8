package diff

import (
	"cmp"
	"strings"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// compareField compares a field that both releases have.
func (w *walker) compareField(at site) {
	before, after, p := at.old, at.new, at.in
	if after.Role == model.MediaType {
		w.mediaTypes = append(w.mediaTypes, at)
	}
	v, compared := unchanged, plainlySame(before.Type, after.Type)
	if after.Is(model.Repeatable) {
		v, compared = w.compareRepeated(at)
	}
	if !compared {
		v = w.compareTypes(at, before.Type, after.Type)
	}
	if before.Is(model.Required) != after.Is(model.Required) && w.seesRequired(at) {
		w.reportRequiredness(at)
		// An SDK spells an optional field as a nullable one, and that is not a second change.
		if after.Is(model.Required) {
			v &^= nullLost
		} else {
			v &^= nullGained
		}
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
	return a != nil && b != nil && a.Shape == b.Shape && a.Shape.IsLeaf() && a.Name.IsZero() && b.Name.IsZero() &&
		len(a.Enum)+len(b.Enum)+len(a.Constraints)+len(b.Constraints) == 0
}

func (w *walker) seesRequired(at site) bool {
	switch p := at.in; {
	case w.blind.Has(model.CollectionRequiredness) && !p.isResourceInputs() && (isCollection(at.old.Type) || isCollection(at.new.Type)):
		return false
	case p.side == model.Output:
		return !w.blind.Has(model.OutputRequiredness)
	case at.new.Extras().Const != "", at.old.Extras().Const != "" && w.blind.Has(model.NestedConstants):
		// The SDK fills it in.
		return false
	case p.isArguments():
		return !w.blind.Has(model.ArgumentRequiredness)
	default:
		return !w.blind.Has(model.ArgumentTypeRequiredness) || !w.inArguments(p)
	}
}

// isCollection reports whether [model.CollectionRequiredness] is about a field of this type.
func isCollection(t *model.Type) bool {
	switch orAny(t).Shape {
	case model.List, model.Map, model.Any, model.Asset, model.Archive, model.Reference:
		return true
	default:
		return false
	}
}

func (p *pair) isResourceInputs() bool {
	return p.side == model.Input && p.is(model.Resource, model.Component, model.Provider)
}

// inArguments reports whether a function's arguments reach the pair.
func (w *walker) inArguments(p *pair) bool {
	return (w.old.reach[p.old]|w.new.reach[p.new])&asArgument != 0
}

func (w *walker) reportRequiredness(at site) {
	f, input := &finding{at: at}, at.in.side == model.Input
	switch required := at.new.Is(model.Required); {
	case !required && w.ExactTypes && input && (at.in.isArguments() || w.inArguments(at.in)):
		f.situation, f.message = pointerGained, isNow.with(" optional, and so a pointer.")
	case required && w.ExactTypes && !input:
		f.situation, f.message = pointerLost, isNow.with(" always present, and so no longer a pointer.")
	case !required && input:
		f.situation, f.message = madeOptional, isNow.with(" optional.")
	case !required:
		f.situation, f.message = madeOptional, mayNow.with(" be absent.")
		if inputs := (fieldIndex{fields: w.otherSide(at.in).Fields}); w.Generated && inputs.holds(at.new, model.Input) {
			f.situation = madeOptionalEcho
		}
	case hasDefault(at.new) && input:
		f.situation, f.message = madeRequiredDefaulted, isNow.with(" required, with a default.")
	case hasDefault(at.new):
		f.situation, f.message = madeRequiredDefaulted, isNow.with(" always present.")
	case input || at.in.stored:
		f.situation, f.message = madeRequired, isNow.with(" required.")
	default:
		f.situation, f.message = madeRequired, isNow.with(" always present.")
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

	// WillReplace is only a hint in the documentation. Gaining it counts, but losing it does not prove that the
	// provider has changed.
	replaces := model.Replaces
	if !w.blind.Has(model.ReplacementHints) {
		replaces |= model.WillReplace
	}
	if !before.Is(replaces) && after.Is(replaces) {
		w.report(&finding{at: at, situation: replacesNow, new: "replace", message: sentence("A change to it now replaces the resource.")})
	} else if before.Is(model.Replaces) && !after.Is(replaces) {
		w.report(&finding{at: at, situation: replacesNoLonger, old: "replace", message: sentence("A change to it no longer replaces the resource.")})
	}

	// The flag does not count in a function's arguments: every function has a second form that takes outputs.
	if before.Is(model.Plain) != after.Is(model.Plain) && p.side == model.Input && !w.inArguments(p) &&
		(!w.blind.Has(model.InputUnions) || !w.mayBeOneUnion(orAny(before.Type), orAny(after.Type))) {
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
	if before.Const != after.Const && w.blind.Has(model.NestedConstants) && !p.isResourceInputs() {
		// The side that shows no constant may show a default, which the other drops beside its constant.
		return false
	}
	if before.Const != after.Const && (p.side == model.Input || !w.blind.Has(model.OutputConstants)) && !w.migrating {
		from, to := string(before.Const), string(after.Const)
		w.report(&finding{at: at, situation: typeUnknown, keyword: "constant", old: from, new: to, message: valueMessage("constant", from, to)})
	}

	from, to := describeDefault(before), describeDefault(after)
	switch {
	case from == to, w.blind.Has(model.Defaults), w.blind.Has(model.ArgumentDefaults) && p.isArguments(),
		w.blind.Has(model.NestedDefaults) && !p.isResourceInputs():
		return false
	case w.Generated && p.side == model.Output:
		// An SDK applies no default to what it receives.
	default:
		s := defaultChanged
		if p.stored && from != "" && to != "" {
			s = storedDefaultChanged
		}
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
		return sentence("New " + noun + " " + english.Literal(to) + ".")
	case to == "":
		return sentence("The " + noun + " " + english.Literal(from) + " is dropped.")
	default:
		return sentence("The " + noun + " changes " + fromTo(from, to) + ".")
	}
}
