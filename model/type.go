package model

// Type is a node of the type graph.
//
// Null is a shape: a nullable string is the union of a string and null. An enum is a scalar with Enum set.
type Type struct {
	Shape Shape
	// Side is the side that this copy of a named type was declared for, where inputs and outputs are declared apart.
	// It is zero where one declaration serves whoever reaches it.
	Side Side
	// Name is zero for an anonymous type, whose changes are reported at each place that uses it.
	Name Name
	// Symbol is the dotted path by which a program names the type below [API.Import], if the input is an SDK.
	Symbol string
	// TwinOf names the type that this one repeats, such as Sku for SkuResponse. Equal changes fold into it.
	TwinOf Name

	// Fields are the fields of an Object or the alternatives of Variants, in any order.
	Fields []*Field
	// Elem is the item of a List or the value of a Map. For an Object it is the type of undeclared fields, if one is
	// stated.
	Elem *Type
	// Members are the alternatives of a Union, in any order. A List has them only within [Constraint.Of] or
	// [Kind.Literal]: they are the types of its first items, and Elem that of the rest.
	Members []*Type
	// Enum lists the only values allowed, if there is such a list.
	Enum        []EnumValue
	Constraints []Constraint

	// Doc documents a named type, the items of a list or a member of a union. What is written at a field belongs to
	// the [Field].
	Doc      string
	Location Location
}

// Shape is the broad form of a type.
type Shape uint8

// The shapes of types. Their order means nothing.
const (
	Any Shape = iota
	// Never admits no value.
	Never
	Null
	Boolean
	Integer
	Number
	String
	// Quantity and IntOrString are the Kubernetes scalars that are spelled differently in each format.
	Quantity
	IntOrString
	Asset
	Archive
	List
	Map
	Object
	Union
	// Variants are labeled alternatives, such as the media types of a body. A label adds no step to a subject.
	Variants
	// Reference is a resource of this or another package, or a type of another package. Only its Name is known.
	Reference
	// Remote is a schema at an address that was not followed. Its Name.Name is the address.
	Remote
)

var shapeNames = [...]string{
	Any: "any", Never: "never", Null: "null", Boolean: "boolean", Integer: "integer", Number: "number", String: "string",
	Quantity: "Quantity", IntOrString: "IntOrString", Asset: "Asset", Archive: "Archive", List: "list", Map: "map",
	Object: "object", Union: "union", Variants: "variants", Reference: "reference", Remote: "remote",
}

// String returns the word that reports use for the shape.
func (s Shape) String() string {
	if int(s) < len(shapeNames) {
		return shapeNames[s]
	}
	return "unknown"
}

// IsLeaf reports whether the shape holds no other type and refers to none: a scalar, an asset, Any or Never.
func (s Shape) IsLeaf() bool {
	switch s {
	case List, Map, Object, Union, Variants, Reference, Remote:
		return false
	default:
		return true
	}
}

// IsOpaque reports whether only the name of such a type is known.
func (s Shape) IsOpaque() bool { return s == Reference || s == Remote }

// Side is a set of directions in which a value travels.
type Side uint8

// The two sides. They combine with |.
const (
	Input Side = 1 << iota
	Output
)

// Field is a named part of an object.
type Field struct {
	// Name is the wire name, and one step of a subject. An HTTP parameter's name includes its place: "query.limit".
	Name string
	// Symbol is the name that a program uses, where it differs from Name: "host_aliases".
	Symbol string
	Type   *Type
	Doc    string
	// Line is a line of the file in the owner's Location, or 0.
	Line       int32
	Role       Role
	Flags      Flags
	Deprecated *Deprecation
	// Extra holds what few fields have, to keep the rest small. It is nil if there is nothing to hold.
	Extra *FieldExtra
}

