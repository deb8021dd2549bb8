package match

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// bindTerm holds the values that a call or an annotation is given against the model.
func (r *release) bindTerm(term *use.Value) {
	of, at := r.meaning(term.Of), siteOf(term)
	switch {
	case term.Kind == use.Instance && of.sort == aClass && len(term.Items) > 0:
		r.bindAnnotated(term.Items[0], of, at)
	case term.Kind != use.Call:
	case of.sort == aKind:
		at.sink = term
		r.bindKind(term, of.kind, at)
	case of.sort == aGetter:
		r.bindState(term, of.kind, at)
	case of.sort == aClass && of.typ != nil && len(of.typ.Enum) > 0:
		r.doubtClass(of.typ, at)
	case of.sort == aClass && of.side == model.Input:
		r.inputs[r.objectOf(term)] = true
		if !r.given[binding{value: term, slot: slot{typ: of.typ}}] {
			r.bind(term, of.typ, position{site: at, template: term.Is(use.Copied)})
		}
	default:
		if of.sort == aClass {
			r.doubtOutput(of.typ, at)
		}
		// A function of which the release shows only the name, or nothing.
		for _, arguments := range term.Items {
			r.escape(arguments, at)
		}
	}
}

func (r *release) bindAnnotated(v *use.Value, class meaning, at site) {
	switch {
	case class.typ == nil, class.containers != "":
	case class.side == model.Output:
		if v.Kind == use.Object {
			r.doubtOutput(class.typ, at)
		}
	case len(class.typ.Enum) == 0 || v.Kind == use.Literal:
		r.bind(v, class.typ, position{site: at})
	}
}

// bindKind finds the inputs among the arguments of a resource or a function.
func (r *release) bindKind(call *use.Value, k *model.Kind, at site) {
	positional, named := call.Arguments()
	if k.Handwritten {
		r.escape(positional, at)
		r.escape(named, at)
	}
	if k.Input == nil {
		return
	}
	isResource := isResource(k)
	rest := positional.Items
	if isResource && len(rest) > 0 {
		rest = rest[1:]
	}
	var inputs []*use.Value
	for i, v := range rest {
		if !isOptions(v) && (i == 0 || call.Dialect == use.Python && !isResource) {
			inputs = append(inputs, v)
		}
	}

	where := position{site: at, root: true}
	args := named.Get("args")
	switch {
	case positional.Is(use.Varying):
		r.doubtType(k.Input, model.Input, at.lostAt(causeOf(positional), spread))
		where.partial = true
		for _, v := range inputs {
			r.bind(&use.Value{Kind: use.Choice, Flags: use.Doubtful, Items: []*use.Value{v}}, k.Input, where)
		}
	case len(inputs) == 0:
		if args != nil && isResource && (len(r.fieldsNamed(k.Input, "args", use.Python)) == 0 || r.meaning(args).typ == k.Input) {
			named = args
		}
	case call.Dialect == use.Python && !isResource:
		// Which parameter a position stands for is not in the model, and changes when one is added.
		r.doubtType(k.Input, model.Input, at.withDoubt(spread))
		r.escape(positional, at)
		where.partial = true
	case len(named.Entries) == 0 || r.meaning(inputs[0]).side == model.Input:
		named = inputs[0]
		if named.Kind == use.Literal && !named.IsNull() || named.Kind == use.List {
			r.doubtType(k.Input, model.Input, at.withDoubt(spread))
		}
	}
	r.inputs[named] = true
	r.bind(cmp.Or(call.Transformed(), named), k.Input, where)
}

func isOptions(v *use.Value) bool {
	if v.Kind == use.Choice {
		return !slices.ContainsFunc(v.Items, func(item *use.Value) bool { return !isOptions(item) })
	}
	return v.Is(use.Options) || v.IsNull()
}

// bindState holds the state that narrows the lookup of a resource, whose keys are those of its outputs.
func (r *release) bindState(call *use.Value, k *model.Kind, at site) {
	positional, state := call.Arguments()
	if (call.Dialect == use.TypeScript || call.Dialect == use.Go) && len(positional.Items) > 2 {
		state = positional.Items[2]
	}
	if !state.Is(use.Options) && !state.IsNull() {
		r.bindOutputs(state, k.Output, at, 0)
	}
}
