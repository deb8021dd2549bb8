package match

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// meaning is what a term stands for in one release.
type meaning struct {
	sort   sort
	side   model.Side
	module *module
	kind   *model.Kind
	typ    *model.Type
	// field is the one that data was read from, and group that of the kind that it comes from.
	field  *model.Field
	group  string
	member *model.EnumValue
	// containers has the shapes of the lists and maps around a class such as Go's RuleArray, from the inside out.
	containers string
	// received is the output copy of a class that serves both sides, as a plain struct in Go does.
	received *model.Type
}

type sort uint8

const (
	nothing sort = iota
	aModule
	// aFile is the file of an SDK that declares kind.
	aFile
	aKind
	// aGetter is the method of kind that looks up an existing resource.
	aGetter
	// aClass is typ on one side. kind is set if it is that kind's own input or output.
	aClass
	aMember
	// data is a value of typ on one side. kind is set if it is a resource or a result.
	data
)

// resolveTerms gives each term its meaning. A large program has many terms and few meanings, so equal ones are shared.
func (r *release) resolveTerms() {
	shared := map[meaning]*meaning{}
	for i, term := range r.set.Terms {
		if m := r.resolve(term); m.sort != nothing {
			if shared[m] == nil {
				shared[m] = new(m)
			}
			r.meanings[i], r.known, r.files[term.At.File] = shared[m], true, true
		}
	}
}

// resolve returns the meaning of a term, and records what the term names or reads.
func (r *release) resolve(term *use.Value) meaning {
	of, at := r.meaning(term.Of), siteOf(term)
	var m meaning
	switch term.Kind {
	case use.Package:
		return meaning{sort: aModule, module: r.modules()}
	case use.Token:
		group, name, _ := strings.Cut(term.Text, ":")
		if k := r.kindNamed(model.Name{Group: group, Name: name}); k != nil {
			m = meaning{sort: aKind, kind: k}
		}
		at.spelling = name
	case use.Member:
		m, at.spelling = r.resolveMember(term, of), term.Text
	case use.Item:
		return r.item(of, at)
	case use.Call, use.Instance:
		m, at.spelling = r.resolveResult(term, of), term.Of.Text
		r.name(of, at)
		return m
	}
	r.name(m, at)
	return m
}

// kindNamed accepts the liberties that Pulumi's tokens take with case.
func (r *release) kindNamed(name model.Name) *model.Kind {
	if k := r.byName[name]; k != nil {
		return k
	}
	m := r.modules()
	for step := range strings.SplitSeq(name.Group, "/") {
		if m != nil && step != "index" {
			m = m.children[use.Fold(step)]
		}
	}
	if m == nil {
		return nil
	}
	return m.kind(name.Name)
}

// name records that the code names a kind or a class.
func (r *release) name(m meaning, at site) {
	if m.kind != nil && (m.sort == aKind || m.sort == aClass || m.sort == aFile || m.sort == aGetter && at.dialect == use.Go) {
		r.kinds[m.kind] = appendSite(r.kinds[m.kind], at, r.watched.kinds[m.kind])
	} else if m.sort == aClass {
		r.classes[m.typ] = appendSite(r.classes[m.typ], at, r.watched.typeNames[orAny(m.typ).Name.Name])
	}
}

// appendSite leaves out a repeat, as when a class is named and then called. Of what no change is about, the first
// site is enough.
func appendSite(sites []site, at site, watched bool) []site {
	if len(sites) > 0 && (!watched || sites[len(sites)-1] == at) {
		return sites
	}
	return append(sites, at)
}

func (r *release) resolveMember(term *use.Value, of meaning) meaning {
	switch of.sort {
	case aModule, aFile:
		m := of.lookup(term.Text, term.Dialect)
		if m.sort == aMember {
			// In Go the members of an enum lie in its package.
			at := siteOf(term)
			at.spelling = term.Text
			r.members[m.typ] = append(r.members[m.typ], member{at, m.member, term})
		}
		return m
	case aKind:
		if term.Text == "get" {
			return meaning{sort: aGetter, kind: of.kind}
		}
		// A file may have the very name of its kind.
		if of.module != nil {
			return meaning{sort: aFile, module: of.module}.lookup(term.Text, term.Dialect)
		}
	case aClass:
		if of.typ != nil && len(of.typ.Enum) > 0 {
			return r.resolveEnumMember(term, of.typ)
		}
	case data:
		return r.read(term, of)
	}
	return meaning{}
}

func (r *release) resolveEnumMember(term *use.Value, enum *model.Type) meaning {
	at := siteOf(term)
	at.spelling = term.Of.Text + "." + term.Text
	if strings.HasPrefix(term.Text, "__") {
		r.doubtClass(enum, at)
		return meaning{}
	}
	e := memberNamed(enum, term.Text)
	if e == nil {
		return meaning{}
	}
	r.members[enum] = append(r.members[enum], member{at, e, term})
	return meaning{sort: aMember, typ: enum, member: e}
}

func resultOf(k *model.Kind) meaning {
	return meaning{sort: data, kind: k, typ: k.Output, side: model.Output, group: k.Name.Group}
}

func (r *release) resolveResult(term *use.Value, of meaning) meaning {
	switch of.sort {
	case aKind, aGetter:
		return resultOf(of.kind)
	case aClass:
		return of.valueOf(term)
	}
	if term.Kind != use.Call || term.Of.Kind != use.Member {
		return meaning{}
	}
	switch receiver := r.meaning(term.Of.Of); {
	case receiver.sort == aKind:
		// Such as isInstance, after which a value of any origin is read as this kind.
		at := siteOf(term)
		at.byName = true
		r.doubtOutput(receiver.kind.Output, at)
	case receiver.sort == data && receiver.kind == nil:
		r.escape(term.Of.Of, siteOf(term))
	case receiver.sort == data:
		return r.resolveChild(term)
	}
	return meaning{}
}

