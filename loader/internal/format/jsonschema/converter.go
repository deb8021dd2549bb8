// Package jsonschema converts JSON Schemas of every dialect to model types. It is the one place that knows what their
// keywords mean.
//
// A schema is read as a set of parts that must all hold: its own keywords, those that it takes in through $ref and
// allOf, and each anyOf and oneOf. Every set becomes one type, once, so sharing and cycles cost nothing. A property
// that several parts declare is again such a set, and so is each branch of a union together with the rest.
package jsonschema

import (
	"errors"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/model"
)

// Dialect settles what the keywords leave open. Spellings that cannot be confused are read in every dialect.
type Dialect uint8

// The dialects.
const (
	// Draft2019 is JSON Schema from 2019-09 on.
	Draft2019 Dialect = iota
	// Draft7 is JSON Schema up to draft 7, which ignores constraints beside a $ref.
	Draft7
	// OpenAPI31 is Draft2019 with nullable, which real documents still use.
	OpenAPI31
	// OpenAPI30 is Draft7 with nullable, and serves for Swagger 2.0 too.
	OpenAPI30
	// Kubernetes is Kubernetes' own OpenAPI. Defaults that are zero values are dropped: they come from the generator.
	Kubernetes
	// CRD is a structural schema: combinators are constraints, list and map types are implied, unknown formats ignored.
	CRD
)

func (d Dialect) ignoresRefSiblings() bool { return d == Draft7 || d == OpenAPI30 || d == Kubernetes }
func (d Dialect) hasNullable() bool        { return d != Draft2019 && d != Draft7 }

// hasSides reports whether readOnly and writeOnly put a field on one side. In plain JSON Schema they are annotations,
// and a validator checks such a field like any other.
func (d Dialect) hasSides() bool { return d != Draft2019 && d != Draft7 }

// Schema is a node, and the name of its file as locations and errors give it.
type Schema struct {
	File string
	Node *document.Node
}

// Get returns a member of the schema's node.
func (s Schema) Get(key string) Schema { return s.With(s.Node.Get(key)) }

// With returns another node of the same file.
func (s Schema) With(n *document.Node) Schema { return Schema{File: s.File, Node: n} }

// Location returns the place of the node.
func (s Schema) Location() model.Location {
	if s.Node == nil {
		return model.Location{File: s.File}
	}
	return model.Location{File: s.File, Line: int(s.Node.Line)}
}

// Errorf returns an error at the place of the node.
func (s Schema) Errorf(format string, args ...any) error {
	return document.Errorf(s.File, s.Node, format, args...)
}

// Target is what a reference leads to: a schema with the name that its type gets, or else a finished type.
type Target struct {
	Schema
	Name model.Name
	// Type is used as it is, by pointer. The caller may fill it in later.
	Type *model.Type
}

// Options configure a [Converter].
type Options struct {
	Dialect Dialect
	// Resolve follows the reference ref, which stands in the object from. It may not call the Converter. A zero Target
	// is a dangling reference, as is every reference if Resolve is nil.
	Resolve func(from Schema, ref string) (Target, error)
	// Subtypes lists, for a schema with a discriminator, those that extend it and may be sent in its place.
	Subtypes map[*document.Node][]Target
}

// Converter turns the schemas of one release into types. It is not safe for concurrent use, nor of use after an error.
type Converter struct {
	Options
	types    map[typeKey]*entry
	fields   map[fieldUse]declaredFields
	partsOf  map[*document.Node][]part
	partIDs  map[part]uint32
	literals map[*document.Node]*model.Type
	// These hold what plain properties share.
	plainTypes, plainLiterals map[plainScalar]*model.Type
	literalFields             map[literalField]*model.Field
	branchesOf                map[part]*branchSet
	// choosing holds the choices being made, and origin the choice from whose branch each open one came.
	choosing map[part]bool
	origin   map[part]part
	// pending holds the work of filling in fields and items. Putting it off keeps recursion from following references.
	pending []func()
	steps   int64
	err     error
}

// New returns a Converter.
func New(opts Options) *Converter {
	return &Converter{
		Options:       opts,
		types:         map[typeKey]*entry{},
		fields:        map[fieldUse]declaredFields{},
		partsOf:       map[*document.Node][]part{},
		partIDs:       map[part]uint32{},
		literals:      map[*document.Node]*model.Type{},
		plainTypes:    map[plainScalar]*model.Type{},
		plainLiterals: map[plainScalar]*model.Type{},
		literalFields: map[literalField]*model.Field{},
		branchesOf:    map[part]*branchSet{},
		choosing:      map[part]bool{},
		origin:        map[part]part{},
	}
}

// Type converts a schema, and all that it reaches. An absent schema admits any value.
func (c *Converter) Type(s Schema) (*model.Type, error) { return c.Named(model.Name{}, s) }

// Named converts a schema to the very type that a reference gets which resolves to it under that name. A schema that
// only refers to another gives that other's type.
func (c *Converter) Named(name model.Name, s Schema) (*model.Type, error) {
	t := c.typeOf([]use{c.unwrap(Target{Schema: s, Name: name})})
	return t, c.finish()
}

// All converts schemas that must all hold, as the members of an allOf do.
func (c *Converter) All(schemas ...Schema) (*model.Type, error) {
	t := c.typeOf(c.unwrapAll(schemas))
	return t, c.finish()
}

// Field converts a schema together with what it says about its place: description, default, deprecation, readOnly and
// writeOnly. The field's line is that of s.
func (c *Converter) Field(name string, s Schema) (*model.Field, error) {
	f := c.field(name, []Schema{s}, s.File)
	return f, c.finish()
}

func (c *Converter) finish() error {
	for len(c.pending) > 0 && c.err == nil {
		batch := c.pending
		c.pending = nil
		for _, fill := range batch {
			fill()
		}
	}
	return c.err
}

// fail records the first error. Conversion then finishes quickly, and its result is thrown away.
func (c *Converter) fail(at Schema, err error) {
	if c.err != nil {
		return
	}
	if _, placed := errors.AsType[*document.Error](err); !placed {
		err = at.Errorf("%w", err)
	}
	c.err = err
}

// within checks n against a limit, and reports whether conversion can go on.
func (c *Converter) within(l limit.Limit, n int, at Schema) bool {
	if err := l.Check(int64(n)); err != nil {
		c.fail(at, err)
	}
	return c.err == nil
}

// spend counts work that may be done more than once for a node, and reports whether conversion can go on.
func (c *Converter) spend(steps int, at Schema) bool {
	c.steps += int64(steps)
	return c.within(limit.SchemaMerging, int(c.steps), at)
}
