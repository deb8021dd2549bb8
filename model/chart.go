package model

import (
	"slices"
	"strings"
)

// Chart is what a release has beside its kinds if it is a set of templates that a user's values fill in.
type Chart struct {
	// Values is the root of all that a user can set. What a schema demands of it is the kind of category [Document].
	Values *Setting
	// Definitions holds the names that the types of that kind have in the schema. The types themselves are anonymous.
	Definitions map[*Type]Name
	// KubeVersion is the range of Kubernetes versions that the chart accepts. It is empty if it accepts all.
	KubeVersion string
	// Location is that of KubeVersion, or of the file in which it would stand.
	Location Location
	// APIVersions are those that the templates look for in the cluster, such as "monitoring.coreos.com/v1".
	APIVersions []string
	// Managed are the kinds whose CRD an upgrade deletes once the templates no longer render it. InstalledOnce are
	// those whose CRD is only in the crds folder, which an upgrade does not look at.
	Managed, InstalledOnce []Name
	// UnreadKinds are the names of the kinds that may lie in templates which could not be read. That the release seems
	// to lack one says nothing.
	UnreadKinds []string
	// Files holds the chart in a form that can be rendered, by slash-separated path. They must not be modified.
	Files map[string][]byte
}

// Setting is one key of a chart's values: what the defaults and the schema say of it, and what the templates do with it.
type Setting struct {
	Name string
	// Keys are the members that are known by name, in the order of their names.
	Keys []*Setting
	// Each is any item, or any member that Keys does not list. It is nil unless a template takes those apart.
	Each *Setting

	// Shape is that of the default, or else the one that the templates need. It is Any if neither tells, and Object
	// for every sort of map.
	Shape Shape
	// Flexible says that the templates ask for the value's type, and so are likely to take several.
	Flexible bool
	// Default is empty if there is none. For a map it is {}, and the members have their own.
	Default  Value
	Doc      string
	Location Location
	// Schema is the text of the JSON Schema of the chart or subchart that takes its values here, if it has one.
	Schema []byte

	// Use says whether the value has a bearing on the output. Rest says the same of the members that Keys and Each do
	// not cover: it is Read for a free-form map, which the templates hand on whole.
	Use, Rest Reading
	// Closed says that the schema refuses the members that it does not declare, and Refused marks such a member.
	Closed, Refused bool
	// Named says that a template or the schema names the key. Otherwise it is only there as a default.
	Named bool
	// Places are the spots in the output that the value feeds, in order. A value that moves keeps them.
	Places []Spot
	// Remarks are what the chart tells a user who sets the value, in an error or in its notes.
	Remarks []string
}

// Key returns the member of that name, or nil. It accepts a nil s.
func (s *Setting) Key(name string) *Setting {
	if s == nil {
		return nil
	}
	i, found := slices.BinarySearchFunc(s.Keys, name, func(k *Setting, name string) int { return strings.Compare(k.Name, name) })
	if !found {
		return nil
	}
	return s.Keys[i]
}

// Member returns what holds for the member of that name, whether or not Keys lists it.
func (s *Setting) Member(name string) *Setting {
	if known := s.Key(name); known != nil {
		return known
	}
	other := Setting{Use: s.Rest, Rest: s.Rest}
	if s.Each != nil {
		other = *s.Each
	}
	other.Name, other.Named, other.Refused = name, false, s.Closed
	return &other
}

// Reading says whether a value has a bearing on what a chart renders.
type Reading uint8

// The readings of a value.
const (
	Unread Reading = iota
	// MaybeRead is for a value that goes where the reader of the templates cannot follow it.
	MaybeRead
	Read
)

// Spot is a place in a chart's output. Its digests compare only with others from the same version of this module.
type Spot struct {
	// Template is the file that renders it, and Label the text beside it: "replicas:".
	Template, Label string
	// Via is a digest of the functions and conditions that a value passes on its way there.
	Via uint64
	// When is a digest of the keys that those conditions test, and of their defaults.
	When uint64
}