// resolveChild follows a method that returns one of the resources that a chart or a manifest made, given its kind.
func (r *release) resolveChild(call *use.Value) meaning {
	positional, _ := call.Arguments()
	if len(positional.Items) == 0 || !strings.HasPrefix(use.Fold(call.Of.Text), "getresource") {
		return meaning{}
	}
	first, at := positional.Items[0], siteOf(call)
	i := strings.LastIndexByte(first.Text, '/')
	if !first.IsString() || i < 0 {
		r.doubtAllOutputs(at)
		return meaning{}
	}
	k := r.byName[use.KubernetesKind(first.Text[:i], first.Text[i+1:])]
	if k == nil {
		return meaning{}
	}
	at.spelling = first.Text
	r.kinds[k] = append(r.kinds[k], at)
	if use.Fold(call.Of.Text) != "getresource" {
		r.doubtOutput(k.Output, at)
		return meaning{}
	}
	return resultOf(k)
}

// read records that the code reads a part of some data, and returns that part.
func (r *release) read(term *use.Value, of meaning) meaning {
	at := siteOf(term)
	at.spelling = term.Text
	part := meaning{sort: data, side: of.side, group: of.group}
	var types []*model.Type
	for _, t := range alternatives(of.typ) {
		found := r.readFields(term, t, &part, at)
		switch types = append(types, found...); {
		case len(found) > 0:
		case t.Shape == model.Any:
			r.readUntyped(of, at)
		case t.Elem != nil && t.Shape != model.List:
			types = append(types, t.Elem)
		}
	}
	if len(types) == 0 && of.kind != nil && r.api.Conventions.KindsAreTypes && of.kind.Input != nil {
		// Kubernetes gives back what it was sent, which its own schemas do not say twice.
		part.side = model.Input
		types = r.readFields(term, of.kind.Input, &part, at)
	}
	switch {
	case len(types) > 0:
		return r.receive(part, types, at)
	case strings.HasPrefix(term.Text, "__"):
		r.escapeTerm(term.Of, at)
	case of.kind == nil:
	case of.kind.Handwritten && term.Text == "resources":
		r.doubtAllOutputs(at)
	default:
		return r.method(of.kind, term.Text)
	}
	return meaning{}
}

func (r *release) readFields(term *use.Value, owner *model.Type, part *meaning, at site) (types []*model.Type) {
	if len(owner.Fields) == 0 {
		return nil
	}
	for _, f := range r.fieldsNamed(owner, term.Text, term.Dialect) {
		if exists(f, part.side) {
			key := fieldOf{owner, f, part.side}
			r.reads[key] = append(r.reads[key], read{at, term})
			types, part.field = append(types, orAny(f.Type)), f
		}
	}
	return types
}

func (r *release) method(of *model.Kind, name string) meaning {
	for _, k := range r.modules().descend(of.Name.Group).kinds[use.Fold(of.Name.Name+"/"+name)] {
		return meaning{sort: aKind, kind: k}
	}
	return meaning{}
}

// item returns any item of some data. To pick any field of an object is to read them all.
func (r *release) item(of meaning, at site) meaning {
	if of.sort != data {
		return meaning{}
	}
	var types []*model.Type
	for _, t := range alternatives(of.typ) {
		switch t.Shape {
		case model.List, model.Map:
			types = append(types, orAny(t.Elem))
		case model.Any:
			r.readUntyped(of, at)
		default:
			r.doubtType(t, of.side, at.withDoubt(passedOn))
		}
	}
	if len(types) == 0 {
		return meaning{}
	}
	return r.receive(meaning{sort: data, side: of.side, group: of.group}, types, at)
}

// receive completes data that has one of some types.
func (r *release) receive(m meaning, types []*model.Type, at site) meaning {
	if m.typ = types[0]; len(types) > 1 {
		m.typ = &model.Type{Shape: model.Union, Members: types}
	}
	if k := r.byName[m.typ.Name]; m.typ.Shape == model.Reference && k != nil {
		return resultOf(k)
	}
	for _, t := range alternatives(m.typ) {
		if t.Shape == model.List || t.Shape == model.Map {
			t = orAny(t.Elem)
		}
		if !t.Name.IsZero() && m.side == model.Output {
			r.received[t] = append(r.received[t], at)
		}
	}
	return m
}

// readUntyped notes a look into an output that has no type. An SDK shows a union so, whose members nothing then reaches.
func (r *release) readUntyped(of meaning, at site) {
	if (r.api.Blind | r.api.Skewed).Has(model.OutputUnions) && len(r.untyped[of.group]) < mostDoubts {
		r.untyped[of.group] = append(r.untyped[of.group], at.withDoubt(passedOn))
	}
}

var anyType = &model.Type{}

func orAny(t *model.Type) *model.Type {
	if t == nil {
		return anyType
	}
	return t
}

// alternatives returns the members of a union, with those of nested ones, or else the type itself.
func alternatives(t *model.Type) []*model.Type {
	if t == nil {
		return nil
	}
	if t.Shape != model.Union {
		return []*model.Type{t}
	}
	var all []*model.Type
	seen := map[*model.Type]bool{}
	for queue := []*model.Type{t}; len(queue) > 0; queue = queue[1:] {
		switch next := queue[0]; {
		case seen[next]:
		case next.Shape == model.Union:
			queue = append(queue, next.Members...)
		default:
			all = append(all, next)
		}
		seen[queue[0]] = true
	}
	return all
}
