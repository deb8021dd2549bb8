// Package model is the format-neutral description of one release of an API.
//
// An [API] is a set of kinds, its entry points, over a graph of types. Loaders build it and nothing changes it
// afterwards, so it is safe to share between goroutines. Types are shared by pointer and may form cycles; every cycle
// passes through an object or a named type.
package model

// API is one release of an API.
type API struct {
	// Name is the package's name as it is published. It is empty if the input states none.
	Name string
	// Product is the name that the same API has in all its formats: "aws" for both pulumi-aws and @pulumi/aws.
	// Comparing two different products earns a note. It is empty if unknown.
	Product string
	// Import is the name under which a program imports the package, if it is an SDK.
	Import string
	// Version is spelled as the input spells it. It is empty if the input states none.
	Version string
	// Scheme orders versions of this package.
	Scheme Scheme

	// Format names what the release was read from, such as "pulumi-python". A comparison asks only whether two are the
	// same: what a format means for it is stated by Family, Conventions, Blind and Skewed.
	Format string
	// Family is shared by the formats that can be compared with each other, such as "pulumi".
	Family      string
	Conventions Conventions
	// Blind is what this input cannot show. It is never compared.
	Blind Facets
	// Skewed is what this input shows in a way of its own. It is compared only within one format.
	Skewed Facets

	Kinds []*Kind
	// Types lists the named types that pair by name, whether or not a kind reaches them. Where inputs and outputs
	// are declared apart, a name occurs once for each [Type.Side]. It is empty under [Conventions.PairByUse].
	Types []*Type

	// Chart is set if the release is a chart.
	Chart *Chart

	// Others are the APIs of other families that the same folder holds, at most one of each. One with no kinds could not
	// be read. Parts are then the paths of the files that some API refers to, which are no API by themselves.
	Others []*API
	Parts  []string

	// Notes are sentences about the input that a reader of the report should see, such as how many documents were
	// skipped.
	Notes []string
	// Unexamined lists the parts of the input that could hold an API and were not read.
	Unexamined []Unexamined
}

// Unexamined is something that a verdict does not cover, although it may bear on it.
type Unexamined struct {
	// What names the thing: a package, a file, a reference.
	What string `json:"what"`
	// File and Line say where it is, as a [Location] does. Either may be unknown.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Why says why it was not examined and, where that is known, how to examine it. It is plain text in which
	// backticks, always in pairs, enclose everything that comes from an input.
	Why string `json:"why"`
	// Digest, if set, is the same for the same content. What two releases have under one What and one Digest did not
	// move, and a comparison leaves it out.
	Digest string `json:"-"`
}

// Conventions are the habits of an ecosystem that bear on what a change means.
type Conventions struct {
	// Generated says that users write code against a generated SDK, so type names and enum members are code.
	Generated bool
	// KindsAreTypes says that a kind and the type of the same name are one thing, as in Kubernetes.
	KindsAreTypes bool
	// PairByUse says that type names are mere labels: types pair only by where they are used.
	PairByUse bool
	// ExactTypes says that a program spells the exact type of what it builds, as in Go. It stops compiling when a type
	// gets another [Type.Symbol], or when a value becomes a pointer by becoming optional.
	ExactTypes bool
}

// Location is a place in an input. The zero value means that there is none.
type Location struct {
	// File is slash-separated. For a local file or folder it is the path as the user would open it; for an archive
	// it is the path inside.
	File string `json:"file"`
	// Line counts from 1, and is 0 if unknown.
	Line int `json:"line,omitempty"`
}
