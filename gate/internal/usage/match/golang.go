package match

import (
	"cmp"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// goBase is a kind or a type, from whose name a Go SDK derives a family of others: Rule gives RuleArgs, RulePtrInput,
// RuleArrayOutput and so on.
type goBase struct {
	kind *model.Kind
	// input and output are the copies of a type. Either may be nil.
	input, output *model.Type
}

// goBases returns the kinds and types of a module by their names in Go. A Go SDK states those. For any other format we
// follow the generator, which gives a name to a resource first: the type Pod is then PodType, and getVpc is LookupVpc.
func (m *module) goBases() map[string]*goBase {
	if m.inGo != nil {
		return m.inGo
	}
	m.inGo = map[string]*goBase{}
	for _, k := range m.order.kinds {
		if name := m.goNameOf(k); k.Category != model.Config && m.inGo[name] == nil {
			m.inGo[name] = &goBase{kind: k}
		}
	}
	for _, t := range m.order.types {
		name := m.goNameOfType(t)
		if m.inGo[name] == nil {
			m.inGo[name] = &goBase{}
		}
		if b := m.inGo[name]; t.Side != model.Output {
			b.input, b.output = t, cmp.Or(b.output, t)
		} else {
			b.input, b.output = cmp.Or(b.input, t), t
		}
	}
	return m.inGo
}

func lastStep(symbol string) string { return symbol[strings.LastIndexByte(symbol, '.')+1:] }

func (m *module) goNameOf(k *model.Kind) string {
	owner, method, _ := strings.Cut(k.Name.Name, "/")
	name := pulumi.GoName(owner) + pulumi.GoName(method)
	switch noun, isGetter := strings.CutPrefix(name, "Get"); {
	case m.statesGoNames && k.Category != model.Method:
		return lastStep(k.Symbol)
	case k.Category == model.Function && isGetter && m.hasResource(noun):
		return "Lookup" + noun
	}
	return name
}

func (m *module) goNameOfType(t *model.Type) string {
	name := pulumi.GoName(t.Name.Name)
	noun, isGetter := strings.CutPrefix(name, "Get")
	switch taken := m.hasResource(name) || m.hasResource(strings.TrimSuffix(name, "State")) || isGetter && m.hasResource(noun); {
	case m.statesGoNames:
		return lastStep(t.Symbol)
	case taken && len(t.Enum) > 0:
		return name + "Enum"
	case taken:
		return name + "Type"
	}
	return name
}

func (m *module) hasResource(name string) bool {
	k := m.kind(name)
	return k != nil && isResource(k)
}

func isResource(k *model.Kind) bool {
	return k.Category != model.Function && k.Category != model.Method
}

// lookupInGo returns what an exported name, or the name of a folder, stands for in a module.
func (in meaning) lookupInGo(name string) meaning {
	m := in.module
	if !pulumi.IsClassName(name) {
		if child := m.children[use.Fold(name)]; child != nil {
			return meaning{sort: aModule, module: child}
		}
		return meaning{}
	}
	bases := m.goBases()
	for prefix, sort := range map[string]sort{"New": aKind, "Get": aGetter} {
		if noun, ok := strings.CutPrefix(name, prefix); ok && bases[name] == nil && bases[noun] != nil && bases[noun].kind != nil && isResource(bases[noun].kind) {
			return meaning{sort: sort, kind: bases[noun].kind}
		}
	}
	// The longest base wins, since a type may itself be named RuleArray.
	for end := len(name); end > 0; end-- {
		if b := bases[name[:end]]; b != nil {
			if found := b.derive(name[end:]); found.sort != nothing {
				return found
			}
		}
	}
	return meaning{}
}

// derive returns what the name of the base stands for with a suffix.
func (b *goBase) derive(suffix string) meaning {
	k := b.kind
	switch {
	case k == nil:
		return b.deriveType(suffix)
	case suffix == "Args", suffix == "OutputArgs" && !isResource(k):
		return meaning{sort: aClass, kind: k, typ: k.Input, side: model.Input}
	case isResource(k) && suffix == "State":
		// The state is held against the outputs where it is given.
		return meaning{sort: aClass, kind: k}
	case isResource(k):
		if containers, _, ok := cutContainers(suffix); ok && containers == "" {
			return meaning{sort: aKind, kind: k}
		} else if ok {
			return meaning{sort: aClass, kind: k, typ: k.Output, side: model.Output, containers: containers}
		}
	case suffix == "Result", suffix == "ResultOutput":
		return meaning{sort: aClass, kind: k, typ: k.Output, side: model.Output}
	case suffix == "", suffix == "Output":
		return meaning{sort: aKind, kind: k}
	}
	return meaning{}
}

func (b *goBase) deriveType(suffix string) meaning {
	if e := memberNamed(b.input, strings.TrimPrefix(suffix, "_")); e != nil && suffix != "" {
		return meaning{sort: aMember, typ: b.input, member: e}
	}
	containers, ending, ok := cutContainers(suffix)
	switch {
	case suffix == "":
		// A literal of the plain type is an input, and any other value of it an output.
		return meaning{sort: aClass, typ: b.input, side: model.Input, received: b.output}
	case ok && ending == "Output":
		return meaning{sort: aClass, typ: b.output, side: model.Output, containers: containers}
	case ok || suffix == "Args":
		return meaning{sort: aClass, typ: b.input, side: model.Input, containers: containers}
	}
	return meaning{}
}

// cutContainers reads a suffix such as ArrayMapOutput. It returns a [model.Shape] for each list or map, from the inside
// out, and the ending, which is "Input", "Output" or empty.
func cutContainers(suffix string) (containers, ending string, ok bool) {
	suffix = strings.TrimPrefix(suffix, "Ptr")
	for {
		if rest, ok := strings.CutPrefix(suffix, "Array"); ok {
			suffix, containers = rest, containers+string(rune(model.List))
		} else if rest, ok := strings.CutPrefix(suffix, "Map"); ok {
			suffix, containers = rest, containers+string(rune(model.Map))
		} else {
			return containers, suffix, suffix == "" || suffix == "Input" || suffix == "Output"
		}
	}
}

// valueOf returns the meaning of a value of a class, which a term builds or is annotated with.
func (in meaning) valueOf(term *use.Value) meaning {
	if term.Kind == use.Instance && in.received != nil {
		return meaning{sort: data, typ: in.received, side: model.Output}
	}
	t := in.typ
	for _, shape := range []byte(in.containers) {
		t = &model.Type{Shape: model.Shape(shape), Elem: t}
	}
	return meaning{sort: data, typ: t, side: in.side}
}

// callInGo returns a kind as a Go program calls it: s3.NewBucket, ec2.LookupVpc.
func (r *release) callInGo(k *model.Kind) string {
	name := r.modules().descend(k.Name.Group).goNameOf(k)
	if isResource(k) {
		name = "New" + name
	}
	return r.packageInGo(k.Name.Group) + "." + name
}

// packageInGo returns the name by which a Go program imports a group: "s3", or "appsv1" for apps/v1.
func (r *release) packageInGo(group string) string {
	if group == "index" {
		return use.Fold(r.api.Product)
	}
	var name string
	for step := range strings.SplitSeq(group, "/") {
		step, _, _ = strings.Cut(step, ".")
		name += use.Fold(step)
	}
	return name
}

// ownerInGo returns the kind or the type that a change is in, by the name that it had in Go before.
func (q *question) ownerInGo() string {
	owner, r := q.Place.Owner, q.old
	if q.Old.Kind == nil && q.New.Kind != nil {
		r = q.new
	}
	name := pulumi.GoName(owner.Name)
	if k := cmp.Or(q.Old.Kind, q.New.Kind); k != nil && k.Name == owner {
		name = r.modules().descend(owner.Group).goNameOf(k)
	} else if t := cmp.Or(r.typeNamed(owner, model.Input), r.typeNamed(owner, model.Output)); t != nil {
		name = r.typeInGo(t)
	}
	return r.packageInGo(owner.Group) + "." + name
}

// typeInGo returns the name of a type in Go.
func (r *release) typeInGo(t *model.Type) string {
	return r.modules().descend(t.Name.Group).goNameOfType(t)
}

// isPlainInGo reports whether an object is written with plain values and pointers, as the direct form of a function takes
// them. A resource and the form that ends in Output take inputs, which look the same whether or not they are optional.
func (b *build) isPlainInGo() bool {
	return b.dialect == use.Go && (b.sink == nil || !strings.HasSuffix(b.sink.Of.Text, "Output") && !strings.HasPrefix(b.sink.Of.Text, "New"))
}

// sparesBuild reports whether all that the change breaks is a plain argument in Go, and an object is none.
func (q *question) sparesBuild(b *build) bool {
	return q.change.Rule == diff.FieldOptional && q.Side == model.Input && q.Level == diff.Breaking && !b.isPlainInGo()
}

// pointersGiven adds the places that give a pointer for an argument which is now required, and so takes none.
func (q *question) pointersGiven() {
	f := q.New.Field
	if q.change.Rule != diff.FieldRequired || orAny(f.Type).Elem != nil || orAny(f.Type).Shape == model.Any {
		return
	}
	for _, b := range q.new.builds[q.New.Owner] {
		if entry := entryFor(b.settings, f); entry != nil && b.sink != nil && b.isPlainInGo() {
			at := b.site
			at.at, at.spelling = entry.At, entry.Key
			q.add(at, sets)
		}
	}
}

// namesOnlyResult reports whether a site names the result of a function that keeps its name, and so does not call it.
func (q *question) namesOnlyResult(at site) bool {
	return at.dialect == use.Go && q.change.Rule == diff.AttributeChanged && q.Old.Kind.Symbol == q.New.Kind.Symbol &&
		strings.HasSuffix(strings.TrimSuffix(at.spelling, "Output"), "Result")
}

// stopsCompiling reports whether Go refuses a value that was written for the old type, whatever it holds: pulumi.Int(1)
// is no Float64Input, and a RuleArray of one is no RuleArgs.
func (q *question) stopsCompiling(v *use.Value) bool {
	was, is := orAny(q.Old.Type), orAny(q.New.Type)
	if q.old.fits(v, was) == invalid {
		return false // It has been rewritten already.
	}
	for was.Elem != nil && was.Shape == is.Shape {
		was, is = was.Elem, orAny(is.Elem)
	}
	isExact := func(t *model.Type) bool { return t.Shape != model.Any && t.Shape != model.Union }
	return v.Dialect == use.Go && !v.IsNull() && isExact(was) && isExact(is) &&
		(was.Shape != is.Shape || (len(was.Enum) > 0) != (len(is.Enum) > 0))
}

// meansResourceInGo returns a test for the sites at which the old name of a type stands for the resource that has taken it.
// Those are in the files that make such a resource, which only the new release can.
func (q *question) meansResourceInGo(t *model.Type) func(site) bool {
	name, makers := q.old.typeInGo(t), map[string]bool{}
	if base := q.new.modules().descend(t.Name.Group).goBases()[name]; base != nil {
		for _, at := range q.new.kinds[base.kind] {
			makers[at.at.File] = makers[at.at.File] || at.spelling == "New"+name
		}
	}
	return func(at site) bool {
		return at.dialect == use.Go && makers[at.at.File] && !strings.HasPrefix(at.spelling, name+"Ptr")
	}
}

// givenInGo adds the places where a Go program gives a value of a type that has another name now, unless they name it too.
// The old name may have gone to something else, and it is then there that the compiler complains.
func (q *question) givenInGo(t *model.Type, named []site) {
	added := map[model.Location]bool{}
	for _, at := range named {
		added[at.at] = true
	}
	for _, g := range q.old.values[slot{nil, t}] {
		standsAlone := g.spelling == "" && g.at == g.value.At
		if g.value.Dialect == use.Go && q.old.meaning(g.value).side == model.Input && !standsAlone && !added[g.at] {
			q.add(g.site, sets)
		}
	}
}
