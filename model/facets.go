package model

// Facets is a set of things that some formats show and others do not. See [API.Blind] and [API.Skewed].
type Facets uint32

// The facets. "A function" includes methods.
const (
	// HandwrittenKinds are the kinds marked [Kind.Handwritten].
	HandwrittenKinds Facets = 1 << iota
	// ConfigVariables is the kind of category [Config].
	ConfigVariables
	// Documents are the kinds of category [Document], such as a chart's values.
	Documents
	// UnreachedTypes are the named types that no kind reaches.
	UnreachedTypes
	// TypeNames are the names of types. Without them, a renamed type is no change.
	TypeNames
	// EnumNames are the names of enum members. Without them, members pair by value.
	EnumNames
	// Enums are the lists of allowed values.
	Enums
	// Defaults are the defaults of all fields.
	Defaults
	// Constraints are all constraints but [Merging], and whether null is allowed.
	Constraints
	// Attributes are a kind's attributes and its storage version.
	Attributes
	// Integers is the difference between an integer and a number.
	Integers
	// OutputUnions are the members of a union on the output side, where it is Any or one of its members instead.
	OutputUnions
	// OutputConstants are the constants on outputs.
	OutputConstants
	// OutputRequiredness is whether an output is always present.
	OutputRequiredness
	// ProviderOutputs are a provider's outputs that are not strings.
	ProviderOutputs
	// ReplacementHints is the flag [WillReplace].
	ReplacementHints
	// NestedSecrets is the flag [Secret] anywhere but on a resource's own fields.
	NestedSecrets
	// ResourcesAsStrings is a resource that an input accepts in place of a string.
	ResourcesAsStrings
	// ArgumentDefaults are the defaults of a function's own arguments.
	ArgumentDefaults
	// ArgumentRequiredness is whether a function's own arguments are required.
	ArgumentRequiredness
	// ArgumentTypeRequiredness is whether the fields of the types that a function's arguments reach are required.
	ArgumentTypeRequiredness
	// ArgumentDeprecation is the deprecation of a function's own arguments.
	ArgumentDeprecation
	// EnumDeprecation is the deprecation of enum members.
	EnumDeprecation
	// KindDeprecation is the declared deprecation of kinds.
	KindDeprecation
	// OutputDeprecation is the declared deprecation of outputs.
	OutputDeprecation
	// DeprecationWording is the message of a deprecation.
	DeprecationWording
	// InputUnions are the members of a union on the input side, where it is Any or one scalar instead.
	InputUnions
	// CollectionRequiredness is whether a list, a map, an asset, a reference or a field of any type is required,
	// anywhere but among a resource's own inputs.
	CollectionRequiredness
	// NestedConstants are the constants on inputs, anywhere but among a resource's own.
	NestedConstants
	// NestedDefaults are the defaults anywhere but among a resource's own inputs.
	NestedDefaults
)

var facetNames = [...]string{
	"handwritten-kinds", "config-variables", "documents", "unreached-types", "type-names", "enum-names", "enums",
	"defaults", "constraints", "attributes", "integers", "output-unions", "output-constants", "output-requiredness",
	"provider-outputs", "replacement-hints", "nested-secrets", "resources-as-strings", "argument-defaults",
	"argument-requiredness", "argument-type-requiredness", "argument-deprecation", "enum-deprecation",
	"kind-deprecation", "output-deprecation", "deprecation-wording", "input-unions", "collection-requiredness",
	"nested-constants", "nested-defaults",
}

// Has reports whether the set holds any of the given facets.
func (f Facets) Has(facets Facets) bool { return f&facets != 0 }

// Names returns the names of the facets in the set, as JSON reports spell them.
func (f Facets) Names() []string {
	var names []string
	for i, name := range facetNames {
		if f.Has(1 << i) {
			names = append(names, name)
		}
	}
	return names
}
