package eval

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// value is what the evaluator knows of an expression: an *unknown, a *scalar, a *list, an *object, a *choice, a *term,
// a *function, a *bound, a *class, a *module or a *typ.
type value interface{ where() origin }

// origin is the node at which a value was made.
type origin struct {
	file *syntax.File
	node *syntax.Node
}

func (o origin) where() origin { return o }

func (o origin) location() model.Location {
	return model.Location{File: o.file.Name, Line: int(o.node.Line)}
}

// unknown may be anything.
type unknown struct {
	origin
	cause *use.Cause
	// name is set for something that is known only by its dotted name, such as json.load.
	name string
	// present says that it is not null.
	present bool
	// class is the one of the program's own that an annotation states for it.
	class *class
	// from are the values that were given to whatever made it. It may be one of them, or hold them.
	from []value
	// imports is set for a module whose name is computed.
	imports *computedImport
}

// scalar is a string, a number, a boolean or null.
type scalar struct {
	origin
	// shape is Any if not even that is known.
	shape model.Shape
	// exact says that text is the string, or the JSON of the other shapes. Otherwise text is what is known of a string,
	// with a hole for each part that is not.
	exact bool
	// isKey says that it is the key of an entry, and that origin is that entry's.
	isKey bool
	text  string
	// cause says why it is not exact, if that was not computed on the spot.
	cause *use.Cause
}

// hole stands for an unknown part of a string.
const hole = use.Hole

// list is also a tuple, a set or a generator.
type list struct {
	origin
	storage
	out   *use.Value
	items []value
	// varying says that each of the items stands for any number of items, in any order.
	varying bool
	// fixed counts the first items of a varying list, which are surely there and in their order.
	fixed int
}

// known counts the items whose position is known.
func (l *list) known() int {
	if l.varying {
		return l.fixed
	}
	return len(l.items)
}

// object is a map, or an instance of one of the program's classes.
type object struct {
	origin
	storage
	out *use.Value
	// caller is the call within which it was made.
	caller  *use.Caller
	entries []*entry
	// index finds the entries of a large object.
	index map[string]*entry
	// others is the value of the keys that are not known, or nil if it has none, and openedBy says why it has.
	others   value
	openedBy *use.Cause
	class    *class
	// resource is what the constructor of a base class from the package made of it.
	resource value
	// factory makes the value of a key that is missing, as in a defaultdict. It may be nil.
	factory value
	// isOptions says that it holds the options of a resource.
	isOptions bool
	// byValue says that it is a struct in Go to which nothing points.
	byValue bool
	// isCandidate says that it is among the evaluator's candidates, and copied that it was spread into another object.
	isCandidate, copied bool
}

type entry struct {
	cell
	key string
}

// term is a part of the package, or data that comes from it. It becomes a [use.Value] of the same kind.
type term struct {
	origin
	out *use.Value
	of  *term
	// arguments are those of a Call, and transformed its inputs as transformations leave them.
	arguments
	transformed value
	// given is what is annotated as an Instance.
	given value
	// module is the one that was running when it was made.
	module *module
	// guessed says that it comes from an import of which no part is known, and so is most likely something else.
	guessed bool
}

func (t *term) isSymbol() bool { return t.out.Is(use.Symbol) }

// inputs returns the keys of a call that only makes an object of arguments, and otherwise nil.
func (t *term) inputs() *object {
	if t.out.Kind == use.Call && t.of.isSymbol() && (t.node.Is(syntax.Composite) || pulumi.IsArgumentsClass(t.of.out.Text)) {
		return t.named
	}
	return nil
}

func (e *evaluator) cause(n *syntax.Node, why use.Why, name string) *use.Cause {
	return &use.Cause{At: e.at(n).location(), Why: why, Name: name}
}

func (e *evaluator) unknown(n *syntax.Node, cause *use.Cause) *unknown {
	return &unknown{origin: e.at(n), cause: cause}
}

// foreign returns a value that is known only by its dotted name.
func (e *evaluator) foreign(n *syntax.Node, name string) *unknown {
	return &unknown{origin: e.at(n), name: name}
}

// why returns the reason that a value is unknown. For one with a name it is the place where that is written.
func (u *unknown) why() *use.Cause {
	if u.cause != nil {
		return u.cause
	}
	return &use.Cause{At: u.location(), Why: use.Library, Name: u.name}
}

// part returns any part of an unknown value. Sight of it was lost where sight of the whole was.
func (u *unknown) part() *unknown { return &unknown{origin: u.origin, cause: u.why(), from: u.from} }

func (e *evaluator) some(n *syntax.Node, shape model.Shape) *scalar {
	return &scalar{origin: e.at(n), shape: shape}
}

func (e *evaluator) literal(n *syntax.Node, shape model.Shape, text string) *scalar {
	return &scalar{origin: e.at(n), shape: shape, exact: true, text: text}
}

func (e *evaluator) null(n *syntax.Node) *scalar { return e.literal(n, model.Null, "null") }

func isNull(v value) bool {
	s, ok := v.(*scalar)
	return ok && s.shape == model.Null
}

// stringOf returns the text of a value that is surely one string.
func stringOf(v value) (string, bool) {
	s, ok := only(v).(*scalar)
	if !ok || !s.exact || s.shape != model.String {
		return "", false
	}
	return s.text, true
}

// causeOf returns why a value is not known, or else a cause at a node.
func (e *evaluator) causeOf(n *syntax.Node, v value) *use.Cause {
	for alt := range alternatives(v) {
		switch v := alt.value.(type) {
		case *unknown:
			return v.why()
		case *scalar:
			if v.cause != nil {
				return v.cause
			}
		}
	}
	return e.cause(n, use.Computed, "")
}

// term records a use of the package.
func (e *evaluator) term(kind use.Kind, n *syntax.Node, of *term, text string) *term {
	out := &use.Value{
		Kind: kind, Dialect: e.language().Dialect, Text: text, Index: int32(len(e.terms)),
		At: e.at(n).location(), Span: n.Span, NameSpan: n.NameSpan, Caller: e.caller(),
	}
	t := &term{origin: e.at(n), out: out, of: of, module: e.module}
	if n.Op == syntax.Call {
		out.NameSpan = n.Kids[0].NameSpan
	}
	if of != nil {
		out.Of, out.Flags, t.guessed = of.out, of.out.Flags&use.Doubtful, of.guessed
	}
	if n.Is(syntax.Composite) {
		out.Flags |= use.Composite
	}
	if e.doubtful {
		out.Flags |= use.Doubtful
	}
	if kind == use.Package || kind == use.Token || kind == use.Member && of.isSymbol() {
		out.Flags |= use.Symbol
	}
	e.terms = append(e.terms, t)
	return t
}