// FieldExtra holds the rarer facts about a field.
type FieldExtra struct {
	// Key pairs two fields whose names differ although they are the same thing: a path parameter by its position, a
	// header whatever its case. Fields pair by Key if they have one, else by Name.
	Key string
	// Default applies when the field is left out.
	Default Value
	// DefaultEnv lists the environment variables that are tried before Default.
	DefaultEnv []string
	// Const is the value that a generated SDK always puts in the field.
	Const Value
	// Literal is to the media type of a request's body what [Kind.Literal] is to a kind.
	Literal *Type
	// File is the file that Line refers to, where it is not the owner's.
	File string
}

// Is reports whether the field has any of the flags.
func (f *Field) Is(flags Flags) bool { return f.Flags&flags != 0 }

// Extras returns the field's rarer facts, which are all zero if it has none.
func (f *Field) Extras() FieldExtra {
	if f.Extra == nil {
		return FieldExtra{}
	}
	return *f.Extra
}

// Flags is a set of yes-or-no facts about a field.
type Flags uint16

// The flags of a field.
const (
	// Required means that an input must be given, or that an output is always present.
	Required Flags = 1 << iota
	// ReadOnly fields do not exist on the input side.
	ReadOnly
	// WriteOnly fields do not exist on the output side.
	WriteOnly
	Secret
	// Plain inputs refuse the output of another resource.
	Plain
	// Replaces means that the SDK replaces the resource when the field changes.
	Replaces
	// WillReplace means that the provider is documented to replace the resource when the field changes.
	WillReplace
	// Repeatable lists are sent by repeating the field, so one value alone is a list of one.
	Repeatable
	// Exploded objects are sent field by field, as if each were a parameter of its own.
	Exploded
)

// Role says what a field is to its owner.
type Role uint8

// The roles of fields.
const (
	Property Role = iota
	Parameter
	Body
	// Response is a successful outcome of an operation.
	Response
	// Failure is any other outcome. No client breaks when it goes.
	Failure
	Header
	// MediaType is an alternative of Variants.
	MediaType
	// KeyPattern stands for every key that matches its name, which is a regular expression. It occurs only within
	// [Constraint.Of] or [Kind.Literal].
	KeyPattern
)

// String returns the noun that reports use for the role.
func (r Role) String() string {
	switch r {
	case Parameter:
		return "parameter"
	case Body:
		return "body"
	case Response, Failure:
		return "response"
	case Header:
		return "header"
	case MediaType:
		return "media type"
	default:
		return "field"
	}
}

// EnumValue is one member of an enum.
type EnumValue struct {
	// Name is the member's name in a generated SDK, or the name from which it is generated. It may be empty.
	Name       string
	Value      Value
	Doc        string
	Deprecated *Deprecation
}

// Constraint limits the values of a type beyond its shape.
type Constraint struct {
	Class ConstraintClass
	// Exclusive says that a bound's own value is not allowed.
	Exclusive bool
	// Keyword is the word that reports use: "maxLength", "pattern", "CEL rule". Constraints pair by it. Spellings of
	// one fact share a keyword: exclusiveMinimum is "minimum" with Exclusive set.
	Keyword string
	Value   Value
	// Note explains the constraint to a reader, as a CEL rule's message does. It is not compared.
	Note string
	// Of is set if the constraint can be evaluated through a type, and Value then only spells it. A value must be of
	// that type, but for two keywords: under "not" it must not be, and under "propertyNames" its keys must be.
	Of *Type
}

// ConstraintClass says how a change to a constraint is judged.
type ConstraintClass uint8

// The classes of constraints.
const (
	// Uninterpreted is a keyword that no rule understands: any change to it is a warning.
	Uninterpreted ConstraintClass = iota
	// LowerBound and UpperBound limit a number, a length or a count.
	LowerBound
	UpperBound
	// Divisor is a number of which values must be multiples.
	Divisor
	// Predicate rejects some values: gaining one tightens and losing one loosens. A keyword may occur many times.
	Predicate
	// Permission admits values that would be dropped or refused without it, such as undeclared fields.
	Permission
	// Merging says how a list or map is merged: "atomic", "granular", "set" or "map". It is compared only if both
	// releases state it.
	Merging
)
