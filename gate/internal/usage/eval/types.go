package eval

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// typ is an annotation. It is resolved when it is first needed, since it may name what is defined further down.
type typ struct {
	origin
	frame *frame
	done  bool
	form  syntax.TypeForm
	// class is set for a class of the package, as a *term, or of the program.
	class  value
	isNull bool
	// parts are the types within it. If it has no form, it holds them in some way that is not followed.
	parts []*typ
}

func (e *evaluator) typeOf(n *syntax.Node) *typ { return e.typeIn(e.frame, n) }

// typeIn returns an annotation whose names are those of a frame. They are taken to mean the same on every call.
func (e *evaluator) typeIn(f *frame, n *syntax.Node) *typ {
	t := e.types[n]
	if t == nil {
		t = &typ{origin: origin{f.file, n}, frame: f}
		// Even if nothing needs it, it names classes.
		e.types[n], e.postponed = t, append(e.postponed, func() { e.resolved(t) })
	}
	return t
}

// typeOfValue returns the type that a class or a type alias stands for.
func (e *evaluator) typeOfValue(n *syntax.Node, v value) *typ {
	t := &typ{origin: e.at(n), done: true}
	t.becomes(v)
	return t
}

func (t *typ) becomes(v value) {
	switch v := only(v).(type) {
	case *typ:
		t.form, t.parts = syntax.UnionType, []*typ{v}
	case *class:
		t.class = v
	case *term:
		if v.isSymbol() {
			t.class = v
		}
	}
}

func (e *evaluator) typeForm(name string) syntax.TypeForm {
	return cmp.Or(e.language().Types[name], pulumi.TypeForm(name))
}

func (e *evaluator) resolved(t *typ) *typ {
	if t.done {
		return t
	}
	t.done = true
	e.within(context{frame: t.frame, call: t.frame.call, module: t.frame.home}, func() {
		n := t.node
		kids := n.Kids
		switch n.Op {
		case syntax.Either, syntax.Join:
			t.form = syntax.UnionType
		case syntax.Index:
			t.form, kids = e.typeForm(kids[0].Text), kids[1:]
			switch t.form {
			case 0:
				kids = n.Kids
			case syntax.WrapperType:
				t.form, kids = syntax.UnionType, kids[:min(len(kids), 1)]
			}
		case syntax.Opaque, syntax.List, syntax.Typed:
		case syntax.Scalar:
			t.isNull = n.Text == "null"
		case syntax.Name, syntax.Attr, syntax.Import, syntax.Class:
			if kids = nil; n.Op == syntax.Name && n.Var == nil && e.typeForm(n.Text) < syntax.UnionType {
				t.form = e.typeForm(n.Text)
			}
			if t.form == 0 {
				t.becomes(e.eval(n))
			}
		default:
			kids = nil
		}
		for _, kid := range kids {
			t.parts = append(t.parts, e.resolved(e.typeOf(kid)))
		}
	})
	return t
}

// sole returns the one member of a union that is not null, or else the type.
func (t *typ) sole() *typ {
	for range mostRecursion {
		members := slices.DeleteFunc(slices.Clone(t.parts), func(part *typ) bool { return part.isNull })
		if t.form != syntax.UnionType && t.form != syntax.OptionalType || len(members) != 1 {
			break
		}
		t = members[0]
	}
	return t
}

// annotate holds a value against a type, and fills in from the type what is unknown of the value.
func (e *evaluator) annotate(v value, t *typ) value {
	if _, isScalar := v.(*scalar); isScalar && e.resolved(t).sole().class == nil {
		return v
	}
	e.check(v, t, 0, false)
	if !has[*unknown](v) {
		return v
	}
	var results []value
	for alt := range alternatives(v) {
		filled := oneOf([]alternative{alt})
		if u, ok := alt.value.(*unknown); ok && u.class == nil && u.imports == nil && u.name != configuration {
			if filled = e.follow(alt, func(value) value { return e.instance(u, t, 0) }); u.present || alt.present {
				filled = withoutNull(filled)
			}
		}
		results = append(results, filled)
	}
	return e.join(results...)
}

