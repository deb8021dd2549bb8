package model

// Kind is an entry point of an API: a Kubernetes kind in one version, a Pulumi resource or function, an HTTP operation,
// the root of a JSON Schema.
type Kind struct {
	Name     Name
	Category Category
	// Key pairs two kinds whose names differ although they are the same thing: an operation whose path placeholders
	// were renamed, a CRD that changed its kind. It is optional.
	Key string
	// Symbol is the dotted path by which a program names the kind below [API.Import], if the input is an SDK.
	Symbol string
	// TwinOf names the kind that this one repeats, such as Deployment for DeploymentPatch. Equal changes fold into it.
	TwinOf Name
	// Aliases are the former names of the kind.
	Aliases []Name

	// Input is what a user sends and Output what comes back. Either may be nil. Their changes are reported under the
	// kind's name if they have no name of their own, or have the kind's.
	Input, Output *Type
	// Literal is Input exactly as a validator reads it, if one does. Input is made for naming changes: it merges allOf,
	// and takes "properties" to mean an object. Literal does neither, and serves to decide whether a value is valid.
	// Its types have no names, and any of them may lie on a cycle.
	Literal *Type

	Doc        string
	Deprecated *Deprecation
	Location   Location

	// Handwritten marks a kind of which only the name is known, such as an overlay in a generated SDK.
	Handwritten bool
	// Unserved marks a version that is declared but cannot be called.
	Unserved bool
	// Storage marks the version in which objects are stored.
	Storage bool
	// Stored marks a version in which a cluster says that objects have been stored.
	Stored bool
	// DefinitionSize is the number of bytes that kubectl records when it applies the kind's CRD, or 0.
	DefinitionSize int
	// Attributes are the facts about the kind that lie outside its types.
	Attributes []Attribute
	// Access lists the alternative sets of credentials with which the kind may be called. An empty list or an empty
	// alternative means that none are needed.
	Access []Credentials
}

// AppliesToStored reports whether the kind's schema is also applied to the objects that are already stored, and its
// outputs are written by other programs. A stricter schema can then strand an object that nobody has touched.
func (k *Kind) AppliesToStored() bool { return k.Category == CustomResource }

// Category says what sort of entry point a kind is.
type Category uint8

// The categories of kinds.
const (
	// Resource is a Pulumi resource or one of Kubernetes' own kinds.
	Resource Category = iota
	Component
	Provider
	Function
	Method
	// Config holds a package's configuration variables as its inputs.
	Config
	// CustomResource is a Kubernetes kind that a CRD defines. See [Kind.AppliesToStored].
	CustomResource
	// Operation is an HTTP operation, callback or webhook. A space separates its name from its fields.
	Operation
	// Document is the root of a JSON Schema. Its fields are named without a prefix.
	Document
)

// String returns the noun that reports use for the category.
func (c Category) String() string {
	switch c {
	case Component:
		return "component"
	case Provider:
		return "provider"
	case Function:
		return "function"
	case Method:
		return "method"
	case Config:
		return "configuration"
	case Operation:
		return "operation"
	case Document:
		return "schema"
	default:
		return "resource"
	}
}

// Deprecation is a declared deprecation. One that is stated only in prose stays in the docstring.
type Deprecation struct {
	// Message may be empty.
	Message string
}

// Attribute is a fact about a kind, such as its scope or one of its subresources.
type Attribute struct {
	Class AttributeClass
	// Keyword is the noun that reports use: "scope", "subresource", "short name".
	Keyword string
	Value   string
}

// AttributeClass says how a change to an attribute is judged.
type AttributeClass uint8

// The classes of attributes. A keyword has one value under Identity and Behavior, and a set of values otherwise.
const (
	// Identity is part of how the kind is addressed: changing it breaks. It is compared if both releases state it.
	Identity AttributeClass = iota
	// Behavior alters what happens in ways that cannot be judged. It is compared if both releases state it.
	Behavior
	// Capability is something that clients rely on: losing it breaks.
	Capability
	// Mode is a capability that also alters what existing clients get: losing it breaks, and gaining it may.
	Mode
	// Convenience is something that only scripts and people rely on, such as a short name.
	Convenience
)

// Credentials are the schemes and scopes that a caller must hold together, each as a readable label.
type Credentials []string
