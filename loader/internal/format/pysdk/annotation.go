package pysdk

import (
	"errors"
	"fmt"
	"strings"

	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

// annotation is a type as Python spells it, without the wrappers and repetitions in which generators differ.
type annotation struct {
	// name is the dotted name of a class. Without one, shape says what the annotation is, and args holds the element
	// of a List or a Map, or the members of a Union.
	name  string
	shape model.Shape
	args  []*annotation
	// builtin is the type itself if no class is named at any depth.
	builtin *model.Type

	// optionals counts the Optional wrappers around it, and lifted says that pulumi.Input is among them.
	optionals int
	lifted    bool
	traits    traits
}

func (a *annotation) isAny() bool { return a.builtin != nil && a.builtin.Shape == model.Any }

// compose builds the type of a List, a Map or a Union from those of its arguments.
func (a *annotation) compose(typeOf func(*annotation) *model.Type) *model.Type {
	if a.shape != model.Union {
		return &model.Type{Shape: a.shape, Elem: typeOf(a.args[0])}
	}
	members := make([]*model.Type, len(a.args))
	for i, arg := range a.args {
		members[i] = typeOf(arg)
	}
	return pulumi.Union(members)
}

// plain reports whether an input refuses the output of a resource. Any is never wrapped, as it admits all.
func (a *annotation) plain() bool { return !a.lifted && !a.isAny() }

func builtinShape(name string) (model.Shape, bool) {
	switch name {
	case "str":
		return model.String, true
	case "int":
		return model.Integer, true
	case "float":
		return model.Number, true
	case "bool":
		return model.Boolean, true
	case "None":
		return model.Null, true
	case "pulumi.Asset":
		return model.Asset, true
	case "pulumi.Archive":
		return model.Archive, true
	case "Any", "dict", "object":
		// In a return type, dict stands for an object, a map or anything else.
		return model.Any, true
	}
	return model.Any, false
}

// annotationReader parses annotations, most of which it has met before.
type annotationReader struct {
	known   memo[*annotation]
	scalars [model.Archive + 1]*model.Type
	// scanners has one for each level of quotation.
	scanners [3]pyscan.Scanner
}

func (r *annotationReader) read(text []byte) (*annotation, error) {
	if len(text) == 0 {
		return r.node(model.Any), nil
	}
	slot, found := r.known.slot(text)
	if found {
		return slot.value, nil
	}
	a, err := r.parse(text, 0, 0)
	if err != nil {
		const shown = 80
		return nil, fmt.Errorf("cannot read the type %.*q: %w", shown, text, err)
	}
	slot.text, slot.value = string(text), a
	return a, nil
}

func (r *annotationReader) parse(text []byte, quotes, depth int) (*annotation, error) {
	if quotes == len(r.scanners) {
		return nil, errors.New("too many quotes")
	}
	e := expression{reader: r, s: &r.scanners[quotes], quotes: quotes, depth: depth}
	e.s.Reset(text)
	e.next()
	a := e.union()
	if e.tok.Kind != pyscan.EOF {
		e.fail(errMalformed)
	}
	return a, errors.Unwrap(e.s.Err())
}

func (r *annotationReader) node(shape model.Shape, args ...*annotation) *annotation {
	a := new(annotation)
	a.shape, a.args = shape, args
	linked := true
	for _, arg := range args {
		a.traits |= arg.traits
		linked = linked && arg.builtin != nil
	}
	switch {
	case len(args) == 0:
		if r.scalars[shape] == nil {
			r.scalars[shape] = &model.Type{Shape: shape}
		}
		a.builtin = r.scalars[shape]
	case linked:
		a.builtin = a.compose(func(arg *annotation) *model.Type { return arg.builtin })
	}
	return a
}

// unite makes the union of members, in which an object counts once whichever of its classes are listed:
// Union['XArgs', 'XArgsDict', 'outputs.X'].
func (r *annotationReader) unite(members []*annotation) *annotation {
	var (
		kept      []*annotation
		optionals int
		lifted    bool
	)
	for i := 0; i < len(members); i++ {
		m := members[i]
		optionals, lifted = max(optionals, m.optionals), lifted || m.lifted
		if m.shape == model.Null {
			optionals++
		} else {
			kept = append(kept, m)
		}
		if m.name != "" && i+1 < len(members) && members[i+1].name == m.name+"Dict" {
			if i++; i+1 < len(members) && strings.Contains(members[i+1].name, "outputs.") {
				i++
			}
		}
	}
	var a *annotation
	switch len(kept) {
	case 0:
		a = r.node(model.Any)
	case 1:
		a = kept[0]
	default:
		if a = r.node(model.Union, kept...); a.builtin == nil || a.builtin.Shape == model.Union {
			a.traits |= unions
		}
	}
	a.optionals, a.lifted = optionals, lifted
	return a
}