// mostNested bounds how far an annotation is followed into a value.
const mostNested = 5

var shapes = map[syntax.TypeForm]model.Shape{
	syntax.StringType: model.String, syntax.IntegerType: model.Integer, syntax.NumberType: model.Number, syntax.BooleanType: model.Boolean,
}

// instance returns an unknown value as one of a type.
func (e *evaluator) instance(u *unknown, t *typ, depth int) value {
	if e.resolved(t); depth > mostNested {
		return u
	}
	e.spend(1)
	inner := func(of *unknown, parts []*typ) (all []value) {
		for _, part := range parts {
			all = append(all, e.instance(of, part, depth+1))
		}
		return all
	}
	switch c := t.class.(type) {
	case *class:
		if c.enum {
			return u
		}
		return &unknown{origin: u.origin, cause: u.why(), present: true, class: c, from: u.from}
	case *term:
		return e.instanceTerm(t, c, u.why(), nil)
	}
	switch t.form {
	case syntax.UnionType:
		return e.join(inner(u, t.parts)...)
	case syntax.OptionalType:
		return e.join(append(inner(u, t.parts), &scalar{origin: t.origin, shape: model.Null, exact: true, text: "null"})...)
	case syntax.ListType:
		return &list{origin: u.origin, storage: e.newStorage(), items: inner(u.part(), t.parts), varying: true}
	case syntax.MapType:
		values := e.join(inner(u.part(), t.parts[max(len(t.parts)-1, 0):])...)
		return &object{origin: u.origin, storage: e.newStorage(), caller: e.caller(), others: values, openedBy: u.why()}
	case 0:
		if t.isNull {
			return &scalar{origin: t.origin, shape: model.Null, exact: true, text: "null"}
		}
		// A type such as Omit<Args, "a"> has the fields of the one within.
		held := inner(u, t.parts)
		e.reads = append(e.reads, reading{u.why(), held, byName})
		if i := slices.IndexFunc(held, func(v value) bool { w, ok := v.(*unknown); return ok && w.class != nil }); i >= 0 {
			return e.join(held[i], u)
		}
		return u
	}
	return &scalar{origin: u.origin, shape: shapes[t.form], cause: u.why()}
}

func (e *evaluator) instanceTerm(t *typ, class *term, cause *use.Cause, given value) (instance *term) {
	outer := e.frame
	e.frame = &frame{file: t.file}
	instance = e.term(use.Instance, t.node, class, "")
	instance.out.Cause, instance.given, e.frame = cause, given, outer
	return instance
}

// check records that the literals within a value are annotated with classes of the package.
func (e *evaluator) check(v value, t *typ, depth int, doubtful bool) {
	if t = e.resolved(t); depth > mostNested || t.class == nil && t.form < syntax.UnionType || !e.canRepeat() {
		return
	}
	if t.form == syntax.UnionType || t.form == syntax.OptionalType {
		for _, part := range t.parts {
			e.check(v, part, depth+1, doubtful || t.sole() == t)
		}
		return
	}
	for alt := range alternatives(v) {
		e.credit--
		o, isObject := alt.value.(*object)
		switch c := t.class.(type) {
		case *term:
			if s, ok := alt.value.(*scalar); isObject && o.class == nil || ok && s.exact && s.shape != model.Null {
				e.instanceTerm(t, c, nil, oneOf([]alternative{{value: alt.value, doubtful: doubtful || alt.doubtful}}))
			}
		case *class:
			for _, f := range c.allFields() {
				if isObject && o.class == nil && o.slot(f.node.Text) != nil {
					e.check(o.slot(f.node.Text).value, f.typ, depth+1, doubtful)
				}
			}
		default:
			if l, ok := alt.value.(*list); ok && t.form == syntax.ListType && len(t.parts) == 1 {
				for _, item := range l.items {
					e.check(item, t.parts[0], depth+1, doubtful)
				}
			}
		}
	}
}
